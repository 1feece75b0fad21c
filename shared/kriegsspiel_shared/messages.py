"""The frames of the wire protocol. `docs/protocol.md` describes the conversation."""

from attrs import frozen

from kriegsspiel_shared.view import Briefing, DeskView, LetterView, LogLine, Picture, Status

PROTOCOL = 1


@frozen
class Hello:
    protocol: int
    code: str
    take_seat: bool = False
    history: bool = False
    """Ask for every letter and log line, not only the latest."""
    after_letter: int = 0
    after_log: int = 0
    """On rejoining, the last letter and log line that the client already has."""


@frozen
class Request:
    id: str
    window: int
    line: str


ClientFrame = Hello | Request


@frozen
class Welcome:
    protocol: int
    briefing: Briefing


@frozen
class Update:
    """What is new in a view. A part that is None has not changed."""

    status: Status | None = None
    desk: DeskView | None = None
    picture: Picture | None = None
    letters: tuple[LetterView, ...] = ()
    log: tuple[LogLine, ...] = ()


@frozen
class Answer:
    ok: bool
    text: str
    id: str
    window: int
    code: str
    order: str | None = None
    cost: int = 0


@frozen
class Fault:
    """The server cannot take a frame, or cannot admit the client."""

    code: str
    text: str


ServerFrame = Welcome | Update | Answer | Fault
