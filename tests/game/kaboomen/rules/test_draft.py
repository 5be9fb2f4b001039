from game.kaboomen.rules.draft import Draft
from game.kaboomen.rules.level import pillars


def test_walls_get_the_shapes_that_the_originals_clients_draw():
    grid = pillars("", 5, 5).grid
    assert (grid[0], grid[2], grid[4]) == (
        (528, 516, 516, 516, 536),
        (520, 0, 512, 0, 520),
        (532, 516, 516, 516, 524),
    )


def test_a_mirrored_stroke_is_undone_as_one():
    draft = Draft(level := pillars("", 9, 7))
    draft.paint((1, 1), 512, mirrored=True)
    draft.paint((2, 1), 512, mirrored=False, same_stroke=True)
    assert level.floor - draft.level.floor == {(1, 1), (7, 1), (1, 5), (7, 5), (2, 1)}
    draft.undo()
    assert draft.level == level


def test_resizing_moves_the_border_and_keeps_the_inside():
    draft = Draft(pillars("", 9, 7))
    draft.paint((3, 3), 556, mirrored=False)
    draft.resize(13, 1)
    assert (draft.level.width, draft.level.height) == (13, 5)
    assert draft.level.floor == pillars("", 13, 5).floor - {(3, 3)}
