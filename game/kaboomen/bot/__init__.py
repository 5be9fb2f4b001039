"""A player that sees only what the public API shows."""
