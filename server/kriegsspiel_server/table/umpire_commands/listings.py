"""The lines that only read: the console as text, for `send` and the plain client."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import console
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.held_pulse import held_pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.beliefs import comparison
from kriegsspiel_server.umpire.explanations import Reason, reasons
from kriegsspiel_server.umpire.true_picture import true_couriers, true_order
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import aligned, listed, shortened

_MOST_WINDOWS = 40


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], empty: str) -> str:
    found = [[" ".join(cell.split()) for cell in row] for row in rows]
    return "\n".join(aligned([heads, *found])) if found else empty


def seats(context: CommandContext) -> str:
    rows = []
    for seat in context.table.game.setup.seats:
        each = console.seat_view(context.table, seat)
        here = "" if each.player != "person" else "connected" if each.connected else "away"
        state = "" if each.player == "referee" else "ready" if each.ready else "writing"
        counts = str(each.points), str(len(each.written))
        rows.append((each.side, each.name, each.player, here, state, *counts))
    return _table(("SIDE", "SEAT", "PLAYED BY", "", "", "POOL", "LINES"), rows, "")


def desk_rows(table: Table, name: str | None) -> list[tuple[str, str, str]]:
    """Each line with its writer's name and its number."""
    chosen = [name_lookup.seat(table.game, name).id] if name else table.game.setup.seats
    return [
        (table.game.world.units[seat].name, str(entry.number), console.written(entry))
        for seat in chosen
        for entry in table.desk(seat).entries
    ]


def desks(context: CommandContext, name: str | None) -> str:
    return _table(("SEAT", "", "LINE"), desk_rows(context.table, name), "Nothing is written.")


def order_rows(table: Table, name: str | None) -> Iterator[tuple[Unit, str, str]]:
    """Each unit with its pool, if it has one, and its standing order."""
    game = table.truth
    chosen = {each.id for each in name_lookup.audience(game, name or "all")}
    for unit in game.world.units.values():
        his = unit.id in chosen or (unit.leader in chosen and not unit.leads and unit.duty)
        if his and not unit.gone:
            known = game.knowledge.get(unit.id)
            waiting = len(unit.command.inbox) + len(known.in_hand if known else ())
            order = true_order(game, unit) + (f" ({waiting} more in hand)" if waiting else "")
            yield unit, str(known.points) if known and unit.leads else "", order


def orders(context: CommandContext, name: str | None) -> str:
    rows = ((u.side, u.name, pool, order) for u, pool, order in order_rows(context.table, name))
    return _table(("SIDE", "UNIT", "POOL", "STANDING ORDER"), rows, "")


def couriers(context: CommandContext) -> str:
    rows = ((each.id, str(each.at), each.text) for each in true_couriers(context.table.truth))
    return _table(("LETTER", "AT", ""), rows, "No courier is on the road.")


def show(context: CommandContext, name: str) -> str:
    game = context.table.truth
    leader = name_lookup.leader(game, name)
    heads = f"{leader.name} knows of", "HE BELIEVES", "IN TRUTH"
    return _table(heads, comparison(game, leader), "")


def queue(context: CommandContext) -> str:
    units = context.table.game.world.units
    rows = []
    for each in console.queue(context.table):
        rows.append((str(each.id or ""), each.kind, units[each.seat].name, each.text))
        for proposal in each.proposals:
            unread = listed([f"'{words}'" for words in proposal.unread])
            rows.append(("", "", "", proposal.line + (f" (leaves out {unread})" if unread else "")))
    return _table(("", "KIND", "FROM", ""), rows, "Nothing needs you.")


def review(context: CommandContext) -> str:
    held_pulse(context.table)
    held, units = console.review(context.table), context.table.truth.world.units
    assert held
    theatre = context.table.game.setup.theatre
    lines = [f"Held at {theatre.hour(context.table.truth.world.clock)}. {held.digest}"]
    lines += [f"  {each.text}" for each in held.happened]
    for seat, told in groupby(held.told, lambda each: each.seat):
        lines.append(f"{units[seat].name} will read:")
        for each in told:
            sender = f"From {each.sender}: " if each.sender else ""
            lines.append(f"  {each.id:>2}  {sender}{each.text or '(struck)'}")
    return "\n".join((*lines, "'publish', 'reword N: words', 'strike N' or 'resolve again'."))


def reasons_for(
    table: Table, archive: Archive, what: str | None, window: str | None
) -> list[tuple[int, Reason]]:
    """A pulse's events with their numbers: all, or one, or those of a unit."""
    if table.held and not window:
        game, happened = table.truth, table.held.happened
    else:
        latest, stored = table.session.window, archive.windows()
        number = name_lookup.stored_window(window, latest, stored) if window else None
        restored = dict(table.session.rewinds)
        number = next(each for each in table.session.line_of_play(number) if each not in restored)
        game = archive.state(number).within(table.game.setup)
        happened = archive.opening(number)
    found = list(enumerate(reasons(game, happened), start=1))
    if not found:
        raise RefusalError(Code.CANNOT, "Nothing has happened.")
    if what is None:
        return found
    if what.isascii() and what.isdigit():
        return [found[name_lookup.number("The event", what, 1, len(found)) - 1]]
    unit = name_lookup.any_unit(game, what)
    return [(number, each) for number, each in found if unit.id in each.units]


def why(context: CommandContext, what: str | None, window: str | None) -> str:
    found = reasons_for(context.table, context.archive, what, window)
    if what is None:
        lines = [f"{number:>3}  {each.what}" for number, each in found]
        return "\n".join((*lines, "'why' and a number, or a unit, gives the dice and the rule."))
    lines = ["\n       ".join((f"{n:>3}  {each.what}", *each.because)) for n, each in found]
    return "\n".join(lines) or f"Nothing befell {what}."


def overrides(context: CommandContext) -> str:
    rows = (
        (
            str(each.number),
            f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%d %H:%M}",
            code_holders.name_of(each.by),
            f"{each.window} ({each.clock[11:16]})",
            shortened(each.line, 100) + (" (undone)" if each.undone else ""),
        )
        for each in context.archive.overrulings()
    )
    return _table(("", "UTC", "BY", "WINDOW", "LINE"), rows, "Nothing has been overruled.")


class WindowRow(NamedTuple):
    number: int
    hour: str
    when: str
    notes: list[str]


def window_rows(table: Table, archive: Archive, chosen: Iterable[int]) -> list[WindowRow]:
    session, theatre = table.session, table.game.setup.theatre
    living, restored, rows = set(session.line_of_play()), dict(session.rewinds), []
    for window in chosen:
        world, notes = archive.state(window).world, []
        if world.verdict:
            notes.append("the ending")
        elif window in restored:
            notes.append(f"as window {restored[window]} stood")
        if window not in living:
            notes.append("abandoned")
        elif window == session.window and not world.verdict:
            notes.append("open")
        when = f"turn {world.turn}, pulse {world.pulse}"
        rows.append(WindowRow(window, theatre.hour(world.clock), when, notes))
    return rows


def windows(context: CommandContext) -> str:
    found = window_rows(context.table, context.archive, context.archive.windows()[-_MOST_WINDOWS:])
    rows = ((str(each.number), each.hour, each.when, ", ".join(each.notes)) for each in found)
    return _table(("WINDOW", "CLOCK", "", ""), rows, "")
