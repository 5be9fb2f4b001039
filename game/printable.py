"""Text from outside, with nothing left that a display or a terminal would take as a command."""


def masked(text: str, stand_in: str = " ") -> str:
    """Each letter that cannot be printed becomes the stand-in."""
    return text if text.isprintable() else "".join(c if c.isprintable() else stand_in for c in text)


def printable(text: str) -> str:
    """On one line, with one space between words."""
    return " ".join(masked(text).split())
