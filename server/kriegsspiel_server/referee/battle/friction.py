"""Friction: a unit in combat that fails its test repeats its last action, or under the simple
rule, has fewer actions than one that passes."""

from collections.abc import Iterator, Mapping

from kriegsspiel_server.conduct.battle.intent import Aim, Intent, Stride
from kriegsspiel_server.model.events import Counted, RollKey
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fate
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.beats import count_down, reflex_score
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_server.world.units import Marched, Reloaded, Shot, Stood, Struck, Tended, Unit
from kriegsspiel_shared.geometry.hexes import Hex


def keeps_head(pulse: Pulse, unit: Unit) -> bool:
    """The unit is in combat. Its one test of this pulse, made now if it has not been yet."""
    if unit.id not in pulse.friction:
        face_friction(pulse, unit, close_order(pulse, unit))
    return pulse.friction[unit.id]


def face_friction(pulse: Pulse, unit: Unit, modifiers: Factors) -> None:
    rules, grade = pulse.rules.friction, checks.grade_cool(pulse, unit, "friction", modifiers)
    if rules.mercy and pulse.is_players_own(unit):
        grade = grade or int(unit.failed)
        pulse.put(evolve(pulse.units[unit.id], failed=not grade))
    pulse.friction[unit.id] = rules.simple or grade > 0
    pulse.extras[unit.id] = grade if rules.simple else 0


def turns_to_act(pulse: Pulse, scores: Mapping[UnitId, int]) -> Iterator[Counted]:
    """Who may act when in an exchange: first the extra actions, and then the count."""
    extras = {unit: pulse.extras.pop(unit, 0) for unit in scores}
    for left in range(max(extras.values(), default=0), 0, -1):
        yield Counted(left, tuple(unit for unit in extras if extras[unit] >= left), extra=True)
    sides = {unit: pulse.camps[pulse.units[unit].side][0] for unit in scores}
    for count, units in count_down(pulse.rules.beats, scores, sides):
        # A repeating unit takes only its repeat, and no beats.
        entitled = (u for u in units if count == scores[u] or pulse.friction.get(u, True))
        yield Counted(count, tuple(entitled))


def reflex_check(pulse: Pulse, unit: Unit, *, ambush: bool, surprised: bool, turn: int = 0) -> int:
    """With `turn`, the roll is the same however many exchanges the unit has been in before."""
    rules, reflex = pulse.rules.beats, unit.reflex + pulse.kind(unit).reflex
    factors = {"Cool": unit.cool, "reflex": reflex, "ambush": rules.ambush if ambush else 0}
    factors["surprised"] = rules.surprised if surprised else 0
    if turn:
        key = RollKey(pulse.world.turn, pulse.world.pulse, "reflex", unit.id, turn)
        roll = rolling.roll_for(pulse, key, 2, factors=factors)
    else:
        roll = rolling.roll(pulse, "reflex", unit.id, 2, factors=factors)
    return reflex_score(rules, roll, reflex, unit.cool, ambush=ambush, surprised=surprised)


def close_order(pulse: Pulse, unit: Unit) -> Factors:
    in_ranks = pulse.rules.formations[unit.formation].close_order
    return {"close order": pulse.rules.friction.close_order if in_ranks else 0}


def in_combat(pulse: Pulse, unit: Unit) -> bool:
    if not pulse.kind(unit).troops or unit.broken:
        return False
    return unit.id in pulse.friction or unit.under_fire or pulse.in_contact(unit.side, unit.at)


def repeated_shot(unit: Unit) -> Hex | None:
    """Where a unit that has failed keeps shooting, if that is its repeat."""
    last = unit.last_action
    return last.at if isinstance(last, Shot) and unit.was_in_combat else None


def with_friction(pulse: Pulse, intent: Intent) -> Intent:
    """What comes of an intent. A failure that changes anything is reported."""
    unit = pulse.units[intent.unit]
    if not in_combat(pulse, unit) or keeps_head(pulse, unit):
        return intent
    still = Intent(unit.id, Aim(unit.at), (), unit.formation, keeps_station=True)
    match last := unit.last_action:
        case Marched():
            repeat, fate = _marching_on(unit, last, intent, still), Fate.KEPT_MARCHING
        case _ if not unit.was_in_combat:
            repeat, fate = evolve(still, face=intent.face), Fate.FROZE
        case Shot(at):
            repeat, fate = evolve(still, aim=Aim(unit.at, at, blind=True)), Fate.KEPT_FIRING
        case Reloaded():
            repeat, fate = still, Fate.KEPT_RELOADING
        case Stood() | Struck() | Tended():
            repeat, fate = still, Fate.STOOD
    meant = _comes_to(pulse, unit, intent, fires_at_will=True)
    if _comes_to(pulse, unit, repeat, fires_at_will=False) != meant:
        pulse.befall(unit, fate)
    return repeat


def _marching_on(unit: Unit, last: Marched, intent: Intent, still: Intent) -> Intent:
    route = intent.route
    if not route or not last.onward or route[0].to != last.onward[0]:
        route = tuple(Stride(spot, unit.formation) for spot in last.onward)
    route = tuple(evolve(stride, formation=unit.formation) for stride in route)
    return evolve(still, route=route, keeps_station=intent.keeps_station or route != intent.route)


def _comes_to(
    pulse: Pulse, unit: Unit, intent: Intent, *, fires_at_will: bool
) -> tuple[object, ...]:
    """The parts of an intent that its leader would notice if they changed."""
    if intent.route and not pulse.enemies_within(unit.side, intent.route[0].to, 0):
        return intent.route[0].to, intent.route[0].formation, intent.aim.charge
    target = intent.aim.target
    if fires_at_will and (near := [e.at for e in pulse.enemies_within(unit.side, unit.at, 1)]):
        repeated = repeated_shot(unit)
        target = target if target in near else repeated if repeated in near else near[0]
    return intent.formation, intent.aim.charge, target if pulse.kind(unit).fire else None
