"""Floorcade: the host that runs floor games, and the kit that ours are built on."""
