"""The legend under the map. Each scale lists its own entries."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from kriegsspiel_client.presentation.colours import css
from kriegsspiel_client.terminal.battle.legend import Entry
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.theme import Look, words
from kriegsspiel_shared.view import Briefing


class Legend(Widget):
    look = reactive(Look.DARK)
    brief = reactive(default=False, layout=True)
    """On a low screen it shows only the signs that this scenario has added."""

    def __init__(self, briefing: Briefing, look: Look) -> None:
        super().__init__()
        self._briefing = briefing
        self.set_reactive(Legend.look, look)
        self.set_class(any(style_for(briefing).brief_legend(briefing, look)), "-own-signs")

    def show(self, briefing: Briefing, look: Look) -> None:
        if briefing.ground is not self._briefing.ground:
            self.refresh(layout=True)
        self._briefing, self.look = briefing, look

    def render(self) -> Content:
        return self._text(self.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._text(width).plain.count("\n") + 1

    def _text(self, width: int) -> Content:
        if self.brief:
            return _in_lines(
                style_for(self._briefing).brief_legend(self._briefing, self.look), width
            )
        return legend(self._briefing, self.look, width)


def legend(briefing: Briefing, look: Look, width: int) -> Content:
    return _in_lines(style_for(briefing).legend(briefing, look), width)


def _in_lines(rows: list[list[Entry]], width: int) -> Content:
    """Broken into lines here, so that no sample is parted from its meaning."""
    lines: list[Content] = []
    for row in rows:
        for number, entry in enumerate(map(_entry, row)):
            if number and lines[-1].cell_length + 2 + entry.cell_length <= width:
                lines[-1] += Content("  ") + entry
            else:
                lines.append(entry)
    return Content("\n").join(lines)


def _entry(entry: Entry) -> Content:
    sample, cell, meaning = entry
    ink, paper = css(cell.ink) if cell.ink else "", f"on {css(cell.paper)}" if cell.paper else ""
    return words((sample, f"{cell.style} {ink} {paper}".strip()), f" {meaning}")
