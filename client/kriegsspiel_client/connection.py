"""A seat at a game, over a connection that reconnects by itself. This is the public Python API.

async with Connection("http://127.0.0.1:8642/#K7QM-2XPD-9HTA") as game:
    answer = await game.send("Marchand: march to Aldenau")
    await game.send("ready")
    view = await game.wait_until(lambda view: view.status.window > answer.window)
"""

import asyncio
import os
import ssl
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

import truststore
from attrs import evolve, frozen
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.forms import Browse, Browsed, Page
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, altered
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.codec import DecodeError, pack, unpack
from kriegsspiel_shared.protocol.invitations import Invitation, read_invitation
from kriegsspiel_shared.protocol.messages import (
    PROTOCOL,
    Answer,
    ClientFrame,
    Complete,
    Completions,
    Fault,
    Found,
    Hello,
    Look,
    Pick,
    Picked,
    Preview,
    Previewed,
    Recall,
    Recalled,
    Reply,
    Request,
    Search,
    Seen,
    ServerFrame,
    Update,
    Welcome,
)
from kriegsspiel_shared.text import encodable, shortened
from kriegsspiel_shared.view import Briefing, View

_LARGEST_FRAME = 256 * 1024 * 1024
_OPEN_SECONDS = 10
_FORBIDDEN = 403
_WELCOME_SECONDS = 60
_FIRST_RETRY, _LAST_RETRY = 0.1, 2.0
_PASSING_FAULTS = ("unavailable", "too-many-tries")


