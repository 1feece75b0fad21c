"""A unit as it truly is."""

from attrs import evolve, field, frozen

from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.letters import Instruction
from kriegsspiel_server.model.news import Fate, Friend, Presence, Returns
from kriegsspiel_server.model.orders import Duty, Feat
from kriegsspiel_server.model.skirmish import Person
from kriegsspiel_server.model.wounds import Wound, injury_from, is_disabling
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import Tagged
from kriegsspiel_shared.rulebook.battle import Formation, Morale, Rulebook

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


@frozen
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
    commands: str | None = None
    rating: str = "average"
    temper: str = "steady"
    cool: int = 10
    reflex: int = 0
    skills: dict[str, int] = field(factory=dict)
    arrives: Time = 0
    presence: Presence = Presence.PRESENT
    facing: int = 0
    formation: Formation = Formation.COLUMN
    morale: Morale = Morale.STEADY
    strength: int = 0
    full_strength: int = 0
    full_guns: int = 0
    fatigue: int = 0
    ammunition: int = 0
    garrison: bool = False
    duty: Duty | None = None
    inbox: tuple[Pending, ...] = ()
    waypoints: int = 0
    """How many `via` places of the present task it has passed."""
    banked: int = 0
    """Ticks already spent on a step that one pulse could not pay for."""
    filed: int = 0
    """Men already over the crossing before it."""
    hurt: int = 0
    """Men lost since its morale was last tested."""
    last_action: Action = Stood()
    was_in_combat: bool = False
    under_fire: bool = False
    """It has been fired on since it last acted."""
    snag: Fate | None = None
    """What it last reported to be holding it up, so that it does not say so every pulse."""
    successors: tuple[str, ...] = ()
    """The names of those next in rank, in order."""
    predecessors: int = 0
    takes_over: Time = 0
    due_between: tuple[Time, Time] | None = None
    """If its coming is uncertain: all that its friends are told of `arrives`."""
    failed: bool = False
    """It failed its last test for friction."""
    wounds: tuple[Wound, ...] = ()
    armour: tuple[str, ...] = ()
    carrying: UnitId | None = None
    person: Person | None = None
    awake: bool = True
    radio_dead: bool = False
    """For this pulse."""
    figure: UnitId | None = None
    """For a person who led, and has fallen: who has taken his place."""
    marks: tuple[str, ...] = ()
    """Any of fanatic, impetuous, support, drunk and breakfall."""
    feat: Feat | None = None
    """A heroic deed that he is about to try."""
    dared: int = 0
    exposed: Time | None = None
    """Since when it has stood in a hazard without running its risk."""
    taken: int = 0
    """Of the men that it has lost, those who are prisoners."""
    called: int = 0
    """How often the umpire has rolled for it, so that each time has dice of its own."""
    wear: Wear = Wear()

    @property
    def body(self) -> Person:
        assert self.person
        return self.person

    @property
    def down(self) -> bool:
        return bool(self.wounds) and any(map(is_disabling, self.wounds))

    @property
    def present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def broken(self) -> bool:
        return self.morale is Morale.BROKEN

    @property
    def guns(self) -> int:
        return -(-self.full_guns * self.strength // max(1, self.full_strength))

    @property
    def losses(self) -> int:
        return self.full_strength - self.strength - self.stragglers

    @property
    def casualties(self) -> int:
        """Its losses, or for a person, whether he is hit at all."""
        return self.losses + self.strength if self.person and self.wounds else self.losses

    @property
    def lost_percent(self) -> int:
        return 100 * self.losses // max(1, self.full_strength)

    @property
    def stragglers(self) -> int:
        """Those who can still rejoin it."""
        missing = self.full_strength - self.strength
        return min(self.wear.stragglers, missing) if self.present else 0

    def rations(self, rules: Rulebook) -> int:
        """Those that it carts for others."""
        return max(0, self.strength * rules.kinds[self.kind].load - self.wear.unloaded)

    def _returns(self, rules: Rulebook) -> Returns | None:
        if not (rules.campaign and self.strength):
            return None
        return Returns(
            food_days=max(0, rules.campaign.supply.carried_days - (self.wear.eaten + 49) // 100),
            cut_off=self.wear.cut_off,
            hungry=self.wear.hungry,
            rations=self.rations(rules),
            stragglers=self.stragglers,
            mending=sum(men for _, men in self.wear.mending),
            marched_out=self.wear.marched >= rules.campaign.march.usual_seconds,
        )

    def weariness(self, rules: Rulebook) -> int:
        return min(rules.fatigue.levels, self.fatigue // rules.fatigue.per_level)

    def as_friend(self, rules: Rulebook, time: Time) -> Friend:
        """All that its own leader knows of it when he is with it."""
        earliest, latest = (not self.present and self.due_between) or (self.arrives, 0)
        return Friend(
            id=self.id,
            name=self.name,
            kind=self.kind,
            leader=self.leader,
            leads=self.leads,
            commands=self.commands,
            rating=self.rating,
            temper=self.temper,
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
            garrison=self.garrison,
            duty=self.duty,
            station=self.station,
            fighting=self.was_in_combat,
            waypoints=self.waypoints,
            snag=self.snag,
            takes_over=self.takes_over,
            person=self.person,
            injury=injury_from(self.wounds) if self.wounds else None,
            armour=self.armour,
            carrying=self.carrying,
            cool=self.cool,
            skills=self.skills,
            marks=self.marks,
            dared=self.dared,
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
