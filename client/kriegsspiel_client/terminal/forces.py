"""The chain of command, with what was last heard of each part of it, and then the enemy."""

from textual.binding import Binding
from textual.content import Content

from kriegsspiel_client.presentation import game_clock, kind_signs, wording
from kriegsspiel_client.terminal.known_enemy import enemy_rows
from kriegsspiel_client.terminal.listing import Listing
from kriegsspiel_client.terminal.skirmish.forces import man_row
from kriegsspiel_client.terminal.theme import STATE_MARKS, words
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View


class Forces(Listing[UnitView | ContactView]):
    BINDINGS = [Binding("enter", "select", "Give an order")]

    _shown: tuple[Briefing, View] | None = None
    _folds = False
    """Some rows are folded to the width of the list, as a person's are."""

    def on_resize(self) -> None:
        if self._shown and self._folds:
            self.show(*self._shown)

    def show(self, briefing: Briefing, view: View) -> None:
        """Folded rows are cut short if they do not all fit, unless the list has the focus."""
        self._shown, self.border_title = (briefing, view), words("Forces")
        self._folds = any(unit.person for unit in view.picture.units)
        rows = self._rows_of(briefing, view, self.size.width - 1)
        if self._folds and not self.has_focus:
            crowded = sum(row.plain.count("\n") + 1 for _, row in rows) > self.size.height
            rows = self._rows_of(briefing, view, None) if crowded else rows
        self.fill([*rows, *enemy_rows(briefing, view)])

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.on_resize()

    def _rows_of(
        self, briefing: Briefing, view: View, width: int | None
    ) -> list[tuple[UnitView, Content]]:
        chain = list(wording.chain_of_command(view))
        tags, last = wording.tags(view.picture.units), {unit.leader: unit.id for _, unit in chain}
        heads = {unit.leader for _, unit in chain}
        rows, stems = [], [""]
        for depth, unit in chain:
            is_last = last[unit.leader] == unit.id
            branch = stems[depth] + (("└" if is_last else "├") if depth else "")
            stems[depth + 1 :] = [stems[depth] + ((" " if is_last else "│") if depth else "")]
            below = stems[depth + 1] + ("│" if unit.id in heads else " ")
            margin = tags[unit.id], branch, below
            if unit.person:
                rows.append((unit, man_row(briefing, view, unit, margin, width)))
            else:
                rows.append((unit, _row(briefing, view, unit, margin)))
        return rows


def _row(briefing: Briefing, view: View, unit: UnitView, margin: tuple[str, str, str]) -> Content:
    tag, branch, below = margin
    kind, colour = briefing.rulebook.kinds[unit.kind], briefing.colour_of(unit.side)
    weight = "strike" if unit.state == UnitState.GONE else "bold" if unit.leads else ""
    # A letter would seem to be part of the tag.
    gap = " " if kind_signs.are_lettered(briefing.rulebook) else ""
    face = kind_signs.signs(briefing.rulebook)[unit.kind] + gap + tag
    parts = [(branch, "$quiet"), (face, f"white on {colour}"), (f" {unit.name}", weight)]
    if unit.state in STATE_MARKS:
        parts.append((f" {STATE_MARKS[unit.state]}{unit.state}", "bold $text-error"))
    if unit.strength and unit.state != UnitState.GONE:
        in_full = kind.serves_guns or kind_signs.are_lettered(briefing.rulebook)
        size = wording.strength(briefing, unit) if in_full else f"{unit.strength:,}"
        parts.append((f" {size}", "$quiet"))
        parts.append(("" if unit.cool is None else f" Cool {unit.cool}", "$quiet"))
    if unit.leads:
        parts.append((f" {_price(view, unit)}", "$text-accent"))
        parts.append((f" {unit.commands or ''}", "$quiet"))
    for text, style in _notes(briefing, view, unit) if unit.state != UnitState.GONE else ():
        parts += [(f"\n{below} ", "$quiet"), (text, style)]
    return words(*parts)


def _price(view: View, unit: UnitView) -> str:
    if unit.id == view.seat:
        return "you"
    if unit.leader is None and unit.order is None:
        return "ally"
    return f"{unit.price_text}, attended" if unit.id in view.desk.attending else unit.price_text


def _notes(briefing: Briefing, view: View, unit: UnitView) -> list[tuple[str, str]]:
    notes = []
    idle = unit.id == view.seat and wording.is_idle(unit)
    if unit.order and not idle:
        notes.append((f"▸ {unit.order}", ""))
    if unit.unconfirmed:
        notes.append((f"sent: {unit.unconfirmed}", "italic $text-warning"))
    facts = list(unit.notes)
    reports = unit.leads and unit.state != UnitState.EXPECTED and unit.id != view.seat
    if reports and view.me:
        hour, age = game_clock.hour(briefing, unit.reported), view.picture.ages.get(unit.reported)
        facts.append(f"news of {hour}, {age} old" if age else "news is fresh")
    if facts and (unit.leads or unit.state != UnitState.EXPECTED):
        old = unit.leads and game_clock.is_old(briefing, view, unit.reported)
        notes.append((", ".join(facts), "$text-warning" if old else "$quiet"))
    return notes
