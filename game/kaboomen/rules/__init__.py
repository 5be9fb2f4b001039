"""The world and its rules. Times are milliseconds on the world's own clock."""
