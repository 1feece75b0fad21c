"""Orders, and the duty of carrying one out."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import evolve, frozen

from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.skirmish_orders import AMENDING, GAITS, Act
from kriegsspiel_shared.geometry.fronts import Front
from kriegsspiel_shared.geometry.hexes import Hex, along, distance
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.rulebook.battle import Formation


@frozen
class Shift:
    metres: int
    bearing: str

    def end(self, ground: Ground, start: Hex) -> Hex:
        return ground.clamped(along(start, self.bearing, self.metres / ground.hex_metres))


@frozen
class Spot(Tagged, tag="spot"):
    at: Hex
    name: str | None = None
    """The words for it, which parse to the same spot."""
    shift: Shift | None = None
    """It is so far from wherever the addressee is. `at` is then only its writer's guess."""
    line: tuple[Hex, ...] = ()
    """For a line that an order draws: its ends, and any bends between. `at` is its middle."""


@frozen
class Foe(Tagged, tag="foe"):
    """Enemy troops. With no hex, the nearest that the addressee knows of."""

    at: Hex | None = None
    kind: str | None = None


Target = Spot | Foe


@frozen
class March(Tagged, tag="march"):
    to: Spot
    via: tuple[Spot, ...] = ()
    along: str | None = None
    """The name of a road that he is to keep to. `via` then has points on it."""


@frozen
class Withdraw(Tagged, tag="withdraw"):
    to: Spot | None = None
    via: tuple[Spot, ...] = ()


@frozen
class Defend(Tagged, tag="defend"):
    to: Spot | None = None
    via: tuple[Spot, ...] = ()


@frozen
class Attack(Tagged, tag="attack"):
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Charge(Tagged, tag="charge"):
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Bombard(Tagged, tag="bombard"):
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Hold(Tagged, tag="hold"):
    pass


@frozen
class Form(Tagged, tag="form"):
    formation: Formation


@frozen
class Scout(Tagged, tag="scout"):
    to: Spot
    via: tuple[Spot, ...] = ()


@frozen
class Screen(Tagged, tag="screen"):
    to: Spot
    via: tuple[Spot, ...] = ()


@frozen
class Pursue(Tagged, tag="pursue"):
    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Support(Tagged, tag="support"):
    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class Join(Tagged, tag="join"):
    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class Pin(Tagged, tag="pin"):
    """A holding attack: fire and threaten, and do not close."""

    target: Target
    via: tuple[Spot, ...] = ()


@frozen
class Delay(Tagged, tag="delay"):
    """A fighting withdrawal, by bounds."""

    to: Spot | None = None
    via: tuple[Spot, ...] = ()


@frozen
class Reserve(Tagged, tag="reserve"):
    """Keep behind a friend, and out of his fights."""

    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class Relieve(Tagged, tag="relieve"):
    """Take over a friend's front, and defend it."""

    unit: UnitId
    via: tuple[Spot, ...] = ()


@frozen
class MarchToGuns(Tagged, tag="marchtoguns"):
    """Go toward any firing that is heard, and attack the enemy who is found there."""


@frozen
class Detach(Tagged, tag="detach"):
    """The unit gets an officer of its own, who answers to this leader."""

    under: UnitId


@frozen
class Attach(Tagged, tag="attach"):
    """The unit passes under this leader, and makes for him. It is the whole of its order."""

    under: UnitId


@frozen
class Feat(Tagged, tag="feat"):
    """A heroic deed. It is done once, and the standing order goes on."""

    words: str
    risk: int
    skill: str | None = None
    context: int = 0
    scope: str | None = None
    """The umpire may set these two."""


@frozen
class Until(Tagged, tag="until"):
    """The task before this lasts until the condition is met, and no longer."""

    condition: Condition


GoingTo = March | Withdraw | Defend | Scout | Screen | Delay
Aimed = Attack | Charge | Bombard | Pursue | Pin
WithFriend = Support | Join | Reserve | Relieve
Going = GoingTo | Aimed | WithFriend
Endless = Hold | Defend | Bombard | Screen | Support | MarchToGuns | Pin | Reserve
Task = Going | Hold | MarchToGuns | Form | Detach | Attach | Until | Act | Feat


class Stance(StrEnum):
    """What to do on meeting the enemy. With none, he is fought if he is in the way."""

    AVOID = "avoid"
    HALT = "halt"
    ENGAGE = "engage"


class Deed(StrEnum):
    ATTACK = "attack"
    CHARGE = "charge"
    FIRE = "fire"
    FIGHT = "fight"
    PURSUE = "pursue"
    RETREAT = "retreat"
    HALT = "halt"
    CROSS = "cross"
    ENTER = "enter"
    PASS = "pass"


