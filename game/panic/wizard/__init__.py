"""The wiring wizard, which writes a settings file from controls as they are worked."""
