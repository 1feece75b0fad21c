"""An order as data, beside the text that a view has of it."""

from enum import StrEnum, auto

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex


class Verb(StrEnum):
    MARCH = auto()
    WITHDRAW = auto()
    DEFEND = auto()
    ATTACK = auto()
    CHARGE = auto()
    BOMBARD = auto()
    HOLD = auto()
    FORM = auto()
    SCOUT = auto()
    SCREEN = auto()
    PURSUE = auto()
    SUPPORT = auto()
    JOIN = auto()
    PIN = auto()
    DELAY = auto()
    RESERVE = auto()
    RELIEVE = auto()
    MARCH_TO_GUNS = auto()
    DETACH = auto()
    ATTACH = auto()
    FEAT = auto()
    UNTIL = auto()
    """The step before this one lasts only until some condition is met."""
    WALK = auto()
    RUN = auto()
    CRAWL = auto()
    DIVE = auto()
    FOLLOW = auto()
    TAKE_COVER = auto()
    PRONE = auto()
    CROUCH = auto()
    STAND = auto()
    FACE = auto()
    FIRE = auto()
    COVER = auto()
    THROW = auto()
    RELOAD = auto()
    CEASE_FIRE = auto()
    OPEN_FIRE = auto()
    AID = auto()
    LIFT = auto()
    PUT_DOWN = auto()
    OPEN = auto()
    SHUT = auto()


@frozen
class Step:
    verb: Verb
    at: Hex | None = None
    place: str | None = None
    """The place that was named for `at`, or from which it was measured."""
    via: tuple[Hex, ...] = ()
    unit: str | None = None
    """The id of the friend whom it is about."""
    enemy: bool = False
    """It is aimed at the enemy who is at `at`, or with no hex, at the nearest."""
    kind: str | None = None
    """That enemy's kind, if one was named."""
    detail: str | None = None
    """The formation to take, the point of the compass, or the metres at which to open fire."""
    line: tuple[Hex, ...] = ()
    """If the order draws a line: its ends, and any bends between. `at` is its middle."""


@frozen
class OrderView:
    steps: tuple[Step, ...]
    """For a standing order, those that remain. When it is done, the last one."""
    done: bool = False
    """It is finished. An order with no end, such as to defend, never is."""
    confirmed: bool = False
    """The unit is known to have taken up this order, or a later one."""
    places: tuple[str, ...] = ()
    """Each place that it may send troops to or through: its name, or else its hex, as '12,10'."""
    provisos: tuple[tuple[Step, ...], ...] = ()
    """The steps of each 'if'."""
    starts: str | None = None
    facing: str | None = None
    on_contact: str | None = None
    """avoid, halt or engage."""
    forced: bool = False
    """By forced marches."""
    bans: tuple[str, ...] = ()
    """What is forbidden, anywhere or at some place: attack, fire, cross and so on."""
    kept_back: tuple[str, ...] = ()
    """The ids of the units that are to stay in reserve."""

    def begins_with(self, verb: Verb) -> bool:
        """Whether that is what it asks for now."""
        return self.starts is None and bool(self.steps) and self.steps[0].verb is verb

    def is_only(self, verb: Verb) -> bool:
        """Whether that one step is the whole order."""
        more = self.steps[1:] or self.provisos or self.facing or self.on_contact or self.bans
        return self.begins_with(verb) and not more
