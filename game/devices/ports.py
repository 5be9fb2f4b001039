"""Ports that more than one game talks to. The settings decide what is plugged into each."""

from typing import Protocol


class Speaker(Protocol):
    def play(self, name: str, loudness: float = 1.0) -> None:
        """Starts `sounds/NAME.wav`, such as `panic/success`, and returns at once."""


class Pixels(Protocol):
    """LEDs in a row: a strip, or a matrix in its wiring order."""

    def show(self, rgb: bytes) -> None:
        """Three bytes an LED. Returns at once."""
