"""All that the table holds in memory. Letters and logs are rows, and stay in the archive."""

from attrs import evolve, field, frozen

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.player_lines import Entry, Wait
from kriegsspiel_server.rules.dice import KeyedDice
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_server.umpire.corrections import Correction
from kriegsspiel_server.world.game import Forced, Game, Seat, Snapshot
from kriegsspiel_shared.console import PrivateNote, Scheduled
from kriegsspiel_shared.opponent_levels import USUAL
from kriegsspiel_shared.proposals import Proposal
from kriegsspiel_shared.view import Pointer

ABSENT_AFTER = 3


@frozen
class GameSettings:
    """How this game was made. It never changes."""

    secret: str
    """The dice's first secret."""
    seeded: bool = False
    computer: tuple[UnitId, ...] = ()
    """The seats that the computer plays at the start."""
    players: int = 0
    """How many people must have taken seats before the first pulse."""
    opponents: dict[SideId, str] = field(factory=dict)
    """How the computer plays any seat of each side, where that is not the usual way."""
    timetable: Timetable | None = None
    absent_after: int | None = ABSENT_AFTER
    finish_ms: int | None = None
    """When the evening ends, in milliseconds since 1970. The umpire may change these three."""


@frozen
class QueueItem:
    """Something in the umpire's queue."""

    number: int
    kind: str
    """order, deed, question or captured."""
    seat: UnitId
    text: str
    proposals: tuple[Proposal, ...] = ()
    """Readings of an order, made from its writer's knowledge."""
    words: str = ""
    """A deed's covering letter."""


@frozen
class Spectator:
    seat: UnitId | None
    lag: int = 0
    """With no seat he sees the truth, this many pulses late."""


@frozen
class Absence:
    """Deadlines have passed since a player was last heard of."""

    windows: int
    since: int
    """The first window that he missed."""
    letters: int
    """How many letters he had by then."""
    relieved: bool = False
    """The referee, or for a commander the computer, runs his seat until he returns."""


@frozen
class Secret:
    """The dice's secret from one window on."""

    window: int
    secret: str
    hash: str
    """As it was published."""


@frozen
class Timing:
    """A window's deadline, as `SessionState` holds it."""

    timed_ms: int
    closes_ms: int
    reminds_ms: int | None
    finish_ms: int | None


@frozen
class SessionState:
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
    closes_ms: int | None = None
    """When this one closes, in milliseconds since 1970. It is None while the game is paused."""
    paused_with_ms: int | None = None
    reviewing: bool = False
    rulings: bool = False
    umpire_came: bool = False
    queue: tuple[QueueItem, ...] = ()
    matters: int = 0
    overrides: int = 0
    missed: dict[UnitId, int] = field(factory=dict)
    """How many windows running have closed on each player without a line from him."""
    computer: tuple[UnitId, ...] | None = None
    """The seats that the computer plays, once the umpire has changed them."""
    assistants: tuple[str, ...] = ()
    spectators: dict[str, Spectator] = field(factory=dict)
    rewinds: tuple[tuple[int, int], ...] = ()
    """Each window that a rewind or an ending opened, and the one that it goes on from."""
    epochs: tuple[tuple[int, int], ...] = ()
    """Each change of the dice's epoch, as the window and the new epoch."""
    editions: dict[str, int] = field(factory=dict)
    """How often letters or log lines of each reader have been withdrawn."""
    timetable: Timetable | None = None
    timed_ms: int = 0
    """When the present deadline was set."""
    reminds_ms: int | None = None
    absent_after: int | None = ABSENT_AFTER
    silent: dict[UnitId, Absence] = field(factory=dict)
    pointer: Pointer | None = None
    secrets: tuple[Secret, ...] = ()
    """The secrets after the first. A game gets a new one if the old may have been published."""
    finish_ms: int | None = None
    displaced: Timing | None = None
    """The deadline before an outage moved it. It comes back if the clock was only wrong."""
    awaited: tuple[SideId, ...] = ()
    """Time stands still until a player of each of these sides is back."""
    handed_over: int = 0
    """The last window whose deadline a player's `hand over` put back."""
    scheduled: tuple[Scheduled, ...] = ()
    """In the order of their times. Those that are past stay, in case of a rewind."""
    due: tuple[int, ...] = ()
    """The ids of those whose time has just come."""
    added_seats: dict[UnitId, Seat] = field(factory=dict)
    notes: tuple[PrivateNote, ...] = ()

    @property
    def relieved(self) -> list[UnitId]:
        return [seat for seat, silence in self.silent.items() if silence.relieved]

    @property
    def alarm(self) -> float | None:
        """When the next reminder or deadline is due, in seconds since 1970."""
        moment = self.reminds_ms or self.closes_ms
        return None if moment is None else moment / 1000

    def line_of_play(self, window: int | None = None) -> list[int]:
        """The windows that lead to one, latest first."""
        found, restored, window = [], dict(self.rewinds), window or self.window
        while window:
            found.append(window)
            window = restored.get(window, window - 1)
        return found


