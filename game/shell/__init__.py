"""What every game shares on screen: window, launcher, scene loop, theme and sound."""
