"""How a game ends, and who has won it."""

from collections.abc import Sequence
from fractions import Fraction

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Leaving, Quit
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.model.player_lines import OrderRetreat
from kriegsspiel_server.referee import retreat
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.rules.turns import army_breaks, game_ends
from kriegsspiel_server.world.game import Decision, Game, Retreat, Verdict
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.rulebook.wounds import Grade
from kriegsspiel_shared.states import ResultReason


def commanders(pulse: Pulse) -> dict[SideId, UnitId]:
    """Those whose armies are still in the battle."""
    musters = pulse.setup.musters
    return {side: musters[side].commander for side in musters if side not in pulse.world.beaten}


def contestants(pulse: Pulse) -> dict[SideId, UnitId]:
    """The same, with those who are directing a retreat. They roll for the initiative."""
    musters, out = pulse.setup.musters, pulse.world.out
    return {side: musters[side].commander for side in musters if side not in out}


def men_and_losses(game: Game, side: SideId) -> tuple[int, int]:
    """A side's full strength, and its killed, wounded and taken."""
    units = [unit for unit in game.world.units.values() if unit.side == side]
    men = sum(unit.full_strength for unit in units)
    return men, sum(unit.casualties for unit in units)


def points_held(game: Game, camp: Sequence[SideId]) -> int:
    places, world = game.theatre.ground.objectives, game.world
    held = sum(place.points for place in places if world.holders.get(place.name) in camp)
    return held + sum(world.awarded.get(side, 0) for side in camp)


def judge_armies(pulse: Pulse) -> None:
    """After each pulse: a side may have reached its goal, an army may have broken, a retreat may
    be over, or the closing time may have come."""
    if pulse.world.decision is None:
        _judge_the_fight(pulse)
    if pulse.world.verdict is None:
        _judge_the_retreats(pulse)
    ends = pulse.world.ends or pulse.setup.theatre.ends
    if pulse.world.verdict is None and ends is not None and pulse.world.clock >= ends:
        count_points(pulse)


def _judge_the_fight(pulse: Pulse) -> None:
    camps = {pulse.camps[side] for side in commanders(pulse) if _at_goal(pulse, side)}
    if len(camps) == 1:
        pulse.world = evolve(pulse.world, verdict=Verdict(camps.pop(), ResultReason.GOAL))
        return
    broken = []
    for side in commanders(pulse):
        units = [unit for unit in pulse.units.values() if unit.side == side]
        men = sum(unit.full_strength for unit in units)
        standing = sum(unit.strength + unit.stragglers for unit in units if not unit.broken)
        if army_breaks(pulse.rules.end, men, men - standing):
            broken.append(side)
    if len(broken) == len(commanders(pulse)):
        count_points(pulse)
    elif broken:
        _beat(pulse, broken, ResultReason.BROKEN)


def _judge_the_retreats(pulse: Pulse) -> None:
    """While the battle goes on, only the clock ends a retreat, so that its end tells nothing."""
    world, seconds = pulse.world, pulse.rules.end.retreat_pulses * pulse.rules.pulse_seconds
    spent = [s for s in world.retreating if world.clock >= world.retreats[s].began + seconds]
    if world.decision and all(s in spent or retreat.is_clear(pulse, s) for s in world.retreating):
        pulse.world = evolve(world, verdict=world.decision.verdict)
        return
    for side in spent:
        pulse.events.append(Quit(world.clock, side, Leaving.OUT))
        retreat.leave_to_the_referee(pulse, side)


def retreats_are_ordered(pulse: Pulse, desks: Desks) -> None:
    """Before a pulse, so that an army has the start of its pursuers. If every commander orders
    one, the battle is judged as it stands."""
    fighting = commanders(pulse)
    sides = [
        side
        for side, commander in fighting.items()
        if any(isinstance(entry.note, OrderRetreat) for entry in desks.get(commander, ()))
    ]
    if len(sides) == len(fighting):
        count_points(pulse)
    elif sides and pulse.world.decision is None:
        _beat(pulse, sides, ResultReason.CONCEDED)


def concede(pulse: Pulse, side: SideId) -> None:
    """It ends the game at once, unless others have a battle or a retreat to finish. A winner who
    concedes only calls off the pursuit."""
    if side not in pulse.world.beaten and pulse.world.decision is None:
        _beat(pulse, [side], ResultReason.CONCEDED, given_up=True)
    elif side in pulse.world.retreating:
        pulse.events.append(Quit(pulse.world.clock, side, Leaving.OUT))
    if side in pulse.world.retreats:
        retreat.leave_to_the_referee(pulse, side, given_up=True)
    world = pulse.world
    if world.decision and (side not in world.beaten or not world.retreating):
        pulse.world = evolve(world, verdict=world.decision.verdict)


