"""The show as the room sees it."""
