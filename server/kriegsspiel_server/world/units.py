"""A unit as it truly is: what every unit has, and a class for each part that only some use."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, cast

from attrs import field, frozen

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Instruction
from kriegsspiel_server.model.news import Fate, Friend, Presence, Returns
from kriegsspiel_server.model.orders import Duty, Feat
from kriegsspiel_server.model.person import Person
from kriegsspiel_server.model.wounds import Wound, injury_from, is_disabling
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.rulebook.battle import Formation, Morale, Rating, Temper
from kriegsspiel_shared.rulebook.rulebook import Rulebook

P = ParamSpec("P")
_MEN_TO_A_GUN = 25


@frozen
class Stood(Tagged, tag="stood"):
    pass


@frozen
class Marched(Tagged, tag="marched"):
    onward: tuple[Hex, ...]
    """Where it would have gone next."""


@frozen
class Shot(Tagged, tag="shot"):
    at: Hex


@frozen
class Reloaded(Tagged, tag="reloaded"):
    pass


@frozen
class Struck(Tagged, tag="struck"):
    at: Hex


@frozen
class Tended(Tagged, tag="tended"):
    unit: UnitId


Action = Stood | Marched | Shot | Reloaded | Struck | Tended


@frozen
class Pending:
    """An order that has come, and that the staff are still working on."""

    instruction: Instruction
    due: Time


@frozen(slots=False)
class Wear:
    """What a campaign has done to a body of troops."""

    marched: int = 0
    """Seconds, since dawn."""
    driven: bool = False
    """Since dawn it has marched beyond the usual, or in the dark."""
    stragglers: int = 0
    """They are not in its strength, and are not lost."""
    eaten: int = 0
    """Of the food that the men carry, in hundredths of a day."""
    unloaded: int = 0
    """The rations that it has given out, if it carts any."""
    cut_off: bool = False
    hungry: int = 0
    """In days."""
    untended: int = 0
    """Those who have fallen since the surgeons last made their round."""
    mending: tuple[tuple[Time, int], ...] = ()
    """When its wounded will be fit, and how many."""


@frozen(slots=False)
class Troops:
    """What only a body of troops has."""

    full_guns: int = 0
    fatigue: int = 0
    garrison: bool = False
    hurt: int = 0
    """Men lost since its morale was last tested."""
    taken: int = 0
    """Of the men that it has lost, those who are prisoners."""


@frozen(slots=False)
class Marching:
    """How far troops, or a general, have got with a march."""

    waypoints: int = 0
    """How many `via` places of the present task it has passed."""
    banked: int = 0
    """Ticks already spent on a step that one pulse could not pay for."""
    filed: int = 0
    """Men already over the crossing before it."""
    snag: Fate | None = None
    """What it last reported to be holding it up, so that it does not say so every pulse."""


@frozen(slots=False)
class Command:
    """What only a leader has, or a unit that may be left to act by itself."""

    commands: str | None = None
    rating: Rating = Rating.AVERAGE
    temper: str = Temper.STEADY
    inbox: tuple[Pending, ...] = ()
    successors: tuple[str, ...] = ()
    """The names of those next in rank, in order."""
    predecessors: int = 0
    takes_over: Time = 0
    figure: UnitId | None = None
    """For a person who led, and has fallen: who has taken his place."""


@frozen(slots=False)
class Man:
    """What only one man has, whether he is a general or a person in a skirmish."""

    wounds: tuple[Wound, ...] = ()
    armour: tuple[str, ...] = ()
    feat: Feat | None = None
    """A heroic deed that he is about to try."""
    dared: int = 0
    awake: bool = True
    carrying: UnitId | None = None
    radio_dead: bool = False
    """For this pulse. He does not know it."""


def _changer(name: str, part: Callable[P, object]) -> Callable[Concatenate["Unit", P], "Unit"]:
    """A method that changes some fields of one part. mypy checks them against the part's class."""

    def changed(unit: "Unit", /, **changes: Any) -> "Unit":
        return evolve(unit, **{name: evolve(getattr(unit, name), **changes)})

    return cast("Callable[Concatenate[Unit, P], Unit]", changed)