_AT_A_PLACE = 2
_FORBIDDEN: dict[Deed, tuple[type, ...]] = {
    Deed.ATTACK: (Attack, Charge, Pursue),
    Deed.FIGHT: (Attack, Charge, Pursue, Bombard, Pin),
    Deed.CHARGE: (Charge,),
    Deed.FIRE: (Bombard,),
    Deed.PURSUE: (Pursue,),
    Deed.RETREAT: (Withdraw, Delay),
}


@frozen
class Ban:
    """Something that is not to be done: anywhere, or at one place, or to one arm."""

    deed: Deed
    place: Spot | None = None
    kind: str | None = None
    bearing: str | None = None
    """For PASS: which side of the place is out of bounds."""
    until: Condition | None = None

    def covers(self, at: Hex | None, kind: str | None) -> bool:
        """Whether it protects troops of that arm in that hex."""
        there = not self.place or (at is not None and distance(at, self.place.at) <= _AT_A_PLACE)
        return there and self.kind in (None, kind)

    def forbids(self, task: Task) -> bool:
        if not isinstance(task, _FORBIDDEN.get(self.deed, ())):
            return False
        if not isinstance(task, Aimed):
            return True
        return self.covers(task.target.at, getattr(task.target, "kind", None))


@frozen
class Posture:
    """How a command is drawn up on its front. Its leader decides whatever this does not say."""

    kept_back: tuple[UnitId, ...] = ()
    """They stay in reserve until they are committed."""
    committed: tuple[UnitId, ...] = ()
    """They go into the first line."""
    two_lines: bool = False
    behind_crest: bool = False
    refused: tuple[str, ...] = ()
    """The flanks that are bent back: 'left', 'right' or both."""
    abreast_of: UnitId | None = None

    def amended(self, later: "Posture") -> "Posture":
        named = (*later.kept_back, *later.committed)
        return Posture(
            (*(unit for unit in self.kept_back if unit not in named), *later.kept_back),
            (*(unit for unit in self.committed if unit not in named), *later.committed),
            self.two_lines or later.two_lines,
            self.behind_crest or later.behind_crest,
            tuple(sorted({*self.refused, *later.refused})),
            later.abreast_of or self.abreast_of,
        )


@frozen
class Proviso:
    """If the condition is ever met, these tasks take the place of the rest of the order."""

    condition: Condition
    tasks: tuple[Task, ...]
    facing: str | None = None
    stance: Stance | None = None
    bans: tuple[Ban, ...] = ()
    avoiding: tuple[Spot, ...] = ()
    shunning: tuple[str, ...] = ()
    reports: bool = False
    """A report was asked for. He sends one in any case, so this is only for the read-back."""
    forced: bool = False
    posture: Posture = Posture()

    @property
    def manner(self) -> "Manner":
        return Manner(
            self.facing,
            self.stance,
            self.avoiding,
            bans=self.bans,
            shunning=self.shunning,
            forced=self.forced,
            posture=self.posture,
        )


@frozen
class Manner:
    """How an order is to be carried out. Sent alone, it amends the standing order."""

    facing: str | None = None
    stance: Stance | None = None
    avoiding: tuple[Spot, ...] = ()
    reports: bool = False
    provisos: tuple[Proviso, ...] = ()
    bans: tuple[Ban, ...] = ()
    shunning: tuple[str, ...] = ()
    """The kinds of terrain to keep out of, by name."""
    permits: tuple[Deed, ...] = ()
    """It lifts the standing order's bans on these, and is then spent."""
    due: Time | None = None
    """When he is to be there. He does not hurry for it, but he reports it if he is late."""
    forced: bool = False
    """On campaign, he goes on past the day's march, and through the night."""
    posture: Posture = Posture()

    def amended(self, later: "Manner") -> "Manner":
        restated = [proviso.condition for proviso in later.provisos]
        lifted = [evolve(ban, until=None) for ban in later.bans]
        lifted += [Ban(Deed.ATTACK), Ban(Deed.FIGHT)] if later.stance is Stance.ENGAGE else []
        lifted += [Ban(Deed.HALT)] if Deed.RETREAT in later.permits else []
        kept = (
            b
            for b in self.bans
            if evolve(b, until=None) not in lifted and b.deed not in later.permits
        )
        may_fight = Deed.FIGHT in later.permits and self.stance is not Stance.ENGAGE
        return Manner(
            later.facing or self.facing,
            later.stance or (None if may_fight else self.stance),
            tuple(dict.fromkeys((*self.avoiding, *later.avoiding))),
            self.reports or later.reports,
            (*(p for p in self.provisos if p.condition not in restated), *later.provisos),
            (*kept, *later.bans),
            tuple(dict.fromkeys((*self.shunning, *later.shunning))),
            tuple(dict.fromkeys((*self.permits, *later.permits))),
            self.due if later.due is None else later.due,
            self.forced or later.forced,
            self.posture.amended(later.posture),
        )


