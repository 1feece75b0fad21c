"""A game is its set-up, the world as it truly is, and each leader's knowledge."""

from functools import cached_property, lru_cache

from attrs import evolve, field, frozen

from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.knowledge.state import Knowledge
from kriegsspiel_server.model.events import RollKey
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.model.notes import StaffNote
from kriegsspiel_server.model.wounds import Aftermath, Casualty
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Place, altered
from kriegsspiel_shared.states import ResultReason

NewSymbols = tuple[tuple[Hex, str], ...]
Worth = tuple[tuple[str, int], ...]


@frozen
class Seat:
    side: SideId
    name: str
    briefing: str
    """His own, beside his side's."""


@frozen
class Setup:
    """What never changes. It is stored once."""

    theatre: Theatre
    musters: dict[SideId, Muster]
    seats: dict[UnitId, Seat]
    leaders_under: dict[UnitId, int]
    """For each leader who has a pool, the count that fills it."""
    least_turns: int | None = None
    """None when the game has a closing time."""
    notes: tuple[StaffNote, ...] = ()
    briefings: dict[UnitId, str] = field(factory=dict)
    """Those of leaders who are not seats, in case the umpire makes them so."""


@frozen
class Courier:
    letter: Letter
    at: Hex
    seeking: Hex
    delay: int = 0
    """Pulses that he will yet lose on the way."""


@frozen
class Track:
    number: int
    estimate_roll: int | None = None


@frozen
class Tracking:
    """Which true units one leader has in sight. He knows them only by their track numbers."""

    tracks: dict[UnitId, Track] = field(factory=dict)
    made: int = 0


@frozen
class Sway:
    """What a heroic deed gives some units on their Cool tests, until their side next acts."""

    side: SideId
    units: tuple[UnitId, ...]
    modifier: int


@frozen
class Foraged:
    at: Hex
    rations: int
    since: Time


@frozen
class Verdict:
    winners: tuple[SideId, ...]
    reason: ResultReason


@frozen
class Retreat:
    """A beaten army's march off the map."""

    began: Time
    ordered: bool
    """Its commander chose it."""
    directed: bool = True
    """Its players still write orders. Only public facts end that."""
    given_up: bool = False
    """Its commander has conceded."""


@frozen
class Decision:
    """The verdict that will be given when the pursuit is over."""

    verdict: Verdict
    pulses: int


@frozen
class Forced:
    """The umpire, or the scenario, has said what a coming roll will be."""

    purpose: str
    unit: str
    total: int
    since: Time = 0
    until: Time | None = None
    """With this, it stands for every such roll up to then, and not only for the next."""

    def fits(self, key: RollKey, clock: Time) -> bool:
        in_time = self.since <= clock and (self.until is None or clock <= self.until)
        return in_time and self.is_for(key)

    def is_for(self, key: RollKey) -> bool:
        """A purpose may go on to say whom it concerns: 'courier to duval'."""
        return key.unit == self.unit and f"{key.purpose} ".startswith(f"{self.purpose} ")


@frozen(slots=False)
class World:
    units: dict[UnitId, Unit]
    weather: str = "clear"
    turn: int = 1
    pulse: int = 1
    pulses: int = 0
    """How many have been played in all."""
    clock: Time = 0
    couriers: tuple[Courier, ...] = ()
    holders: dict[str, SideId] = field(factory=dict)
    watches: dict[UnitId, Tracking] = field(factory=dict)
    smoke: tuple[Hex, ...] = ()
    """Where there was firing in the last pulse."""
    beaten: tuple[SideId, ...] = ()
    retreats: dict[SideId, Retreat] = field(factory=dict)
    decision: Decision | None = None
    verdict: Verdict | None = None
    sways: tuple[Sway, ...] = ()
    casualties: tuple[Casualty, ...] = ()
    epilogue: tuple[Aftermath, ...] = ()
    foraged: tuple[Foraged, ...] = ()
    sacked: tuple[Hex, ...] = ()
    """The depots that an enemy has burned."""
    # The rest is the umpire's doing.
    terrain: NewSymbols = ()
    worth: Worth = ()
    """Places whose points have been changed. Like `named` and `ends`, it is public."""
    named: tuple[Place, ...] = ()
    ends: Time | None = None
    awarded: dict[SideId, int] = field(factory=dict)
    forced: tuple[Forced, ...] = ()

    @property
    def retreating(self) -> tuple[SideId, ...]:
        """The beaten sides whose players still write orders."""
        return tuple(s for s in self.beaten if s in self.retreats and self.retreats[s].directed)

    @property
    def out(self) -> tuple[SideId, ...]:
        """The beaten sides whose players have no more to do."""
        return tuple(side for side in self.beaten if side not in self.retreating)


def outlook_of(setup: Setup, world: World, side: SideId, known: Knowledge) -> Outlook:
    terrain = tuple((each.at, each.symbol) for each in known.terrain) if known.terrain else ()
    return Outlook(_theatre(setup, world, terrain), setup.musters[side], known, world.clock)


def _theatre(setup: Setup, world: World, terrain: NewSymbols) -> Theatre:
    changes = terrain, world.worth, world.named, world.ends
    return _altered(setup.theatre, *changes) if any(changes) else setup.theatre


@lru_cache(maxsize=64)
def _altered(
    theatre: Theatre, terrain: NewSymbols, worth: Worth, named: tuple[Place, ...], ends: Time | None
) -> Theatre:
    ground = altered(theatre.ground, terrain, worth, named)
    return evolve(theatre, ground=ground, ends=ends or theatre.ends, named=named)


@frozen
class Game:
    setup: Setup
    world: World
    knowledge: dict[UnitId, Knowledge]
    """Each leader's, and each garrison's."""

    @property
    def theatre(self) -> Theatre:
        """As it truly is. The set-up's is as it was at the start."""
        return _theatre(self.setup, self.world, self.world.terrain)

    @property
    def public_theatre(self) -> Theatre:
        """With only the changes that everyone has been told of."""
        return _theatre(self.setup, self.world, ())

    def outlook(self, leader: UnitId) -> Outlook:
        if leader not in self._outlooks:
            side, known = self.world.units[leader].side, self.knowledge[leader]
            self._outlooks[leader] = outlook_of(self.setup, self.world, side, known)
        return self._outlooks[leader]

    @cached_property
    def _outlooks(self) -> dict[UnitId, Outlook]:
        return {}


@frozen
class Snapshot:
    """A game without its set-up."""

    world: World
    knowledge: dict[UnitId, Knowledge]

    @classmethod
    def of(cls, game: Game) -> "Snapshot":
        return cls(game.world, game.knowledge)

    def within(self, setup: Setup) -> Game:
        return Game(setup, self.world, self.knowledge)
