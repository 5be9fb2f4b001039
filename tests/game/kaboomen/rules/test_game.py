from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.kaboomen.rules import goodies, state, tiles
from game.kaboomen.rules.game import ORDERS, Game
from game.kaboomen.rules.level import pillars
from game.kaboomen.rules.pieces import TOP_SCORE, Tally
from tests.game.kaboomen.scenes import Scene


def test_a_step_goes_through_eighths_and_moves_its_tile_half_way():
    world = Scene("A..")
    world.order(world["A"], "right")
    seen = []
    for _ in range(8):
        seen.append((world["A"].x, world["A"].anim, world["A"].action, world.field.tiles[0].index(257)))
        world.wait(50)
    assert seen == [((n + 1) / 8, (n + 1) % 8, 6 if n < 7 else 0, int(n > 3)) for n in range(8)]
    assert repr(world["A"].wire()["x"]) == "1"


def test_the_last_queued_order_starts_after_400_ms_and_an_i_order_is_dropped():
    world = Scene("A..", "...")
    for word in ("right", "right", "down", "ileft"):
        assert world.order(world["A"], word).status == 200
    world.wait(399)
    assert (world["A"].y, world["A"].next) == (0, 1)
    world.wait(1)
    assert (world["A"].x, world["A"].y, world["A"].next) == (1, 0.125, 0)


@pytest.mark.parametrize("row", ["A#", "A1", "AB", "A"])
def test_a_blocked_move_makes_a_sound_and_does_not_turn(row):
    world = Scene(row)
    assert world.do("A", "right")[:2] == (409, "A can't walk there!")
    assert (world["A"].direction, world.sounds[1]) == (1, {"timestamp": 0, "sound": "wall", "bomberId": 1})


def test_two_players_cannot_enter_one_cell():
    world = Scene("A.B")
    assert [world.order(world["A"], "right").status, world.order(world["B"], "left").status] == [200, 409]


def test_a_blast_keeps_the_originals_timing_with_whole_flames():
    world = Scene("..#....", "...A...", ".......", "#......")
    world.do("A", "bomb")
    assert world.do("A", "bomb")[:2] == (409, "there is a bomb already!")
    world.do("A", "down", "left")
    world.advance(2999)
    bomb = world.bombs[1]
    assert (bomb.wire()["countDown"], world["A"].stock, world.field.tiles[1][3]) == (0.5, 1, 3)
    world.advance(3000)
    assert (bomb.ignited, bomb.reached, world["A"].stock) == (True, {}, 2)
    world.advance(3200)
    assert bomb.wire()["ign"] == {"r": 2, "l": 2, "b": 2, "t": 1}
    assert world.field.tiles[1] == [0, 36, 34, 33, 34, 37, 0]
    assert [row[3] for row in world.field.tiles] == [38, 33, 35, 39]
    for time, frame in ((3399, 3), (3400, 2), (3500, 1), (3649, 1)):
        world.advance(time)
        assert world.bombs[1].anim == frame
    world.advance(3650)
    assert (world.bombs, world.field.tiles[1]) == ({1: None}, [0] * 7)
    world.advance(8650)
    assert (world.bombs, world.sounds) == ({}, {})


def test_boxes_and_goodies_stop_a_blast_and_score_by_the_number_of_rivals():
    world = Scene("12A11", "##a##", "##a##", "B#C##")
    goodies.take(world, world["A"], tiles.SHIELD)
    world.do("A", "bomb")
    world.advance(3300)
    assert list(world.field.boxes[0]) == [1, 1, 0, 0, 1]
    assert (world.field.goodies, world.bombs[1].stopped) == ({(2, 2): 1}, {"r": 1, "l": 1, "b": 1})
    assert (world["A"].score, world["A"].action) == ((1 + 10) * 2, 0)


def test_a_strong_bomb_wipes_out_every_box_up_to_a_wall():
    world = Scene("1#3A331")
    for kind in (tiles.STRONG, tiles.SHIELD):
        goodies.take(world, world["A"], kind)
    world.do("A", "bomb")
    world.advance(3300)
    assert list(world.field.boxes[0]) == [1, 0, 0, 0, 0, 0, 1]


def test_a_chain_goes_off_at_once_and_a_kill_pays_half_the_victims_score():
    world = Scene("A.B.C", ".#.##", "....#")
    world["C"].score = 51
    world.do("A", "bomb", "down", "down", "right")
    world.do("B", "bomb", "down", "down", "right")
    world.advance(3399)
    assert world["C"].action == 0
    world.advance(3400)
    assert (world["C"].action, world["B"].score, world["C"].score) == (5, 2 * 126, 51)


def test_death_takes_1700_ms_and_the_dying_can_do_nothing():
    world = Scene("A.#B")
    world.do("A", "bomb")
    world.advance(3000)
    assert world.do("A", "bomb", "right").status == 200
    world.advance(4500)
    assert (world["A"].anim, world["A"].x, world["A"].score, world["A"].tally.deaths) == (5, 0, 0, 1)
    assert world.bombs == {1: None}
    world.advance(4700)
    assert list(world.men) == [2]


def test_a_dead_players_bomb_scores_for_nobody_who_takes_its_id():
    world = Scene("A1#B..")
    world.do("A", "bomb")
    world.remove(world["A"])
    heir = world.join("Heir", Tally())
    world.advance(4000)
    assert (heir.id, heir.score) == (1, 0)


def test_lingering_flames_are_harmless():
    world = Scene("A...", ".#B#", "..##")
    world.do("A", "bomb", "down", "down", "right")
    world.advance(3250)
    world.do("B", "up")
    assert world["B"].wire().items() >= {"action": 0, "y": 0}.items()


