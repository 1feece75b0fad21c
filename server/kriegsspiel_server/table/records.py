"""What the table asks to have stored, and how it reads the past."""

from collections.abc import Sequence
from typing import Protocol

from attrs import frozen

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.lines import Entry
from kriegsspiel_server.table.state import Sitting
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.messages import Answer, Request
from kriegsspiel_shared.view import LetterView, LogLine


@frozen
class Asked:
    seat: str
    request: Request
    answer: Answer
    now: float


@frozen
class Sat:
    sitting: Sitting


@frozen
class Penned:
    window: int
    seat: UnitId
    entry: Entry


@frozen
class Struck:
    window: int
    seat: UnitId
    number: int


@frozen
class Ruled:
    """A new state of the game, and the events that led to it."""

    window: int
    game: Game
    events: tuple[Event, ...]


@frozen
class Posted:
    window: int
    number: int
    """The sender's own count."""
    letter: LetterView
    """As the umpire sees it."""


@frozen
class Arrived:
    window: int
    sender: UnitId
    number: int
    reader_id: int
    """The addressee's own count."""
    arrived: str


@frozen
class Logged:
    window: int
    reader: str
    line: LogLine


Record = Asked | Sat | Penned | Struck | Ruled | Posted | Arrived | Logged


class Archive(Protocol):
    def answer(self, seat: str, request_id: str) -> Answer | None:
        """The answer that a request with this id has already had."""

    def letters(self, reader: str, after: int, most: int | None) -> Sequence[LetterView]:
        """The latest `most` of a reader's letters with an id above `after`, oldest first."""

    def log(self, reader: str, after: int, most: int | None) -> Sequence[LogLine]:
        """The same, of his log."""
