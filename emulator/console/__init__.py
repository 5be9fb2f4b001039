"""The control console, drawn on screen."""
