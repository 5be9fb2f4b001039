"""Treasure Run: a co-op platformer for tilting boards."""
