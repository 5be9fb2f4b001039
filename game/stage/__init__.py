"""Stage: a branching story in which the audience votes on what happens next."""
