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
    theatre = table.game.setup.theatre
    orders = (sent_order(theatre, give.order) for give in gives_in(table, seat, line))
    steps = (step for each in orders for part in (each.steps, *each.provisos) for step in part)
    return tuple(dict.fromkeys(step.line for step in steps if step.line))


def gives_in(table: Table, seat: str, line: str) -> Sequence[Give]:
    try:
        if seat == UMPIRE:
            dictation, text = catalogue.dictation_in(table, line)
            return dictation.gives(text) if dictation else ()
        meant = parse(table.game.outlook(seat), line)
    except RefusalError:
        return ()
    return meant.gives if isinstance(meant, Several) else [meant] if isinstance(meant, Give) else ()
