"""The chain of command, with what was last heard of each part of it."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from kriegsspiel_client import wording
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.look import STATE_MARKS, arm_glyph, css, side_colours, words
from kriegsspiel_shared.view import Briefing, UnitView, View

_QUIET = "$quiet"


class Forces(Listing[UnitView]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Give an order")]

    def show(self, briefing: Briefing, view: View) -> None:
        self.border_title = words("Forces")
        chain = list(wording.chain_of_command(view))
        tags, last = wording.tags(view.picture.units), {unit.leader: unit.id for _, unit in chain}
        heads = {unit.leader for _, unit in chain}
        rows, stems = [], [""]
        for depth, unit in chain:
            is_last = last[unit.leader] == unit.id
            branch = stems[depth] + ("└" if is_last else "├") * bool(depth)
            stems[depth + 1 :] = [stems[depth] + (" " if is_last else "│") * bool(depth)]
            below = stems[depth + 1] + ("│" if unit.id in heads else " ")
            rows.append((unit, _row(briefing, view, unit, tags[unit.id], branch, below)))
        self.fill(rows)


def _row(
    briefing: Briefing, view: View, unit: UnitView, tag: str, branch: str, below: str
) -> Content:
    kind, colour = briefing.rulebook.kinds[unit.kind], css(side_colours(briefing)[unit.side])
    name = (f" {unit.name}", "strike" if unit.state == "gone" else "bold" if unit.leads else "")
    parts: list[str | tuple[str, str]] = [
        (branch, _QUIET),
        (arm_glyph(kind) + tag, f"white on {colour}"),
        name,
    ]
    if unit.state in STATE_MARKS:
        parts.append((f" {STATE_MARKS[unit.state]}{unit.state}", "bold $text-error"))
    if unit.strength and unit.state != "gone":
        parts.append((f" {unit.guns} guns" if kind.serves_guns else f" {unit.strength:,}", _QUIET))
    if unit.leads:
        parts.append((f" {_price(view, unit)}", "$text-accent"))
        parts.append((f" {unit.commands or ''}", _QUIET))
    for text, style in _notes(view, unit) if unit.state != "gone" else ():
        parts += [(f"\n{below} ", _QUIET), (text, style)]
    return words(*parts)


def _price(view: View, unit: UnitView) -> str:
    if unit.id == view.seat:
        return "you"
    if unit.leader is None and unit.order is None:
        return "ally"
    if unit.address is None or view.picture.command_radius_metres is None:
        return ""
    price = f"costs {unit.price}" if unit.price else "by courier"
    return f"{price}, attended" if unit.id in view.desk.attending else price


def _notes(view: View, unit: UnitView) -> list[tuple[str, str]]:
    notes = []
    idle = unit.id == view.seat and (unit.order or "").endswith(("hold", "(done)"))
    if unit.order and not idle:
        notes.append((f"▸ {unit.order}", ""))
    if sent := wording.unconfirmed(unit):
        notes.append((f"sent: {sent}", "italic $text-warning"))
    facts = list(unit.notes)
    minutes = wording.minutes_old(view, unit.reported)
    reports = unit.leads and unit.state != "expected" and unit.id != view.seat
    if reports and not wording.is_truth(view):
        facts.append(
            f"news of {wording.hour(unit.reported)}, {wording.age(minutes)} old"
            if minutes
            else "news is fresh"
        )
    if facts and (unit.leads or unit.state != "expected"):
        notes.append(
            (", ".join(facts), "$text-warning" if minutes >= 60 and unit.leads else _QUIET)
        )
    return notes
