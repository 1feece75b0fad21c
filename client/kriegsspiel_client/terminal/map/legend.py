"""The legend under the map. Each scale lists its own entries."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from kriegsspiel_client.terminal.battle.legend import Entry
from kriegsspiel_client.terminal.scales import style_for
from kriegsspiel_client.terminal.theme import Look, flowed, words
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
        return legend(self._briefing, self.look, width, brief=self.brief)


def legend(briefing: Briefing, look: Look, width: int, *, brief: bool = False) -> Content:
    def drawn(entry: Entry) -> Content:
        sample, cell, meaning = entry
        _, ink, paper, style = cell.without_colour() if look is Look.MONO else cell
        parts = style, ink, paper and f"on {paper}"
        return words((sample, " ".join(filter(None, parts))), f" {meaning}")

    scale = style_for(briefing)
    rows = scale.brief_legend(briefing, look) if brief else scale.legend(briefing, look)
    return Content("\n").join(line for row in rows for line in flowed(map(drawn, row), "  ", width))
