"""Kaboomen: bombs in a maze, played by the programs that a class writes."""
