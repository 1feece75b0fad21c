"""What the computer makes of its view: its men, the enemy, the light and the time."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from attrs import frozen

from kriegsspiel_client.opponent.skirmish.levels import Doctrine
from kriegsspiel_client.opponent.skirmish.orders import GAITS, Steps, mark_of, steps_of
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, Hex, distance, in_front
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.ground import altered
from kriegsspiel_shared.rulebook.battle import Kind
from kriegsspiel_shared.rulebook.skirmish import Body, Weapon
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.typed_orders import Step, Verb
from kriegsspiel_shared.view import Briefing, ContactView, Goal, PersonView, UnitView, View

_HEARD_WITHIN = 4
"""An order that a man in earshot has not taken up after so many pulses is lost."""
_NO_HURRY = 120


@frozen(eq=False)
class Man:
    unit: UnitView
    person: PersonView
    kind: Kind
    body: Body
    weapon: Weapon | None
    """None if he has nothing left to fire."""
    steps: Steps
    """What he has still to do, of the order that stands or is on its way."""
    at: Hex
    bound: Hex
    """Where that will leave him."""
    in_touch: bool

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def is_me(self) -> bool:
        return self.unit.address == "me"

    def is_to(self, *verbs: Verb) -> bool:
        return any(step.verb in verbs for step in self.steps)

    @property
    def moving(self) -> bool:
        return self.is_to(*GAITS)

    @property
    def unburdening(self) -> Steps:
        """The step that puts down the man whom he carries, if he carries one."""
        return (Step(Verb.PUT_DOWN),) if self.person.carrying else ()


@frozen(eq=False)
class Enemy:
    contact: ContactView
    at: Hex
    age: float
    """In pulses."""
    weapon: Weapon | None
    beast: bool

    @property
    def seen(self) -> bool:
        return self.contact.in_sight

    @property
    def gone(self) -> bool:
        return self.contact.state == UnitState.MOVED_ON

    def faces(self, spot: Hex) -> bool:
        facing = self.contact.facing
        return facing is None or in_front(self.at, DIRECTIONS.index(facing), spot)


class Scene:
    def __init__(self, briefing: Briefing, view: View, doctrine: Doctrine) -> None:
        self.briefing, self.view, self.doctrine = briefing, view, doctrine
        self.map = briefing.ground
        """The ground as it was at the start. Slow calculations use it, since they can be cached."""
        self.ground = altered(briefing.ground, view.picture.terrain)
        self.rulebook, self.rules = briefing.rulebook, briefing.rulebook.for_skirmish
        self._now = datetime.fromisoformat(view.status.clock)
        self.dark = self.rulebook.sight.is_dark(self._now.hour)
        self.pulses_left = -self.age(briefing.ends) if briefing.ends else _NO_HURRY
        self.earshot = self.ground.hexes(self.rules.voice.metres)
        self.pace = next(iter(self.rulebook.kinds.values())).marching
        own = [unit for unit in view.picture.units if unit.side == briefing.side]
        self.fallen = [unit for unit in own if unit.state == UnitState.DOWN]
        self.friends = [self._man(unit) for unit in own if unit.is_up]
        self.men = [man for man in self.friends if man.unit.address]
        """Those whom this seat may order."""
        self.me = next((man for man in self.men if man.is_me), None)

    def age(self, moment: str) -> float:
        gap = self._now - datetime.fromisoformat(moment)
        return gap.total_seconds() / self.rulebook.pulse_seconds

    def _man(self, unit: UnitView) -> Man:
        kind, person = self.rulebook.kinds[unit.kind], unit.person
        assert person and kind.body
        loaded = person.rounds or person.magazines or person.reloading
        weapon = self.rules.weapons.get(person.weapon or "") if loaded else None
        steps = self._steps(unit)
        bound = mark_of(steps, *GAITS) or unit.at
        in_touch = unit.address == "me" or (unit.price is not None and self.age(unit.reported) < 2)
        # One who has been out of sight for long enough is taken to have got there.
        arrived = self.age(unit.as_of) * 2 > distance(unit.at, bound)
        at = bound if arrived else unit.at
        return Man(unit, person, kind, kind.body, weapon, steps, at, bound, in_touch)

    def _steps(self, unit: UnitView) -> Steps:
        told, order = unit.told_data, unit.order_data
        if told and unit.told_at and not told.is_only(Verb.RELOAD):
            begun = order and order.steps == told.steps[-len(order.steps) :]
            unanswered = self.age(unit.reported) >= self.age(unit.told_at)
            if unanswered or (not begun and self.age(unit.told_at) < _HEARD_WITHIN):
                return steps_of(told)
        return steps_of(order)

    @cached_property
    def enemies(self) -> list[Enemy]:
        """Those not known to be down, the freshest first. One who has not been made out is taken
        to be like one who has, or else to have the commonest gun."""
        contacts, kinds = self.view.picture.contacts, self.rulebook.kinds
        usual = next((each.kind for each in contacts if each.kind), next(iter(kinds)))
        found = []
        for contact in (each for each in contacts if each.state != UnitState.DOWN):
            kind = kinds[contact.kind or usual]
            body = kind.body
            weapon = self.rules.weapons.get(body.weapon or "") if body else None
            found.append(Enemy(contact, contact.at, self.age(contact.as_of), weapon, kind.beast))
        return sorted(found, key=lambda enemy: enemy.age)

    @property
    def goal(self) -> Goal | None:
        return self.briefing.goals.get(self.briefing.side or "")

    @property
    def barred(self) -> Goal | None:
        """The goal of an enemy."""
        camp = self.briefing.camp(self.briefing.side)
        return next((goal for side, goal in self.briefing.goals.items() if side not in camp), None)

    def extent(self, goal: Goal) -> Mapping[Hex, int]:
        return nearby(self.map, self.pace, goal.at, goal.hexes)

    def run_hexes(self, man: Man) -> int:
        """How far he can go in a pulse."""
        metres = self.rules.carrying_metres if man.person.carrying else man.body.run_metres
        return max(1, self.ground.hexes(metres))

    def nearest_enemy(self, spot: Hex) -> Enemy | None:
        """An old sighting counts as further off."""
        return min(self.enemies, key=lambda e: distance(spot, e.at) + 2 * e.age, default=None)
