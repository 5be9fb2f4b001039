"""Panic Stations: the co-op control console."""
