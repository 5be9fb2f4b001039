"""Noticing that a thread has died. Its game would otherwise just stand still."""

import _thread
import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def hearing_threads(died: Callable[[Exception], bool]) -> Iterator[None]:
    """If `died` returns False, the error is printed as usual."""

    def hook(death: threading.ExceptHookArgs) -> None:
        if not (isinstance(death.exc_value, Exception) and died(death.exc_value)):
            usual(death)

    usual, threading.excepthook = threading.excepthook, hook
    try:
        yield
    finally:
        threading.excepthook = usual


@contextlib.contextmanager
def ending_with_any_thread() -> Iterator[None]:
    """With no window there is no launcher to go back to, so the run fails and a service starts it again."""
    errors: list[Exception] = []

    def died(error: Exception) -> bool:
        errors.append(error)
        if errors[0] is error:
            _thread.interrupt_main(signal.SIGTERM)
        return errors[0] is error

    try:
        with hearing_threads(died):
            yield
    except KeyboardInterrupt:
        if errors:
            raise errors[0] from None
        raise
