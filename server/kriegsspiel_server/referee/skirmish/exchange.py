"""An exchange in a skirmish, count by count."""

from collections.abc import Sequence

from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.battle.friction import reflex_check, turns_to_act
from kriegsspiel_server.referee.skirmish.attacks import Effect, Scare, grenades_burst
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.friction import impulse, keeps_his_head
from kriegsspiel_server.referee.skirmish.injuries import suffer
from kriegsspiel_server.referee.skirmish.movement import Turn, Watched
from kriegsspiel_server.world.units import Unit


def exchange(field: Field, turns: Sequence[Turn], watched: Watched, number: int) -> None:
    """`number` tells one side's activation from another's, for the dice."""
    pulse, by_id = field.pulse, {turn.id: turn for turn in turns}
    for turn in turns:
        keeps_his_head(field, turn.unit)
    scores = {turn.id: _score(field, turn.unit, turns, number) for turn in turns}
    attacked: set[UnitId] = set()
    have_acted: set[UnitId] = set()

    def may_act(turn: Turn) -> bool:
        """A beat is won against an enemy, and so is no use to one who knows of none."""
        keeps_on = turn.aware and pulse.friction.get(turn.id, True)
        return not turn.unit.down and (turn.id not in have_acted or keeps_on)

    with field.chronicle.exchange():
        for count in turns_to_act(pulse, scores):
            field.chronicle.at_count(count)
            for unit in count.units:
                by_id[unit].aware = unit in attacked or _sees_any(field, field[unit], turns)
            wishes = {u: impulse(field, u) for u in count.units if may_act(by_id[u])}
            wishes = {unit: wish for unit, wish in wishes.items() if wish.move}
            if wishes:
                pulse.events.append(evolve(count, units=tuple(wishes)))
            have_acted.update(() if count.extra else count.units)
            # Every shot is fired before anyone moves, and every move made before anyone falls.
            effects: list[Effect] = [e for u, wish in wishes.items() for e in by_id[u].attack(wish)]
            for unit, wish in wishes.items():
                by_id[unit].manoeuvre(wish, watched if by_id[unit].own else lambda _: False)
            suffer(field, effects)
            attacked.update(each.unit for each in effects if isinstance(each, Scare))
        field.chronicle.at_count(None)
        suffer(field, grenades_burst(field))


def _opponents(field: Field, unit: Unit, turns: Sequence[Turn]) -> list[Unit]:
    others = (turn.unit for turn in turns)
    return [each for each in others if not each.down and not field.pulse.are_friends(unit, each)]


def _sees_any(field: Field, unit: Unit, turns: Sequence[Turn]) -> bool:
    return any(field.sight.sees(unit, other) for other in _opponents(field, unit, turns))


def _score(field: Field, unit: Unit, turns: Sequence[Turn], number: int) -> int:
    """An ambusher lies still, and sees without being seen. One who is surprised has seen nothing,
    and was not in the fight."""
    opponents, sees = _opponents(field, unit, turns), _sees_any(field, unit, turns)
    hidden = not any(field.sight.sees(other, unit) for other in opponents)
    ambush = sees and hidden and unit.body.gait is None
    surprised = not (sees or unit.was_in_combat or unit.under_fire)
    return reflex_check(field.pulse, unit, ambush=ambush, surprised=surprised, turn=number)
