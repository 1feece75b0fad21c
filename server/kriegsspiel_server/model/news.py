"""What a leader can know: of his own side, of the enemy, and of what has happened."""

from enum import StrEnum

from attrs import field, frozen

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.orders import Duty, Order, Proviso, Task
from kriegsspiel_server.model.person import Injury, Person
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.rulebook.battle import Formation, Morale, Rating
from kriegsspiel_shared.rulebook.skirmish import Posture


class Presence(StrEnum):
    EXPECTED = "expected"
    PRESENT = "present"
    GONE = "gone"


class Whim(StrEnum):
    """What a leader does when he is left to himself."""

    FALL_BACK = "fall back"
    HOLD = "hold"
    CARRY_ON = "carry on"
    ATTACK = "attack"


class Fate(StrEnum):
    """Something that befell one unit."""

    ENTERED = "entered"
    QUEUED = "queued"
    HALTED = "halted"
    AT_RADIUS = "at radius"
    HOLDS_BACK = "holds back"
    NO_WAY = "no way"
    STOOD_OFF = "stood off"
    KEPT_CLEAR = "kept clear"
    KEPT_BACK = "kept back"
    DETACHED = "detached"
    FELL_OUT = "fell out"
    FROZE = "froze"
    STOOD = "stood"
    KEPT_FIRING = "kept firing"
    KEPT_MARCHING = "kept marching"
    KEPT_RELOADING = "kept reloading"
    HIT_FRIENDS = "hit friends"
    FORMED_SQUARE = "formed square"
    NO_SQUARE = "no square"
    FALTERED = "faltered"
    CARRIED_AWAY = "carried away"
    NO_AMMUNITION = "no ammunition"
    SHAKEN = "shaken"
    BROKE = "broke"
    RALLIED = "rallied"
    STEADIED = "steadied"
    DESTROYED = "destroyed"
    TAKEN = "taken"
    LEFT_FIELD = "left field"
    WITHDRAWN = "withdrawn"
    DRIVEN_OFF = "driven off"
    OUT_OF_REACH = "out of reach"
    ATTACHED = "attached"
    TRANSFERRED = "transferred"
    MERGED = "merged"
    LATE = "late"
    WOUNDED = "wounded"
    UNPAID = "unpaid"
    SPENT = "spent"
    ROAD_FULL = "road full"
    SACKED = "sacked"
    KEPT_OUT = "kept out"
    TURNED_ASIDE = "turned aside"
    ARMY_WAVERS = "army wavers"
    ARMY_STEADIES = "army steadies"
    REARGUARD = "rearguard"
    GOT_AWAY = "got away"


class Cause(StrEnum):
    """Why troops lost men, or lost heart."""

    BOMBARDMENT = "bombardment"
    FIRE = "fire"
    FLANK_FIRE = "flank fire"
    OWN_FIRE = "own fire"
    CHARGE = "charge"
    REPULSE = "repulse"
    PANIC = "panic"


@frozen
class Returns:
    """The state of a body of troops on campaign."""

    food_days: int
    cut_off: bool
    hungry: int
    rations: int
    """Those that it carts for others."""
    stragglers: int
    mending: int
    marched_out: bool
    """Its day's march is done."""


@frozen(slots=False)
class Friend:
    """A unit of one's own side or of an ally, as it was last known."""

    id: UnitId
    name: str
    kind: str
    leader: UnitId | None
    leads: bool
    commands: str | None
    rating: Rating
    temper: str
    arrives: Time
    presence: Presence
    at: Hex
    facing: int
    formation: Formation
    morale: Morale
    as_of: Time
    """When the four things above were so. They can be seen from afar; the rest cannot."""
    reported: Time
    strength: int
    full_strength: int
    guns: int
    weariness: int
    ammunition: int
    garrison: bool
    duty: Duty | None
    station: Hex
    fighting: bool
    waypoints: int
    snag: Fate | None
    """What is holding it up, if anything is."""
    ally: SideId | None = None
    """Its side, if that is not the knower's own."""
    takes_over: Time = 0
    """If this leader has succeeded a fallen one: when he has, or had, the command in hand."""
    arrives_by: Time = 0
    """If its coming is uncertain: the latest time, and `arrives` is only the earliest."""
    person: Person | None = None
    injury: Injury | None = None
    armour: tuple[str, ...] = ()
    carrying: UnitId | None = None
    cool: int = 10
    skills: dict[str, int] = field(factory=dict, hash=False)
    marks: tuple[str, ...] = ()
    dared: int = 0
    """The turn of his latest heroic deed."""
    returns: Returns | None = None

    @property
    def body(self) -> Person:
        assert self.person
        return self.person

    @property
    def present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def gone(self) -> bool:
        return self.presence is Presence.GONE

    @property
    def broken(self) -> bool:
        return self.morale is Morale.BROKEN

    @property
    def on_the_rolls(self) -> int:
        return self.strength + (self.returns.stragglers if self.returns else 0)

    @property
    def due_by(self) -> Time:
        return max(self.arrives, self.arrives_by)


