"""Finding the page that an umpire asks for."""

from collections.abc import Callable

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import catalogue
from kriegsspiel_server.table.umpire_forms import game, ground, history, lists, post, seats, units
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_shared.forms import MENU, Browse, Browsed, Page
from kriegsspiel_shared.protocol import limits

_WHOLE: dict[str, Callable[..., Page]] = {
    MENU: game.menu,
    "again": game.again,
    "ending": game.ending,
    "tell": game.tell,
    "units": units.forces,
    "results": units.results,
    "undo": history.undo,
}
_READING: dict[str, Callable[..., Page]] = {
    "seats": seats.listing,
    "codes": seats.listing,
    "couriers": post.couriers,
    "windows": history.timeline,
    "overrides": history.overrides,
    "desks": lists.desks,
    "orders": lists.orders,
    "why": lists.why,
    "queue": lists.queue,
    "review": lists.review,
    "help": lists.lines,
    "show": lists.show,
    "schedule": game.schedule,
    "notes": game.notes,
}
"""By the verb of the line that lists the same. Each is also given that line's words."""


def _of_a_line(context: PageContext, line: str) -> Page | None:
    command, words = catalogue.read(line)
    make = _READING.get(command.verb)
    return make(context, *words) if make and not command.in_window else None


_OF_ONE_THING: dict[str, Callable[[PageContext, str], Page | None]] = {
    "unit": units.page,
    "hex": ground.page,
    "letter": post.page,
    "seat": seats.page,
    "onlooker": seats.onlooker,
    "windows": history.timeline,
    "window": history.window,
    "undo": history.undo,
    "told": lists.told,
    "matter": lists.matter,
    "scheduled": game.scheduled,
    "note": game.note,
    "line": _of_a_line,
}


def browse(table: Table, archive: Archive, holder: str, question: Browse) -> Browsed:
    if not code_holders.is_umpire(holder) or len(question.page) > limits.ORDER_CHARACTERS:
        return Browsed(question.id, None)
    context = PageContext(table, archive, holder, question.address)
    name, _, about = question.page.partition(":")
    try:
        if about and name in _OF_ONE_THING:
            return Browsed(question.id, _OF_ONE_THING[name](context, about))
        make = None if about else _WHOLE.get(name) or _READING.get(name)
        return Browsed(question.id, make(context) if make else None)
    except RefusalError as refusal:
        return Browsed(question.id, Page("Nothing to show", refusal.text))
