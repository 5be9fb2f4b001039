"""The base of games whose players run along the grid and cannot stop or turn back."""

import random

from game.floor.rules.game import DIRECTIONS, Game, Player

# A quick pair of presses makes a tight U-turn, even when both land between two cells.
QUEUED_TURNS = 2


class Riders(Game):
    """A player's `x` and `y` are whole cells, and `vx` and `vy` the way they face."""

    def __init__(self, width: int, height: int, players: list[Player], chance: random.Random) -> None:
        super().__init__(width, height, players, chance)
        self._turns: dict[Player, list[tuple[int, int]]] = {}
        self._travelled: dict[Player, float] = {}

    def place(self, player: Player) -> None:
        """Puts a player in their quarter of the floor, facing the middle and out of line with the rest."""
        right, low = (player.number - 1) % 2, player.number in (2, 3)
        player.x = self.width - 1 - self.width // 6 if right else self.width // 6
        player.y = (self.height - 1 - self.height // 4 if low else self.height // 4) + (-1 if right else 1)
        player.vx, player.vy = -1 if right else 1, 0
        self._turns[player], self._travelled[player] = [], 0

    def cell(self, player: Player) -> tuple[int, int]:
        """Row and column, to index a numpy grid."""
        return int(player.y), int(player.x)

    def press(self, player: Player, button: str) -> None:
        turns = self._turns[player]
        if button in DIRECTIONS and len(turns) < QUEUED_TURNS:
            (dx, dy), (vx, vy) = DIRECTIONS[button], turns[-1] if turns else (player.vx, player.vy)
            if dx * vx + dy * vy == 0:
                turns.append((dx, dy))
                self.sound("turn", player)

    def worth(self, player: Player, dx: int, dy: int) -> float:
        """How much a computer likes to go this way next."""
        return 0

    def advance(self, player: Player, cells: float) -> bool:
        """Adds to the way that a player has come, by a cell at most. True if that reached the next cell."""
        self._travelled[player] += min(1, cells)
        if self._travelled[player] < 1:
            return False
        self._travelled[player] -= 1
        if not player.human:
            vx, vy = int(player.vx), int(player.vy)
            player.vx, player.vy = max(
                (vx, vy), (vy, -vx), (-vy, vx), key=lambda way: self.worth(player, *way)
            )
        elif self._turns[player]:
            player.vx, player.vy = self._turns[player].pop(0)
        player.x += player.vx
        player.y += player.vy
        return True
