"""The phones' hub: who a phone is, what it may send, and the files that every phone page shares.

A game subclasses `Hub`, which is an ASGI app, and overrides its hooks. Its page loads
`/shared/phone.css` and talks through `/shared/link.js`. Messages are JSON objects with a `type`.
"""

import json
import secrets
import time
from collections.abc import MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game import paths
from game.net.http import Receive, Request, Response, Scope, Send, static_files
from game.net.limits import Bucket
from game.net.websocket import Frame, Socket, frame

Message = dict[str, Any]

MOST_TABS = 8
MOST_BRACKETS = 400
"""Far fewer than the nesting that would break the code which reads a message."""
MOST_STRIKES = 20
"""Messages in a row past the rate limit that close the connection."""
_COLOURS = "Amber Azure Cedar Coral Ebony Frost Hazel Indigo Ivory Jade Lemon Lilac Mint Olive Ruby Sable"
_ANIMALS = "Badger Bison Crane Dingo Falcon Gecko Heron Ibex Koala Lynx Marten Newt Otter Puffin Raven Yak"
_compact = json.JSONEncoder(separators=(",", ":")).encode


def encode(message: Message) -> Frame:
    return frame(_compact(message))


def nickname(number: int) -> str:
    """A pseudonym that people can say, such as `Jade Otter 41`."""
    return f"{_COLOURS.split()[number % 16]} {_ANIMALS.split()[number // 16 % 16]} {number // 256 % 90 + 10}"


class TurnedAwayError(Exception):
    """Raise it in a hook: the phone gets the code, for its script, and the sentence, for its owner."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code

    def message(self, kind: str = "error") -> Message:
        return {"type": kind, "code": self.code, "message": str(self)}

    def close(self, socket: Socket) -> None:
        """Ends a connection with this as the reason."""
        socket.send(encode(self.message("refused")))
        socket.close(str(self))


def decode(text: str) -> Message:
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise TurnedAwayError("malformed", f"A message may have {MOST_BRACKETS} brackets at most.")
    try:
        message = json.loads(text)
    except ValueError:
        message = None
    if not (isinstance(message, dict) and isinstance(message.get("type"), str)):
        raise TurnedAwayError("malformed", 'Send one JSON object a frame, with a "type".')
    return message


def pages(folder: Path) -> dict[str, Response]:
    """A game's files and the shared ones. `index.html` is also `/`, and `NAME.html` also `/NAME`."""
    files = static_files(Path(__file__).with_name("web"), "/shared/") | static_files(folder)
    files["/shared/title.woff"] = Response(
        paths.shipped("assets", "fonts", "RussoOne.woff").read_bytes(), kind="font/woff"
    )
    files["/favicon.ico"] = files["/shared/icon.svg"]
    return files | {
        path.removesuffix(".html").replace("/index", "/"): page
        for path, page in files.items()
        if path.endswith(".html")
    }


@dataclass(eq=False, slots=True)
class Phone:
    """One player, however often they reload and however many tabs they open."""

    token: str = field(repr=False)
    """The secret that the page keeps."""
    id: int
    """What others may see: from 1 to 2**31 - 1."""
    budget: Bucket
    sockets: list[Socket] = field(default_factory=list)
    """Oldest first; empty while the phone is away."""
    strikes: int = 0

    @property
    def name(self) -> str:
        return nickname(self.id)

    def send(self, message: Frame) -> None:
        for socket in self.sockets:
            socket.send(message)


