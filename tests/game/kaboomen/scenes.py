"""Small worlds from pictures: # wall, 1-3 a box, A-Z a player, and a-i the nine goodies."""

from random import Random

from game.kaboomen.rules import state
from game.kaboomen.rules.game import Game
from game.kaboomen.rules.level import Level
from game.kaboomen.rules.pieces import Man, Tally


class Scene(Game):
    def __init__(self, *rows, seed=1):
        super().__init__(Level.of("", [[512 * (c == "#") for c in row] for row in rows]), Random(seed))
        self.named = {}
        for x, y in self.field.cells:
            letter = rows[y][x]
            if letter.isupper():
                man = Man(len(self.men) + 1, letter, Tally(), (x, y), x, y, 0, 0)
                self.named[letter] = self.men[man.id] = self.field.held[x, y] = man
            elif letter.islower():
                self.field.goodies[x, y] = ord(letter) - ord("a") + 1
            self.field.set_box((x, y), int(letter) if letter.isdigit() else 0)
        self._grow_box = lambda cell: None

    def __getitem__(self, name):
        return self.named[name]

    def wait(self, milliseconds):
        self.advance(self.now + milliseconds)

    def do(self, name, *words):
        """Gives each order in turn, and lets each step end. Returns the last answer."""
        for word in words:
            answer = self.order(self[name], word)
            while self[name].action == 6:
                self.wait(12.5)
        return answer

    def extended(self):
        return state.extended(self, 1, state.pieces(self))
