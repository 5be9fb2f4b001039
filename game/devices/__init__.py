"""Ports, and the drivers of real devices."""
