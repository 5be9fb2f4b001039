"""The one error that reaches a user as a sentence instead of a traceback."""


class UserError(Exception):
    """Says where, what, and what to do next."""
