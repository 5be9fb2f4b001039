from hypothesis import given
from hypothesis import strategies as st

from game.floor.rules.seats import Seats

pads = st.sampled_from("abcdef")
kinds = st.sampled_from(["gamepad", "keyboard", "buffalo"])
action = st.one_of(
    st.tuples(st.just("plug"), pads, kinds),
    st.tuples(st.just("unplug"), pads),
    st.tuples(st.just("press"), pads, st.sampled_from(["FR", "DL"]), st.booleans()),
    st.tuples(st.just("sit"), pads, st.integers(0, 3)),
    st.tuples(st.just("cycle"), pads, st.sampled_from([-1, 1])),
)


def seated(*names, players=4):
    seats = Seats()
    for seat, name in enumerate(names):
        seats.plug(name, "gamepad")
        seats.sit(name, seat)
    seats.begin(players)
    return seats


def player_of(seats, name):
    seats.press(name, "FR", True)
    changes = seats.changes()
    seats.press(name, "FR", False)
    seats.changes()
    return changes[0].player if changes else None


@given(st.integers(1, 4), st.lists(action, min_size=10, max_size=60))
def test_buttons_alternate_and_none_is_left_stuck(players, actions):
    seats, down = seated("a", "b", players=players), set()
    for name, *arguments in [*actions, *(("unplug", pad) for pad in "abcdef")]:
        getattr(seats, name)(*arguments)
        for player, button, pressed in seats.changes():
            assert 1 <= player <= players
            assert pressed != ((player, button) in down)
            down ^= {(player, button)}
    assert not down


def test_pads_wrap_round_the_players_of_a_smaller_game():
    seats = seated(*"abcd", players=3)
    assert [player_of(seats, name) for name in "abcd"] == [1, 2, 3, 1]


def test_a_button_held_into_a_game_is_neither_pressed_nor_released_there():
    seats = seated("a")
    seats.press("a", "FR", True)
    seats.begin(4)
    assert seats.changes() == []
    seats.press("a", "FR", False)
    assert seats.changes() == []


def test_changing_player_releases_to_the_old_one():
    seats = seated("a")
    seats.press("a", "DL", True)
    seats.changes()
    seats.cycle("a", -1)
    assert seats.changes() == [(1, "DL", False)]
    assert player_of(seats, "a") == 4
