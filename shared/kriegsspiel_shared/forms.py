"""The umpire's pages: lists to read, and forms that write his lines. They are sent only when he
asks for one."""

from collections.abc import Sequence

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged

MENU = "game"
"""The page from which all the others can be reached."""


@frozen
class Blank:
    """A part of a line. While its value is empty, the words around it are left out too."""

    kind: str
    """fixed, words, prose, number, place, choice or time. A fixed one is not asked for, and a
    time is asked for last."""
    label: str
    value: str = ""
    before: str = ""
    after: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Each a value and its label: all that a choice may be, or suggestions for another kind."""
    optional: bool = False


@frozen
class Form:
    title: str
    blanks: tuple[Blank, ...]
    group: str = ""
    present: str = ""
    """How the thing that it changes now stands."""
    hint: str = ""
    warning: str = ""
    """What he must know before he sends it."""
    then: str = ""
    """The page to show once its line is accepted."""

    def line(self, values: Sequence[str]) -> str:
        """With a value for each blank."""
        parts = [
            (blank, blank.value if blank.kind == "fixed" else value.strip())
            for blank, value in zip(self.blanks, values, strict=True)
        ]
        return "".join(blank.before + value + blank.after for blank, value in parts if value)


@frozen
class Invite:
    code: str
    link: str
    qr: tuple[str, ...] = ()
    """The link as a QR code with its margin: rows in which 1 is dark. Lists leave it out."""
    caution: str = ""


@frozen
class Entry:
    title: str
    facts: tuple[str, ...] = ()
    page: str = ""
    """The page that it leads to."""
    group: str = ""
    mark: str = ""
    """current, or past for what has been undone or abandoned."""
    invite: Invite | None = None


@frozen
class Page:
    title: str
    text: str = ""
    entries: tuple[Entry, ...] = ()
    forms: tuple[Form, ...] = ()
    links: tuple[Entry, ...] = ()
    """Other pages, to be offered beside the forms."""
    at: Hex | None = None
    invite: Invite | None = None
    timeline: bool = False
    """Its entries are moments, the latest first."""
    asks: bool = False
    """It is no more than its one form, which is opened at once."""


@frozen
class Browse(Tagged, tag="browse"):
    """Asks, for an umpire, for a page. It changes nothing."""

    id: str
    page: str
    """`game`, one that another page leads to, `unit:ID`, `hex:12,10`, `letter:ID`, `seat:ID`, or
    `line:` and a line that only reads."""
    address: str = ""
    """The server's, as the asker reaches it. Invitations are links to it."""


@frozen
class Browsed(Tagged, tag="browsed"):
    id: str
    page: Page | None
    """None if there is no such page, or the asker is not an umpire."""
