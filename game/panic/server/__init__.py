"""The coordination server, which passes packets between the consoles of a session."""
