"""Gravity flip. Players fall to the floor or to the ceiling, past saws and through coins."""

from dataclasses import dataclass

from game.floor.kit import ACTION, GOLD, GREY, RED, WHITE, Canvas, Game, Player, clamp, shade, sprite

FIGURE = sprite(".#./###/.#./#.#")
SAWS = (sprite("#.#/.#./#.#"), sprite(".#./###/.#."))
GRAVITY, FASTEST_FALL, RUN = 110, 32, 24


@dataclass
class Saw:
    x: float
    y: float
    vx: float


class Flip(Game):
    lives = 5

    def start(self) -> None:
        self.lowest = self.height - 5
        self.gravity = dict.fromkeys(self.players, 1)
        self.saws: list[Saw] = []
        self.next_saw = 1.0
        self.coins = [self.new_coin() for _ in range(3)]
        for player in self.players:
            player.x, player.y = self.width * player.number // 5, self.lowest

    def new_coin(self) -> tuple[int, int]:
        return self.random.randrange(3, self.width - 4), self.random.randrange(4, self.height - 5)

    def press(self, player: Player, button: str) -> None:
        wanted = -self.gravity[player] if button in ACTION else {"up": -1, "down": 1}.get(button)
        if wanted and wanted != self.gravity[player]:
            self.gravity[player] = wanted
            player.vy *= 0.3
            self.sound("flip", player)

    def think(self, player: Player) -> None:
        x, y = min(self.coins, key=lambda coin: abs(coin[0] - player.x))
        player.steer((x - player.x) * (self.random.random() < 0.6), 0, slack=1.5)
        coming = any(abs(s.y - player.y) < 4.5 and 0 < (player.x - s.x) / s.vx < 0.6 for s in self.saws)
        standing = player.y in (1, self.lowest)
        beyond = (y - player.y) * self.gravity[player] < 0 and abs(x - player.x) < 3
        if standing and self.random.random() < (0.6 if coming else 0.15 if beyond else 0):
            self.press(player, "a")

    def step(self, dt: float) -> None:
        if self.time >= self.next_saw:
            self.next_saw = self.time + max(0.35, 1.7 - self.time / 55)
            way = self.random.choice((-1, 1))
            y = self.random.choice((1, self.height - 4, self.random.randint(1, self.height - 4)))
            speed = (13 + self.time / 6) * (self.width / 72) ** 0.5
            self.saws.append(Saw(self.width / 2 - way * (self.width / 2 + speed * 0.8), y, way * speed))
        for saw in self.saws:
            saw.x += saw.vx * dt
        self.saws = [saw for saw in self.saws if (saw.x < self.width if saw.vx > 0 else saw.x > -3)]
        for player in self.alive:
            player.x = clamp(player.x + player.dx * RUN * dt, 0, self.width - 3)
            player.vy = clamp(player.vy + self.gravity[player] * GRAVITY * dt, -FASTEST_FALL, FASTEST_FALL)
            player.y = clamp(player.y + player.vy * dt, 1, self.lowest)
            if player.y in (1, self.lowest):
                if abs(player.vy) > 15:
                    self.sound("step", player)
                player.vy = 0
            if any(abs(saw.x - player.x) < 2.2 and -2.4 < saw.y - player.y < 3.4 for saw in self.saws):
                self.hurt(player)
            for index, (x, y) in enumerate(self.coins):
                if -2 < x - player.x < 3 and -2 < y - player.y < 4:
                    player.score += 1
                    self.coins[index] = self.new_coin()
                    self.burst(x, y, GOLD, 4)
                    self.sound("coin", player)

    def draw(self, canvas: Canvas) -> None:
        for y in (0, self.height - 1):
            canvas.rect(0, y, self.width, 1, shade(GREY, 0.7))
        for x, y in self.coins:
            canvas.rect(x, y, 2, 2, GOLD)
            canvas.dot(x + (self.time % 0.6 < 0.3), y, WHITE)
        for saw in self.saws:
            canvas.stamp(SAWS[int(self.time * 8) % 2], saw.x, saw.y, RED)
            if not -3 < saw.x < self.width:
                canvas.rect(clamp(saw.x, 0, self.width - 1), saw.y, 1, 3, shade(RED, 0.5))
        for player in self.alive:
            self.draw_player(canvas, player, FIGURE[:: self.gravity[player]])
