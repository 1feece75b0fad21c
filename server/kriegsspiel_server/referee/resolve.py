"""The turn sequence. A step that is a method of the pulse differs from scale to scale."""

from collections.abc import Callable

from attrs import frozen

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Holding
from kriegsspiel_server.referee import (
    arrivals,
    objectives,
    retreat,
    scenario_notes,
    turn,
    victory,
    wavering,
)
from kriegsspiel_server.referee.casualties import epilogue, hazards
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.rules.turns import least_turns
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.rulebook.battle import Rating

_MOST_TIES = 10
"""Only forced rolls could end so many turns running. The sides then act in their listed order."""


@frozen
class Ruling:
    game: Game
    events: tuple[Event, ...]


def begin(game: Game, dice: Dice) -> Ruling:
    """From a scenario as it was read, to its first window."""
    pulse = new_pulse(game, dice)
    _roll_ratings(pulse)
    arrivals.roll_arrivals(pulse)
    if pulse.setup.theatre.ends is None:
        least = least_turns(pulse.rules.end, lambda: rolling.roll(pulse, "least turns", "", 2, 10))
        pulse.setup = evolve(pulse.setup, least_turns=least)
    objectives.take_places(pulse)
    _tell_what_each_side_holds(pulse)
    observation.everyone_looks(pulse)
    pulse.sides_share_sight()
    turn.command_phase(pulse)
    scenario_notes.notes_come_due(pulse, {})
    return _ruling(pulse)


def resolve(
    game: Game,
    desks: Desks,
    played: frozenset[UnitId],
    dice: Dice,
    correct: Callable[[Pulse], None] = lambda pulse: None,
) -> Ruling:
    """Play one pulse. `played` is the leaders whom a person, or the computer, plays. The umpire
    may `correct` its results before anyone has looked at them or written of them."""
    pulse = new_pulse(game, dice, played)
    victory.retreats_are_ordered(pulse, desks)
    if pulse.world.verdict:
        return _ruling(pulse)
    desks = retreat.still_to_be_obeyed(pulse, desks)
    sides = turn.initiative(pulse, desks, with_bids=True)
    new_turn = sides is None
    for _ in range(_MOST_TIES if sides is None else 0):
        turn.end_turn(pulse)
        if pulse.world.verdict:
            return _ruling(pulse)
        sides = turn.initiative(pulse, desks, with_bids=False)
        if sides:
            break
    sides = sides or tuple(victory.contestants(pulse))
    pulse.ends += pulse.rules.pulse_seconds
    pulse.sides_act((*sides, *retreat.undirected(pulse)), desks, reprice=new_turn)
    hazards.ground_takes_its_toll(pulse)
    pulse.after_fighting()
    retreat.troops_get_away(pulse)

    turn.clock_moves_on(pulse)
    pulse.hours_pass()
    arrivals.troops_arrive(pulse)
    correct(pulse)
    pulse.between_pulses()

    observation.everyone_looks(pulse)
    pulse.leaders_take_stock()
    retreat.goes_on(pulse)
    observation.everyone_reflects(pulse)
    pulse.leaders_report()
    pulse.sides_share_sight()
    retreat.leaders_get_away(pulse)
    victory.judge_armies(pulse)
    wavering.commanders_take_stock(pulse)
    if pulse.world.verdict is None:
        turn.red_die(pulse)
    scenario_notes.notes_come_due(pulse, desks)
    return _ruling(pulse)


def concede(game: Game, side: SideId, dice: Dice) -> Ruling:
    pulse = new_pulse(game, dice)
    victory.concede(pulse, side)
    return _ruling(pulse)


def call_time(game: Game, dice: Dice) -> Ruling:
    """The players' time is up, and the battle is judged as it stands."""
    pulse = new_pulse(game, dice)
    victory.count_points(pulse)
    return _ruling(pulse)


def _ruling(pulse: Pulse) -> Ruling:
    epilogue.wounds_play_out(pulse)
    return Ruling(pulse.game(), tuple(pulse.events))


def _roll_ratings(pulse: Pulse) -> None:
    musters = dict(pulse.setup.musters)
    for unit in list(pulse.units.values()):
        if unit.command.rating is Rating.RANDOM:
            die = rolling.roll(pulse, "rating", unit.id, 1)
            rating = Rating(pulse.rules.command.random_rating[die - 1])
            known = pulse.put(unit.with_command(rating=rating)).as_friend(pulse.rules, 0)
            muster = musters[unit.side]
            musters[unit.side] = evolve(muster, units=muster.units | {unit.id: known})
    pulse.setup = evolve(pulse.setup, musters=musters)


def _tell_what_each_side_holds(pulse: Pulse) -> None:
    for leader in pulse.units.values():
        if leader.leads:
            own = pulse.on_field(leader.side)
            holdings = tuple(
                Holding(place.name, leader.side, 0)
                for place in pulse.ground.objectives
                if objectives.holder(pulse, place, (unit for unit in own if unit.at == place.at))
            )
            pulse.teach(leader.id, Mustered((), holdings))
