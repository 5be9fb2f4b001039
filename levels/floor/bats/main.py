"""Bat and ball on four sides. The game runs in a square of side 1, so a wide floor is fair to everyone."""

import math
from dataclasses import dataclass, field

from game.floor.kit import ACTION, GOLD, GREY, WHITE, Canvas, Game, Player, clamp, shade

# For each player: the axis across their side (0 for x), and where on it the side lies.
SIDES = ((0, 0), (0, 1), (1, 0), (1, 1))
REACH = 0.13
BAT_SPEED = 1.15
SMASH_SECONDS = 0.25


@dataclass
class Ball:
    place: list[float]
    heading: list[float]
    served_at: float
    speed: float = 0.42
    smashed: bool = False
    hitter: Player | None = None
    tail: list[tuple[float, float]] = field(default_factory=list)


class Bats(Game):
    lives = 5
    last_one_wins = True

    def start(self) -> None:
        self.bats = dict.fromkeys(self.players, 0.5)
        self.swung = dict.fromkeys(self.players, -1.0)
        self.error = dict.fromkeys(self.players, 0.0)
        self.balls = [self.serve()]
        self.follow_bats()

    def serve(self) -> Ball:
        angle = self.random.randrange(4) * math.pi / 2 + self.random.uniform(0.25, 0.6) * self.random.choice(
            (-1, 1)
        )
        return Ball([0.5, 0.5], [math.cos(angle), math.sin(angle)], self.time + 0.8)

    def on_floor(self, x: float, y: float) -> tuple[float, float]:
        return 2.5 + x * (self.width - 5), 3.5 + y * (self.height - 6)

    def follow_bats(self) -> None:
        for player, along in self.bats.items():
            axis, end = SIDES[player.number - 1]
            player.x, player.y = self.on_floor(along, end) if axis else self.on_floor(end, along)

    def press(self, player: Player, button: str) -> None:
        if button in ACTION and self.time > self.swung[player] + 2 * SMASH_SECONDS:
            self.swung[player] = self.time
            self.sound("flap", player)

    def think(self, player: Player) -> None:
        axis, end = SIDES[player.number - 1]
        arrivals = [((end - b.place[axis]) / b.heading[axis], n) for n, b in enumerate(self.balls)]
        way, index = min(((way, n) for way, n in arrivals if way > 0), default=(9, 0))
        ball, goal = self.balls[index], 0.5
        if way < 0.6:
            goal = clamp(ball.place[1 - axis] + way * ball.heading[1 - axis], 0, 1) + self.error[player]
        else:
            self.error[player] = self.random.gauss(0, 0.085)
        player.steer(goal - self.bats[player], goal - self.bats[player], slack=0.045)
        if way < 0.1 and self.random.random() < 0.1:
            self.press(player, "a")

    def step(self, dt: float) -> None:
        for player in self.alive:
            push = player.dx if SIDES[player.number - 1][0] else player.dy
            self.bats[player] = clamp(self.bats[player] + push * BAT_SPEED * dt, REACH, 1 - REACH)
        self.follow_bats()
        if self.every(25) and len(self.balls) < 3:
            self.balls.append(self.serve())
            self.sound("point")
        self.balls = [self.fly(ball, dt) if self.time >= ball.served_at else ball for ball in self.balls]

    def fly(self, ball: Ball, dt: float) -> Ball:
        """Returns the ball, or the next one if it went out."""
        ball.tail = [*ball.tail[-7:], self.on_floor(*ball.place)]
        for axis in (0, 1):
            ball.place[axis] += ball.heading[axis] * ball.speed * (1.7 if ball.smashed else 1) * dt
        for side, (axis, end) in enumerate(SIDES):
            inward = 1 - 2 * end
            if (ball.place[axis] - end) * inward >= 0:
                continue
            ball.place[axis], ball.heading[axis] = end, abs(ball.heading[axis]) * inward
            player = next((player for player in self.alive if player.number == side + 1), None)
            if player is None:
                self.sound("bump")
            elif abs(off := (ball.place[1 - axis] - self.bats[player]) / REACH) <= 1.2:
                angle = clamp(off * 0.8 + self.random.uniform(-0.2, 0.2), -1.05, 1.05) or 0.1
                ball.heading[axis], ball.heading[1 - axis] = math.cos(angle) * inward, math.sin(angle)
                ball.speed, ball.hitter = min(0.95, ball.speed + 0.03), player
                ball.smashed = self.time < self.swung[player] + SMASH_SECONDS
                player.score += 1
                self.sound("smash" if ball.smashed else "bounce")
            else:
                player.lives -= 1
                player.x, player.y = self.on_floor(*ball.place)
                self.explode(player)
                return self.serve()
        return ball

    def side(self, canvas: Canvas, axis: int, end: int) -> Canvas:
        """The strip that a bat slides in. The top row is left dark, to part it from the scores."""
        if axis:
            return canvas.part(0, self.height - 2 if end else 1, self.width, 2)
        return canvas.part(end * (self.width - 2), 1, 2, self.height - 1)

    def draw(self, canvas: Canvas) -> None:
        for player in self.players:
            axis, end = SIDES[player.number - 1]
            if player.lives <= 0:
                self.side(canvas, axis, end).pixels[:] = shade(GREY, 0.7)
        for player in self.alive:
            axis, end = SIDES[player.number - 1]
            length = round(2 * REACH * (self.width if axis else self.height))
            colour = WHITE if self.time < self.swung[player] + SMASH_SECONDS else player.colour
            if axis:
                self.side(canvas, axis, end).rect(player.x - length / 2 + 0.5, 0, length, 2, colour)
            else:
                self.side(canvas, axis, end).rect(0, player.y - length / 2 - 0.5, 2, length, colour)
            if self.time < 1:
                x, y = (
                    (player.x, 4 + end * (self.height - 12))
                    if axis
                    else (5 + end * (self.width - 10), player.y - 2)
                )
                canvas.text(str(player.number), x, y, shade(player.colour, 1.6 if player.human else 0.6))
        for ball in self.balls:
            colour = GOLD if ball.smashed else ball.hitter.colour if ball.hitter else GREY
            for age, (x, y) in enumerate(ball.tail):
                canvas.dot(x, y, shade(colour, 0.1 + age / 12))
            x, y = self.on_floor(*ball.place)
            canvas.rect(x - 0.5, y - 0.5, 2, 2, WHITE)
