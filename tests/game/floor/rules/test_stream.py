import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.floor.rules.stream import BrokenStream, GameStream

FRAME = bytes(range(48))


def pieces(data, cuts):
    edges = sorted({0, len(data), *(cut % len(data) for cut in cuts)})
    return [data[a:b] for a, b in itertools.pairwise(edges)]


def ready():
    stream = GameStream(len(FRAME))
    stream.feed(b"READY\n")
    return stream


cuts = st.lists(st.integers(0, 200), max_size=12)


@given(cuts, st.lists(st.binary(min_size=48, max_size=48), max_size=4))
def test_a_banner_and_frames_may_be_cut_anywhere(cuts, frames):
    stream = GameStream(48)
    for piece in pieces(b"\n> npm start\nALREADY\nREADY?\n\nREADY\r\n", cuts):
        assert not stream.ready
        assert stream.feed(piece) is None
    assert stream.ready
    for frame in frames:
        stream.tick()
        *early, last = [stream.feed(piece) for piece in pieces(frame, cuts)]
        assert last == frame and not any(early)
    assert stream.frames == len(frames) and not stream.stray


@pytest.mark.parametrize("frame", [FRAME, b"A" * 48, bytes(48), b"\xff" * 48])
@pytest.mark.parametrize("text", [b"score 12\n", "tschüß\n".encode()])
@pytest.mark.parametrize("before", [True, False])
def test_a_printed_line_is_cut_from_either_end(frame, text, before):
    stream = ready()
    stream.tick()
    assert stream.feed(text + frame if before else frame + text) == frame
    assert stream.stray == text
    stream.tick()
    assert stream.feed(FRAME) == FRAME


def test_text_straight_after_ready_spoils_no_frame():
    stream = GameStream(48)
    assert stream.feed(b"READY\nhello\n") is None
    stream.tick()
    assert (stream.feed(FRAME), stream.stray) == (FRAME, b"hello\n")


@pytest.mark.parametrize(
    ("ticked", "data", "cause"),
    [
        (True, FRAME * 2, "a frame is 48"),
        (False, FRAME, "before any STICK"),
        (True, b"log\n" * 9999, "stderr"),
    ],
)
def test_what_cannot_be_a_frame_is_refused(ticked, data, cause):
    stream = ready()
    if ticked:
        stream.tick()
    with pytest.raises(BrokenStream, match=cause):
        stream.feed(data)


def test_an_endless_banner_is_refused():
    with pytest.raises(BrokenStream, match="1 MB"):
        GameStream(48).feed(b"x" * 2_000_000)
