from unittest.mock import Mock

from game.kaboomen.server.socketio_old import OldSocketIo


def test_an_event_that_is_too_deep_to_print_counts_as_misshapen():
    events, session = Mock(), Mock()
    OldSocketIo(events)._hear(session, "42" + "[" * 1020 + "]" * 1020)
    events.hear.assert_called_once_with(session, None, None)
