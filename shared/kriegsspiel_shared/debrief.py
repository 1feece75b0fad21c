"""The debrief: a whole game, with nothing hidden. Times are ISO 8601, on the game's clock."""

from attrs import field, frozen

from kriegsspiel_shared.console import Happening
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ObjectiveView, Result


@frozen(cache_hash=True)
class Mark:
    """Some troops, a general or a person, as they were or as they were believed to be."""

    unit: str | None
    """None for an enemy, whom a leader knows only by his looks."""
    name: str
    side: str | None
    kind: str | None
    at: Hex
    strength: int | None
    """Of guns for artillery, and of men otherwise."""
    state: UnitState | None
    facing: str | None
    formation: str | None
    """For a person, his stance."""
    as_of: str | None = None
    """None if it is so at this very step."""


@frozen
class FrontMark:
    """A command's front, as it truly was."""

    leader: str
    side: str
    front: Front
    attacked: bool
    """He was attacking it, and not holding it."""


@frozen
class Leader:
    id: str
    name: str
    side: str
    leader: str | None


@frozen
class Tally:
    """One side at one step."""

    strength: int
    """Its men who are present and unbroken."""
    lost: int
    spent: int
    """The points that its leaders have spent so far."""
    stale_seconds: int
    """The mean age of what is on its commander's map."""
    enemy_placed: int
    """The share of the enemy's men whom he has on it, within two hexes of where they are."""


@frozen
class Passage:
    """A letter at one step, from its writing to its end."""

    letter: int
    """An index into `letters`."""
    state: str
    """written, on the road, or at its last step, its fate."""
    courier: Hex | None
    """Where he is, once he has set out and unless he has arrived."""


@frozen
class Step:
    """The game after a pulse, and any changes that the umpire made before the next."""

    clock: str
    window: int
    turn: int
    truth: tuple[int, ...]
    """Each is an index into `marks`."""
    beliefs: dict[str, tuple[int, ...]]
    """The same, for each leader."""
    holders: dict[str, str]
    terrain: tuple[tuple[Hex, str], ...]
    shots: tuple[tuple[Hex, Hex], ...]
    """Each volley, shot or charge, from and to."""
    happened: tuple[Happening, ...]
    tallies: dict[str, Tally]
    ages: dict[str, str] = field(factory=dict)
    """How old each mark's `as_of` is, in words."""
    unplaced: dict[str, tuple[int, ...]] = field(factory=dict)
    """For each leader, the enemies in `truth` whom his picture misses by more than two hexes."""
    mistaken: dict[str, tuple[int, ...]] = field(factory=dict)
    """For each leader, those of his `beliefs` that stand where no such troops are."""
    fronts: tuple[FrontMark, ...] = ()
    objectives: tuple[ObjectiveView, ...] = ()
    post: tuple[Passage, ...] = ()


@frozen
class Dispatch:
    sender: str
    sender_name: str
    to: str
    to_name: str
    side: str | None
    kind: str
    text: str
    written: str
    fate: str
    """arrived, lost, captured, withheld, undelivered, or on the road."""
    ended: str | None
    """When it met that fate."""
    story: str
    """The same, in words."""
    first_step: int
    last_step: int
    track: tuple[Hex, ...]
    """Where it was at each of those steps and between, if a courier carried it."""


@frozen
class TurningPoint:
    step: int
    title: str
    text: str
    at: Hex | None = None
    leader: str | None = None
    """The leader whose picture shows it best."""
    letter: int | None = None
    """An index into `letters`."""


@frozen
class Ruling:
    """An override, or a roll that was forced."""

    clock: str
    by: str
    text: str


@frozen
class DiceSecret:
    window: int
    """The first that it was used for."""
    dice_hash: str
    secret: str | None


@frozen
class Audit:
    dice_hash: str
    secret: str | None
    """Given once the game is over."""
    checked: int
    forced: tuple[Ruling, ...]
    faults: tuple[str, ...]
    verdict: str
    earlier: tuple[DiceSecret, ...] = ()
    """A game that was restored, or taken up again after its end, has had other secrets."""


@frozen
class Debrief:
    briefing: Briefing
    """The umpire's, which has every side's orders."""
    result: Result | None
    leaders: tuple[Leader, ...]
    marks: tuple[Mark, ...]
    steps: tuple[Step, ...]
    letters: tuple[Dispatch, ...]
    turning_points: tuple[TurningPoint, ...]
    overrides: tuple[Ruling, ...]
    audit: Audit
    underlay: str | None = None
    """The picture under the map, in base64."""
