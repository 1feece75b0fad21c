"""What one seat is shown. Times are ISO 8601, on the game's clock."""

from attrs import field, frozen

from kriegsspiel_shared.console import Console
from kriegsspiel_shared.display import Display
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.ground import Ground, Place
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.states import LetterKind, Margin, ResultReason, UnitNote, UnitState
from kriegsspiel_shared.typed_orders import OrderView

UMPIRE = "umpire"
_UNKNOWN_SIDE = "#6e4646"


@frozen
class Goal:
    """A side wins as soon as it has brought so many of its men, alive, to a place."""

    place: str
    at: Hex
    men: int
    hexes: int
    """How near they must be, in steps."""


@frozen
class Briefing:
    """What a seat is told once, on joining."""

    title: str
    seat: str
    name: str
    side: str | None
    """None for the umpire."""
    sides: dict[str, str]
    """Each side's id and name."""
    situation: str
    orders: str
    victory: str
    ground: Ground
    rulebook: Rulebook
    seats: dict[str, str] = field(factory=dict)
    """The id and name of each seat of his own side; for the umpire, of every side."""
    suggestions: tuple[str, ...] = ()
    """A few lines to try."""
    least_turns: int | None = None
    help: dict[str, str] = field(factory=dict)
    """What `help` says, by topic."""
    alliances: tuple[tuple[str, ...], ...] = ()
    spectator: bool = False
    """He only watches: the seat that `seat` names, or with no side, the truth some pulses late."""
    retreat: str | None = None
    """His side's own edge of the map."""
    ends: str | None = None
    """The closing time, if there is one."""
    goals: dict[str, Goal] = field(factory=dict)
    """By side."""
    depots: tuple[Hex, ...] = ()
    """On campaign, those from which his side draws its food."""
    underlay: bool = False
    """There is a picture to lay under the map, which `unroll` asks for."""
    display: Display = field(factory=Display)

    @property
    def is_umpire(self) -> bool:
        """A spectator may be shown the truth, but has none of the umpire's powers."""
        return self.seat == UMPIRE and not self.spectator

    def colour_of(self, side: str | None) -> str:
        return self.display.side_colours.get(side or "", _UNKNOWN_SIDE)

    def camp(self, side: str | None) -> tuple[str, ...]:
        """A side and its allies."""
        return next((each for each in self.alliances if side in each), (side,) if side else ())


@frozen
class PersonView:
    stance: str
    """standing, crouching or prone."""
    weapon: str | None
    rounds: int
    """In the weapon."""
    magazines: int
    grenades: int
    radio: bool
    armour: tuple[str, ...]
    wound: str | None
    """The worst that is known of: WIA, INC, KIA or dead."""
    tended: bool
    """None of his wounds is known to want first aid."""
    reloading: bool
    pinned: bool
    holds_fire: bool
    carrying: str | None


@frozen
class UnitView:
    id: str
    name: str
    at: Hex
    strength: int
    as_of: str
    """When it was known to be at `at`."""
    side: str
    kind: str
    where: str
    """Its position in words."""
    leader: str | None
    commands: str | None
    leads: bool
    guns: int
    formation: str
    facing: str
    state: UnitState
    notes: tuple[str, ...]
    """Such as 'tired' or 'garrison'."""
    reported: str
    """When its strength, notes and order were last known."""
    order: str | None
    """The order that it was last known to be following."""
    told: str | None = None
    """The last order that this seat sent it."""
    price: int | None = None
    """For a leader whom this seat can command from where he stands: the points it costs."""
    radius_metres: int | None = None
    address: str | None = None
    """How to name it in a line, if this seat may order it."""
    told_at: str | None = None
    """When `told` was written."""
    due: str | None = None
    """For one that is expected, the earliest that it may come."""
    person: PersonView | None = None
    order_data: OrderView | None = None
    told_data: OrderView | None = None
    note_codes: tuple[UnitNote, ...] = ()
    """`order`, `told` and `notes`, for a program."""
    unconfirmed: str | None = None
    """`told`, while there is no word that the unit is following it."""
    price_text: str = ""
    """Such as 'costs 2', 'by courier' or 'out of earshot'."""
    front: Front | None = None
    """For a leader: the front that he was last known to be holding, making for or attacking."""
    route: tuple[Hex, ...] = ()
    """What is left of the way that its standing order takes it, as the seat believes."""
    cool: int | None = None
    """For troops and men whom this seat may order, as they were mustered. The truth has it for
    all of them, as it is."""

    @property
    def is_present(self) -> bool:
        return self.state not in (UnitState.GONE, UnitState.EXPECTED)

    @property
    def is_on_the_map(self) -> bool:
        return self.is_present and UnitNote.DISPLACED not in self.note_codes

    @property
    def is_up(self) -> bool:
        return self.is_present and self.state != UnitState.DOWN

    @property
    def wants_aid(self) -> bool:
        return self.person is not None and not self.person.tended and self.person.wound != "dead"


