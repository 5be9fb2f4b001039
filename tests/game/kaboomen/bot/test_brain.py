from random import Random

import pytest

from game.kaboomen.bot.brain import STRENGTHS, Brain
from game.kaboomen.bot.sight import Sight
from game.kaboomen.rules import goodies, state, tiles
from game.kaboomen.rules.game import Game
from game.kaboomen.rules.level import pillars
from game.kaboomen.rules.pieces import Tally
from tests.game.kaboomen.scenes import Scene


def play(game, strengths, seconds):
    """`strengths` is by player id. Each sees the state as it would be pushed."""
    brains = {number: Brain(Random(number)) for number in strengths}
    for _ in range(seconds * 25):
        if ready := [n for n in strengths if n in game.men and not game.men[n].anim]:
            sight = Sight(game.field.level, state.extended(game, 1, state.pieces(game)))
        for number in ready:
            if order := brains[number].order(sight, number, strengths[number], game.now / 1000):
                game.order(game.men[number], order)
        game.advance(game.now + 40)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_it_gets_out_of_a_blast(strength):
    world = Scene("B.A.", "##.#", "##..")
    world.do("B", "bomb")
    play(world, {2: strength}, 4)
    assert (world["B"].action, world["A"].action == 5) == (5, False)


@pytest.mark.parametrize("strength", STRENGTHS)
def test_it_fetches_a_good_goodie_and_leaves_a_bad_one(strength):
    world = Scene("f.A..c")
    play(world, {1: strength}, 3)
    assert (world["A"].max_bombs, world["A"].speed) == (3, 2)


def test_it_lays_no_bomb_that_it_cannot_escape():
    world = Scene("1A.1")
    play(world, {1: "hard"}, 5)
    assert world.bombs == {}


def test_it_hunts_a_player_who_stands_still():
    world = Scene("A......", ".#.#.#.", "......B")
    play(world, {1: "hard"}, 10)
    assert (world["A"].tally.kills, world["A"].tally.deaths) == (1, 0)


def test_it_steps_clear_before_it_fires_a_remote_bomb():
    world = Scene("1A....", "##.#.#")
    goodies.take(world, world["A"], tiles.REMOTE)
    play(world, {1: "hard"}, 2)
    assert (world["A"].tally.boxes, world["A"].tally.deaths) == (1, 0)


def test_each_strength_scores_more_than_the_one_below():
    totals = dict.fromkeys(STRENGTHS, 0)
    for strength in STRENGTHS:
        for seed in (1, 2):
            game = Game(pillars("", 21, 15), Random(seed))
            bot = game.join("Bot", Tally())
            game.men[99] = Scene("X")[
                "X"
            ]  # A rival that is not on the field, since a lone player scores nothing.
            game.men[99].id, game.men[99].action = 99, 5
            play(game, {1: strength}, 60)
            totals[strength] += bot.score
    assert 0 < totals["easy"] < totals["normal"] < totals["hard"]
