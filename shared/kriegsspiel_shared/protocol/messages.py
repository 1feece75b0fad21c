"""The frames of the wire protocol. `docs/programs.md` describes the conversation."""

from attrs import frozen

from kriegsspiel_shared.console import Console
from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.forms import Browse, Browsed
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.view import (
    Briefing,
    DeskView,
    LetterView,
    LogLine,
    Paper,
    Picture,
    Status,
    View,
)

PROTOCOL = 1


@frozen
class Hello(Tagged, tag="hello"):
    protocol: int
    code: str
    take_seat: bool = False
    history: bool = False
    """Ask for every letter and log line, not only the latest."""
    after_letter: int = 0
    after_log: int = 0
    """On rejoining, the last letter and log line that the client already has."""
    stays: bool = False
    """Someone is sitting at this client, and the host may say that he has joined."""
    edition: int = 0
    """On rejoining, the edition of the last update."""
    changes: bool = False
    """It can take a picture that has only the units that have changed."""


@frozen
class Request(Tagged, tag="request"):
    id: str
    window: int
    line: str
    words: str = ""
    """What the player first typed, if the line was proposed to him. It is the covering letter."""


@frozen
class Preview(Tagged, tag="preview"):
    """Asks how a line would be read. It changes nothing and is not stored."""

    id: str
    line: str


@frozen
class Complete(Tagged, tag="complete"):
    """Asks how a line could go on. Like `Look`, it changes nothing and is not stored."""

    id: str
    line: str


@frozen
class Pick(Tagged, tag="pick"):
    """Asks what a line becomes when a hex is picked on the map. It changes nothing."""

    id: str
    line: str
    at: Hex
    cursor: int | None = None
    """How many characters of the line are before the cursor. With none, all of them."""
    start: Hex | None = None
    """Given if a front has been drawn, from here to `at`."""
    named: str = ""
    """If a name was picked: that place's, or the id of that unit or contact."""


@frozen
class Look(Tagged, tag="look"):
    """Asks, for the umpire, what a seat is shown."""

    id: str
    seat: str


@frozen
class Search(Tagged, tag="search"):
    """Asks for a page of the seat's correspondence, sent and received, the latest first."""

    id: str
    words: str = ""
    """Each must be in a paper's heading or text, whatever its case and accents."""
    writer: str = ""
    """One of `Found.writers`, or `me`."""
    skip: int = 0
    """How many of those that match to pass over."""


@frozen
class Recall(Tagged, tag="recall"):
    """Asks for the debrief."""


@frozen
class Unroll(Tagged, tag="unroll"):
    """Asks for the picture that lies under the map."""


Question = Preview | Complete | Pick | Look | Browse | Search | Recall | Unroll
ClientFrame = Hello | Request | Question


@frozen
class Welcome(Tagged, tag="welcome"):
    protocol: int
    briefing: Briefing


@frozen
class Update(Tagged, tag="update"):
    """What is new in a view. A part that is None has not changed."""

    status: Status | None = None
    desk: DeskView | None = None
    picture: Picture | None = None
    letters: tuple[LetterView, ...] = ()
    log: tuple[LogLine, ...] = ()
    server_time: str | None = None
    """Sent with a status that has a deadline, for a client whose own clock is wrong."""
    console: Console | None = None
    edition: int | None = None
    """Sent when a rewind or an undo has withdrawn letters or log lines. Those in this update
    replace all that the client has."""
    changes: bool = False
    """The picture has only the units that have changed. The others stand, in the same order."""


@frozen
class Answer(Tagged, tag="answer"):
    ok: bool
    text: str
    id: str
    window: int
    code: Code
    order: str | None = None
    cost: int = 0
    proposals: tuple[Proposal, ...] = ()
    """With the code `proposed`: up to three readings, the best first."""


@frozen
class Previewed(Tagged, tag="previewed"):
    id: str
    code: Code
    """`accepted` if the line is exact, `proposed`, or why it cannot be read."""
    text: str = ""
    """The orders that an exact line gives, or what is wrong. Empty for any other line."""
    proposals: tuple[Proposal, ...] = ()
    drawn: tuple[tuple[Hex, ...], ...] = ()
    """Each `Step.line` of those orders, or of the first proposal."""


@frozen
class Fault(Tagged, tag="fault"):
    """The server cannot take a frame, or cannot admit the client."""

    code: str
    text: str


@frozen
class Completions(Tagged, tag="completions"):
    id: str
    start: int
    """Each option replaces the line from this character on."""
    options: tuple[str, ...]
    following: tuple[str, ...] = ()
    """What could be added to the line, if its last word is finished."""


@frozen
class Picked(Tagged, tag="picked"):
    id: str
    line: str
    whole: bool
    """The line is now a whole order."""
    hint: str
    """What to do next."""
    cursor: int | None = None
    """Where the cursor is to be in the new line. With none, at its end."""
    drawn: tuple[tuple[Hex, ...], ...] = ()
    """Each `Step.line` of the new line's orders."""


@frozen
class Seen(Tagged, tag="seen"):
    id: str
    view: View | None
    """None if there is no such seat, or the asker is not the umpire."""


@frozen
class Found(Tagged, tag="found"):
    id: str
    papers: tuple[Paper, ...]
    total: int
    """How many match, on all the pages."""
    writers: tuple[str, ...]
    """The names of all who have written to him."""


@frozen
class Recalled(Tagged, tag="recalled"):
    debrief: Debrief | None
    """None for anyone but an umpire, until the game is over."""


@frozen
class Unrolled(Tagged, tag="unrolled"):
    picture: str | None
    """A PNG, JPEG or WebP, in base64."""


Reply = Previewed | Completions | Picked | Seen | Browsed | Found | Recalled | Unrolled
ServerFrame = Welcome | Update | Answer | Fault | Reply
