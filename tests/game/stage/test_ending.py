import pytest

from game.devices.audience import Countdown, Poll
from game.stage.rules.show import Vote
from game.stage.view import layout


@pytest.mark.parametrize(
    ("answer", "votes", "mark"),
    [
        (None, (1, 3), "75%"),
        (None, (0, 0), "No votes"),
        (0, (2, 1), "✓ Right"),
        (0, (1, 2), "✗ Wrong"),
        (0, (0, 0), "No votes"),
    ],
)
def test_the_ending_credits_the_room_only_with_votes_that_it_cast(answer, votes, mark):
    vote = Vote(Poll("1", "Which?", ("This", "That"), 10, answer=answer), votes, Countdown(0, 0))
    assert (layout._recalled(vote)[2], layout._knew(vote)) == (mark, mark == "✓ Right")
