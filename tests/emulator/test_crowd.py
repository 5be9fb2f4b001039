import random

from hypothesis import given, settings
from hypothesis import strategies as st

from emulator.crowd import Crowd
from game.devices.audience import BallotBox, Counted, Poll


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 2) | st.none())))
def test_only_each_voters_last_word_counts(acts):
    box = BallotBox(3)
    for voter, option in acts:
        box.withdraw(voter) if option is None else box.cast(voter, option)
    assert box.votes == [list(dict(acts).values()).count(option) for option in range(3)]


@settings(max_examples=20)
@given(st.integers(), st.integers(0, 200))
def test_the_crowd_votes_over_time_and_its_poll_closes_once_on_time(seed, size):
    crowd, now, counts = Crowd(size, random.Random(seed)), 0, []
    crowd.ask(Poll("p", "Which?", ("a", "b", "c"), 10), now)
    while crowd.open:
        now = max(now, crowd.next_news())
        counts += [news for news in crowd.news(now) if isinstance(news, Counted)]
    crowd.close_poll("p")
    assert now == 10 and crowd.news(11) == [] and not crowd.vote(0)
    assert [count.final for count in counts].count(True) == 1
    totals = [sum(count.votes) for count in counts]
    assert totals == sorted(totals) and size * 0.7 - 5 <= totals[-1] <= size