def test_a_remote_bomb_waits_for_the_next_order_or_15_seconds():
    world = Scene("Ai....")
    world.do("A", "right", "bomb", "right", "right", "right")
    world.wait(5000)
    assert world.bombs[1].wire()["countDown"] is None
    assert world.do("A", "bomb").reason == "bomb ignite remote"
    world.do("A", "bomb")
    world.wait(14_999)
    assert not world["A"].placed[0].ignited
    world.wait(1)
    assert world["A"].action == 5


@pytest.mark.parametrize(
    ("kinds", "field", "at_first", "seconds", "then"),
    [
        ([1, 1], "bombRadius", 5, 90, 3),
        ([2, 2], "bombRadius", 2, 30, 3),
        ([3], "bombs", 3, 90, 2),
        ([4, 4], "bombs", 1, 30, 2),
        ([5, 5, 5], "speed", 4, 90, 2),
        ([6, 6, 6], "speed", 1, 30, 2),
    ],
)
def test_goodies_stay_in_bounds_and_wear_off(kinds, field, at_first, seconds, then):
    world = Scene("A")
    world["A"].acted = 10**9
    for kind in kinds:
        goodies.take(world, world["A"], kind)
    world.advance(seconds * 1000 - 1)
    assert world["A"].wire()[field] == at_first
    world.wait(1)
    assert world["A"].wire()[field] == then


def test_a_second_shield_adds_time_at_the_same_rate():
    world = Scene("Agg")
    world.do("A", "right", "right")
    world.advance(10_175)
    assert world["A"].wire()["indest"] == 20


def test_an_idle_player_is_gone_after_67_seconds():
    world = Scene("A#B")
    world.advance(50_000)
    world.do("B", "up")
    world.advance(64_000)
    assert world["A"].action == 0
    world.advance(67_000)
    assert list(world.men) == [2]


def test_scores_stop_where_javascript_stops_counting():
    world = Scene("A.B.C")
    world["B"].score = TOP_SCORE
    world.kill(world["B"], world["A"])
    assert world["A"].score == TOP_SCORE


def test_a_full_map_refuses_and_many_players_stay_players():
    game = Game(pillars("", 13, 13), Random(1))
    men = [game.join("P", Tally()) for _ in range(100)]
    assert men.count(None) == 100 - len(game.field.cells)
    assert state.extended(game, 1, state.pieces(game))["goodies"] == []


def test_boxes_grow_back_one_every_two_seconds():
    game = Game(pillars("", 29, 19), Random(1))
    before = len(state.boxes_of(state.extended(game, 1, {})))
    game.advance(20_000)
    assert 150 < before < 205
    assert len(state.boxes_of(state.extended(game, 1, {}))) == before + 10


def test_the_documented_row_of_boxes():
    assert state.pack_boxes(bytes([0, 1, 1, 2, 1, 1, 0, 0, 2])) == "05618"


@given(st.lists(st.integers(0, 3), min_size=1, max_size=40))
def test_boxes_unpack_as_they_were_packed(lives):
    digits = state.pack_boxes(bytes(lives))
    assert len(digits) == len(lives) // 2 + 1
    assert state.unpack_boxes(0, digits) == {(x, 0): count for x, count in enumerate(lives) if count}


def brawl(seed):
    game, chance = Game(pillars("", 11, 9), Random(seed)), Random(seed)
    for _ in range(400):
        if len(game.men) < 8:
            game.join("P", Tally())
        for man in list(game.men.values()):
            game.order(man, chance.choice(ORDERS * 2 + ORDERS[:4] * 4))
            if chance.random() < 0.02:
                goodies.take(game, man, chance.randint(1, 9))
        game.advance(game.now + chance.uniform(5, 150))
        yield game, state.extended(game, 1, state.pieces(game))


@settings(max_examples=15)
@given(st.integers())
def test_the_grid_always_agrees_with_the_rest_of_the_state(seed):
    for game, extended in brawl(seed):
        grid = {(x, y): v for y, row in enumerate(game.field.tiles) for x, v in enumerate(row)}
        bombs = [b for b in extended["bombs"].values() if b]
        lying = {(b["x"], b["y"]) for b in bombs if not b["ignition"]}
        living = [man for man in game.men.values() if man.action != 5]
        assert {c: v - 64 for c, v in grid.items() if 64 < v < 68} == state.boxes_of(extended)
        assert {c: v - 16 for c, v in grid.items() if 16 < v < 26} == state.goodies_of(extended)
        assert {c for c, v in grid.items() if v == 3} == lying
        assert {c: v - 256 for c, v in grid.items() if v > 256} == {
            m.cell: m.id for m in living if m.cell not in lying
        }
        assert len({man.cell for man in living}) == len(living)
        assert all(abs(man.x - man.cell[0]) + abs(man.y - man.cell[1]) <= 0.5 for man in living)
        assert len(bombs) > len(lying) or not any(32 < v < 40 for v in grid.values())


def test_one_seed_gives_one_game():
    first, again, other = ([extended for _, extended in brawl(seed)] for seed in (1, 1, 2))
    assert first == again != other


@given(st.sampled_from(sorted(goodies.RAINS)), st.integers(0, 99))
def test_a_rain_falls_on_bare_cells_only(kind, seed):
    game = Game(pillars("", 15, 11), Random(seed))
    man = game.join("Ada", Tally())
    goodies.rain(game, goodies.RAINS[kind])
    game.advance(goodies.RAIN_LASTS)
    assert set(game.field.goodies.values()) == set(goodies.RAINS[kind])
    assert all(game.field.tile(cell) == tiles.GOODIE + g for cell, g in game.field.goodies.items())
    assert man.cell not in game.field.goodies
