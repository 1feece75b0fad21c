"""What the computer makes of its view. A force's power is counted in fresh muskets."""

from datetime import datetime
from functools import cached_property

from attrs import frozen

from kriegsspiel_client.opponent.battle.march_times import pulses_to
from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_shared.geometry.hexes import Hex, distance, turned
from kriegsspiel_shared.rulebook.battle import Kind
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.typed_orders import OrderView
from kriegsspiel_shared.view import Briefing, ContactView, ObjectiveView, UnitView, View

ENGAGED = 2
"""Troops within this many hexes of the enemy are hard to withdraw."""
_ABOUT_A_PLACE = 2
_PULSES_BARRED = 2
"""What an equal force in its way costs a command."""
_PULSES_A_TURN = 2.1
_USUAL_LAST_TURN = 12
_MOST_QUARRIES = 3
_FAR = 10_000
_STILL_THERE = 0.85
"""The chance, for each pulse of its age, that a sighting is not of troops counted elsewhere."""
_CONDITION: dict[str, float] = {
    UnitState.SHAKEN: 0.5,
    UnitNote.TIRED: 0.85,
    UnitNote.EXHAUSTED: 0.7,
    UnitNote.NO_AMMUNITION: 0.5,
}


@frozen
class Command:
    leader: UnitView
    units: tuple[UnitView, ...]
    """Its unbroken troops that can march."""
    power: float
    fitness: float
    """The share of its troops on the field that are steady."""
    mounted: bool
    guns: bool
    at: Hex
    """Where its main body is."""
    due: float
    """Pulses until it is on the field."""


@frozen
class Enemy:
    at: Hex
    power: float
    contact: ContactView


@frozen
class Goal:
    name: str
    at: Hex
    points: int
    ours: bool
    theirs: bool = False


