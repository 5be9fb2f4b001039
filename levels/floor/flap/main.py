"""A flock of four flaps through the gaps in pipes."""

from dataclasses import dataclass, field

from game.floor.kit import ACTION, GREY, WHITE, Canvas, Game, Player, clamp, shade, sprite

WINGS = (sprite("#.#./.###"), sprite(".###/#.#."))
CLOUD = sprite("..###.../.######./########")
PIPE, SKY = (30, 150, 130), (2, 6, 22)
PIPE_WIDTH = 4


@dataclass
class Pipe:
    x: float
    top: int
    bottom: int
    passed: set[Player] = field(default_factory=set)


class Flap(Game):
    lives = 3

    def start(self) -> None:
        self.scale = self.height / 29
        self.pipes: list[Pipe] = []
        self.middle = self.height / 2
        self.flying: set[Player] = set()
        for player in self.players:
            player.x, player.y = 1 + (player.number - 1) * max(4, self.width // 12), self.height // 2

    def press(self, player: Player, button: str) -> None:
        if button in ACTION or button == "up":
            player.vy = -21 * self.scale
            self.flying.add(player)
            self.sound("flap", player)

    def think(self, player: Player) -> None:
        pipe = next((pipe for pipe in self.pipes if pipe.x + PIPE_WIDTH > player.x), None)
        lowest = pipe.bottom - 2 - 1.5 * self.scale if pipe else self.height / 2
        if player.y + player.vy * 0.08 > lowest + self.random.gauss(0, (0.9 + self.time / 60) * self.scale):
            self.press(player, "a")

    def step(self, dt: float) -> None:
        if not self.pipes or self.pipes[-1].x < self.width - 30:
            gap = max(7, round(max(9, 15 - self.time / 10) * self.scale))
            wander = self.random.uniform(-8, 8) * self.scale
            self.middle = clamp(self.middle + wander, gap / 2 + 2, self.height - gap / 2 - 2)
            top = round(self.middle - gap / 2)
            self.pipes.append(Pipe(self.width + 1, top, top + gap))
        for pipe in self.pipes:
            pipe.x -= (14 + self.time / 9) * dt
        self.pipes = [pipe for pipe in self.pipes if pipe.x > -PIPE_WIDTH - 1]
        for player in self.alive:
            if player in self.flying or self.time > 2:  # A bird hovers at first, until its player is ready.
                self.fly(player, dt)

    def fly(self, player: Player, dt: float) -> None:
        player.vy += 58 * self.scale * dt
        player.y = max(0, player.y + player.vy * dt)
        if player.y > self.height - 2:
            self.hurt(player)
            player.y, player.vy = self.height - 2, -34 * self.scale
        for pipe in self.pipes:
            if player in pipe.passed or pipe.x > player.x + 3:
                continue
            if pipe.x + PIPE_WIDTH < player.x + 1:
                pipe.passed.add(player)
                player.score += 1
                self.sound("point", player)
            elif not pipe.top <= int(player.y) <= pipe.bottom - 2:
                pipe.passed.add(player)
                self.hurt(player)

    def draw(self, canvas: Canvas) -> None:
        canvas.pixels[:] = SKY
        for cloud in range(3):
            x = (cloud * 31 - self.time * (2 + cloud)) % (self.width + 8) - 8
            canvas.stamp(CLOUD, x, 2 + cloud * self.height // 4, shade(GREY, 0.22))
        for pipe in self.pipes:
            for top, bottom, rim in ((0, pipe.top, pipe.top - 1), (pipe.bottom, self.height, pipe.bottom)):
                canvas.rect(pipe.x, top, PIPE_WIDTH, bottom - top, shade(PIPE, 0.7))
                canvas.rect(pipe.x + 1, top, 1, bottom - top, PIPE)
                canvas.rect(pipe.x - 1, rim, PIPE_WIDTH + 2, 1, shade(PIPE, 1.3))
        for player in self.alive:
            self.draw_player(canvas, player, WINGS[player.vy < 0])
            canvas.dot(player.x + 3, player.y + (player.vy >= 0), WHITE)