NO_HALT = Manner(bans=(Ban(Deed.HALT),))


@frozen
class Order:
    to: UnitId
    tasks: tuple[Task, ...]
    manner: Manner = Manner()
    starts: Time | None = None
    """Until then, the old order runs."""

    @property
    def feat(self) -> Feat | None:
        return next((task for task in self.tasks if isinstance(task, Feat)), None)

    @property
    def detaches(self) -> bool:
        return any(isinstance(task, Detach) for task in self.tasks)

    @property
    def attachment(self) -> Attach | None:
        return next((task for task in self.tasks if isinstance(task, Attach)), None)

    def replaces(self, earlier: "Order") -> bool:
        """Whether it cancels an earlier line that was written in the same window."""
        both_whole = not (self.only_amends or earlier.only_amends or earlier.detaches)
        if earlier.attachment and not (self.attachment or self.detaches):
            return False
        return both_whole and self.to == earlier.to and self.starts is None

    @property
    def only_amends(self) -> bool:
        """Whether it leaves the standing order in force."""
        return all(
            isinstance(task, Form | Feat) or (isinstance(task, Act) and task.verb in AMENDING)
            for task in self.tasks
        )


def goals_of(tasks: Iterable[Task]) -> list[Hex]:
    """The hexes that some tasks send troops through and to, in order."""
    goals: list[Hex] = []
    for task in tasks:
        if isinstance(task, GoingTo) and task.to:
            goals += [*(spot.at for spot in task.via), task.to.at]
        elif isinstance(task, Attack | Charge | Pursue | Pin) and task.target.at:
            goals += [*(spot.at for spot in task.via), task.target.at]
        elif isinstance(task, Act) and task.at and task.verb in GAITS:
            goals.append(task.at)
    return goals


@frozen(order=True)
class Stamp:
    """When an order was written. Of two orders, the later prevails."""

    written: Time
    number: int
    """Its place among the orders that its writer gave in that window."""


SET_UP = Stamp(-1, 0)


@frozen
class Duty:
    """A standing order, and how far it has been carried out."""

    tasks: tuple[Task, ...]
    """Empty when a unit has only been given a formation, and otherwise follows its leader."""
    stamp: Stamp
    origin: Hex
    """Where the addressee stood when the present task began."""
    step: int = 0
    pulses: int = 0
    """Spent at work on the present task."""
    done: bool = False
    """The last task is finished, and the troops keep the ground where it left them."""
    formation: Formation | None = None
    formation_stamp: Stamp = SET_UP
    manner: Manner = Manner()
    passed_on: bool = False
    """He has handed it down to the leaders under him, and goes with them."""
    quarry: Hex | None = None
    """Where the enemy that the present task is aimed at was last known to be."""
    waited: int = 0
    """Pulses since the present task began, counted only if it is to last so long."""
    barred: tuple[Hex, ...] = ()
    """For a person: where he has found an enemy in his way, so that he does not turn back to it."""
    front: Front | None = None
    """The one that the leader has chosen for the present task."""

    @property
    def bans(self) -> tuple[Ban, ...]:
        """Those in force. A task that was given along with a ban is the exception to it."""
        return tuple(b for b in self.manner.bans if b.until or not b.forbids(self.task))

    @property
    def task(self) -> Task:
        return self.tasks[self.step] if self.tasks else Hold()

    @property
    def until(self) -> Condition | None:
        following = self.tasks[self.step + 1 : self.step + 2]
        return next((task.condition for task in following if isinstance(task, Until)), None)


def bans_in_force(own: Duty | None, leaders: Duty | None) -> tuple[Ban, ...]:
    """A unit keeps its leader's bans, but for those that a later order of its own sets aside."""
    theirs = leaders.bans if leaders else ()
    if own is None or own is leaders:
        return theirs
    if leaders and own.tasks and own.stamp > max(leaders.stamp, leaders.formation_stamp):
        theirs = tuple(ban for ban in theirs if not ban.forbids(own.task))
    return *own.bans, *theirs
