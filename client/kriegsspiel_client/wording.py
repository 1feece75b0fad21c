"""Phrases that every client uses for the same parts of a view."""

from collections.abc import Iterator
from datetime import datetime

from kriegsspiel_shared.view import UMPIRE, Briefing, LetterView, UnitView, View


def hour(moment: str) -> str:
    return moment[11:16]


def minutes_old(view: View, moment: str) -> int:
    gap = datetime.fromisoformat(view.status.clock) - datetime.fromisoformat(moment)
    return int(gap.total_seconds()) // 60


def age(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours}h{rest:02}" if hours and rest else f"{hours}h" if hours else f"{rest} min"


def letter_heading(view: View, letter: LetterView) -> str:
    """'09:40, from Marchand at Stone Bridge'."""
    heading = f"{hour(letter.written)}, from {letter.sender_name} {letter.where}".rstrip()
    if view.seat == UMPIRE:
        heading += f" to {letter.to_name}"
    if letter.arrived is None:
        return f"{heading} (on the road)"
    late = letter.arrived != letter.written
    return f"{heading} (arrived {hour(letter.arrived)})" if late else heading


def strength(briefing: Briefing, unit: UnitView) -> str:
    kind = briefing.rulebook.kinds[unit.kind]
    if kind.serves_guns:
        return f"{unit.guns} {kind.noun}"
    return f"{unit.strength:,} {kind.noun}" if kind.troops else ""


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


def unconfirmed(unit: UnitView) -> str | None:
    """The last order sent, if there has been no word that it is being followed."""
    following = (unit.order or "").partition(" (")[0]
    return unit.told if unit.told and not (following and following in unit.told) else None
