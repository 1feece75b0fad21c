"""What each seat is shown. A player's parts come from `views`, which cannot see the truth."""

from datetime import UTC, datetime

from attrs import evolve, frozen

from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.help import help_pages, suggestions
from kriegsspiel_server.model.lines import Bid, Give, attended
from kriegsspiel_server.referee.victory import men_and_losses, points_held
from kriegsspiel_server.rules.dice import published_hash
from kriegsspiel_server.table.desks import costs
from kriegsspiel_server.table.records import Archive
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.umpire.completion import complete_umpire
from kriegsspiel_server.umpire.lines import HELP as UMPIRE_HELP
from kriegsspiel_server.umpire.lines import SUGGESTIONS as UMPIRE_SUGGESTIONS
from kriegsspiel_server.umpire.truth import true_picture
from kriegsspiel_server.views.briefing import result_text, victory_terms
from kriegsspiel_server.views.picture import picture
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared import limits
from kriegsspiel_shared.messages import Complete, Completions, Look, Seen, Update
from kriegsspiel_shared.view import (
    UMPIRE,
    Briefing,
    DeskView,
    LetterView,
    Picture,
    Result,
    SideResult,
    Status,
    View,
    WrittenLine,
)


def briefing(table: Table, seat: str) -> Briefing:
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
        victory=victory_terms(theatre, setup.least_turns),
        ground=theatre.ground,
        rulebook=theatre.rules,
        seats={
            s: each.name for s, each in setup.seats.items() if not place or each.side == place.side
        },
        suggestions=suggestions(table.game.outlook(seat)) if place else UMPIRE_SUGGESTIONS,
        least_turns=setup.least_turns,
        alliances=theatre.alliances,
        help=help_pages(table.game.outlook(seat)) if place else {"lines": UMPIRE_HELP},
    )


def result(game: Game) -> Result | None:
    world, theatre = game.world, game.setup.theatre
    if world.verdict is None:
        return None
    winners, reason = world.verdict.winners, world.verdict.reason
    camps = (camp for side, camp in theatre.camps.items() if side not in world.beaten)
    points = [points_held(game, camp) for camp in dict.fromkeys(camps)]
    return Result(
        winners=winners,
        reason=reason,
        turns=world.turn,
        pulses=world.pulses,
        sides={side: SideResult(*men_and_losses(game, side)) for side in theatre.sides},
        text=result_text(theatre, winners, reason, points, world.beaten),
        places=world.holders,
    )


def utc(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")


def status(table: Table) -> Status:
    world, closes = table.game.world, table.sitting.closes_ms
    return Status(
        turn=world.turn,
        pulse=world.pulse,
        clock=table.game.setup.theatre.iso(world.clock),
        window=table.sitting.window,
        state="over" if table.over else "paused" if table.sitting.paused else "writing",
        seeded=table.terms.seeded,
        dice_hash=published_hash(table.terms.secret),
        dice_secret=table.terms.secret if table.over else None,
        result=result(table.game),
        deadline=None if closes is None or table.over else utc(closes),
    )


def desk_view(table: Table, seat: str) -> DeskView:
    if seat == UMPIRE:
        return DeskView(0, (), False, tuple(table.still_writing()))
    outlook, entries = table.game.outlook(seat), table.desk(seat).entries
    charges = costs(outlook, entries)
    complied = {entry.note.complies_with for entry in entries if isinstance(entry.note, Give)}
    return DeskView(
        points=outlook.knowledge.points - sum(charges),
        written=tuple(
            WrittenLine(entry.number, entry.text, entry.canonical, cost, entry.route)
            for entry, cost in zip(entries, charges, strict=True)
        ),
        ready=seat in table.sitting.ready,
        waiting_for=tuple(table.still_writing(outlook.muster.side)),
        bid=sum(entry.note.points for entry in entries if isinstance(entry.note, Bid)),
        to_comply_with=sum(each.stamp not in complied for each in outlook.knowledge.in_hand),
        attending=attended(outlook.knowledge.attending, entries),
    )


def _picture(table: Table, seat: str) -> Picture:
    return true_picture(table.game) if seat == UMPIRE else picture(table.game.outlook(seat))


def view(table: Table, archive: Archive, seat: str) -> View:
    return View(
        seat,
        status(table),
        desk_view(table, seat),
        _picture(table, seat),
        tuple(archive.letters(seat, 0, limits.RECENT)),
        tuple(archive.log(seat, 0, limits.RECENT)),
    )


def consult(
    table: Table, archive: Archive, seat: str, question: Complete | Look
) -> Completions | Seen:
    match question:
        case Complete(_, line):
            game = table.game
            found = (
                complete_umpire(game, line)
                if seat == UMPIRE
                else complete(game.outlook(seat), line)
            )
            return Completions(question.id, *found)
        case Look(_, other):
            allowed = seat == UMPIRE and other in table.game.setup.seats
            return Seen(question.id, view(table, archive, other) if allowed else None)


@frozen
class Shown:
    """What one connection has been sent so far."""

    seat: str
    letter: int = 0
    log: int = 0
    most: int | None = limits.RECENT
    status: Status | None = None
    desk: DeskView | None = None
    picture: Picture | None = None
    game: Game | None = None
    on_the_road: frozenset[int] = frozenset()
    """The umpire's letters that had not arrived, and that he is sent again when they do."""


def news(table: Table, archive: Archive, shown: Shown) -> tuple[Update | None, Shown]:
    """What is new in a seat's view. With nothing new, nothing at all is sent."""
    seat, sitting = shown.seat, table.sitting
    now_status, now_desk = status(table), desk_view(table, seat)
    moved_on = table.game is not shown.game
    now_picture = _picture(table, seat) if moved_on else shown.picture
    letters: tuple[LetterView, ...] = ()
    if sitting.letters.get(seat, 0) > shown.letter or (moved_on and shown.on_the_road):
        after = min(shown.on_the_road, default=shown.letter + 1) - 1
        letters = tuple(
            letter
            for letter in archive.letters(seat, after, shown.most)
            if letter.id > shown.letter or (letter.id in shown.on_the_road and letter.arrived)
        )
    has_log = sitting.log.get(seat, 0) > shown.log
    update = Update(
        None if now_status == shown.status else now_status,
        None if now_desk == shown.desk else now_desk,
        None if now_picture == shown.picture else now_picture,
        letters,
        tuple(archive.log(seat, shown.log, shown.most)) if has_log else (),
    )
    riding = shown.on_the_road ^ {
        x.id for x in letters if not x.arrived or x.id in shown.on_the_road
    }
    shown = evolve(
        shown,
        letter=sitting.letters.get(seat, 0),
        log=sitting.log.get(seat, 0),
        most=None,
        status=now_status,
        desk=now_desk,
        picture=now_picture,
        game=table.game,
        on_the_road=riding,
    )
    return (None if update == Update() else update), shown
