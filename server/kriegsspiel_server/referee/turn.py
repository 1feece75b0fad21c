"""The command phase, the initiative, the clock and the red die."""

from kriegsspiel_server.knowledge.state import Funded
from kriegsspiel_server.model.events import PlayOrdered, Pooled, Tied, TurnBegan
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.player_lines import Bid, Prefer
from kriegsspiel_server.referee import victory
from kriegsspiel_server.referee.casualties import morale
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.rules.pool import pool_for
from kriegsspiel_server.rules.turns import order_of_play, turn_ends
from kriegsspiel_shared.rulebook.battle import PoolKind


def command_phase(pulse: Pulse) -> None:
    """Pools are rolled afresh, and what was left in them is lost. Broken units try to rally."""
    pulse.events.append(TurnBegan(pulse.world.turn, pulse.world.clock))
    flat = pulse.rules.command.pool is PoolKind.FLAT
    for leader in victory.contestants(pulse).values() if flat else pulse.setup.leaders_under:
        _fill_pool(pulse, leader, "pool", keeping=0)
    morale.rally(pulse)
    observation.everyone_reflects(pulse)


def red_die(pulse: Pulse) -> None:
    """On to the next pulse, unless the die ends the turn."""
    coming = pulse.world.pulse + 1
    if turn_ends(rolling.roll(pulse, "red die", "", 1, factors={"coming pulse": coming}), coming):
        end_turn(pulse)
    else:
        pulse.world = evolve(pulse.world, pulse=coming)


def end_turn(pulse: Pulse) -> None:
    victory.roll_for_the_end(pulse)
    if pulse.world.verdict is None:
        pulse.world = evolve(pulse.world, turn=pulse.world.turn + 1, pulse=1)
        command_phase(pulse)


def initiative(pulse: Pulse, desks: Desks, *, with_bids: bool) -> tuple[SideId, ...] | None:
    """The order of play, or None when a second tie has ended the turn."""
    commanders = victory.contestants(pulse)
    bids = dict.fromkeys(commanders, 0)
    first = dict.fromkeys(commanders, True)
    for side, commander in commanders.items():
        for entry in desks.get(commander, ()):
            if isinstance(entry.note, Bid) and with_bids:
                # The umpire may have cut his pool since.
                bids[side] = min(entry.note.points, pulse.knowledge[commander].points)
            elif isinstance(entry.note, Prefer):
                first[side] = entry.note.first
        pulse.teach(commander, Funded(pulse.knowledge[commander].points - bids[side]))
    for again in (False, True):
        totals = {
            side: rolling.roll(pulse, "initiative", who, 2, factors={"bid": bids[side]})
            + bids[side]
            for side, who in commanders.items()
        }
        if sides := order_of_play(totals, first):
            pulse.events.append(PlayOrdered(pulse.world.clock, sides))
            return sides
        pulse.events.append(Tied(pulse.world.clock, ends_turn=again))
        if not again:
            for commander in commanders.values():
                _fill_pool(pulse, commander, "tie", keeping=pulse.knowledge[commander].points)
    return None


def _fill_pool(pulse: Pulse, leader: UnitId, purpose: str, *, keeping: int) -> None:
    count = pulse.setup.leaders_under[leader]
    factors = {} if pulse.rules.command.pool is PoolKind.FLAT else {"leaders": count}
    die = rolling.roll(pulse, purpose, leader, 1, factors=factors)
    points = pool_for(pulse.rules.command, pulse.units[leader].command.rating, die, count)
    pulse.teach(leader, Funded(keeping + points))
    pulse.events.append(Pooled(leader, points, pulse.world.clock, after_tie=purpose == "tie"))


def clock_moves_on(pulse: Pulse) -> None:
    world = pulse.world
    pulse.world = evolve(
        world,
        clock=world.clock + pulse.rules.pulse_seconds,
        pulses=world.pulses + 1,
        smoke=tuple(sorted(set(pulse.fired.values()))),
    )
