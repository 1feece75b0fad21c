"""What each seat is shown. A player's parts come from `views`, which cannot see the truth."""

from collections import ChainMap
from datetime import UTC, datetime
from functools import lru_cache, partial

from attrs import evolve

from kriegsspiel_server.conduct.pricing import costs, points_left
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.completion import complete, following
from kriegsspiel_server.model.player_lines import (
    Bid,
    Entry,
    Give,
    Write,
    attended,
)
from kriegsspiel_server.referee.window import runs_until
from kriegsspiel_server.rules.dice import published_hash
from kriegsspiel_server.table import code_holders, referrals, umpire_queue
from kriegsspiel_server.table.output import correspondence, waiting
from kriegsspiel_server.table.output.drawn_lines import drawn_by, gives_in
from kriegsspiel_server.table.output.replacing import replaced
from kriegsspiel_server.table.output.results import result
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import catalogue, loose_orders
from kriegsspiel_server.table.umpire_commands.completion import complete_umpire
from kriegsspiel_server.table.umpire_commands.console import console
from kriegsspiel_server.umpire.true_picture import true_picture
from kriegsspiel_server.views import display
from kriegsspiel_server.views.help.topics import help_pages, suggestions
from kriegsspiel_server.views.picking.pick import MapPick
from kriegsspiel_server.views.picture import picture
from kriegsspiel_server.views.picture_labels import annotated
from kriegsspiel_server.views.typed_orders import sent_order
from kriegsspiel_server.views.victory import victory_terms
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.messages import (
    Complete,
    Completions,
    Found,
    Look,
    Pick,
    Picked,
    Preview,
    Previewed,
    Search,
    Seen,
)
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import UMPIRE, Briefing, DeskView, Picture, Status, View, WrittenLine


def briefing(table: Table, holder: str) -> Briefing:
    found = _briefing(table, seat_shown(table, holder))
    if watching := code_holders.watching(table, holder):
        found = evolve(found, spectator=True, suggestions=(), help={})
        if not watching.seat:
            name = f"the truth, {counted(watching.lag, 'pulse')} late"
            found = evolve(found, seat="spectator", name=name, orders="", seats={})
    return display.with_display(found)


def seat_shown(table: Table, holder: str) -> str:
    """Whose view a holder is sent. A spectator of the truth has one of his own."""
    if watching := code_holders.watching(table, holder):
        return watching.seat or holder
    return UMPIRE if code_holders.is_umpire(holder) else holder


def _briefing(table: Table, seat: str) -> Briefing:
    setup = table.game.setup
    theatre, place = setup.theatre, setup.seats.get(seat)
    if place:
        orders = [setup.musters[place.side].briefing, place.briefing]
    else:
        orders = [
            f"{theatre.sides[m.side]}: {m.briefing}" for m in setup.musters.values() if m.briefing
        ]
    return Briefing(
        title=theatre.title,
        seat=seat,
        name=table.game.outlook(seat).me.name if place else "the umpire",
        side=place.side if place else None,
        sides=theatre.sides,
        situation=theatre.situation,
        orders="\n\n".join(text for text in orders if text),
        victory=victory_terms(table.game.theatre, setup.least_turns),
        ground=theatre.ground,
        rulebook=theatre.rules,
        seats={
            s: each.name for s, each in setup.seats.items() if not place or each.side == place.side
        },
        suggestions=suggestions(table.game.outlook(seat)) if place else catalogue.SUGGESTIONS,
        least_turns=setup.least_turns,
        alliances=theatre.alliances,
        goals=theatre.goals,
        underlay=theatre.underlay is not None,
        retreat=setup.musters[place.side].retreat if place else None,
        depots=setup.musters[place.side].depots if place else (),
        ends=None if (ends := table.game.theatre.ends) is None else theatre.iso(ends),
        help=help_pages(table.game.outlook(seat)) if place else catalogue.help_pages(),
    )