class Situation:
    def __init__(self, briefing: Briefing, view: View) -> None:
        briefing = with_known_ground(briefing, view)
        self.briefing, self.view = briefing, view
        self.ground, self.rules = briefing.ground, briefing.rulebook
        self.me = next(unit for unit in view.picture.units if unit.id == view.seat)
        self.rear = briefing.retreat or "west"
        self._gaps: dict[str, int] = {}
        self._musket = max(
            (k.fire[0].hits for k in self.rules.kinds.values() if k.fire and not k.serves_guns),
            default=1,
        )

    def pulses_until(self, moment: str) -> float:
        gap = datetime.fromisoformat(moment) - datetime.fromisoformat(self.view.status.clock)
        return gap.total_seconds() / self.rules.pulse_seconds

    @cached_property
    def pulses_left(self) -> float:
        if self.briefing.ends:
            return self.pulses_until(self.briefing.ends) * self.marching_share
        last = max(self.briefing.least_turns or 0, _USUAL_LAST_TURN)
        return max(2, last - self.view.status.turn) * _PULSES_A_TURN

    @property
    def marching_share(self) -> float:
        """The share of all pulses in which troops can be on the move."""
        return 1

    @property
    def is_time_to_think(self) -> bool:
        """For the easy level, which plans only as a turn begins."""
        return self.view.status.pulse <= 1

    def cost_of_new_orders(self, command: Command) -> float:
        """As a multiple of what a change of plan costs in a battle."""
        return 1

    def needs_forced_marches(self, command: Command, goal: Goal) -> bool:
        """Whether only they would bring him there with time to fight."""
        return False

    def ride(self, leader: UnitView) -> float:
        """The pulses that a courier needs to reach him."""
        return self.ground.metres(self.me.at, leader.at) / self.rules.post.courier.open

    @property
    def is_one_field(self) -> bool:
        """Whether the whole army can be drawn up on one front."""
        return True

    def order_of(self, command: Command) -> OrderView | None:
        """A courier may be lost. Once he should have come, only the leader's own word counts."""
        leader = command.leader
        if leader.told_at is None or leader.told_data is None:
            return leader.order_data
        ride, age = self.ride(leader), -self.pulses_until(leader.told_at)
        heard = age + self.pulses_until(leader.reported) >= (0.5 if leader.price else ride + 2)
        return leader.order_data if heard or leader.told_data.confirmed else leader.told_data

    def kind(self, unit: UnitView) -> Kind:
        return self.rules.kinds[unit.kind]

    def _worth(self, kind: Kind, men: int, guns: int) -> float:
        if kind.serves_guns and kind.fire:
            return 0.8 * guns * kind.fire[len(kind.fire) // 2].hits / self._musket
        return men * (1 + kind.weight) / (3 if kind.mounted else 2)

    def power(self, unit: UnitView) -> float:
        power = self._worth(self.kind(unit), unit.strength, unit.guns)
        for word in (unit.state, *unit.note_codes):
            power *= _CONDITION.get(word, 1)
        return 0 if unit.state in (UnitState.BROKEN, UnitState.GONE) else power

    @cached_property
    def troops(self) -> list[UnitView]:
        """Those of its side and its allies."""
        return [unit for unit in self.view.picture.units if self.kind(unit).troops]

    @cached_property
    def commands(self) -> list[Command]:
        """Those of the leaders directly under the seat, or else its own troops. Largest first."""
        units = {unit.id: unit for unit in self.view.picture.units}
        troops: dict[str, list[UnitView]] = {}
        for unit in self.troops:
            head = self._head_of(unit, units)
            if head and unit.state != UnitState.GONE and UnitNote.GARRISON not in unit.note_codes:
                troops.setdefault(head, []).append(unit)
        if len(troops) > 1:
            troops.pop(self.me.id, None)  # They go where he must be to command the rest.
        found = (self._command(units[head], its) for head, its in troops.items())
        return sorted(found, key=lambda command: -command.power)

    def _head_of(self, unit: UnitView, units: dict[str, UnitView]) -> str | None:
        head = units.get((unit.id if unit.leads else unit.leader) or "")
        # Old and new reports of a changed chain of command can form a loop.
        for _ in units:
            if head is None or self.me.id in (head.id, head.leader):
                return head.id if head else None
            head = units.get(head.leader or "")
        return None

    def _command(self, leader: UnitView, units: list[UnitView]) -> Command:
        able = tuple(unit for unit in units if unit.state != UnitState.BROKEN)
        bodies = [unit for unit in able if self.kind(unit).fills_hex]
        steady = sum(
            unit.strength for unit in units if unit.state in (UnitState.STEADY, UnitState.EXPECTED)
        )
        return Command(
            leader,
            able,
            power=sum(map(self.power, able)),
            fitness=steady / max(1, sum(unit.strength for unit in units)),
            mounted=bool(bodies) and all(self.kind(unit).mounted for unit in bodies),
            guns=any(unit.guns and UnitNote.NO_AMMUNITION not in unit.note_codes for unit in able),
            at=leader.at,
            due=max(0, self.pulses_until(leader.due)) if leader.due else 0,
        )

    @cached_property
    def others(self) -> list[UnitView]:
        """Friends on the field that are in none of its commands: garrisons, peers and allies."""
        own = {unit.id for command in self.commands for unit in command.units}
        return [
            u
            for u in self.troops
            if u.id not in own and u.state in (UnitState.STEADY, UnitState.SHAKEN)
        ]

    @cached_property
    def typical(self) -> float:
        """Troops that are too far off to count are taken to be like one of its own units."""
        powers = [self._worth(self.kind(u), u.strength, u.guns) for u in self.troops if u.strength]
        return max(1.0, sum(powers) / max(1, len(powers)))

    @cached_property
    def enemies(self) -> list[Enemy]:
        found = []
        for contact in self.view.picture.contacts:
            kind = self.rules.kinds.get(contact.kind or "")
            if contact.state in (UnitState.BROKEN, UnitState.MOVED_ON) or (
                kind and not kind.troops
            ):
                continue
            size = contact.strength
            power = self._worth(kind, size, size) if kind and size else self.typical
            power *= _CONDITION.get(contact.state or "", 1)
            power *= _STILL_THERE ** max(0, -self.pulses_until(contact.as_of))
            found.append(Enemy(contact.at, power, contact))
        return found

    @cached_property
    def goals(self) -> list[Goal]:
        """The objectives. Where there are none, the enemy himself, or the middle of the map."""
        ground, camp = self.ground, self.briefing.camp(self.briefing.side)
        if places := [o for o in self.view.picture.objectives if ground.at(o.at).passable]:
            return [self._goal(place, camp) for place in places]
        strongest = sorted(self.enemies, key=lambda enemy: -enemy.power)[:_MOST_QUARRIES]
        spots = [enemy.at for enemy in strongest]
        if not spots:
            middle = Hex((ground.columns + 1) // 2, (ground.rows + 1) // 2)
            spots = [s for s in (middle, *ground.around(middle)) if ground.at(s).passable][:1]
        return [Goal(str(spot), spot, 1, ours=False) for spot in dict.fromkeys(spots)]

    def _goal(self, place: ObjectiveView, camp: tuple[str, ...]) -> Goal:
        """It is not told what its allies hold, but it knows where they stand."""
        ours = place.holder in camp if place.holder else bool(self.friends_near(place.at, 0))
        return Goal(place.name, place.at, place.points, ours, bool(place.holder) and not ours)

    @cached_property
    def desperation(self) -> float:
        """From 0 to 1. An army that is not winning has less to lose as the day wears on, unless
        help is coming."""
        expected = (u.due for u in self.troops if u.due and u.state == UnitState.EXPECTED)
        if self.is_ahead or any(
            0 < self.pulses_until(at) < self.pulses_left - 4 for at in expected
        ):
            return 0
        gone = (self.view.status.turn - 1) * _PULSES_A_TURN + self.view.status.pulse - 1
        gone *= self.marching_share
        return max(0.0, min(1.0, 3 * gone / (gone + max(1, self.pulses_left)) - 0.5))

    @property
    def is_ahead(self) -> bool:
        """Whether it holds more than half the points."""
        return sum(goal.points if goal.ours else -goal.points for goal in self.goals) > 0

    def is_horse(self, enemy: Enemy) -> bool:
        kind = self.rules.kinds.get(enemy.contact.kind or "")
        return kind is not None and kind.mounted

    def enemy_near(self, spot: Hex, reach: int) -> float:
        return sum(enemy.power for enemy in self.enemies if distance(enemy.at, spot) <= reach)

    def friends_near(self, spot: Hex, reach: int) -> float:
        here = (unit for unit in self.troops if unit.state != UnitState.EXPECTED)
        return sum(self.power(unit) for unit in here if distance(unit.at, spot) <= reach)

    def gap(self, command: Command) -> int:
        """Hexes from its foremost troops to the nearest enemy."""
        if command.leader.id not in self._gaps:
            gaps = (distance(u.at, enemy.at) for u in command.units for enemy in self.enemies)
            self._gaps[command.leader.id] = min(gaps, default=_FAR)
        return self._gaps[command.leader.id]

    def march(self, start: Hex, goal: Hex, *, mounted: bool = False) -> float:
        """In pulses."""
        paces = [
            kind.marching
            for kind in self.rules.kinds.values()
            if kind.fills_hex and kind.mounted == mounted
        ]
        return pulses_to(self.ground, (paces or [self.rules.post.courier])[0], goal, start)

    def arrival(self, command: Command, goal: Hex) -> float:
        """With the time that it will take to get past any enemy who stands in the way."""
        direct = distance(command.at, goal)
        in_the_way = sum(
            enemy.power
            for enemy in self.enemies
            if _ABOUT_A_PLACE < (short := distance(enemy.at, goal)) < direct
            and distance(command.at, enemy.at) + short <= direct + 2
        )
        delay = _PULSES_BARRED * min(2, in_the_way / max(1, command.power))
        return command.due + delay + self.march(command.at, goal, mounted=command.mounted)

    def his_edge(self, spot: Hex) -> Hex:
        """The hex abreast of a spot on the enemy's side of the map."""
        return self.ground.edge(spot, turned(self.rear, 2))

    def defence_bonus(self, spot: Hex) -> float:
        """How many men each of its defenders is worth."""
        around = min(map(self.ground.level, self.ground.around(spot)), default=0)
        crest = self.rules.crest_cover if self.ground.level(spot) > around else 0
        return self.rules.cover[max(self.ground.at(spot).cover, crest)].weight / 100
