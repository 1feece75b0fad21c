"""The fronts that a line would draw on the map, for showing while it is being written."""

from collections.abc import Sequence

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_server.views.typed_orders import sent_order
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import UMPIRE


def drawn_by(table: Table, seat: str, line: str) -> tuple[tuple[Hex, ...], ...]:
    """None if it is not an exact order."""
    try:
        gives = _dictated(table, line) if seat == UMPIRE else _given(table, seat, line)
    except RefusalError:
        return ()
    orders = (sent_order(table.game.setup.theatre, give.order) for give in gives)
    steps = (step for each in orders for part in (each.steps, *each.provisos) for step in part)
    return tuple(dict.fromkeys(step.line for step in steps if step.line))


def _given(table: Table, seat: str, line: str) -> Sequence[Give]:
    meant = parse(table.game.outlook(seat), line)
    return meant.gives if isinstance(meant, Several) else [meant] if isinstance(meant, Give) else ()


def _dictated(table: Table, line: str) -> Sequence[Give]:
    command, words = catalogue.read(line)
    dictation = command.dictation(table, *words[:-1]) if command.dictation else None
    return dictation.gives(words[-1] or "") if dictation else ()