@frozen
class Earlier:
    state: Snapshot
    events: tuple[Event, ...]


@frozen
class Held:
    """A pulse that has been resolved, and that no player knows anything of."""

    state: Snapshot
    events: tuple[Event, ...]
    number: int
    """It goes up each time that the pulse is resolved again."""
    words: dict[str, str] = field(factory=dict)
    """The umpire's rewordings, by the key of the text that each replaces."""
    earlier: tuple[Earlier, ...] = ()
    """The pulses before it, where a window covers several. They are held with it."""
    corrections: tuple[Correction, ...] = ()
    forced: tuple[Forced, ...] = ()
    played: tuple[UnitId, ...] = ()
    """It can be played again from these two, whatever has been changed since."""

    @property
    def happened(self) -> tuple[Event, ...]:
        return (*(event for pulse in self.earlier for event in pulse.events), *self.events)


@frozen
class Desk:
    entries: tuple[Entry, ...] = ()
    numbered: int = 0
    """A cancelled line's number is not used again."""


@frozen
class Table:
    terms: GameSettings
    game: Game
    session: SessionState = SessionState()
    desks: dict[UnitId, Desk] = field(factory=dict)
    held: Held | None = None
    numbered: tuple[str, ...] = ()
    """The keys of the held pulse's tellings. They are only added to, so each keeps its number."""
    connected: tuple[UnitId, ...] = ()
    """The host keeps this, and it is not stored."""

    def __attrs_post_init__(self) -> None:
        """A seat that the umpire has added exists whenever its leader does."""
        added, setup = self.session.added_seats, self.game.setup
        if not added:
            return
        seats = {seat: each for seat, each in setup.seats.items() if seat not in added}
        seats |= {seat: each for seat, each in added.items() if seat in self.game.knowledge}
        if seats.keys() != setup.seats.keys():
            object.__setattr__(self, "game", evolve(self.game, setup=evolve(setup, seats=seats)))

    @property
    def scheduled(self) -> tuple[Scheduled, ...]:
        """The lines whose time is still to come."""
        now = self.game.theatre.iso(self.game.world.clock)
        return tuple(each for each in self.session.scheduled if each.clock > now)

    def due_since(self, before: "Table") -> tuple[int, ...]:
        """The ids of the scheduled lines whose time has come since then."""
        waiting = self.scheduled
        return tuple(each.id for each in before.scheduled if each not in waiting)

    @property
    def truth(self) -> Game:
        """What the umpire sees and changes. Players draw only on `game`."""
        return self.held.state.within(self.game.setup) if self.held else self.game

    @property
    def computer(self) -> tuple[UnitId, ...]:
        return self.terms.computer if self.session.computer is None else self.session.computer

    @property
    def secret(self) -> str:
        return self.session.secrets[-1].secret if self.session.secrets else self.terms.secret

    @property
    def dice(self) -> KeyedDice:
        return KeyedDice(self.secret, self.session.epoch)

    @property
    def over(self) -> bool:
        return self.game.world.verdict is not None

    @property
    def gathering(self) -> bool:
        """Whether the first pulse still waits for players to come."""
        people = set(self.session.taken) - set(self.terms.computer)
        return self.game.world.pulses == 0 and len(people) < self.terms.players

    def opponent(self, seat: UnitId) -> str:
        return self.terms.opponents.get(self.game.setup.seats[seat].side, USUAL)

    def desk(self, seat: UnitId) -> Desk:
        return self.desks.get(seat) or Desk()

    def played(self, side: str | None = None) -> list[UnitId]:
        """The seats that a window waits for: every commander's, and every taken one."""
        setup, out, taken = self.game.setup, self.game.world.out, set(self.session.taken)
        return [
            seat
            for seat, place in setup.seats.items()
            if side in (None, place.side)
            and place.side not in out
            and (seat in taken or seat == setup.musters[place.side].commander)
        ]

    def played_by(self, seat: UnitId) -> str:
        """person, computer or referee."""
        if seat in self.computer:
            return "computer"
        commander = self.game.setup.musters[self.game.setup.seats[seat].side].commander
        return "person" if seat == commander or seat in self.session.taken else "referee"

    def people(self) -> list[UnitId]:
        return [seat for seat in self.played() if seat not in self.computer]

    def still_writing(self, side: str | None = None) -> list[UnitId]:
        ready = set(self.session.ready)
        return [] if self.over else [seat for seat in self.played(side) if seat not in ready]
