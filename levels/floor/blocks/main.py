"""Falling blocks in four wells. Clearing two rows or more pushes rubble under a rival."""

from dataclasses import dataclass, field

import numpy as np

from game.floor.kit import GREY, RED, WHITE, Canvas, Game, Player, shade

Cells = tuple[tuple[int, int], ...]
SHAPES: list[Cells] = [
    ((-1, 0), (0, 0), (1, 0), (2, 0)),
    ((0, 0), (1, 0), (0, 1), (1, 1)),
    ((-1, 0), (0, 0), (1, 0), (0, 1)),
    ((-1, 0), (0, 0), (1, 0), (-1, 1)),
    ((-1, 0), (0, 0), (1, 0), (1, 1)),
    ((0, 0), (1, 0), (-1, 1), (0, 1)),
    ((-1, 0), (0, 0), (0, 1), (1, 1)),
]
SQUARE, RUBBLE = 1, 8
COLOURS = [
    (0, 0, 0), (40, 230, 240), (250, 220, 50), (180, 80, 255), (255, 140, 30), (60, 100, 255),
    (60, 230, 80), (255, 60, 60), GREY,
]  # fmt: skip
PALETTE = np.array(COLOURS, np.uint8)
KICKS = ((0, 0), (-1, 0), (1, 0), (0, -1), (-2, 0), (2, 0))
RUBBLE_SENT = (0, 0, 1, 2, 4)
LOCK_SECONDS = 0.45


def turned(shape: int, turns: int) -> Cells:
    cells = SHAPES[shape]
    for _ in range(0 if shape == SQUARE else turns % 4):
        cells = tuple((-y, x) for x, y in cells)
    return cells


TURNED = [[turned(shape, turns) for turns in range(4)] for shape in range(len(SHAPES))]


@dataclass
class Well:
    rows: list[list[int]]
    queue: list[int] = field(default_factory=list)
    shape: int = 0
    turns: int = 0
    x: int = 0
    y: int = 0
    kept: int | None = None
    swapped: bool = False
    fallen: float = 0
    rested: float = 0
    repeat_at: float = 0
    rubble: int = 0
    flash: tuple[float, list[int]] = (0, [])
    plans: list[tuple[float, int, int]] = field(default_factory=list)
    """For a computer: the worth, turns and column of the best drop for each way up."""

    def fits(self, x: int, y: int, turns: int) -> bool:
        for dx, dy in TURNED[self.shape][turns % 4]:
            column, row = x + dx, y + dy
            if not 0 <= column < len(self.rows[0]) or row >= len(self.rows):
                return False
            if row >= 0 and self.rows[row][column]:
                return False
        return True

    def move(self, dx: int, dy: int, turn: int = 0) -> bool:
        if fits := self.fits(self.x + dx, self.y + dy, self.turns + turn):
            self.x, self.y, self.turns = self.x + dx, self.y + dy, (self.turns + turn) % 4
        return fits

    def landing(self) -> int:
        y = self.y
        while self.fits(self.x, y + 1, self.turns):
            y += 1
        return y

    def best_drop(self, turns: int) -> tuple[float, int, int]:
        """Prefers a low place that roofs over no gap and leaves no cliff."""
        depth, cells = len(self.rows), TURNED[self.shape][turns]
        tops = [
            next((y for y, cell in enumerate(column) if cell), depth)
            for column in zip(*self.rows, strict=True)
        ]
        drops = []
        for x in range(-min(dx for dx, _ in cells), len(tops) - max(dx for dx, _ in cells)):
            y = min(tops[x + dx] - dy for dx, dy in cells) - 1
            after = tops.copy()
            for dx, dy in cells:
                after[x + dx] = min(after[x + dx], y + dy)
            gaps = sum(tops) - sum(after) - 4
            cliffs = sum(abs(after[i] - after[i + 1]) for i in range(len(after) - 1))
            drops.append((y + sum(dy for _, dy in cells) / 4 - 4 * gaps - 0.4 * cliffs, turns, x))
        return max(drops)


