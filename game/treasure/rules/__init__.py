"""The rules. They count in whole numbers and ticks, so every machine gets the same world."""
