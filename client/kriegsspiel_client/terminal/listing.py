"""A titled list whose rows are replaced whole when a new view comes."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

T = TypeVar("T")


class Listing(OptionList, Generic[T]):
    def __init__(self) -> None:
        super().__init__(markup=False)
        self.items: list[T | None] = []
        self._rows: list[Content] = []

    def fill(self, rows: Sequence[tuple[T | None, Content]]) -> None:
        """A row with no item is a heading, which the highlight passes over."""
        items, texts = [item for item, _ in rows], [text for _, text in rows]
        same = len(texts) == len(self._rows) and all(map(Content.is_same, texts, self._rows))
        self.items, self._rows = items, texts
        if same:
            return
        highlighted, scrolled = self.highlighted, self.scroll_y
        with self.prevent(OptionList.OptionHighlighted):
            self.set_options(Option(text, disabled=item is None) for item, text in rows)
            if self.has_focus and highlighted is not None and rows:
                self.highlighted = min(highlighted, len(rows) - 1)
        self.scroll_y = scrolled

    @property
    def current(self) -> T | None:
        index = self.highlighted
        return None if index is None or index >= len(self.items) else self.items[index]

    def on_focus(self) -> None:
        if self.highlighted is None:
            self.action_first()
