"""Phrases and small queries of a view, shared by the terminal, plain text and handouts."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from kriegsspiel_client.presentation.game_clock import hour
from kriegsspiel_shared.console import Console, MatterView, Review, SeatView, Telling
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import shortened
from kriegsspiel_shared.typed_orders import Verb
from kriegsspiel_shared.unit_tags import tags_of
from kriegsspiel_shared.view import (
    UMPIRE,
    Briefing,
    LetterView,
    ObjectiveView,
    Paper,
    Result,
    UnitView,
    View,
)

_LONGEST_LINE = 600


def in_a_line(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_LINE)


def letter_heading(briefing: Briefing, view: View, letter: LetterView) -> str:
    """'09:40, from Marchand at Stone Bridge'."""
    phrases = briefing.display.phrases
    whose = phrases.captured if letter.kind == LetterKind.CAPTURED else "from"
    source = f"{whose} {letter.sender_name} {letter.where}".rstrip()
    heading = f"{hour(briefing, letter.written)}, {source}"
    if letter.kind == LetterKind.PARLEY:
        heading += f", {phrases.parley}"
    if view.me is None and letter.to != letter.sender:
        heading += f" to {letter.to_name}"
    if letter.arrived is None:
        return f"{heading} ({phrases.not_arrived})"
    late = letter.arrived != letter.written
    return f"{heading} (arrived {hour(briefing, letter.arrived)})" if late else heading


def paper_heading(briefing: Briefing, view: View, paper: Paper) -> str:
    if paper.letter:
        return letter_heading(briefing, view, paper.letter)
    return f"{hour(briefing, paper.clock)}, {paper.heading[0].lower()}{paper.heading[1:]}"


def strength(briefing: Briefing, unit: UnitView) -> str:
    kind = briefing.rulebook.kinds[unit.kind]
    if kind.body:
        return kind.noun
    if kind.serves_guns:
        return f"{unit.guns} {kind.noun}"
    return f"{unit.strength:,} {kind.noun}" if kind.troops else ""


def terrain_name(terrain: Terrain) -> str:
    """With a warning, unless its name is warning enough."""
    return terrain.name + (" (a hazard)" if terrain.hazard not in (None, terrain.name) else "")


def chain_of_command(view: View) -> Iterator[tuple[int, UnitView]]:
    """Each unit with its depth: a leader, then his troops, then the leaders under him."""
    under: dict[str | None, list[UnitView]] = {}
    for unit in sorted(view.picture.units, key=lambda unit: unit.leads):
        under.setdefault(unit.leader, []).append(unit)
    waiting = [(0, unit) for unit in reversed(under.get(None, []))]
    while waiting:
        depth, unit = waiting.pop()
        yield depth, unit
        waiting += [(depth + 1, each) for each in reversed(under.get(unit.id, []))]


def tags(units: Iterable[UnitView]) -> dict[str, str]:
    return tags_of({unit.id: unit.name for unit in units})


def paragraphs(text: str) -> list[str]:
    """A scenario's text, without the line breaks of the file that it came from."""
    return [" ".join(each.split()) for each in text.split("\n\n") if each.strip()]


def holder(briefing: Briefing, objective: ObjectiveView) -> str:
    if objective.holder is None:
        return "nobody's" if briefing.side is None else "holder unknown"
    if briefing.side is None:
        return f"{objective.holder}'s"
    if objective.holder == briefing.side:
        return "ours"
    return "our allies'" if objective.holder in briefing.camp(briefing.side) else "the enemy's"


def result_lines(result: Result) -> list[str]:
    gap = [""] if result.epilogue else []
    return [*(side.text for side in result.sides.values()), result.length, *gap, *result.epilogue]


def runs_on(briefing: Briefing, view: View) -> bool:
    """Whether the window needs nothing of him: out of contact, `ready` lasts until news."""
    return briefing.display.ready_lasts and view.desk.ready and not view.status.result


def own_side(briefing: Briefing, view: View) -> str:
    """Whose troops a view shows as its own. For the umpire's, the first side's."""
    return view.me.side if view.me else next(iter(briefing.sides))


def digest(view: View) -> str:
    """The news with which this window opened."""
    now = (line for line in reversed(view.log) if line.clock == view.status.clock)
    return next((line.text for line in now if line.digest), "")


