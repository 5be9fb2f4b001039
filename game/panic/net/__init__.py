"""A console on the network. docs/panic-protocol.md describes the packets."""
