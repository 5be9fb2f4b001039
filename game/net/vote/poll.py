"""One poll in the relay, and its messages in both dialects."""

import time

from game.devices.audience import BallotBox, Countdown, verdict, winner
from game.net.phones import Message, TurnedAwayError, encode
from game.net.vote import messages
from game.net.websocket import Frame, Socket


class RelayPoll:
    """A Unity quiz gives its wrong answers one id. Players get an id for each, and the game its own back."""

    def __init__(self, asked: messages.Poll, now: float, paused: bool) -> None:
        self.asked = asked
        self.key = str(asked.id)
        self.labels = [option.label for option in asked.options]
        self.game_ids = [option.id for option in asked.options]
        self.ids: list[str | int] = []
        self.places: dict[str, int] = {}
        for place, name in enumerate(self.game_ids):
            while str(name) in self.places or (name != self.game_ids[place] and name in self.game_ids):
                name = f"{name}~"
            self.ids.append(name)
            self.places[str(name)] = place
        if asked.answer is not None and str(asked.answer) not in self.places:
            raise TurnedAwayError("invalid", "poll: the answer is not the id of an option.")
        self.answer = self.places.get(str(asked.answer)) if asked.answer is not None else None
        self.box = BallotBox(len(self.ids))
        self.votes = self.box.votes
        self.ballots: dict[int, Frame] = {}
        """Each voter's standing vote, as players get it."""
        self.countdown = Countdown(asked.duration(unix := time.time()), now, paused)
        self._end = unix + self.countdown.seconds
        self.impromptu = False
        """The operator's own. A Unity game plays any closure that it gets, so it hears nothing of these."""
        self.for_fun = False
        """The cabinet's. It is left out of the results file, and without a vote it has no winner."""
        self.askers: set[Socket] = set()
        """The connections that may be the game that waits for the result."""
        self.reason = ""
        self.closed_at: float | None = None
        self._order = list(range(len(self.ids)))
        self._shared_ids = self.ids != self.game_ids

    def _options(self, for_game: bool) -> list[Message]:
        named = zip(self.game_ids if for_game else self.ids, self.labels, strict=True)
        return [{"id": name, "text": label, "name": label} for name, label in named]

    def opening(self, now: float, for_game: bool = False) -> Frame:
        left, unix = self.countdown.left(now), time.time()
        if abs(unix + left - self._end) > 0.5:  # A pause has moved it.
            self._end = unix + left
        return encode(
            {
                "type": "poll",
                "id": self.asked.id,
                "title": self.asked.title,
                "options": self._options(for_game),
                "endTime": round(self._end * 1000),
                "timestamp": int(unix),
                "seconds": round(self.countdown.seconds, 3),
                "secondsLeft": round(left, 3),
                "quiz": self.answer is not None,
            }
        )

    def vote(self, voter: int, for_game: bool = False, kind: str = "vote") -> Frame:
        if for_game and not self._shared_ids:
            return self.ballots[voter]
        name = (self.game_ids if for_game else self.ids)[self.box.choices[voter]]
        return encode({"type": kind, "pollId": self.asked.id, "optionId": name, "playerId": voter})

    def _results(self, for_game: bool = False) -> list[Message]:
        ids = self.game_ids if for_game else self.ids
        return [{"optionId": ids[place], "votes": self.votes[place]} for place in self._order]

    def tally(self) -> Frame:
        return encode({"type": "tally", "pollId": self.asked.id, "results": self._results()})

    def close(self, closure: messages.Closure | None = None) -> None:
        """A game that counts for itself plays its own result, so that is the one that the phones get."""
        if closure and closure.results:
            votes, rest, order = [0] * len(self.ids), list(self._order), []
            for count in closure.results:
                place = next((at for at in rest if str(self.game_ids[at]) == str(count.option_id)), None)
                if place is None:
                    raise TurnedAwayError("invalid", "voteClosure: a result names no option of the poll.")
                votes[place] = count.votes
                rest.remove(place)
                order.append(place)
            self.votes, self._order = votes, order + rest
        ranked = [self.labels[place] for place in self._order], [self.votes[place] for place in self._order]
        usual = verdict(*ranked) if self.decided else "Nobody voted, so nothing changes"
        self.reason = (closure and closure.reason) or usual
        self.closed_at = time.time()

    def calling_off(self) -> messages.Closure:
        """The closure in which no vote counts."""
        results = [{"optionId": name, "votes": 0} for name in self.game_ids]
        fields = {"pollId": self.asked.id, "results": results, "reason": "This vote was called off"}
        return messages.read(messages.Closure, {"type": "voteClosure", **fields})

    @property
    def decided(self) -> bool:
        return any(self.votes) or not self.for_fun

    @property
    def winner(self) -> int:
        return self._order[winner([self.votes[place] for place in self._order])]

    def closure(self, for_game: bool = False) -> Frame:
        ids = self.game_ids if for_game else self.ids
        return encode(
            {
                "type": "voteClosure",
                "pollId": self.asked.id,
                "results": self._results(for_game),
                "reason": self.reason,
                "winner": ids[self.winner] if self.decided else None,
                "answer": None if self.answer is None else ids[self.answer],
                "title": self.asked.title,
                "options": self._options(for_game),
            }
        )