def notes(view: View) -> list[LetterView]:
    """The scenario's notes that came with this window, for one who is to act on them."""
    fresh = (each for each in view.letters if each.arrived == view.status.clock)
    return [each for each in fresh if each.kind == LetterKind.NOTE] if view.me else []


def untried(view: View) -> list[str]:
    """The lines that this window's letters offer, less any that he has written."""
    written = {
        text.casefold().replace(" the ", " ")
        for line in view.desk.written
        for text in (line.text, line.order or "")
    }
    fresh = (each for each in view.letters if each.arrived == view.status.clock and view.me)
    advice_first = sorted(fresh, key=lambda each: each.kind != LetterKind.NOTE)
    lines = (each.suggestion for each in advice_first if each.suggestion)
    return [line for line in lines if line.casefold().replace(" the ", " ") not in written]


def offered(view: View, letter: LetterView) -> str | None:
    """An answer to a report is good only in the window in which the report came."""
    if _is_in_hand(view, letter):
        return "comply"
    in_time = letter.kind == LetterKind.NOTE or letter.arrived == view.status.clock
    return letter.suggestion if in_time else None


def _is_in_hand(view: View, letter: LetterView) -> bool:
    """Whether it is an order that waits for `comply`."""
    if letter.kind != LetterKind.ORDER or not (held := view.desk.in_hand.count(letter.written)):
        return False
    fellows = (x for x in view.letters if (x.kind, x.written) == (letter.kind, letter.written))
    return sum(each.id > letter.id for each in fellows) < held


def rulings(before: View, now: View) -> list[str]:
    """What he has been told of his matters that have just left the umpire's queue."""
    if len(now.desk.with_umpire) >= len(before.desk.with_umpire):
        return []
    line, letter = (had[-1].id if had else 0 for had in (before.log, before.letters))
    answers = (each for each in now.letters if each.id > letter and each.sender == UMPIRE)
    told = [each.text for each in now.log if each.id > line]
    return told + [f"The umpire answers. {in_a_line(each.text)}" for each in answers]


def still_writing(view: View) -> list[str]:
    """The names of the other seats that are awaited, less any known to be empty."""
    names, left_out = {u.id: u.name for u in view.picture.units}, (view.seat, *view.desk.untaken)
    return [names.get(seat, seat) for seat in view.desk.waiting_for if seat not in left_out]


def switches(console: Console) -> str:
    state = {True: "on", False: "off"}
    return f"review {state[console.reviewing]}, rulings {state[console.rulings]}"


def seat_name(console: Console, seat: str) -> str:
    return next((each.name for each in console.seats if each.id == seat), seat)


def seat_facts(seat: SeatView) -> str:
    facts = [f"the {seat.player}"]
    if seat.player == "person":
        here = "connected" if seat.connected else "not connected"
        facts = ["a person", here, "ready" if seat.ready else "writing"]
    return ", ".join([*facts, f"pool {seat.points}"])


def matter_heading(console: Console, matter: MatterView) -> str:
    """What goes before its text."""
    name = seat_name(console, matter.seat)
    return f"{name} " if matter.id is None else f"{matter.id}. {name}, {matter.kind}: "


def matters_waiting(console: Console) -> int:
    """A seat that is absent or idle is listed, but waits for no answer."""
    return sum(matter.id is not None for matter in console.queue)


def told_by_seat(held: Review) -> dict[str, list[Telling]]:
    return {seat: list(his) for seat, his in groupby(held.told, key=lambda each: each.seat)}


def standstill(briefing: Briefing, view: View) -> str:
    """Why a player cannot write as usual, if he cannot."""
    if view.console or view.status.result:
        return ""
    reasons = briefing.display.phrases.cannot_write
    return reasons.get(view.status.state) or reasons.get(view.desk.played_by, "")


def ending_question(briefing: Briefing, view: View, line: str) -> str:
    """What to ask before a line is sent, if it would end the game."""
    for pattern, warning in briefing.display.phrases.confirm.items():
        if not view.status.result and re.match(pattern, line, re.I):
            return f"'{shortened(line.strip())}' {warning}"
    return ""


def is_idle(unit: UnitView) -> bool:
    """Whether it has finished its order, or only holds."""
    order = unit.order_data
    return order is not None and (order.done or order.is_only(Verb.HOLD))
