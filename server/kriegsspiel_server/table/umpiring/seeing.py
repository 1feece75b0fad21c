"""The lines that only read: the console as text, for `send` and the plain client."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import groupby

from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.table import holders
from kriegsspiel_server.table.umpiring import console
from kriegsspiel_server.table.umpiring.bench import Bench
from kriegsspiel_server.table.umpiring.steering import held_pulse
from kriegsspiel_server.umpire import naming
from kriegsspiel_server.umpire.comparison import comparison
from kriegsspiel_server.umpire.reasons import reasons
from kriegsspiel_server.umpire.truth import true_couriers, true_order
from kriegsspiel_shared.text import aligned, shortened

_MOST_WINDOWS = 40


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]], empty: str) -> str:
    found = [[" ".join(cell.split()) for cell in row] for row in rows]
    return "\n".join(aligned([heads, *found])) if found else empty


def seats(bench: Bench) -> str:
    rows = []
    for seat in bench.table.game.setup.seats:
        each = console.seat_view(bench.table, seat)
        here = "" if each.player != "person" else "connected" if each.connected else "away"
        state = "" if each.player == "referee" else "ready" if each.ready else "writing"
        counts = str(each.points), str(len(each.written))
        rows.append((each.side, each.name, each.player, here, state, *counts))
    return _table(("SIDE", "SEAT", "PLAYED BY", "", "", "POOL", "LINES"), rows, "")


def desks(bench: Bench, name: str | None) -> str:
    table = bench.table
    chosen = [naming.seat(table.game, name).id] if name else table.game.setup.seats
    rows = [
        (table.game.world.units[seat].name, str(entry.number), entry.canonical or entry.text)
        for seat in chosen
        for entry in table.desk(seat).entries
    ]
    return _table(("SEAT", "", "LINE"), rows, "Nothing is written.")


def orders(bench: Bench, name: str | None) -> str:
    game = bench.table.truth
    chosen = {each.id for each in naming.audience(game, name or "all")}
    rows = []
    for unit in game.world.units.values():
        his = unit.id in chosen or (unit.leader in chosen and not unit.leads and unit.duty)
        if his and unit.presence is not Presence.GONE:
            known = game.knowledge.get(unit.id)
            waiting = len(unit.inbox) + len(known.in_hand if known else ())
            order = true_order(game, unit) + f" ({waiting} more in hand)" * bool(waiting)
            pool = str(known.points) if known and unit.leads else ""
            rows.append((unit.side, unit.name, pool, order))
    return _table(("SIDE", "UNIT", "POOL", "STANDING ORDER"), rows, "")


def couriers(bench: Bench) -> str:
    rows = ((each.id, str(each.at), each.text) for each in true_couriers(bench.table.truth))
    return _table(("LETTER", "AT", ""), rows, "No courier is on the road.")


def show(bench: Bench, name: str) -> str:
    game = bench.table.truth
    leader = naming.leader(game, name)
    return _table(
        (f"{leader.name} knows of", "HE BELIEVES", "IN TRUTH"), comparison(game, leader), ""
    )


def queue(bench: Bench) -> str:
    units = bench.table.game.world.units
    rows = (
        (str(each.id or ""), each.kind, units[each.seat].name, each.text)
        for each in console.queue(bench.table)
    )
    return _table(("", "KIND", "FROM", ""), rows, "Nothing needs you.")


def review(bench: Bench) -> str:
    held_pulse(bench.table)
    held, units = console.review(bench.table), bench.table.truth.world.units
    assert held
    theatre = bench.table.game.setup.theatre
    lines = [f"Held at {theatre.hour(bench.table.truth.world.clock)}. {held.digest}"]
    lines += [f"  {each.text}" for each in held.happened]
    for seat, told in groupby(held.told, lambda each: each.seat):
        lines.append(f"{units[seat].name} will read:")
        for each in told:
            sender = f"From {each.sender}: " * bool(each.sender)
            lines.append(f"  {each.id:>2}  {sender}{each.text or '(struck)'}")
    return "\n".join((*lines, "'publish', 'reword N: words', 'strike N' or 'resolve again'."))


def why(bench: Bench, what: str | None, window: str | None) -> str:
    table = bench.table
    if table.held and not window:
        game, happened = table.truth, table.held.happened
    else:
        latest, stored = table.sitting.window, bench.archive.windows()
        number = naming.stored_window(window, latest, stored) if window else None
        restored = dict(table.sitting.rewinds)
        number = next(each for each in table.sitting.line_of_play(number) if each not in restored)
        game = bench.archive.state(number).within(table.game.setup)
        happened = bench.archive.opening(number)
    found = list(enumerate(reasons(game, happened), start=1))
    if not found:
        raise RefusalError("cannot", "Nothing has happened.")
    if what is None:
        lines = [f"{number:>3}  {each.what}" for number, each in found]
        return "\n".join((*lines, "'why' and a number, or a unit, gives the dice and the rule."))
    if what.isascii() and what.isdigit():
        found = [found[naming.number("The event", what, 1, len(found)) - 1]]
    else:
        unit = naming.any_unit(game, what)
        found = [(number, each) for number, each in found if unit.id in each.units]
    lines = [
        "\n       ".join((f"{number:>3}  {each.what}", *each.because)) for number, each in found
    ]
    return "\n".join(lines) or f"Nothing befell {what}."


def overrides(bench: Bench) -> str:
    rows = (
        (
            str(each.number),
            f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%d %H:%M}",
            holders.name_of(each.by),
            f"{each.window} ({each.clock[11:16]})",
            shortened(each.line, 100) + " (undone)" * each.undone,
        )
        for each in bench.archive.overrulings()
    )
    return _table(("", "UTC", "BY", "WINDOW", "LINE"), rows, "Nothing has been overruled.")


def windows(bench: Bench) -> str:
    sitting, theatre = bench.table.sitting, bench.table.game.setup.theatre
    living, restored, rows = set(sitting.line_of_play()), dict(sitting.rewinds), []
    for window in bench.archive.windows()[-_MOST_WINDOWS:]:
        world, notes = bench.archive.state(window).world, []
        if world.verdict:
            notes.append("the ending")
        elif window in restored:
            notes.append(f"as window {restored[window]} stood")
        if window not in living:
            notes.append("abandoned")
        elif window == sitting.window and not world.verdict:
            notes.append("open")
        when = f"turn {world.turn}, pulse {world.pulse}"
        rows.append((str(window), theatre.hour(world.clock), when, ", ".join(notes)))
    return _table(("WINDOW", "CLOCK", "", ""), rows, "")
