"""An exchange of volleys and charges, count by count. Those on one count act at the same time."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from kriegsspiel_server.model.events import Fired
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Cause, Fate
from kriegsspiel_server.referee.battle import charges
from kriegsspiel_server.referee.battle.friction import close_order, reflex_check, turns_to_act
from kriegsspiel_server.referee.battle.movement import Mover
from kriegsspiel_server.referee.battle.participants import Part, parts_for
from kriegsspiel_server.referee.battle.standing import neighbours_of
from kriegsspiel_server.referee.battle.targets import fighter, foremost, rate_against, side_shown
from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.combat import Aspect, volley_factors, volley_hits
from kriegsspiel_server.world.units import Shot, Unit
from kriegsspiel_shared.geometry.hexes import direction, distance
from kriegsspiel_shared.rulebook.battle import Formation, Morale

Effect = Callable[[], object]


def fight(pulse: Pulse, movers: Mapping[UnitId, Mover]) -> None:
    for parts in _exchanges(pulse, parts_for(pulse, movers)):
        _Exchange(pulse, parts).run()


def _exchanges(pulse: Pulse, parts: Mapping[UnitId, Part]) -> Iterator[dict[UnitId, Part]]:
    """Units are in one exchange when a chain of targets links them."""
    links: dict[UnitId, list[UnitId]] = {unit: [] for unit in parts}
    for part in parts.values():
        target = foremost(pulse, part.at)
        if target and target.id in parts:
            links[part.unit].append(target.id)
            links[target.id].append(part.unit)
    placed: set[UnitId] = set()
    for first in parts:
        group = [] if first in placed else [first]
        placed.add(first)
        for unit in group:
            group += [other for other in dict.fromkeys(links[unit]) if other not in placed]
            placed.update(links[unit])
        if group:
            yield {unit: parts[unit] for unit in group}


class _Exchange:
    def __init__(self, pulse: Pulse, parts: dict[UnitId, Part]) -> None:
        self.pulse, self.parts, self.eyesight = pulse, parts, Eyesight(pulse)
        self.morale_before = {unit: pulse.units[unit].morale for unit in parts}

    def run(self) -> None:
        pulse = self.pulse
        scores = {
            unit: reflex_check(pulse, pulse.units[unit], ambush=p.ambush, surprised=p.surprised)
            for unit, p in self.parts.items()
        }
        for turn in turns_to_act(pulse, scores):
            chosen = ((unit, self._short_action(self.parts[unit])) for unit in turn.units)
            acts = {unit: effects for unit, effects in chosen if effects}
            if acts:
                pulse.events.append(evolve(turn, units=tuple(acts)))
            # Every blow lands before any of them has its consequences.
            for stage in range(max(map(len, acts.values()), default=0)):
                for effects in acts.values():
                    if stage < len(effects):
                        effects[stage]()

    def _short_action(self, part: Part) -> list[Effect]:
        """Decided on how things stand at the start of the count."""
        pulse, unit = self.pulse, self.pulse.units[part.unit]
        if part.finished or not unit.present or unit.broken:
            return []
        if part.charges:
            return self._strike(part, unit)
        if self._wants_square(part, unit):
            ranks = close_order(pulse, unit)
            if not part.repeating or checks.test_cool(pulse, unit, "square", ranks):
                return [partial(self._form_square, unit.id)]
            pulse.befall(unit, Fate.NO_SQUARE)
        if side_shown(pulse, unit, part.at) is not Aspect.FRONT and not part.repeating:
            return [] if self._pinned(unit) else [partial(self._turn, part)]
        return self._volley(part, unit) if part.fires else []

    def _wants_square(self, part: Part, unit: Unit) -> bool:
        pulse = self.pulse
        if part.charged_by is None or self.parts[part.charged_by].finished:
            return False
        charger = pulse.units[part.charged_by]
        return (
            pulse.kind(charger).mounted
            and Formation.SQUARE in pulse.kind(unit).paces
            and unit.formation is not Formation.SQUARE
            and not fighter(pulse, unit, charger.at).broken_ground
            and not pulse.ground.at(unit.at).crossing
        )

    def _form_square(self, unit_id: UnitId) -> None:
        unit = self.pulse.put(evolve(self.pulse.units[unit_id], formation=Formation.SQUARE))
        self.pulse.befall(unit, Fate.FORMED_SQUARE)

    def _pinned(self, unit: Unit) -> bool:
        """It cannot turn to one enemy without showing its flank to another."""
        return any(
            not enemy.broken and side_shown(self.pulse, unit, enemy.at) is Aspect.FRONT
            for enemy in self.pulse.enemies_within(unit.side, unit.at, 1)
        )

    def _turn(self, part: Part) -> None:
        unit = self.pulse.units[part.unit]
        self.pulse.put(evolve(unit, facing=direction(unit.at, part.at)))

    def _volley(self, part: Part, unit: Unit) -> list[Effect]:
        pulse, target = self.pulse, foremost(self.pulse, part.at)
        rate = rate_against(pulse, unit, part.at) if unit.ammunition else 0
        if not part.repeating and (not rate or (target and pulse.are_friends(target, unit))):
            return []
        if target is None or not rate or target.id == unit.id:
            return [partial(self._shoot, part, None, 0)]
        mark = fighter(pulse, target, unit.at)
        seen = self.eyesight.sees_into(unit.at, target.at)
        firer = fighter(pulse, unit, target.at)
        factors = volley_factors(pulse.rules, firer, mark, seen=seen)
        muskets = pulse.rules.line.abreast(firer.men, pulse.ground.hex_metres)
        firers = firer.guns if firer.kind.serves_guns else muskets
        if firer.kind.serves_guns and (crowd := neighbours_of(pulse, target)):
            factors["into a crowd"] = 100 + (pulse.rules.line.crowded - 100) * crowd
        shown = {"firers": firers, "rate": rate} | factors
        luck = rolling.roll(pulse, "volley", unit.id, 2, factors=shown)
        hits = min(mark.men, volley_hits(pulse.rules, firers, rate, factors, luck))
        flanked = mark.aspect is not Aspect.FRONT and distance(unit.at, target.at) == 1
        cause = Cause.FLANK_FIRE if flanked else self._fire_of(unit, target)
        test = partial(morale.check_if_hurt, pulse, target.id, cause, mark.cover.morale)
        return [partial(self._shoot, part, target, hits), test]

    def _fire_of(self, unit: Unit, target: Unit) -> Cause:
        if self.pulse.are_friends(target, unit):
            return Cause.OWN_FIRE
        return Cause.BOMBARDMENT if self.pulse.kind(unit).serves_guns else Cause.FIRE

    def _shoot(self, part: Part, target: Unit | None, hits: int) -> None:
        pulse, unit = self.pulse, self.pulse.units[part.unit]
        pulse.events.append(Fired(unit.id, part.at, target.id if target else None, hits))
        pulse.fired[unit.id] = unit.at
        left = max(0, unit.ammunition - 1)
        pulse.put(evolve(unit, ammunition=left, last_action=Shot(part.at)))
        if left == 0 and unit.ammunition and unit.march.snag is not Fate.NO_AMMUNITION:
            empty = pulse.put(pulse.units[unit.id].with_march(snag=Fate.NO_AMMUNITION))
            pulse.befall(empty, Fate.NO_AMMUNITION)
        if target is None:
            return
        pulse.put(evolve(pulse.units[target.id], under_fire=True))
        morale.lose_men(pulse, target.id, hits, self._fire_of(unit, target))
        if pulse.are_friends(target, unit):
            pulse.befall(unit, Fate.HIT_FRIENDS)

    def _strike(self, part: Part, unit: Unit) -> list[Effect]:
        pulse, target = self.pulse, foremost(self.pulse, part.at)
        if unit.morale is Morale.SHAKEN and self.morale_before[unit.id] is Morale.STEADY:
            return [partial(self._finish, part), partial(pulse.befall, unit, Fate.FALTERED)]
        if target is None or pulse.are_friends(target, unit):
            follow_up = partial(charges.follow_up, pulse, unit.id, part.at)
            return [partial(self._finish, part), follow_up]
        margin = charges.margin(pulse, unit, target)
        return [
            partial(self._finish, part, self.parts.get(target.id)),
            partial(charges.settle, pulse, unit.id, target.id, part.at, margin),
        ]

    def _finish(self, *parts: Part | None) -> None:
        for part in parts:
            if part:
                part.finished = True