def utc(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")


def status(table: Table) -> Status:
    world, closes = table.game.world, table.session.closes_ms
    return Status(
        turn=world.turn,
        pulse=world.pulse,
        clock=table.game.setup.theatre.iso(world.clock),
        window=table.session.window,
        state=_state(table),
        seeded=table.terms.seeded,
        dice_hash=published_hash(table.secret),
        dice_secret=table.secret if table.over else None,
        result=result(table.game),
        deadline=None if closes is None or table.over or table.held else utc(closes),
        weather=world.weather,
        pointer=table.session.pointer if table.over else None,
        until=None if table.over else table.game.setup.theatre.iso(runs_until(table.game)),
        rulings=table.session.rulings,
        beaten=world.beaten,
        retreating=() if table.over else world.retreating,
    )


def _state(table: Table) -> str:
    if table.over:
        return "over"
    if table.held:
        return "review"
    return "paused" if table.session.paused else "writing"


def desk_view(table: Table, seat: str) -> DeskView:
    if seat not in table.game.setup.seats:
        return DeskView(0, (), False, tuple(table.still_writing()) if seat == UMPIRE else ())
    outlook, entries = table.game.outlook(seat), table.desk(seat).entries
    complied = {entry.note.complies_with for entry in entries if isinstance(entry.note, Give)}
    in_hand = [each.stamp for each in outlook.knowledge.in_hand if each.stamp not in complied]
    written = partial(_written, outlook, replaced(entries))
    return DeskView(
        points=points_left(outlook, entries),
        written=tuple(map(written, entries, costs(outlook, entries))),
        ready=seat in table.session.ready,
        waiting_for=tuple(table.still_writing(outlook.muster.side)),
        bid=sum(entry.note.points for entry in entries if isinstance(entry.note, Bid)),
        to_comply_with=len(in_hand),
        attending=attended(outlook.knowledge.attending, entries),
        played_by=table.played_by(seat),
        relieved=seat in table.session.relieved,
        army_wavers=outlook.knowledge.army_wavers,
        in_hand=tuple(outlook.theatre.iso(stamp.written) for stamp in in_hand),
        with_umpire=tuple(each.text for each in umpire_queue.waiting(table, seat)),
        untaken=waiting.untaken(table, outlook),
        waiting=waiting.in_words(table, outlook),
    )


def _written(outlook: Outlook, replaced_by: dict[int, int], entry: Entry, cost: int) -> WrittenLine:
    note, text = entry.note, entry.words or entry.text
    to = note.to if isinstance(note, Write) else None
    data = sent_order(outlook.theatre, note.order) if isinstance(note, Give) else None
    line = WrittenLine(entry.number, text, entry.canonical, cost, entry.route)
    return evolve(line, to=to, order_data=data, replaced_by=replaced_by.get(entry.number))


def picture_for(table: Table, seat: str) -> Picture:
    return truth_of(table.truth) if seat == UMPIRE else _picture(table.game.outlook(seat))


def truth_of(game: Game) -> Picture:
    return annotated(true_picture(game), game.theatre, game.world.clock, None, game.world.units)


@lru_cache(maxsize=8)
def _picture(outlook: Outlook) -> Picture:
    """Cached, since several connections may hold one seat."""
    # A change to a unit's Cool cannot be seen, so he is shown it as it was mustered.
    known = ChainMap(outlook.muster.friends, outlook.friends)
    return annotated(picture(outlook), outlook.theatre, outlook.clock, outlook.muster.side, known)


def view(table: Table, archive: Archive, seat: str) -> View:
    return View(
        seat,
        status(table),
        desk_view(table, seat),
        picture_for(table, seat),
        tuple(archive.letters(seat, 0, limits.RECENT)),
        tuple(archive.log(seat, 0, limits.RECENT)),
        console(table) if seat == UMPIRE else None,
    )


def consult(
    table: Table, archive: Archive, seat: str, question: Preview | Complete | Pick | Look | Search
) -> Previewed | Completions | Picked | Seen | Found:
    umpire = code_holders.is_umpire(seat)
    match question:
        case Preview() if code_holders.is_spectator(seat):
            return Previewed(question.id, Code.ACCEPTED)
        case Preview():
            return _previewed(table, seat_shown(table, seat), question)
        case Complete() if code_holders.is_spectator(seat):
            return Completions(question.id, 0, ())
        case Complete(_, line) if umpire:
            return Completions(question.id, *complete_umpire(table, line))
        case Complete(_, line):
            outlook = table.game.outlook(seat)
            start, options = complete(outlook, line, partial(help_pages, outlook))
            return Completions(question.id, start, options, following(outlook, line))
        case Pick(_, line, _, cursor) if code_holders.is_spectator(seat):
            return Picked(question.id, line, False, "You may look about, but not write.", cursor)
        case Pick(_, line, _, cursor) if len(line) > limits.ORDER_CHARACTERS:
            return Picked(question.id, line, False, "That line is too long for an order.", cursor)
        case Pick():
            return _picked(table, seat_shown(table, seat), question)
        case Look(_, other) if umpire and other in table.game.setup.seats:
            seen = view(table, archive, other)
            return Seen(question.id, evolve(seen, picture=_picture(table.truth.outlook(other))))
        case Look():
            return Seen(question.id, None)
        case Search():
            return correspondence.search(table, archive, seat_shown(table, seat), question)


def _previewed(table: Table, seat: str, question: Preview) -> Previewed:
    line = question.line
    if seat == UMPIRE:
        code, text, proposals = loose_orders.preview(table, line)
    else:
        code, text, proposals = referrals.preview(table, table.game.outlook(seat), line)
    has_orders = proposals or (text and code is Code.ACCEPTED)
    drawn = drawn_by(table, seat, proposals[0].line if proposals else line) if has_orders else ()
    return Previewed(question.id, code, text, proposals, drawn)


def _picked(table: Table, seat: str, question: Pick) -> Picked:
    line = question.line
    cursor = len(line) if question.cursor is None else max(0, min(question.cursor, len(line)))

    def unchanged(hint: str) -> Picked:
        return Picked(question.id, line, False, hint, cursor)

    theatre = table.truth.theatre if seat == UMPIRE else table.game.outlook(seat).theatre
    at, start = question.at, None if question.start == question.at else question.start
    if at not in theatre.ground or (start and start not in theatre.ground):
        return unchanged("That is off the map.")
    if start and not display.for_scale(theatre.rules).settings.draws_fronts:
        return unchanged("This game has no fronts. Pick one place.")
    picking = display.picking(theatre.rules, seat)
    seen, halves = picture_for(table, seat), (line[:cursor], line[cursor:])
    pick = MapPick(theatre, seat, seen, at, *halves, start, question.named)
    new = picking.drawn(pick) if start else picking.picked(pick)
    if start and new.line == line:
        return unchanged("A front belongs in an order. Pick a unit, and then draw it.")
    whole = catalogue.knows(new.line) if seat == UMPIRE else bool(gives_in(table, seat, new.line))
    hint = "You may change it first." if whole else picking.hint(pick, new)
    drawn = drawn_by(table, seat, new.line) if whole else ()
    return Picked(question.id, new.line, whole, hint, len(new.before), drawn)
