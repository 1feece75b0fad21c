"""`set` and `move`, which correct a held pulse, and otherwise change the game as it stands."""

from attrs import evolve

from kriegsspiel_server.model.events import Rolled
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.state import Held, Table
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.overrides import override_truth, reversible
from kriegsspiel_server.umpire import name_lookup, undoing
from kriegsspiel_server.umpire.corrections import PLACE, RESULTS, Correction, replayed
from kriegsspiel_shared.protocol.answer_codes import Code


def move(context: CommandContext, name: str, place: str) -> str:
    return set_quality(context, name, PLACE, place)


@reversible
def set_quality(context: CommandContext, name: str, quality: str, value: str) -> str:
    table, held = context.table, context.table.held
    pulse = new_pulse(table.truth, table.dice)
    change = Correction(name_lookup.any_unit(pulse, name).id, quality.lower(), value)
    if held is None or change.quality not in RESULTS or change.unit not in table.game.world.units:
        return override_truth(context, change.make, table.truth)
    text = change.make(pulse, table.game)
    corrected = _with(table, held, change)
    windows.hold(context.change, corrected)
    again = new_pulse(context.table.truth, table.dice)
    stands = not again.world.verdict and not again.units[change.unit].gone
    if stands and change.is_undone(again):
        # An override of another kind had changed the same thing.
        override_truth(context, change.make, context.table.truth)
    return text


def _with(table: Table, held: Held, correction: Correction) -> Held:
    """The difference that the correction makes, laid over whatever else has been done."""
    corrections = (*held.corrections, correction)
    without, with_it = (_replayed(table, held, each) for each in (held.corrections, corrections))
    if not _rolls(without) <= _rolls(held):
        text = "This pulse was resolved with other dice or rules, so it cannot be corrected."
        raise RefusalError(Code.CANNOT, f"{text} 'resolve again same dice' first, or 'publish'.")
    if held.state.world.verdict and with_it.state == without.state:
        raise RefusalError(Code.OVER, "The battle ended before that. 'resolve again' or 'rewind'.")
    merged = undoing.merged(with_it, without, held)
    if not undoing.is_sound(merged.state.within(table.game.setup)):
        raise RefusalError(Code.CONFLICT, "That clashes with an earlier change. Undo that first.")
    return evolve(merged, corrections=corrections)


def _rolls(held: Held) -> set[object]:
    return {(each.key, each.faces) for each in held.happened if isinstance(each, Rolled)}


def _replayed(table: Table, held: Held, corrections: tuple[Correction, ...]) -> Held:
    game = evolve(table.game, world=evolve(table.game.world, forced=held.forced))
    desks = {seat: desk.entries for seat, desk in table.desks.items()}
    played, pulses = frozenset(held.played or table.played()), len(held.earlier) + 1
    rulings = replayed(game, desks, played, table.dice, pulses, corrections)
    return windows.as_held(rulings, held.number)
