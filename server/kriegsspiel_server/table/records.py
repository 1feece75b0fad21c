"""What the table asks to have stored, and how it reads the past."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, Protocol

from attrs import frozen

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.table.state import Desk, Held, SessionState
from kriegsspiel_server.world.game import Game, Snapshot
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.messages import Answer, Request
from kriegsspiel_shared.view import LetterView, LogLine


@frozen
class Asked:
    seat: str
    request: Request
    answer: Answer
    now: float
    window: int
    """The one that was open, whichever the request was written for."""
    by_computer: bool = False

    @property
    def characters(self) -> int:
        texts = [self.request.line, self.request.words, self.answer.text]
        for each in self.answer.proposals:
            texts += [*each.lines, *each.unread, each.line, each.caution]
        return max(limits.LEAST_LINE_CHARACTERS, sum(map(len, texts)))


@frozen
class Occurred:
    """An input other than a line."""

    kind: Literal["seated", "time", "outage", "restored"]
    now: float
    details: tuple[str | float, ...] = ()
    """The seat; when the outage began and ended; or the window that was restored."""


@frozen
class SessionChanged:
    session: SessionState


@frozen
class LineAdded:
    window: int
    seat: UnitId
    entry: Entry
    clock: Time


@frozen
class Struck:
    window: int
    seat: UnitId
    number: int


class Settlement(StrEnum):
    """How something of a player's left the umpire's queue."""

    ANSWERED = "answered"
    LAID = "laid"
    """The umpire put it on its writer's desk, as an order."""
    SET_ASIDE = "set aside"
    CANCELLED = "cancelled"


@frozen
class Referred:
    """A player's question, deed or unread order, and what has become of it."""

    number: int
    """In the umpire's queue. Its writer must never be told it."""
    seat: UnitId
    window: int
    clock: Time
    kind: str
    text: str
    settlement: Settlement | None = None
    settled: int | None = None
    """The window in which it left the queue."""


@frozen
class Settled:
    number: int
    window: int
    settlement: Settlement


@frozen
class Ruled:
    """A new state of the game, and the events that led to it."""

    window: int
    game: Game
    events: tuple[Event, ...]
    continues: bool = False
    """It is a later pulse of those that opened the window."""


@frozen
class Posted:
    window: int
    number: int
    """Its number among its sender's letters."""
    letter: LetterView
    """As the umpire sees it."""


@frozen
class Arrived:
    window: int
    sender: UnitId
    number: int
    reader_id: int
    """Its number among its reader's letters."""
    arrived: str
    answer: str | None = None
    """A line that its reader is offered, if it asks for something."""


@frozen
class Logged:
    window: int
    reader: str
    line: LogLine


@frozen
class Kept:
    """The held pulse as it now is, or None once it has gone."""

    held: Held | None
    numbered: tuple[str, ...] = ()


@frozen
class Standing:
    """All that an override can change."""

    published: Snapshot
    held: Held | None


@frozen
class Withdrawn:
    """One reader's letters and log lines, from above the first id of a pair up to the second."""

    reader: str
    letters: tuple[int, int]
    log: tuple[int, int]


@frozen
class Reversal:
    """What it takes to undo an override."""

    before: Standing
    after: Standing
    told: tuple[Withdrawn, ...]


@frozen
class Overruling:
    number: int
    window: int
    by: str
    at: float
    """In seconds since 1970."""
    clock: str
    line: str
    result: str
    undone: bool = False


@frozen
class Overruled:
    overruling: Overruling
    reversal: Reversal | None = None


@frozen
class Rewound:
    window: int
    abandoned: tuple[int, ...]
    """Every window that is off the new line of play."""


@frozen
class Coded:
    """A holder's only code from now on. With None he has none."""

    holder: str
    code: str | None


@frozen
class Addressed:
    """One more address for a holder's notices. With None he has none."""

    holder: str
    url: str | None
    by_host: bool = False
    """Only the host's may lead into his own network."""


@frozen
class Notified:
    """For each address that the holder has. It replaces one on the same topic that is unsent."""

    holder: str
    topic: str
    title: str
    body: str
    due: float


@frozen
class Address:
    holder: str
    url: str
    failures: int
    """Since a notice last got through."""
    by_host: bool


Record = (
    Asked
    | Occurred
    | SessionChanged
    | LineAdded
    | Struck
    | Referred
    | Settled
    | Ruled
    | Posted
    | Arrived
    | Logged
    | Kept
    | Withdrawn
    | Overruled
    | Rewound
    | Coded
    | Addressed
    | Notified
)


class Archive(Protocol):
    def answer(self, seat: str, request_id: str) -> Answer | None:
        """The answer that a request with this id has already had."""

    def characters(self, seat: str, window: int) -> int:
        """How many characters a seat's requests have used in the open window."""

    def windows(self) -> Sequence[int]:
        """All that are stored, in order. Restoring a backup leaves gaps."""

    def letters(self, reader: str, after: int, most: int | None) -> Sequence[LetterView]:
        """The latest `most` of a reader's letters with an id above `after`, oldest first."""

    def log(self, reader: str, after: int, most: int | None) -> Sequence[LogLine]:
        """As `letters`, for his log lines."""

    def state(self, window: int) -> Snapshot:
        """The game as that window last had it."""

    def desks(self, window: int) -> dict[UnitId, Desk]: ...

    def written(self, seat: UnitId) -> Sequence[LineAdded]:
        """Every line that a seat has left on its desk, on any line of play, oldest first."""

    def referred(self, seat: UnitId | None = None) -> Sequence[Referred]:
        """What one seat or all have put before the umpire, on any line of play, oldest first."""

    def opening(self, window: int) -> tuple[Event, ...]:
        """The events of the pulses that opened a window."""

    def overrulings(self) -> Sequence[Overruling]: ...

    def reversal(self, number: int) -> Reversal | None: ...

    def codes(self) -> dict[str, str]:
        """Each holder's code."""

    def addresses(self) -> Sequence[Address]: ...