@frozen
class ContactView:
    id: str
    label: str
    at: Hex
    as_of: str
    where: str
    in_sight: bool
    source: str
    """The id of the leader who saw or reported it."""
    side: str | None
    kind: str | None
    strength: int | None
    """An estimate: of guns for artillery, of men otherwise."""
    formation: str | None
    facing: str | None
    state: UnitState | None
    stance: str | None = None
    """Of a person."""
    reloading: bool = False


@frozen
class ObjectiveView:
    name: str
    at: Hex
    points: int
    holder: str | None
    """The side last known to hold it."""


@frozen
class LetterView:
    id: int
    sender: str = field(metadata={"key": "from"})
    to: str
    text: str
    written: str
    arrived: str | None
    kind: LetterKind
    sender_name: str = field(metadata={"key": "from_name"})
    to_name: str
    where: str
    """Where it was written, in words."""
    at: Hex | None
    about: Hex | None = None
    """The place that it chiefly speaks of."""
    suggestion: str | None = None
    """The line that a note advises him to write."""


@frozen
class LogLine:
    id: int
    clock: str
    text: str
    at: Hex | None
    digest: bool = False
    """It sums up the news with which a window opens. One that sums up an absence or a hand-over
    has a line of text for each of its points."""
    counts: tuple[tuple[int, str], ...] = ()
    """For a line about an exchange of fire: `text` again, as numbered counts."""


@frozen
class Paper:
    """A piece of a seat's correspondence, sent or received."""

    key: str
    """It stays the same from one search to the next."""
    clock: str
    """When he wrote it, or when it reached him."""
    heading: str
    text: str
    fate: str = ""
    """For one of his own: what became of it, if that happened before his eyes."""
    letter: LetterView | None = None
    """For one that he has received."""


@frozen
class WrittenLine:
    id: int
    text: str
    order: str | None
    cost: int
    route: tuple[Hex, ...] = ()
    """The way that its writer expects an order to take, from where the addressee stands."""
    to: str | None = None
    """For a letter, its reader. Its words are all of `text` after the first colon."""
    order_data: OrderView | None = None
    replaced_by: int | None = None
    """The id of a later line on the desk, which leaves this order with no effect."""


@frozen
class SideResult:
    strength: int
    losses: int
    text: str = ""
    """What it lost and what it held, as a sentence."""
    verdict: str = ""
    """Victory or Defeat. Empty after a draw."""
    in_order: int = 0
    """Its men who are neither lost nor broken."""
    prisoners: int = 0
    """Of its losses, those who were taken."""
    guns: int = 0
    guns_lost: int = 0


