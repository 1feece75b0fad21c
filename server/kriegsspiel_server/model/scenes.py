"""What persons were seen to do, in the order in which they did it."""

from enum import StrEnum

from attrs import frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged


class Doing(StrEnum):
    FIRES = "fires"
    STRIKES = "strikes"
    THROWS = "throws"
    BURSTS = "bursts"
    DASHES = "dashes"
    DIVES = "dives"
    DROPS = "drops"
    RELOADS = "reloads"
    LETS_GO = "lets go"
    FALLS = "falls"
    TUMBLES = "tumbles"
    SUCCUMBS = "succumbs"
    LIFTS = "lifts"
    PUTS_DOWN = "puts down"
    TENDS = "tends"
    # The rest are known only to those who can hear him.
    CLICKS = "clicks"
    TURNS = "turns"
    RISES = "rises"
    AIMS = "aims"
    FREEZES = "freezes"
    STAYS = "stays"
    GOES_ON = "goes on"
    FUMBLES = "fumbles"
    HURT = "hurt"
    SUFFERS = "suffers"
    SAVED = "saved"
    NOTICES = "notices"
    WORSENS = "worsens"
    DIES = "dies"
    TENDED = "tended"
    BOTCHES = "botches"
    DONE = "done"
    CANNOT = "cannot"
    LAST_ROUND = "last round"
    UNHEARD = "unheard"
    HEARS = "hears"
    TAKES_OVER = "takes over"


OUTWARD = frozenset(list(Doing)[: list(Doing).index(Doing.CLICKS)])
GOES_DOWN = (Doing.FALLS, Doing.SUCCUMBS)


@frozen
class Figure:
    """Someone, as far as he was made out: a friend, an enemy, or only a direction."""

    at: Hex | None = None
    friend: UnitId | None = None
    contact: int | None = None
    kind: str | None = None
    name: str | None = None
    bearing: str | None = None
    ours: bool = False
    """He was only heard, and by the sound of his weapon he is a friend."""


@frozen
class Glimpse:
    who: Figure
    doing: Doing
    at: Hex | None = None
    whom: Figure | None = None
    repeating: bool = False
    """Friction made him do it, against his orders or his sense."""
    detail: str = ""


@frozen
class Moment:
    """Those in it acted at the same instant."""

    glimpses: tuple[Glimpse, ...]
    count: int | None = None
    """Only the umpire has the number, since it would tell of the enemy's Cool."""
    extra: bool = False


@frozen
class Scene(Tagged, tag="scene"):
    moments: tuple[Moment, ...]
    exchange: bool = False
