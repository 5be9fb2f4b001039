"""The projector board and the level editor."""