@frozen
class Result:
    winners: tuple[str, ...]
    reason: ResultReason
    turns: int
    pulses: int
    sides: dict[str, SideResult]
    text: str
    places: dict[str, str] = field(factory=dict)
    """The side that held each place at the end."""
    epilogue: tuple[str, ...] = ()
    """What became of each person who was wounded."""
    length: str = ""
    """How long it lasted, as a sentence."""
    decided: int = 0
    """How many pulses had been played when it was decided. The rest were the pursuit."""
    margin: Margin | None = None
    """Only if it ended with the loser's retreat."""


@frozen
class Pointer:
    """Where the umpire is in the debrief, for everyone's screen to follow."""

    step: int
    leader: str | None = None
    letter: int | None = None


@frozen
class Status:
    """The public facts."""

    turn: int
    pulse: int
    clock: str
    window: int
    state: str
    """writing, paused, review (the umpire holds the pulse) or over."""
    seeded: bool
    dice_hash: str
    dice_secret: str | None
    """Given once the game is over."""
    result: Result | None
    deadline: str | None = None
    """When the window closes, in UTC. It is None while the game is paused or in review."""
    weather: str = "clear"
    until: str | None = None
    """The time on the game's clock up to which this window's orders are played."""
    pointer: Pointer | None = None
    rulings: bool = False
    """Whether a player may pass a line to the umpire."""
    beaten: tuple[str, ...] = ()
    """The sides that can no longer win by their own efforts."""
    retreating: tuple[str, ...] = ()
    """Those of them whose players still direct a retreat."""


@frozen
class DeskView:
    points: int
    written: tuple[WrittenLine, ...]
    ready: bool
    waiting_for: tuple[str, ...]
    """The seats of his own side that are still writing; for the umpire, of every side."""
    bid: int = 0
    attending: tuple[str, ...] = ()
    to_comply_with: int = 0
    """How many orders from above have reached him, and wait for `comply`."""
    played_by: str = "person"
    """person, computer or referee."""
    relieved: bool = False
    """Its player has missed too many deadlines. He has it again when he joins or writes."""
    army_wavers: bool = False
    """For a commander: by what he knows of it, his army is near to breaking."""
    in_hand: tuple[str, ...] = ()
    """When each of the orders that wait for `comply` was written."""
    with_umpire: tuple[str, ...] = ()
    """His questions, deeds and unread orders that wait for the umpire."""
    untaken: tuple[str, ...] = ()
    """Once he is ready: those of `waiting_for` that nobody has taken."""
    waiting: str = ""
    """Once he is ready: whom the game waits for, as far as he may know."""


@frozen
class GoalProgress:
    text: str
    short: str
    """Such as '1/3'. Empty for an enemy's goal."""


@frozen
class Picture:
    units: tuple[UnitView, ...]
    contacts: tuple[ContactView, ...]
    objectives: tuple[ObjectiveView, ...]
    in_sight: tuple[tuple[int, int, int], ...]
    """The ground in sight, as runs of (row, first column, last column)."""
    command_radius_metres: int | None
    terrain: tuple[tuple[Hex, str], ...] = ()
    """The hexes known to differ from the briefing's map, each with its present symbol."""
    figure: str | None = None
    """In a skirmish, the man whom `me` means. It changes if he falls."""
    ages: dict[str, str] = field(factory=dict)
    """How old each `as_of` and `reported` is, in words. The present moment is left out."""
    score: str = ""
    """The points that each side is known to hold, the seat's own first."""
    progress: tuple[GoalProgress, ...] = ()
    places: tuple[Place, ...] = ()
    """Those that the umpire has named, which are not on the briefing's map."""


@frozen
class View:
    seat: str
    status: Status
    desk: DeskView
    picture: Picture
    letters: tuple[LetterView, ...]
    log: tuple[LogLine, ...]
    console: Console | None = None
    """For an umpire."""

    @property
    def me(self) -> UnitView | None:
        """Whom `me` means: his own leader, or the man who has taken over. Nobody, if the view is
        the truth: an umpire's, or that of a spectator of the whole."""
        own = self.picture.figure or self.seat
        return next((unit for unit in self.picture.units if unit.id == own), None)