class JoinError(Exception):
    """There is no server there, or it would not admit us. `code` is a stable word."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code


class ConnectionLostError(Exception):
    """The connection broke for good. A line that had no answer may or may not have counted."""


@frozen
class Link:
    """The connection has broken, or has been mended."""

    up: bool


News = Update | Answer | Link
R = TypeVar("R")


class Connection:
    def __init__(
        self,
        invitation: str | Invitation,
        *,
        take_seat: bool = True,
        history: bool = False,
        patience: float | None = None,
        stays: bool = False,
    ) -> None:
        """`history` asks for every letter and log line. `patience` is how many seconds to go on
        trying to mend a broken connection; with None it never gives up."""
        self.invitation = read_invitation(invitation) if isinstance(invitation, str) else invitation
        self.briefing: Briefing
        self.view: View
        self.on_news: Callable[[News], object] = lambda _: None
        self._hello = Hello(
            PROTOCOL,
            self.invitation.code,
            take_seat,
            history,
            stays=take_seat or stays,
            changes=True,
        )
        self._patience = patience
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Answer]]] = {}
        self._questions: dict[str, asyncio.Future[Any]] = {}
        self._clock_error = 0.0
        self._edition = 0
        self._changed = asyncio.Event()
        self._lost: ConnectionLostError | None = None

    async def __aenter__(self) -> Self:
        self._socket, update = await self._join(self._hello)
        assert update.status and update.desk and update.picture
        self._set_clock(update)
        self._edition = update.edition or 0
        parts = update.status, update.desk, update.picture, update.letters, update.log
        self.view = View(self.briefing.seat, *parts, update.console)
        self._listening = asyncio.create_task(self._listen())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listening.cancel()
        with suppress(asyncio.CancelledError):
            await self._listening
        if self._socket:
            await self._socket.close()

    async def send(
        self, line: str, *, id: str | None = None, window: int | None = None, words: str = ""
    ) -> Answer:
        """Send one line for a window, by default the open one, and wait for its answer. If the
        connection breaks it is sent again, and its id keeps it from counting twice. With a
        proposal, `words` is what the player first typed."""
        window = self.view.status.window if window is None else window
        request = Request(
            encodable(id or uuid.uuid4().hex), window, encodable(line), encodable(words)
        )
        frame = pack(request, ClientFrame)
        answer = _too_large(request) if len(frame) > limits.FRAME_BYTES else None
        if answer:
            self.on_news(answer)
        while answer is None or answer.code == Code.TOO_FAST:
            await asyncio.sleep(_FIRST_RETRY if answer else 0)
            answer = await self._ask(request.id, frame)
        return answer

    async def wait_until(self, wanted: Callable[[View], object]) -> View:
        while not wanted(self.view):
            if self._lost:
                raise self._lost
            self._changed.clear()
            await self._changed.wait()
        return self.view

    @property
    def ground(self) -> Ground:
        """The briefing's map, with the changes that this seat knows of."""
        return altered(self.briefing.ground, self.view.picture.terrain)

    @property
    def is_up(self) -> bool:
        """False while the connection is being mended."""
        return self._socket is not None

    @property
    def unanswered(self) -> int:
        """How many lines have been sent, or are waiting to be, and have had no answer."""
        return len(self._unanswered)

    def seconds_left(self) -> float | None:
        """Until the deadline, by the server's clock."""
        if self.view.status.deadline is None:
            return None
        closes = datetime.fromisoformat(self.view.status.deadline).timestamp()
        return max(0.0, closes - time.time() + self._clock_error)

    async def preview(self, line: str) -> Previewed | None:
        """How a line would be read. None while the connection is down."""
        return await self._consult(Preview(uuid.uuid4().hex, _to_ask_about(line)), Previewed)

    async def complete(self, line: str) -> Completions | None:
        """How a line could go on. None while the connection is down."""
        return await self._consult(Complete(uuid.uuid4().hex, _to_ask_about(line)), Completions)

    async def pick(
        self,
        line: str,
        spot: Hex,
        cursor: int | None = None,
        start: Hex | None = None,
        named: str = "",
    ) -> Picked | None:
        """What a line becomes when a hex is picked, or a front is drawn to it from `start`. None
        while the connection is down."""
        sent = _to_ask_about(line)
        question = Pick(uuid.uuid4().hex, sent, spot, cursor, start, named)
        reply = await self._consult(question, Picked)
        return evolve(reply, line=line, cursor=cursor) if reply and reply.line == sent else reply

    async def look(self, seat: str) -> View | None:
        """For the umpire: what a seat is shown."""
        reply = await self._consult(Look(uuid.uuid4().hex, seat), Seen)
        return reply.view if reply else None

    async def search(self, words: str = "", writer: str = "", skip: int = 0) -> Found | None:
        """A page of the seat's correspondence, sent and received, the latest first. `writer` is a
        name, or `me`. None while the connection is down."""
        question = Search(uuid.uuid4().hex, _to_ask_about(words), _to_ask_about(writer), skip)
        return await self._consult(question, Found)

    async def browse(self, page: str) -> Page | None:
        """For the umpire: a list, or the forms that write his lines."""
        question = Browse(uuid.uuid4().hex, _to_ask_about(page), self.invitation.url)
        reply = await self._consult(question, Browsed)
        return reply.page if reply else None

    async def debrief(self) -> Debrief | None:
        """None while the connection is down, and for all but an umpire until the game is over."""
        reply = await self._consult(Recall(), Recalled)
        return reply.debrief if reply else None

    async def _consult(self, question: ClientFrame, kind: type[R]) -> R | None:
        if self._socket is None:
            return None
        # A `Recall` has no id: one answer serves all who ask.
        waiting = self._questions.setdefault(getattr(question, "id", ""), asyncio.Future())
        try:
            await self._socket.send(pack(question, ClientFrame))
        except ConnectionClosed:
            return None
        reply = await asyncio.shield(waiting)
        return reply if isinstance(reply, kind) else None

    def _set_clock(self, update: Update) -> None:
        if update.server_time:
            self._clock_error = time.time() - datetime.fromisoformat(update.server_time).timestamp()

    async def _ask(self, request_id: str, frame: bytes) -> Answer:
        if self._lost:
            raise self._lost
        if request_id in self._unanswered:
            return await asyncio.shield(self._unanswered[request_id][1])
        answered = asyncio.Future[Answer]()
        self._unanswered[request_id] = frame, answered
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(frame)
        return await asyncio.shield(answered)

    async def _join(self, hello: Hello) -> tuple[ClientConnection, Update]:
        url = self.invitation.url
        try:
            # A proxy from the environment would swallow a game on the local network.
            socket = await connect(
                self.invitation.socket_url,
                proxy=None,
                ssl=_system_trust() if url.startswith("https") else None,
                compression=None,
                max_size=_LARGEST_FRAME,
                open_timeout=_OPEN_SECONDS,
                ping_interval=limits.PING_SECONDS,
                ping_timeout=limits.PONG_SECONDS,
                close_timeout=1,
            )
        except ssl.SSLCertVerificationError as error:
            text = f"The certificate of {url} cannot be trusted: {error.verify_message}"
            raise JoinError("tls", text.rstrip(".") + ".") from None
        except ssl.SSLError as error:
            raise JoinError("tls", f"No secure connection to {url}: {error.reason}.") from None
        except (OSError, TimeoutError):
            text = f"No server answers at {url}. Check the address, and that the host is running."
            raise JoinError("no-server", text) from None
        except (WebSocketException, EOFError) as error:
            if isinstance(error, InvalidStatus) and error.response.status_code == _FORBIDDEN:
                why = shortened(bytes(error.response.body).decode(errors="replace").strip(), 300)
                raise JoinError("no-server", f"The server at {url} refuses us: {why}") from None
            raise JoinError("no-server", f"What answers at {url} is not Kriegsspiel.") from None
        try:
            return socket, await self._greet(socket, hello)
        except BaseException:
            socket.transport.abort()
            raise

    async def _greet(self, socket: ClientConnection, hello: Hello) -> Update:
        url = self.invitation.url
        try:
            async with asyncio.timeout(_WELCOME_SECONDS):
                await socket.send(pack(hello, ClientFrame))
                while not isinstance(frame := _read(await socket.recv()), Update):
                    if isinstance(frame, Fault):
                        raise JoinError(frame.code, frame.text)
                    if not isinstance(frame, Welcome):
                        raise JoinError("no-server", f"What answers at {url} is not Kriegsspiel.")
                    self.briefing = frame.briefing
                return frame
        except (ConnectionClosed, TimeoutError):
            raise JoinError("no-server", f"The server at {url} did not let us in.") from None

    async def _listen(self) -> None:
        try:
            while self._socket:
                with suppress(ConnectionClosed):
                    async for data in self._socket:
                        self._take(_read(data))
                self._socket = None
                while self._questions:
                    self._questions.popitem()[1].set_result(None)
                self.on_news(Link(up=False))
                await self._mend()
        except Exception as error:
            self._lost = ConnectionLostError(str(error))
            self._lost.__cause__ = error
            for _, answered in self._unanswered.values():
                answered.set_exception(self._lost)
            self._unanswered.clear()
            self._changed.set()

    async def _mend(self) -> None:
        began, pause = time.monotonic(), _FIRST_RETRY
        while self._socket is None:
            await asyncio.sleep(pause)
            pause = min(_LAST_RETRY, pause * 2)
            try:
                self._socket, update = await self._join(self._hello_again())
            except JoinError as error:
                if error.code not in ("no-server", *_PASSING_FAULTS):
                    raise
                if self._patience is not None and time.monotonic() - began > self._patience:
                    raise JoinError(
                        "lost", f"The connection to {self.invitation.url} broke."
                    ) from None
        socket, again = self._socket, [frame for frame, _ in self._unanswered.values()]
        self.on_news(Link(up=True))
        self._take(update)
        with suppress(ConnectionClosed):
            for frame in again:
                await socket.send(frame)

    def _hello_again(self) -> Hello:
        """The seat is not taken again: he may have stood down."""
        letters, log = self.view.letters, self.view.log
        riding = [letter.id - 1 for letter in letters if letter.arrived is None]
        return evolve(
            self._hello,
            take_seat=False,
            history=True,
            after_letter=min(riding, default=letters[-1].id if letters else 0),
            after_log=log[-1].id if log else 0,
            edition=self._edition,
        )

    def _take(self, frame: ServerFrame | None) -> None:
        if isinstance(frame, Update):
            self._set_clock(frame)
            self._edition = self._edition if frame.edition is None else frame.edition
            self.view, fresh = _merged(self.view, frame)
            self._changed.set()
            if fresh != Update():
                self.on_news(fresh)
        elif isinstance(frame, Fault) and frame.code == "revoked":
            raise JoinError(frame.code, frame.text)
        elif isinstance(frame, Reply):
            if waiting := self._questions.pop(getattr(frame, "id", ""), None):
                waiting.set_result(frame)
        elif isinstance(frame, Answer) and frame.id in self._unanswered:
            self._unanswered.pop(frame.id)[1].set_result(frame)
            if frame.code != Code.TOO_FAST:
                self.on_news(frame)


