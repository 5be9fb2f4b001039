"""Catch the star. The kit adds the title screen, the scoreboard and the results."""

from game.floor.kit import GOLD, Canvas, Game, Player, clamp, sprite

BODY = sprite("###/#.#/###")


class Catch(Game):
    seconds = 30

    def start(self) -> None:
        self.star = (self.width // 2, self.height - 3)
        for player in self.players:
            player.x, player.y = player.number * self.width // 5, self.height // 3

    def think(self, player: Player) -> None:  # The computer plays the empty seats, not too well.
        if self.random.random() < 0.2:
            player.steer(self.star[0] - player.x, self.star[1] - player.y, slack=2)

    def step(self, dt: float) -> None:
        for player in self.players:
            player.x = clamp(player.x + player.dx * 20 * dt, 0, self.width - 3)
            player.y = clamp(player.y + player.dy * 20 * dt, 0, self.height - 3)
            if abs(player.x - self.star[0]) < 3 and abs(player.y - self.star[1]) < 3:
                player.score += 1
                self.sound("coin")
                self.burst(*self.star, GOLD)
                self.star = (self.random.randrange(self.width - 2), self.random.randrange(self.height - 2))

    def draw(self, canvas: Canvas) -> None:
        canvas.stamp(sprite(".#./###/.#."), *self.star, GOLD)
        for player in self.players:
            self.draw_player(canvas, player, BODY)
