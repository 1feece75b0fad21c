"""All that the table holds in memory. Letters and logs are rows, and stay in the archive."""

from attrs import field, frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.lines import Entry, Wait
from kriegsspiel_server.rules.dice import KeyedDice
from kriegsspiel_server.world.game import Game


@frozen
class Terms:
    """How this game was made. It never changes."""

    secret: str
    seeded: bool = False
    computer: tuple[UnitId, ...] = ()
    """The seats that the computer plays."""
    players: int = 0
    """How many people must have taken seats before the first pulse."""
    deadline_seconds: int | None = None
    """The first deadline. The umpire may change it."""
    finish_ms: int | None = None
    """When the evening ends, in milliseconds since 1970."""


@frozen
class Sitting:
    window: int = 1
    epoch: int = 0
    paused: bool = False
    taken: tuple[UnitId, ...] = ()
    ready: tuple[UnitId, ...] = ()
    waits: dict[UnitId, Wait] = field(factory=dict)
    """Those who stay ready from window to window."""
    letters: dict[str, int] = field(factory=dict)
    """How many each reader has had. The umpire has all that were sent."""
    log: dict[str, int] = field(factory=dict)
    allowed_ms: int | None = None
    """How long each window lasts, if the umpire has set a deadline."""
    closes_ms: int | None = None
    """When this one closes, in milliseconds since 1970. It is None while the game is paused."""
    paused_with_ms: int | None = None


@frozen
class Desk:
    entries: tuple[Entry, ...] = ()
    numbered: int = 0
    """A cancelled line's number is not used again."""


@frozen
class Table:
    terms: Terms
    game: Game
    sitting: Sitting = Sitting()
    desks: dict[UnitId, Desk] = field(factory=dict)

    @property
    def dice(self) -> KeyedDice:
        return KeyedDice(self.terms.secret, self.sitting.epoch)

    @property
    def over(self) -> bool:
        return self.game.world.verdict is not None

    @property
    def gathering(self) -> bool:
        """Whether the first pulse still waits for players to come."""
        people = set(self.sitting.taken) - set(self.terms.computer)
        return self.sitting.window == 1 and len(people) < self.terms.players

    def desk(self, seat: UnitId) -> Desk:
        return self.desks.get(seat) or Desk()

    def played(self, side: str | None = None) -> list[UnitId]:
        """The seats that a window waits for: every commander's, and every taken one."""
        setup, beaten = self.game.setup, self.game.world.beaten
        return [
            seat
            for seat, place in setup.seats.items()
            if side in (None, place.side)
            and place.side not in beaten
            and (seat in self.sitting.taken or seat == setup.musters[place.side].commander)
        ]

    def still_writing(self, side: str | None = None) -> list[UnitId]:
        return [] if self.over else [s for s in self.played(side) if s not in self.sitting.ready]
