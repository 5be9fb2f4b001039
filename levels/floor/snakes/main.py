"""Four snakes on a floor with no edges. A snake that crashes turns into food and starts again."""

from collections import deque

from game.floor.kit import ACTION, GOLD, RED, WHITE, Canvas, Player, Riders, shade

Cell = tuple[int, int]
SHORTEST = 5
APPLE, GOLDEN = 1, 5


class Snakes(Riders):
    seconds = 75

    def start(self) -> None:
        self.bodies: dict[Player, deque[Cell]] = {}
        self.lengths: dict[Player, int] = {}
        self.owners: dict[Cell, Player] = {}
        self.food: dict[Cell, int] = {}
        self.wanted: dict[Player, Cell] = {}
        for player in self.players:
            self.hatch(player, wait=0)
        self.sow()

    def hatch(self, player: Player, wait: float) -> None:
        self.place(player)
        self.bodies[player], self.lengths[player] = deque(), SHORTEST
        player.safe_until = self.time + wait
        self.wanted.pop(player, None)

    def sow(self) -> None:
        for _ in range(max(3, self.width * self.height // 300) - len(self.food)):
            cell = (self.random.randrange(self.height), self.random.randrange(self.width))
            if cell not in self.owners:
                self.food[cell] = GOLDEN if self.random.random() < 0.12 else APPLE

    def press(self, player: Player, button: str) -> None:
        super().press(player, button)
        if button in ACTION:
            self.sound("dash", player)

    def distance(self, a: Cell, b: Cell) -> int:
        down, across = abs(a[0] - b[0]), abs(a[1] - b[1])
        return min(down, self.height - down) + min(across, self.width - across)

    def think(self, player: Player) -> None:
        if self.wanted.get(player) not in self.food and self.food and self.random.random() < 0.12:
            self.wanted[player] = min(self.food, key=lambda cell: self.distance(cell, self.cell(player)))

    def worth(self, player: Player, dx: int, dy: int) -> float:
        y, x = self.cell(player)
        ahead = [((y + dy * n) % self.height, (x + dx * n) % self.width) for n in (1, 2)]
        danger = 1000 * (ahead[0] in self.owners) + 3 * (ahead[1] in self.owners)
        goal = self.wanted.get(player)
        far = self.distance(ahead[0], goal) if goal and goal in self.food else 0
        return 0.5 * ((dx, dy) == (player.vx, player.vy)) - far - danger + self.random.gauss(0, 0.15)

    def step(self, dt: float) -> None:
        for player in self.players:
            speed = (17 if player.held & ACTION else 10) * (self.width / 72) ** 0.5
            if self.time >= player.safe_until and self.advance(player, speed * dt):
                player.x, player.y = player.x % self.width, player.y % self.height
                self.slither(player, self.cell(player))

    def slither(self, player: Player, head: Cell) -> None:
        body = self.bodies[player]
        if len(body) >= self.lengths[player]:
            del self.owners[body.pop()]
        if head in self.owners:
            self.explode(player)
            for index, cell in enumerate(body):
                del self.owners[cell]
                if index % 5 == 2:
                    self.food[cell] = APPLE
            player.score -= player.score // 4
            self.hatch(player, wait=1.5)
            return
        body.appendleft(head)
        self.owners[head] = player
        if points := self.food.pop(head, 0):
            player.score += points
            self.lengths[player] += 2 * points
            self.sound("coin" if points == GOLDEN else "eat", player)
            self.burst(player.x, player.y, GOLD if points == GOLDEN else RED, 2 + points)
            self.sow()

    def draw(self, canvas: Canvas) -> None:
        for (y, x), points in self.food.items():
            if points == GOLDEN:
                halo = shade(GOLD, 0.45 if self.time % 0.5 < 0.25 else 0.2)
                canvas.rect(x - 1, y, 3, 1, halo)
                canvas.rect(x, y - 1, 1, 3, halo)
            canvas.dot(x, y, GOLD if points == GOLDEN else RED)
        for player, body in self.bodies.items():
            stripes = (player.colour, shade(player.colour, 0.55))
            for index, (y, x) in enumerate(body):
                canvas.pixels[y, x] = stripes[index // player.number % 2]
            canvas.dot(player.x, player.y, WHITE if player.human else shade(player.colour, 1.5))
            if self.time < player.safe_until + 0.5:
                self.tag(canvas, player)
