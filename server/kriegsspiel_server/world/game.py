"""A game is its set-up, the world as it truly is, and each leader's knowledge."""

from functools import cached_property

from attrs import field, frozen

from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.knowledge.state import Knowledge
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.hexes import Hex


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
class Watch:
    """Which true units one leader has in sight. He knows them only by their track numbers."""

    tracks: dict[UnitId, Track] = field(factory=dict)
    made: int = 0


@frozen
class Verdict:
    winners: tuple[SideId, ...]
    reason: str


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
    watches: dict[UnitId, Watch] = field(factory=dict)
    smoke: tuple[Hex, ...] = ()
    """Where there was firing in the last pulse."""
    beaten: tuple[SideId, ...] = ()
    verdict: Verdict | None = None


@frozen
class Game:
    setup: Setup
    world: World
    knowledge: dict[UnitId, Knowledge]
    """Each leader's, and each garrison's."""

    def outlook(self, leader: UnitId) -> Outlook:
        if leader not in self._outlooks:
            muster = self.setup.musters[self.world.units[leader].side]
            known = self.knowledge[leader]
            self._outlooks[leader] = Outlook(self.setup.theatre, muster, known, self.world.clock)
        return self._outlooks[leader]

    @cached_property
    def _outlooks(self) -> dict[UnitId, Outlook]:
        return {}
