"""The rules. They take time and chance as arguments, and touch nothing outside themselves."""
