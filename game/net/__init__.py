"""What the games share on the network: one web stack, its limits, and the address that people join by."""
