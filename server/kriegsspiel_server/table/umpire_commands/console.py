"""The umpire's console, as data."""

from attrs import evolve

from kriegsspiel_server.conduct.pricing import points_left
from kriegsspiel_server.model.events import Commanded
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.table import windows
from kriegsspiel_server.table.output.results import result
from kriegsspiel_server.table.state import QueueItem, Table
from kriegsspiel_server.table.timing import absence
from kriegsspiel_server.umpire.true_picture import (
    reports_on_the_road,
    true_account,
    true_couriers,
    true_digest,
)
from kriegsspiel_server.views.news.dispatches import covered
from kriegsspiel_shared.console import Console, Happening, MatterView, Review, SeatView
from kriegsspiel_shared.text import counted, listed, shortened

_MOST_NAMED, _GIST = 3, 60
_NOUNS = {"order": "order", "deed": "deed", "question": "question", "captured": "captured letter"}
_FATES = {
    ("order", "deed"): "An order or a deed that you have not ruled on will not go.",
    ("question",): "A question stays in the queue.",
    ("captured",): "A captured letter leaves the queue.",
}


def console(table: Table, unchanged: Console | None = None) -> Console:
    """`unchanged` is an earlier one, if the game and the held pulse are still the same."""
    return Console(
        seats=tuple(seat_view(table, seat) for seat in table.game.setup.seats),
        queue=queue(table),
        couriers=unchanged.couriers if unchanged else true_couriers(table.truth),
        reviewing=table.session.reviewing,
        rulings=table.session.rulings,
        held=unchanged.held if unchanged else review(table),
        paused=table.session.paused,
        scheduled=table.scheduled,
        notes=table.session.notes,
        unsettled=unsettled(table),
        overrides=table.session.overrides,
    )


def unsettled(table: Table) -> str:
    """What resolving would pass over."""
    items = table.session.queue
    if not items or table.held:
        return ""
    units, kinds = table.game.world.units, {item.kind for item in items}
    first = [
        f"{units[item.seat].name}'s {_NOUNS[item.kind]} '{shortened(item.text, _GIST)}'"
        for item in items[:_MOST_NAMED]
    ]
    more = [f"{len(items) - _MOST_NAMED} more"] if len(items) > _MOST_NAMED else []
    fates = [fate for of, fate in _FATES.items() if kinds.intersection(of)]
    return " ".join((f"Still in the queue: {listed([*first, *more])}.", *fates))


def seat_view(table: Table, seat: UnitId) -> SeatView:
    unit, entries = table.game.world.units[seat], table.desk(seat).entries
    out = unit.side in table.game.world.out and seat not in table.computer
    return SeatView(
        id=seat,
        name=unit.name,
        side=unit.side,
        player="referee" if out else table.played_by(seat),
        connected=seat in table.connected,
        ready=seat in table.session.ready,
        points=points_left(table.game.outlook(seat), entries),
        written=tuple(map(written, entries)),
    )


def written(entry: Entry) -> str:
    return covered(entry.canonical or entry.text, entry.words)


def _matter(item: QueueItem) -> MatterView:
    lines = (evolve(each, line=f"restate {item.number}: {each.line}") for each in item.proposals)
    text = covered(item.text, item.words)
    return MatterView(item.number, item.kind, item.seat, text, proposals=tuple(lines))


def queue(table: Table) -> tuple[MatterView, ...]:
    """The stored items, and then the people who are holding the window up."""
    found = [_matter(item) for item in table.session.queue]
    for seat in table.session.relieved:
        gone = counted(table.session.silent[seat].windows, "deadline")
        text = f"has let {gone} go by, and {absence.stand_in(table, seat)} runs the seat"
        found.append(MatterView(None, "absent", seat, text))
    for seat in [] if table.held else table.still_writing():
        missed = 0 if seat in table.desks else table.session.missed.get(seat, 0)
        silence = f"has let {counted(missed, 'window')} go by"
        if seat not in table.computer and seat not in table.connected:
            text = f"is not connected, and {silence}" if missed else "is not connected"
            found.append(MatterView(None, "absent", seat, text))
        elif seat not in table.computer and missed:
            found.append(MatterView(None, "idle", seat, silence))
    return tuple(map(_with_remedy, found))


def review(table: Table) -> Review | None:
    if table.held is None:
        return None
    game, told = table.truth, windows.tellings(table)
    numbers = {key: n for n, key in enumerate(windows.numbered(table, told), start=1)}
    ended = result(game)
    digest = ended.text if ended else true_digest(table.game, game)
    seats, kinds = table.people(), ("digest", "letter", "log")
    kept = [evolve(each, id=numbers[key]) for key, each in told.items()]
    # That a command was paid for and arrived is routine, and `why` has it.
    notable = (e for e in table.held.happened if not (isinstance(e, Commanded) and e.reached))
    account = (each for each in true_account(game, notable) if each.text not in digest)
    happened = (*account, *reports_on_the_road(game))
    return Review(
        clock=game.setup.theatre.iso(game.world.clock),
        digest=digest,
        happened=tuple(Happening(each.text, each.at, each.unit) for each in happened),
        told=tuple(sorted(kept, key=lambda each: (seats.index(each.seat), kinds.index(each.kind)))),
    )


def _with_remedy(matter: MatterView) -> MatterView:
    context = "Context is added to his roll: -2 if it is harder than it sounds, 2 if easier."
    by_kind = {
        "order": ("Restate", f"restate {matter.id}: {matter.text}", ""),
        "deed": ("Allow", f"allow {matter.id} context 0", context),
        "question": ("Answer", f"answer {matter.id}: ", ""),
    }
    hand_over = "Hand to the computer", f"hand {matter.seat} to computer", ""
    return evolve(matter, remedy=hand_over if matter.id is None else by_kind.get(matter.kind))
