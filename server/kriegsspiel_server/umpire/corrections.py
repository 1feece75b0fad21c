"""Correcting a held result. The pulse is played again with the same dice, and the correction is
made as the fighting ends, so that every look, report and verdict follows from it."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.referee.resolve import Ruling, resolve
from kriegsspiel_server.referee.window import standing_entries
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.umpire import name_lookup, troops, unit_settings
from kriegsspiel_server.umpire.retelling import retell
from kriegsspiel_server.umpire.skirmish import OF_PERSONS
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.rulebook.battle import Morale

_FIGURES = ("at", "strength", "morale", "formation", "ammunition", "facing")
PLACE = "place"
RESULTS = (PLACE, "facing", *unit_settings.OF_TROOPS, *OF_PERSONS)
"""What a pulse can change in a unit."""


@frozen
class Correction:
    unit: UnitId
    quality: str
    value: str

    def make(self, pulse: Pulse, began: Game) -> str:
        """`began` is the game before the pulse. Raises RefusalError."""
        if self.quality == "strength" and self.value.strip("0 "):
            _bring_back(pulse, began.world.units.get(self.unit))
        if self.quality == PLACE:
            return troops.move(pulse, self.unit, self.value)
        return unit_settings.set_quality(pulse, self.unit, self.quality, self.value)

    def is_undone(self, pulse: Pulse) -> bool:
        """Whether making it would change the figure or the place that it sets."""
        was = pulse.units[self.unit]
        self.make(pulse, pulse.game())
        now = pulse.units[self.unit]
        return any(getattr(was, each) != getattr(now, each) for each in _FIGURES)


def _bring_back(pulse: Pulse, began: Unit | None) -> None:
    """Troops that were wiped out, taken or chased off stand again, as near as there is room."""
    if began is None or not began.present or not (unit := pulse.units[began.id]).gone:
        return
    back = evolve(unit, presence=Presence.PRESENT, morale=began.morale, formation=began.formation)
    ground = pulse.ground
    free = [at for at in ground.spots() if ground.at(at).passable and pulse.has_room(back, at)]
    spot = min(free, key=lambda at: (distance(at, unit.at), distance(at, began.at), at))
    garrison = began.troops.garrison and spot == began.at
    pulse.put(evolve(back, at=spot).with_troops(garrison=garrison))


def replayed(
    game: Game,
    desks: Desks,
    played: frozenset[UnitId],
    dice: Dice,
    pulses: int,
    corrections: Sequence[Correction],
) -> list[Ruling]:
    """A window of so many pulses, or fewer if the game ends."""
    rulings: list[Ruling] = []
    while len(rulings) < pulses and not game.world.verdict:
        correct = partial(_correct, game, corrections, len(rulings) == pulses - 1)
        rulings.append(resolve(game, desks, played, dice, correct))
        game, desks = rulings[-1].game, standing_entries(desks)
    return rulings


def _correct(began: Game, corrections: Sequence[Correction], is_last: bool, pulse: Pulse) -> None:
    for each in corrections:
        was = pulse.units.get(each.unit)
        made = was and (each if is_last else _so_far(each, began.world.units[each.unit], was))
        if was and made:
            made.make(pulse, began)
            retell(pulse, began, was)
            if is_last and made.quality == "morale":
                pulse.settled.add(made.unit)


def _so_far(correction: Correction, began: Unit, now: Unit) -> Correction | None:
    """In a window's earlier pulses, a unit is only kept from sinking below what it is to be."""
    if correction.quality == "strength":
        men = min(began.strength, name_lookup.number("strength", correction.value, 0, limits.MEN))
        return evolve(correction, value=str(men)) if men > now.strength else None
    if correction.quality == "morale" and now.present:
        ranks = list(Morale)
        wanted = Morale(name_lookup.choice("morale", correction.value, ranks))
        worst = max(wanted, began.morale, key=ranks.index)
        is_worse = ranks.index(now.morale) > ranks.index(worst)
        return evolve(correction, value=worst) if is_worse else None
    return None