class Hub:
    """`per_second` and `burst` limit each phone's messages, never an address's: a room shares one."""

    def __init__(
        self, name: str, folder: Path, per_second: float = 10, burst: float = 40, most_phones: int = 30_000
    ) -> None:
        self.pages = pages(folder)
        self.phones: dict[int, Phone] = {}
        """By id, here or away. Past `most_phones`, the one that has been away longest is forgotten."""
        self._by_token: dict[str, Phone] = {}
        self._away: dict[int, Phone] = {}
        self._cookie = f"roomcade-{name}"
        self._rate = (per_second, burst)
        self._most_phones = most_phones

    def admit(self, phone: Phone | None, request: Request) -> None:
        """Raises `TurnedAwayError` to keep a connection out. `phone` is None for a newcomer."""

    def joined(self, phone: Phone, socket: Socket, request: Request) -> None:
        """A connection opened, perhaps after a sleep: send it the whole present state, or turn it away."""

    def heard(self, phone: Phone, socket: Socket, message: Message) -> None:
        """Raises `TurnedAwayError` to answer with an error. The connection stays."""

    def left(self, phone: Phone, socket: Socket) -> None:
        """A connection closed. The phone is still here if `phone.sockets` has another."""

    @property
    def present(self) -> int:
        return len(self.phones) - len(self._away)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if scope["type"] == "websocket":
            await self._connect(request, scope, receive, send)
        elif page := self.pages.get(request.path):
            await page(scope, receive, send)
        else:
            await Response(self.pages["/shared/lost.html"].body, 404, "text/html; charset=utf-8")(
                scope, receive, send
            )

    async def _connect(self, request: Request, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            phone = self._identify(request)
        except TurnedAwayError as refusal:
            return refusal.close(await Socket.accept(scope, receive, send))

        # The cookie serves a page that keeps no token of its own.
        async def accept(message: MutableMapping[str, Any]) -> None:
            cookie = f"{self._cookie}={phone.token}; Path=/; Max-Age=86400; HttpOnly; SameSite=Strict"
            await send({**message, "headers": [(b"set-cookie", cookie.encode())]})

        socket = await Socket.accept(scope, receive, accept)
        self._away.pop(phone.id, None)
        phone.sockets.append(socket)
        try:
            for oldest in phone.sockets[:-MOST_TABS]:
                TurnedAwayError("tabs", "This page is open in too many tabs.").close(oldest)
            welcome = {"type": "welcome", "token": phone.token, "playerId": phone.id, "name": phone.name}
            socket.send(encode(welcome))
            self.joined(phone, socket, request)
            async for text in socket:
                self._take(phone, socket, text)
        except TurnedAwayError as refusal:
            refusal.close(socket)
        finally:
            phone.sockets.remove(socket)
            if not phone.sockets:
                self._away[phone.id] = phone
            self.left(phone, socket)

    def _identify(self, request: Request) -> Phone:
        cookie = request.cookie(self._cookie)
        phone = self._by_token.get(request.query.get("token", "")) or self._by_token.get(cookie)
        self.admit(phone, request)
        return phone or self._issue()

    def _issue(self) -> Phone:
        if len(self.phones) >= self._most_phones:
            if not self._away:
                raise TurnedAwayError("full", "The room is full.")
            forgotten = self._away.pop(next(iter(self._away)))
            del self.phones[forgotten.id], self._by_token[forgotten.token]
        while (number := secrets.randbits(31)) in self.phones or not number:
            pass
        phone = Phone(secrets.token_urlsafe(18), number, Bucket(*self._rate))
        self.phones[number] = self._by_token[phone.token] = self._away[number] = phone
        return phone

    def _take(self, phone: Phone, socket: Socket, text: str) -> None:
        if not phone.budget.allows(time.monotonic(), 1 + len(text) // 2048):
            refusal = TurnedAwayError("flood", "Too many messages. Wait a moment.")
            phone.strikes += 1
            if phone.strikes >= MOST_STRIKES:
                refusal.close(socket)
            else:
                socket.send(encode(refusal.message()))
            return
        phone.strikes = 0
        try:
            message = decode(text)
            if message["type"] == "ping":
                socket.send(PONG)
            else:
                self.heard(phone, socket, message)
        except TurnedAwayError as refusal:
            socket.send(encode(refusal.message()))


PONG = encode({"type": "pong"})
