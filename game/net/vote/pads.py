"""The relay's end of the phones that are pads for the cabinet."""

import asyncio
from dataclasses import dataclass

from game.net.limits import Bucket
from game.net.phones import Phone, TurnedAwayError, encode
from game.net.vote import MOST_PADS
from game.net.vote.messages import Bill
from game.net.websocket import Frame, Socket

PER_SECOND, BURST = 60, 120
LET_GO_SECONDS = 1.5
"""A page repeats its state twice a second. After this much silence it holds nothing."""
PUT_DOWN_SECONDS = 30


@dataclass
class _Pad:
    socket: Socket
    usual_budget: Bucket
    held: list[str] | None = None
    player: int | None = None
    timer: asyncio.TimerHandle | None = None


class PhonePads:
    def __init__(self) -> None:
        self.cabinet: Socket | None = None
        self.bill = Bill()
        self._pads: dict[Phone, _Pad] = {}

    def attach(self, cabinet: Socket) -> None:
        """It hears of each pad at that pad's next message."""
        self.cabinet = cabinet
        for pad in self._pads.values():
            pad.held = None

    def detach(self) -> None:
        """The pads wait for the next cabinet, as do those that are back before it after a restart."""
        self.cabinet = None
        self.seat({})

    def show(self, bill: Bill) -> Frame:
        self.bill = bill
        return encode({"type": "cabinet", **bill.model_dump()})

    def bill_for_newcomer(self) -> list[Frame]:
        return [self.show(self.bill)] if self.cabinet else []

    def hold(self, phone: Phone, socket: Socket, held: object) -> None:
        """`held` lists all the buttons that are down. None puts the pad down."""
        if held is None:
            return self._put_down(phone)
        if not isinstance(held, list):
            raise TurnedAwayError("invalid", "pad: held is a list of buttons, or null.")
        if not (pad := self._pads.get(phone)):
            if len(self._pads) >= MOST_PADS:
                raise TurnedAwayError("pads", "Every pad is taken. You can still vote.")
            pad = self._pads[phone] = _Pad(socket, phone.budget)
            phone.budget = Bucket(PER_SECOND, BURST)
        if pad.socket is not socket:
            pad.socket = socket
            socket.send(encode({"type": "seat", "player": pad.player}))
        self._report(phone, [button for button in self.bill.pad if button in held])
        return self._after(LET_GO_SECONDS, phone)

    def hang_up(self, phone: Phone, socket: Socket) -> None:
        if (pad := self._pads.get(phone)) and pad.socket is socket:
            self._put_down(phone)

    def seat(self, players: dict[int, int]) -> None:
        for phone, pad in self._pads.items():
            if pad.player != (player := players.get(phone.id)):
                pad.player = player
                pad.socket.send(encode({"type": "seat", "player": player}))

    def _report(self, phone: Phone, held: list[str] | None) -> None:
        pad = self._pads[phone]
        if held != pad.held and self.cabinet:
            self.cabinet.send(encode({"type": "pad", "playerId": phone.id, "name": phone.name, "held": held}))
        pad.held = held

    def _after(self, seconds: float, phone: Phone) -> None:
        pad = self._pads[phone]
        if pad.timer:
            pad.timer.cancel()
        pad.timer = asyncio.get_running_loop().call_later(seconds, self._fell_silent, phone, seconds)

    def _fell_silent(self, phone: Phone, seconds: float) -> None:
        if seconds == PUT_DOWN_SECONDS:
            self._put_down(phone)
        else:
            self._report(phone, [])
            self._after(PUT_DOWN_SECONDS, phone)

    def _put_down(self, phone: Phone) -> None:
        if pad := self._pads.get(phone):
            self._report(phone, None)
            del self._pads[phone]
            phone.budget = pad.usual_budget
            pad.socket.send(encode({"type": "seat", "player": None}))
            if pad.timer:
                pad.timer.cancel()
