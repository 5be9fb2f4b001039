import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.floor.rules.pace import Pace


def simulate(pace, answer, requests, seconds):
    """The time of each tick, for a game that takes `answer` seconds."""
    now, ticks, answer_at, requests = 10.0, [], math.inf, [*requests, math.inf]
    while (now := max(now, min(pace.due, answer_at, requests[0]))) < 10 + seconds:
        if now >= answer_at:
            pace.answered(now)
            answer_at = math.inf
        elif now >= requests[0]:
            pace.requested(requests.pop(0))
        else:
            pace.ticked(now)
            ticks.append(now)
            answer_at = now + answer
    return ticks


@pytest.mark.parametrize(("rate", "ticks"), [(18, 180), (None, 600)])
def test_with_no_floor_the_clock_sets_the_pace(rate, ticks):
    assert len(simulate(Pace(rate), 0.001, [], 10)) == pytest.approx(ticks, abs=1)


@given(st.floats(5, 40), st.floats(0.0001, 0.015))
def test_each_request_gets_one_tick_that_finishes_just_before_it(fps, answer):
    requests = [10.01 + n / fps for n in range(40)]
    ticks = simulate(Pace(18), answer, requests, 41 / fps)
    for before, request in itertools.pairwise(requests[3:]):
        (tick,) = [tick for tick in ticks if before <= tick < request]
        assert 0 < request - (tick + answer) < 0.007


def test_a_tick_that_went_out_late_makes_the_next_one_earlier():
    pace = Pace(18)
    for request in (10, 10.05):
        pace.requested(request)
        pace.ticked(now := pace.due + 0.01 * (request > 10))
        pace.answered(now)
    pace.requested(10.1)
    assert pace.due < 10.15 - 0.01


def test_a_slow_game_is_not_made_to_catch_up():
    ticks = simulate(Pace(18), 0.2, [10 + n / 18 for n in range(36)], 2)
    assert len(ticks) == pytest.approx(10, abs=1)


def test_the_clock_takes_over_when_the_floor_falls_silent():
    ticks = simulate(Pace(18), 0.001, [10 + n / 30 for n in range(30)], 3)
    assert len([tick for tick in ticks if tick >= 12]) == pytest.approx(18, abs=1)


@pytest.mark.parametrize(("rate", "at_once"), [(18, False), (None, True)])
def test_a_press_ticks_only_a_game_whose_speed_is_its_own(rate, at_once):
    pace = Pace(rate)
    pace.ticked(10)
    pace.answered(10.001)
    pace.pressed()
    assert (pace.due <= 10.002) == at_once
