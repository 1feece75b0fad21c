"""The turn sequence."""

from attrs import frozen

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Holding
from kriegsspiel_server.referee import arrivals, notes, objectives, turn, upkeep, victory
from kriegsspiel_server.referee.battle import commanding
from kriegsspiel_server.referee.battle.activation import side_acts
from kriegsspiel_server.referee.campaign import routine
from kriegsspiel_server.referee.casualties import epilogue, hazards, succession
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.post import couriers, reports
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.activation import persons_act
from kriegsspiel_server.referee.skirmish.upkeep import seconds_pass
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.rules.turns import least_turns
from kriegsspiel_server.world.game import Game

RANDOM_RATING = "random"
_MOST_TIES = 10
"""Only forced rolls could end so many turns running. The sides then act in their listed order."""


@frozen
class Ruling:
    game: Game
    events: tuple[Event, ...]


def begin(game: Game, dice: Dice) -> Ruling:
    """From a scenario as it was read, to its first window."""
    pulse = Pulse(game, dice)
    _roll_ratings(pulse)
    arrivals.roll_arrivals(pulse)
    if pulse.setup.theatre.ends is None:
        least = least_turns(pulse.rules.end, lambda: rolling.roll(pulse, "least turns", "", 2, 10))
        pulse.setup = evolve(pulse.setup, least_turns=least)
    objectives.take_places(pulse)
    _tell_what_each_side_holds(pulse)
    observation.everyone_looks(pulse)
    reports.sides_share_what_they_see(pulse)
    turn.command_phase(pulse)
    notes.notes_come_due(pulse, {})
    return _ruling(pulse)


def resolve(game: Game, desks: turn.Desks, played: frozenset[UnitId], dice: Dice) -> Ruling:
    """Play one pulse. `played` is the leaders whom a person, or the computer, plays."""
    pulse = Pulse(game, dice, played)
    sides = turn.initiative(pulse, desks, with_bids=True)
    new_turn = sides is None
    for _ in range(_MOST_TIES if sides is None else 0):
        turn.end_turn(pulse)
        if pulse.world.verdict:
            return _ruling(pulse)
        sides = turn.initiative(pulse, desks, with_bids=False)
        if sides:
            break
    sides = sides or tuple(victory.commanders(pulse))
    if pulse.rules.skirmish:
        _persons_fight(pulse, sides, desks)
    else:
        _troops_fight(pulse, sides, desks, reprice=new_turn)
    victory.judge_armies(pulse)
    if pulse.world.verdict is None:
        turn.red_die(pulse)
    notes.notes_come_due(pulse, desks)
    return _ruling(pulse)


def _troops_fight(
    pulse: Pulse, sides: tuple[SideId, ...], desks: turn.Desks, *, reprice: bool
) -> None:
    for side in sides:
        side_acts(pulse, side, desks, first=side == sides[0], reprice=reprice)
    hazards.ground_takes_its_toll(pulse)
    succession.generals_run_their_risks(pulse)
    upkeep.troops_tire_and_rest(pulse)
    upkeep.clock_moves_on(pulse)
    routine.hours_pass(pulse)
    upkeep.troops_arrive(pulse)
    couriers.couriers_ride(pulse)
    observation.everyone_looks(pulse)
    observation.everyone_listens(pulse)
    routine.battles_are_noted(pulse)
    reports.followers_keep_touch(pulse)
    commanding.orders_are_reviewed(pulse)
    observation.everyone_reflects(pulse)
    reports.reports_are_written(pulse)
    reports.sides_share_what_they_see(pulse)


def _persons_fight(pulse: Pulse, sides: tuple[SideId, ...], desks: turn.Desks) -> None:
    persons_act(pulse, sides, desks)
    hazards.ground_takes_its_toll(pulse)
    upkeep.clock_moves_on(pulse)
    upkeep.troops_arrive(pulse)
    seconds_pass(pulse)
    observation.everyone_looks(pulse)
    observation.everyone_reflects(pulse)


def concede(game: Game, side: SideId, dice: Dice) -> Ruling:
    pulse = Pulse(game, dice)
    victory.quit_field(pulse, [side], "conceded")
    return _ruling(pulse)


def call_time(game: Game, dice: Dice) -> Ruling:
    """The evening is over, and the battle is judged as it stands."""
    pulse = Pulse(game, dice)
    victory.count_points(pulse)
    return _ruling(pulse)


def _ruling(pulse: Pulse) -> Ruling:
    epilogue.wounds_play_out(pulse)
    return Ruling(pulse.game(), tuple(pulse.events))


def _roll_ratings(pulse: Pulse) -> None:
    musters = dict(pulse.setup.musters)
    for unit in list(pulse.units.values()):
        if unit.rating == RANDOM_RATING:
            rating = pulse.rules.command.random_rating[
                rolling.roll(pulse, "rating", unit.id, 1) - 1
            ]
            known = pulse.put(evolve(unit, rating=rating)).as_friend(pulse.rules, 0)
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
