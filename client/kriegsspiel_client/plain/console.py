"""The umpire's console, as lines of plain text."""

from collections.abc import Callable, Iterable

from kriegsspiel_client.presentation import game_clock, wording
from kriegsspiel_client.presentation.choices import with_left_out
from kriegsspiel_shared.console import Console, MatterView, Review
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Briefing

Wrap = Callable[[str, str, str], list[str]]
"""Takes a text, its first line's indent and that of the rest."""


def whole(briefing: Briefing, console: Console, wrap: Wrap) -> list[list[str]]:
    return [
        _seats(console, wrap),
        _couriers(console, wrap),
        _queue("Queue:", console, console.queue, wrap),
        _review(briefing, console, console.held, wrap) if console.held else [],
    ]


def changes(briefing: Briefing, before: Console, now: Console, wrap: Wrap) -> list[list[str]]:
    """The matters that are new, and a pulse that has been held or has come out differently."""
    new = [matter for matter in now.queue if matter not in before.queue]
    pages = [_queue("New in the queue:", now, new, wrap)]
    if now.held and (before.held is None or _gist(before.held) != _gist(now.held)):
        pages.append(_review(briefing, now, now.held, wrap))
    return pages


def _gist(held: Review) -> object:
    """All but the umpire's own rewordings, which he need not read again."""
    return held.clock, held.digest, held.happened, [(each.id, each.seat) for each in held.told]


def _seats(console: Console, wrap: Wrap) -> list[str]:
    lines = [f"Seats ({wording.switches(console)}):"]
    for seat in console.seats:
        written = counted(len(seat.written), "line")
        lines += wrap(f"{seat.name}: {wording.seat_facts(seat)}, {written}", "  ", "    ")
    return lines


def _couriers(console: Console, wrap: Wrap) -> list[str]:
    lines = []
    for courier in console.couriers:
        lines += wrap(f"{courier.id} at {courier.at}: {courier.text}", "  ", "    | ")
    return ["Couriers:", *lines] if lines else []


def _queue(title: str, console: Console, matters: Iterable[MatterView], wrap: Wrap) -> list[str]:
    lines = []
    for matter in matters:
        lines += wrap(wording.matter_heading(console, matter) + matter.text, "  ", "    | ")
        for proposal in matter.proposals:
            lines += wrap(with_left_out(proposal.line, proposal), "    Send: ", "      ")
    return [title, *lines] if lines else []


def _review(briefing: Briefing, console: Console, held: Review, wrap: Wrap) -> list[str]:
    lines = [
        f"HELD: the pulse to {game_clock.hour(briefing, held.clock)}.",
        *wrap(held.digest, "  ", "  "),
    ]
    lines += ["What happened:"] if held.happened else []
    for happening in held.happened:
        lines += wrap(happening.text, "  ", "    ")
    for seat, tellings in wording.told_by_seat(held).items():
        lines += wrap(f"{wording.seat_name(console, seat)} will be told:", "", "  ")
        for each in tellings:
            sender = f"From {each.sender}: " if each.sender else ""
            text = f"{each.id}. {'(reworded) ' if each.reworded else ''}{sender}{each.text}"
            lines += wrap(text if each.text else f"{each.id}. (struck)", "  ", "    | ")
    hint = "'publish' lets it out. Or: 'reword N: text', 'strike N', 'resolve again', 'why'."
    return lines + wrap(hint, "", "  ")
