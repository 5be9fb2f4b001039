"""The dancefloor and its pads: on screen, and as fakes that speak the real bytes."""
