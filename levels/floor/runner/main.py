"""An endless run across the dunes, in single file. Cacti are jumped and birds are ducked."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.floor.kit import ACTION, GOLD, GREY, WHITE, Canvas, Game, Player, shade, sprite

STRIDES = (sprite(".##/.##/##./.#./#.#"), sprite(".##/.##/##./.#./.#."))
DUCKING = sprite("####/#.#.")
CACTI = (sprite(".#./##./.##/.#."), sprite("#.#/###/.#./.#./.#."), sprite(".#..#/##.##/.#..#"))
WINGS = (sprite("#...#/.###."), sprite(".###./#...#"))
SAND, CACTUS, DUNE = (200, 140, 60), (170, 255, 150), (44, 22, 40)
LEAP, GRAVITY = 46, 125


@dataclass
class Obstacle:
    x: float
    cactus: int | None
    """None for a bird."""
    passed: set[Player] = field(default_factory=set)


class Runner(Game):
    lives = 3

    def start(self) -> None:
        self.ground = self.height - 2
        self.distance = 0.0
        self.obstacles: list[Obstacle] = []
        self.next_at = 0.0
        self.jump_until = dict.fromkeys(self.players, -1.0)
        self.lift = dict.fromkeys(self.players, 0.0)
        across = np.arange(240) * math.tau / 240
        ridge = self.ground - self.height * (0.3 + 0.12 * np.sin(2 * across) + 0.07 * np.sin(5 * across))
        self.dunes = np.tile(np.arange(self.ground)[:, None] > ridge, 2 + self.width // 240)
        for player in self.players:
            player.x, player.y = 1 + (player.number - 1) * max(4, self.width // 11), self.ground - 5

    @property
    def speed(self) -> float:
        return 26 + self.time * 0.45

    def press(self, player: Player, button: str) -> None:
        if button in ACTION or button == "up":
            self.jump_until[player] = self.time + 0.12  # A press just before landing still counts.
        elif button == "down":
            self.sound("step", player)

    def think(self, player: Player) -> None:
        ahead = next((thing for thing in self.obstacles if thing.x + 5 > player.x), None)
        soon = (ahead.x - player.x) / self.speed if ahead else 9
        player.held = {"down"} if ahead and ahead.cactus is None and soon < 0.4 else set()
        if (
            ahead
            and ahead.cactus is not None
            and soon < 0.36
            and self.random.random() < 0.62 - self.time / 300
        ):
            self.press(player, "a")

    def step(self, dt: float) -> None:
        self.distance += self.speed * dt
        if self.time >= self.next_at:
            self.next_at = self.time + self.random.uniform(0.95, max(1.15, 2.1 - self.time / 60))
            bird = self.time > 8 and self.random.random() < 0.3
            self.obstacles.append(
                Obstacle(self.width + 8, None if bird else self.random.randrange(len(CACTI)))
            )
        for thing in self.obstacles:
            thing.x -= self.speed * dt
        self.obstacles = [thing for thing in self.obstacles if thing.x > -8]
        for player in self.alive:
            self.run(player, dt)

    def run(self, player: Player, dt: float) -> None:
        ducking = player.dy > 0
        if self.lift[player] == 0 and self.time <= self.jump_until[player]:
            player.vy = LEAP
            self.sound("jump", player)
        player.vy -= GRAVITY * dt * (3 if ducking else 1)
        lift = self.lift[player] = max(0, self.lift[player] + player.vy * dt)
        tall = 2 if ducking else 5
        player.y = self.ground - tall - round(lift)
        for thing in self.obstacles:
            shape = WINGS[0] if thing.cactus is None else CACTI[thing.cactus]
            low = 3 if thing.cactus is None else 0
            if player in thing.passed or thing.x > player.x + 2:
                continue
            if thing.x + shape.shape[1] - 1 < player.x:
                thing.passed.add(player)
                player.score += 1
                self.sound("point", player)
            elif lift < low + len(shape) - 1 and lift + tall > low:
                thing.passed.add(player)
                self.hurt(player)

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(self.width - 12, 2, 4, 2, shade(GOLD, 0.6))
        canvas.rect(self.width - 11, 1, 2, 4, shade(GOLD, 0.6))
        for star in range(7):
            canvas.dot((star * 37 - self.distance / 20) % self.width, star * 5 % 9, shade(GREY, 0.5))
        canvas.stamp(self.dunes, -(self.distance / 5 % 240), 0, DUNE)
        canvas.rect(0, self.ground, self.width, 2, shade(SAND, 0.6))
        canvas.pixels[self.ground + 1, -int(self.distance) % 9 :: 9] = SAND
        for thing in self.obstacles:
            if thing.cactus is None:
                canvas.stamp(WINGS[int(self.time * 6) % 2], thing.x, self.ground - 5, WHITE)
            else:
                canvas.stamp(CACTI[thing.cactus], thing.x, self.ground - len(CACTI[thing.cactus]), CACTUS)
        for player in self.alive:
            stride = STRIDES[0 if self.lift[player] else int(self.distance / 3 + player.number) % 2]
            self.draw_player(canvas, player, DUCKING if player.dy > 0 else stride)
