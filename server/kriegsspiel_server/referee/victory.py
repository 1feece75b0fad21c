"""How a game ends, and who has won it."""

from collections.abc import Sequence
from fractions import Fraction

from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.events import Quit
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.turns import army_breaks, game_ends
from kriegsspiel_server.world.game import Game, Verdict
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.rulebook.wounds import Grade
from kriegsspiel_shared.states import ResultReason


def commanders(pulse: Pulse) -> dict[SideId, UnitId]:
    """Those whose armies are still in the battle."""
    musters = pulse.setup.musters
    return {side: musters[side].commander for side in musters if side not in pulse.world.beaten}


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
    """After each pulse: a side may have reached its goal, an army may have broken, or the closing
    time may have come."""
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
        quit_field(pulse, broken, ResultReason.BROKEN)
    ends = pulse.world.ends or pulse.setup.theatre.ends
    if pulse.world.verdict is None and ends is not None and pulse.world.clock >= ends:
        count_points(pulse)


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
    if least is not None and turn >= least and pulse.world.ends is None:
        rolls = [rolling.roll(pulse, "end", each, 2, 10) for each in commanders(pulse).values()]
        if game_ends(turn, rolls):
            count_points(pulse)


def quit_field(pulse: Pulse, sides: Sequence[SideId], reason: ResultReason) -> None:
    pulse.world = evolve(pulse.world, beaten=(*pulse.world.beaten, *sides))
    left = commanders(pulse)
    if len(camps := {pulse.camps[side] for side in left}) == 1:
        pulse.world = evolve(pulse.world, verdict=Verdict(camps.pop(), reason))
        return
    pulse.events += [Quit(pulse.world.clock, side) for side in sides]
    for unit in list(pulse.units.values()):
        if unit.side not in left:
            pulse.put(evolve(unit, presence=Presence.GONE))
    # That a side is beaten is public, so its allies strike its units off their lists.
    for owner in pulse.knowledge:
        allied = (f for f in pulse.outlook(owner).friends.values() if f.ally in sides)
        gone = tuple(evolve(f, presence=Presence.GONE, as_of=pulse.world.clock) for f in allied)
        pulse.teach(owner, Mustered(gone))


def count_points(pulse: Pulse) -> None:
    """Points decide, then the smaller share of losses. Allies are counted together. But a side
    that has not reached its goal loses to any that had none, and is still on its feet."""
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