@frozen(slots=False)
class Appearance:
    """What could be made out of some enemy troops. Distance leaves the details as None."""

    side: SideId | None = None
    kind: str | None = None
    size: int | None = None
    name: str | None = None
    formation: Formation | None = None
    facing: int | None = None
    morale: Morale | None = None
    """A person who is out of action looks broken."""
    posture: Posture | None = None
    reloading: bool = False


@frozen(slots=False)
class Contact:
    number: int
    """Counted for each leader, and kept for as long as he takes them for the same troops."""
    at: Hex
    as_of: Time
    since: Time
    """They have stood in this hex at least since then."""
    looks: Appearance
    source: UnitId
    track: int
    """The source's own number for them."""
    in_sight: bool = False
    vacated: bool = False
    """The hex has been seen since, and they were not in it."""


@frozen
class Holding:
    place: str
    side: SideId
    as_of: Time


@frozen
class Surveyed(Tagged, tag="surveyed"):
    """A hex is not as the map has it."""

    at: Hex
    symbol: str
    as_of: Time


@frozen
class Named:
    """An incident that may concern a general. His command keeps its id when he falls."""

    name: str = field(default="", kw_only=True, eq=False)
    """The general's, at the time. It is empty for troops."""


@frozen
class Befell(Named, Tagged, tag="befell"):
    unit: UnitId
    fate: Fate
    at: Hex
    cause: Cause | None = None


@frozen
class Fought(Tagged, tag="fought"):
    """A unit's share of one pulse's fighting."""

    unit: UnitId
    at: Hex
    """Where it last lost men, or else where it stands."""
    lost: int
    fired_on: Hex | None
    cause: Cause | None = None
    """Of its loss, if that had only one."""


@frozen
class Clashed(Tagged, tag="clashed"):
    unit: UnitId
    at: Hex
    enemy_kind: str
    charging: bool
    won: bool
    prisoners: int = 0


@frozen
class Shook(Tagged, tag="shook"):
    """Enemy troops were seen to waver or break under a unit's fire, or in a clash with it."""

    unit: UnitId
    at: Hex
    looks: Appearance
    by_fire: bool


@frozen
class Sighted(Tagged, tag="sighted"):
    at: Hex
    looks: Appearance
    contact: int = 0
    """Its number, to the one who saw it."""


@frozen
class SawBreak(Tagged, tag="sawbreak"):
    """Enemy troops were seen to run."""

    at: Hex
    looks: Appearance


@frozen
class Heard(Tagged, tag="heard"):
    bearing: str
    guns: bool


@frozen
class Departed(Named, Tagged, tag="departed"):
    """A leader did not do as he was told."""

    whim: Whim
    temper: str
    enemy_at: Hex
    mauled: bool
    clock: Time


@frozen
class Finished(Named, Tagged, tag="finished"):
    unit: UnitId
    task: Task
    at: Hex
    short: bool = False
    """There was no way to its goal, and it has come as near as it can."""


@frozen
class Received(Tagged, tag="received"):
    order: Order
    written: Time
    stale: bool = False
    """A later order had come first, so this one is set aside."""


@frozen
class Provided(Named, Tagged, tag="provided"):
    """A condition in an order has been met, and what was to be done then has begun."""

    unit: UnitId
    proviso: Proviso


@frozen
class Dared(Named, Tagged, tag="dared"):
    unit: UnitId
    at: Hex
    words: str
    risk: int
    scope: str
    sway: int
    hurt: bool
    unasked: bool = False


@frozen
class Suffered(Named, Tagged, tag="suffered"):
    """A hazard has cost a body of troops some men, or has hurt a general."""

    unit: UnitId
    at: Hex
    cause: str
    men: int = 0


class Fare(StrEnum):
    DEPOT = "depot"
    WAGONS = "wagons"
    FORAGE = "forage"
    KNAPSACKS = "knapsacks"
    NOTHING = "nothing"


@frozen
class Fed(Tagged, tag="fed"):
    """Troops have had nothing from a depot today, or have for the first time since."""

    unit: UnitId
    at: Hex
    fare: Fare
    days: int
    """Of food that the men still carry."""


class Traffic(StrEnum):
    FELL_OUT = "fell out"
    CAME_UP = "came up"
    MENDED = "mended"


@frozen
class Tallied(Tagged, tag="tallied"):
    """Men have left the ranks on the march, or have come back to them."""

    unit: UnitId
    at: Hex
    traffic: Traffic
    men: int


class Fall(StrEnum):
    KILLED = "killed"
    DYING = "carried off dying"
    WOUNDED = "carried off wounded"
    TAKEN = "taken prisoner"
    RELIEVED = "relieved of his command"


@frozen
class Succeeded(Tagged, tag="succeeded"):
    """A general has fallen. His command keeps its id, its seat and its papers."""

    unit: UnitId
    fallen: str
    heir: str
    fall: Fall
    at: Hex
    takes_over: Time


_OfOrders = Received | Provided | Finished | Departed
_OfTroops = Befell | Fought | Clashed | Shook | Suffered | Fed | Tallied
_Observed = Sighted | SawBreak | Heard | Surveyed | Scene
Incident = _OfOrders | _OfTroops | _Observed | Succeeded | Dared


@frozen
class Rout:
    """Enemy troops were seen to run. Several leaders may have seen the same ones."""

    time: Time
    seen: Shook | SawBreak