class Blocks(Game):
    scoreboard = False
    last_one_wins = True

    def start(self) -> None:
        self.slot = self.width // len(self.players)
        self.cell = 2 if self.slot >= 18 and self.height >= 32 else 1
        self.top = 6 if self.cell == 2 else 0
        self.columns = min(10, (self.slot - self.cell) // self.cell)
        depth = min(22, (self.height - self.top) // self.cell)
        self.wells = {player: Well([[0] * self.columns for _ in range(depth)]) for player in self.players}
        for player in self.players:
            self.deal(player)

    def left(self, player: Player) -> int:
        return (player.number - 1) * self.slot + (self.slot - self.columns * self.cell) // 2

    def deal(self, player: Player, shape: int | None = None) -> None:
        well = self.wells[player]
        if len(well.queue) < 2:
            well.queue += self.random.sample(range(len(SHAPES)), len(SHAPES))
        well.shape = well.queue.pop(0) if shape is None else shape
        well.x, well.y, well.turns, well.rested, well.plans = (self.columns - 1) // 2, 0, 0, 0, []
        player.x, player.y = self.left(player) + self.columns * self.cell / 2, self.height / 2
        if not well.fits(well.x, well.y, 0):
            self.hurt(player)

    def press(self, player: Player, button: str) -> None:
        well = self.wells[player]
        if button in ("left", "right"):
            well.repeat_at = self.time + 0.2
            self.sound("step" if well.move(1 if button == "right" else -1, 0) else "bump", player)
        elif button in ("a", "b", "x", "y"):
            turn = 1 if button in ("a", "x") else -1
            self.sound("turn" if any(well.move(dx, dy, turn) for dx, dy in KICKS) else "bump", player)
        elif button == "down":
            well.move(0, 1)
            self.sound("step", player)
        elif button == "up":
            well.y = well.landing()
            self.settle(player)
        elif button in ("l", "r") and not well.swapped:
            kept, well.kept, well.swapped = well.kept, well.shape, True
            self.deal(player, kept)
            self.sound("flip", player)

    def think(self, player: Player) -> None:
        well = self.wells[player]
        if len(well.plans) < 4:
            worth, turns, x = well.best_drop(len(well.plans))
            well.plans.append((worth + self.random.gauss(0, 0.5 + self.time / 90), turns, x))
        elif self.random.random() < 0.35:
            _, turns, x = max(well.plans)
            if well.turns != turns:
                self.press(player, "b" if (turns - well.turns) % 4 == 3 else "a")
            elif well.x != x:
                self.press(player, "right" if x > well.x else "left")
            elif self.random.random() < 0.3:
                self.press(player, "up")

    def step(self, dt: float) -> None:
        for player in self.alive:
            well = self.wells[player]
            if player.dx and self.time >= well.repeat_at:
                well.repeat_at = self.time + 0.06
                if well.move(player.dx, 0):
                    self.sound("step", player)
            well.fallen += dt * max(1.3 + self.time / 25, 16 if player.dy > 0 else 0)
            if well.fallen >= 1:
                well.fallen %= 1
                well.move(0, 1)
            if not well.fits(well.x, well.y + 1, well.turns):
                well.rested += dt
                if well.rested >= LOCK_SECONDS:
                    self.settle(player)

    def settle(self, player: Player) -> None:
        well = self.wells[player]
        for dx, dy in TURNED[well.shape][well.turns]:
            if well.y + dy >= 0:
                well.rows[well.y + dy][well.x + dx] = well.shape + 1
        full = [y for y, row in enumerate(well.rows) if all(row)]
        well.rows = [[0] * self.columns for _ in full] + [row for row in well.rows if not all(row)]
        self.sound("clear" if full else "thud", player)
        if full:
            player.score += len(full)
            well.flash = (self.time + 0.15, full)
            self.burst(player.x, self.top + full[0] * self.cell, WHITE, 4 * len(full))
            if rivals := [rival for rival in self.alive if rival is not player]:
                self.wells[self.random.choice(rivals)].rubble += RUBBLE_SENT[len(full)]
        elif well.rubble:
            gap = self.random.randrange(self.columns)
            for _ in range(well.rubble):
                well.rows = [*well.rows[1:], [0 if x == gap else RUBBLE for x in range(self.columns)]]
            well.rubble = 0
            self.sound("rumble", player)
        well.swapped = False
        self.deal(player)

    def draw(self, canvas: Canvas) -> None:
        cell = self.cell
        for player, well in self.wells.items():
            left, wide, tall = self.left(player), self.columns * cell, len(well.rows) * cell
            top = self.height - tall
            canvas.rect(left - 1, top, wide + 2, tall, shade(player.colour, 0.7 if player.human else 0.25))
            canvas.rect(left - 1, self.height - well.rubble * cell, 1, well.rubble * cell, RED)
            grid = Canvas(PALETTE[np.array(well.rows)] // (1 if player.lives else 5))
            if player.lives:
                colour, landing = COLOURS[well.shape + 1], well.landing()
                for y, ink in ((landing, shade(colour, 0.2)), (well.y, shade(colour, 1.25))):
                    for dx, dy in TURNED[well.shape][well.turns]:
                        grid.dot(well.x + dx, y + dy, ink)
            for y in well.flash[1] if self.time < well.flash[0] else ():
                grid.rect(0, y, self.columns, 1, WHITE)
            canvas.part(left, top, wide, tall).pixels[:] = grid.pixels.repeat(cell, 0).repeat(cell, 1)
            if self.time < 1:
                self.tag(canvas, player)
            if self.top:
                self.draw_heading(canvas.part(left, top - 6, wide, 5), player)

    def draw_heading(self, canvas: Canvas, player: Player) -> None:
        """The score, the next piece, and under that the one that is held."""
        well = self.wells[player]
        canvas.text(str(player.score), 5, 0, player.colour)
        for y, shape, share in ((0, well.queue[0], 1), (3, well.kept, 0.45)):
            if shape is not None:
                for dx, dy in SHAPES[shape]:
                    canvas.dot(canvas.width - 3 + dx, y + dy, shade(COLOURS[shape + 1], share))
