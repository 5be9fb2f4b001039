"""Putting Roomcade on a machine: the bundle, the desktop icon and the kiosk service."""