def _to_ask_about(line: str) -> str:
    """Enough of a line to show that it is too long."""
    return encodable(line[: limits.ORDER_CHARACTERS + 1])


def _system_trust() -> ssl.SSLContext:
    """Python's own list of authorities is empty in python.org's build for macOS."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if (authorities := Path(os.environ.get("SSL_CERT_FILE", ""))).is_file():
        context.load_verify_locations(authorities)
    return context


def _read(data: bytes | str) -> ServerFrame | None:
    """None for a kind of frame that a later server has added."""
    try:
        frame: ServerFrame = unpack(data, ServerFrame, strict=False)
    except DecodeError:
        return None
    return frame


def _merged(view: View, update: Update) -> tuple[View, Update]:
    """The new view, and the part of the update that was really new."""
    if update.edition is not None:
        view = evolve(view, letters=(), log=())
    if update.changes and update.picture:
        changed = {unit.id: unit for unit in update.picture.units}
        units = tuple([changed.get(unit.id, unit) for unit in view.picture.units])
        update = evolve(update, picture=evolve(update.picture, units=units))
    letters = {letter.id: letter for letter in view.letters}
    fresh = Update(
        update.status if update.status != view.status else None,
        update.desk if update.desk != view.desk else None,
        update.picture if update.picture != view.picture else None,
        tuple(letter for letter in update.letters if letters.get(letter.id) != letter),
        update.log,
        console=update.console if update.console != view.console else None,
        edition=update.edition,
    )
    letters.update((letter.id, letter) for letter in fresh.letters)
    return View(
        view.seat,
        fresh.status or view.status,
        fresh.desk or view.desk,
        fresh.picture or view.picture,
        tuple(letters.values()),
        view.log + fresh.log,
        fresh.console or view.console,
    ), fresh


def _too_large(request: Request) -> Answer:
    text = (
        f"That is too long to send. A frame may be at most {limits.FRAME_BYTES // 1024} KiB, a "
        f"letter {limits.LETTER_CHARACTERS:,} characters and an order {limits.ORDER_CHARACTERS:,}."
    )
    return Answer(False, text, request.id[: limits.ID_CHARACTERS], request.window, Code.TOO_LONG)