def _at_goal(pulse: Pulse, side: SideId) -> bool:
    """Those who are carried there count, while they live. No enemy may still be up in the place."""
    if (goal := pulse.setup.theatre.goals.get(side)) is None:
        return False
    pace = next(iter(pulse.rules.kinds.values())).marching
    place = nearby(pulse.ground, pace, goal.at, goal.hexes)
    there = [unit for unit in pulse.on_field() if unit.at in place and pulse.kind(unit).troops]
    if any(not unit.broken and unit.side not in pulse.camps[side] for unit in there):
        return False
    own = [unit for unit in there if unit.side == side]
    alive = [
        unit for unit in own if all(wound.grade is not Grade.DEAD for wound in unit.man.wounds)
    ]
    return len(alive) >= goal.men and any(not unit.broken for unit in own)


def roll_for_the_end(pulse: Pulse) -> None:
    """After each turn, from the least turn on."""
    least, turn = pulse.setup.least_turns, pulse.world.turn
    if least is not None and turn >= least and not (pulse.world.ends or pulse.world.decision):
        rolls = [rolling.roll(pulse, "end", each, 2, 10) for each in commanders(pulse).values()]
        if game_ends(turn, rolls):
            count_points(pulse)


def _beat(
    pulse: Pulse, sides: Sequence[SideId], reason: ResultReason, *, given_up: bool = False
) -> None:
    pulse.world = evolve(pulse.world, beaten=(*pulse.world.beaten, *sides))
    clock, retreats = pulse.world.clock, pulse.rules.end.retreat_pulses > 0
    if len(camps := {pulse.camps[side] for side in commanders(pulse)}) == 1:
        verdict = Verdict(camps.pop(), reason)
        if given_up or not retreats:
            pulse.world = evolve(pulse.world, verdict=verdict)
            return
        pulse.world = evolve(pulse.world, decision=Decision(verdict, pulse.world.pulses))
    if not retreats:
        _quit_at_once(pulse, sides)
        return
    ordered = reason is ResultReason.CONCEDED
    how = Leaving.AT_ONCE if given_up else Leaving.ORDERED if ordered else Leaving.BROKEN
    for side in sides:
        pulse.events.append(Quit(clock, side, how))
        retreat.begin(pulse, side, Retreat(clock, ordered))


def _quit_at_once(pulse: Pulse, sides: Sequence[SideId]) -> None:
    pulse.events += [Quit(pulse.world.clock, side) for side in sides]
    for unit in list(pulse.units.values()):
        if unit.side in pulse.world.beaten:
            pulse.put(evolve(unit, presence=Presence.GONE))
    # That a side is beaten is public, so its allies strike its units off their lists.
    for owner in pulse.knowledge:
        allied = (f for f in pulse.outlook(owner).friends.values() if f.ally in sides)
        gone = tuple(evolve(f, presence=Presence.GONE, as_of=pulse.world.clock) for f in allied)
        pulse.teach(owner, Mustered(gone))


def count_points(pulse: Pulse) -> None:
    """Points decide, then the smaller share of losses. Allies are counted together. But a side
    that has not reached its goal loses to any that had none, and is still on its feet.
    A battle that is decided already is not judged again."""
    if pulse.world.decision:
        pulse.world = evolve(pulse.world, verdict=pulse.world.decision.verdict)
        return
    game, goals = pulse.game(), pulse.setup.theatre.goals
    camps = {pulse.camps[side] for side in commanders(pulse)}
    barring = [
        camp
        for camp in camps
        if goals and not goals.keys() & camp
        if any(not unit.broken for side in camp for unit in pulse.on_field(side))
    ]
    if len(barring) == 1:
        pulse.world = evolve(pulse.world, verdict=Verdict(barring[0], ResultReason.TIME))
        return
    standing = {}
    for camp in barring or camps:
        men, losses = map(sum, zip(*(men_and_losses(game, side) for side in camp), strict=True))
        standing[camp] = points_held(game, camp), -Fraction(losses, max(1, men))
    best, second, *_ = sorted(standing.values(), reverse=True)
    winners = next(camp for camp in standing if standing[camp] == best)
    reason = ResultReason.POINTS if best[0] > second[0] else ResultReason.LOSSES
    verdict = Verdict((), ResultReason.DRAW) if best == second else Verdict(winners, reason)
    pulse.world = evolve(pulse.world, verdict=verdict)
