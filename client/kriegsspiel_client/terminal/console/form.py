"""One of the umpire's forms: its blanks, and the line that they make."""

from dataclasses import dataclass

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, Select, Static

from kriegsspiel_client.presentation.wording import in_a_line
from kriegsspiel_client.terminal.board import REFUSED
from kriegsspiel_client.terminal.theme import words
from kriegsspiel_shared.forms import Blank, Form
from kriegsspiel_shared.text import harmless


class _Field(Input):
    def on_paste(self, event: events.Paste) -> None:
        event.text = harmless(in_a_line(event.text))


def _control(blank: Blank) -> Input | Select[str]:
    if blank.kind == "choice" and blank.options:
        options = [(words(in_a_line(label)), value) for value, label in blank.options]
        return Select(options, value=blank.value, allow_blank=False, compact=True)
    offers = SuggestFromList([harmless(value) for value, _ in blank.options], case_sensitive=False)
    return _Field(harmless(in_a_line(blank.value)), suggester=offers, compact=True)


class FormPane(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    FormPane > .label { margin-top: 1; }
    FormPane > Input, FormPane > Input:focus { background: $panel; }
    FormPane > Button { margin-top: 1; }
    """
    BINDINGS = [Binding("ctrl+s", "send", show=False)]

    @dataclass
    class Filled(Message):
        line: str

    def __init__(self, form: Form, lead: str) -> None:
        super().__init__()
        self.form, self._lead = form, lead
        asked = [n for n, blank in enumerate(form.blanks) if blank.kind != "fixed"]
        asked.sort(key=lambda n: form.blanks[n].kind == "time")
        self._controls = {n: _control(form.blanks[n]) for n in asked}
        self._line = Static(markup=False, classes="label")
        self._refusal = Static(markup=False)

    def compose(self) -> ComposeResult:
        for text, style in ((self._lead, ""), (self.form.hint, "$quiet")):
            if text:
                yield Static(words((text, style)))
        for n, control in self._controls.items():
            blank = self.form.blanks[n]
            may = ", if you like" if blank.optional and blank.kind != "choice" else ""
            how = ": a name, or a hex such as 12,10" if blank.kind == "place" else ""
            yield Static(words((blank.label, "bold"), (may + how, "$quiet")), classes="label")
            yield control
        if self.form.warning:
            yield Static(words((self.form.warning, "bold $text-warning")), classes="label")
        yield from (self._line, Button("Send it", compact=True), self._refusal)

    def on_mount(self) -> None:
        self._show_the_line()
        next(iter(self._controls.values()), self.query_one(Button)).focus()

    @property
    def _values(self) -> list[str]:
        return [
            str(self._controls[n].value) if n in self._controls else blank.value
            for n, blank in enumerate(self.form.blanks)
        ]

    @on(Input.Changed)
    @on(Select.Changed)
    def _changed(self, event: Message) -> None:
        event.stop()
        self._show_the_line()

    def _show_the_line(self) -> None:
        line = self.form.line(self._values)
        self._line.update(words(("It will send: ", "$quiet"), (line, "bold $text-accent")))
        self._refusal.update("")

    def refused(self, text: str) -> None:
        self._refusal.update(words(REFUSED, text))
        self.scroll_end(animate=False)

    @on(Input.Submitted)
    @on(Button.Pressed)
    def _submitted(self, event: Message) -> None:
        """The app would take it for the order line's."""
        event.stop()
        self.action_send()

    def action_send(self) -> None:
        values = self._values
        for n, control in self._controls.items():
            if not (values[n].strip() or self.form.blanks[n].optional):
                control.focus()
                return
        self.post_message(self.Filled(self.form.line(values)))