@frozen(slots=False)
class Unit:
    id: UnitId
    side: SideId
    name: str
    kind: str
    at: Hex
    station: Hex
    """Where it stands when it holds, and returns to after a whim."""
    leader: UnitId | None = None
    leads: bool = False
    cool: int = 10
    reflex: int = 0
    skills: dict[str, int] = field(factory=dict)
    marks: tuple[str, ...] = ()
    """Any of fanatic, impetuous, support, drunk and breakfall."""
    arrives: Time = 0
    due_between: tuple[Time, Time] | None = None
    """If its coming is uncertain: all that its friends are told of `arrives`."""
    presence: Presence = Presence.PRESENT
    facing: int = 0
    formation: Formation = Formation.COLUMN
    morale: Morale = Morale.STEADY
    strength: int = 0
    full_strength: int = 0
    ammunition: int = 0
    duty: Duty | None = None
    last_action: Action = Stood()
    was_in_combat: bool = False
    under_fire: bool = False
    """It has been fired on since it last acted."""
    failed: bool = False
    """It failed its last test for friction."""
    exposed: Time | None = None
    """Since when it has stood in a hazard without running its risk."""
    called: int = 0
    """How often the umpire has rolled for it, so that each time has dice of its own."""
    # A part that a unit has no use for keeps its default.
    troops: Troops = Troops()
    march: Marching = Marching()
    command: Command = Command()
    man: Man = Man()
    person: Person | None = None
    campaign: Wear | None = None

    with_troops = _changer("troops", Troops)
    with_march = _changer("march", Marching)
    with_command = _changer("command", Command)
    with_man = _changer("man", Man)
    with_person = _changer("person", Person)
    with_wear = _changer("campaign", Wear)

    @property
    def wear(self) -> Wear:
        assert self.campaign
        return self.campaign

    @property
    def body(self) -> Person:
        assert self.person
        return self.person

    @property
    def down(self) -> bool:
        return bool(self.man.wounds) and any(map(is_disabling, self.man.wounds))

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
    def guns(self) -> int:
        return -(-self.troops.full_guns * self.strength // max(1, self.full_strength))

    @property
    def losses(self) -> int:
        return self.full_strength - self.strength - self.stragglers

    @property
    def casualties(self) -> int:
        """Its losses, or for a person, whether he is hit at all."""
        return self.losses + self.strength if self.person and self.man.wounds else self.losses

    @property
    def lost_percent(self) -> int:
        return 100 * self.losses // max(1, self.full_strength)

    @property
    def stragglers(self) -> int:
        """Those who can still rejoin it."""
        missing = self.full_strength - self.strength
        return min(self.wear.stragglers, missing) if self.campaign and self.present else 0

    def with_pending(self, instruction: Instruction, due: Time) -> "Unit":
        return self.with_command(inbox=(*self.command.inbox, Pending(instruction, due)))

    def rations(self, rules: Rulebook) -> int:
        """Those that it carts for others."""
        return max(0, self.strength * rules.kinds[self.kind].load - self.wear.unloaded)

    def food_days(self, rules: Rulebook) -> int:
        return max(0, rules.for_campaign.supply.carried_days - (self.wear.eaten + 49) // 100)

    def _returns(self, rules: Rulebook) -> Returns | None:
        if not (self.campaign and self.strength):
            return None
        return Returns(
            food_days=self.food_days(rules),
            cut_off=self.wear.cut_off,
            hungry=self.wear.hungry,
            rations=self.rations(rules),
            stragglers=self.stragglers,
            mending=sum(men for _, men in self.wear.mending),
            marched_out=self.wear.marched >= rules.for_campaign.march.usual_seconds,
        )

    def weariness(self, rules: Rulebook) -> int:
        return min(rules.fatigue.levels, self.troops.fatigue // rules.fatigue.per_level)

    def as_friend(self, rules: Rulebook, time: Time) -> Friend:
        """All that its own leader knows of it when he is with it."""
        earliest, latest = (not self.present and self.due_between) or (self.arrives, 0)
        return Friend(
            id=self.id,
            name=self.name,
            kind=self.kind,
            leader=self.leader,
            leads=self.leads,
            commands=self.command.commands,
            rating=self.command.rating,
            temper=self.command.temper,
            arrives=earliest,
            arrives_by=latest,
            presence=self.presence,
            at=self.at,
            facing=self.facing,
            formation=self.formation,
            morale=self.morale,
            as_of=time,
            reported=time,
            strength=self.strength,
            full_strength=self.full_strength,
            guns=self.guns,
            weariness=self.weariness(rules),
            ammunition=self.ammunition,
            garrison=self.troops.garrison,
            duty=self.duty,
            station=self.station,
            fighting=self.was_in_combat,
            waypoints=self.march.waypoints,
            snag=self.march.snag,
            takes_over=self.command.takes_over,
            person=self.person,
            injury=injury_from(self.man.wounds) if self.man.wounds else None,
            armour=self.man.armour,
            carrying=self.man.carrying,
            cool=self.cool,
            skills=self.skills,
            marks=self.marks,
            dared=self.man.dared,
            returns=self._returns(rules),
        )


def usual_guns(men: int) -> int:
    """For artillery whose guns are not given."""
    return max(1, men // _MEN_TO_A_GUN)


def equipped(rules: Rulebook, unit: Unit, weapon: str | None = None) -> Unit:
    """A person, with what his kind carries. A `weapon` that the rules lack leaves him unarmed."""
    body = rules.kinds[unit.kind].body
    assert body
    name = weapon or body.weapon
    gun = rules.for_skirmish.weapons.get(name or "")
    person = Person(
        weapon=name if gun else None,
        magazines=gun.magazines if gun else 0,
        grenades=body.grenades,
        tough=body.tough,
    )
    return evolve(
        unit, person=person, strength=1, full_strength=1, ammunition=gun.magazine if gun else 0
    )
