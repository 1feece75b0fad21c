"""One person's rows in the list of forces."""

from textwrap import wrap

from textual.content import Content

from kriegsspiel_client.presentation import game_clock, skirmish, wording
from kriegsspiel_client.presentation.colours import css, side_colours
from kriegsspiel_client.terminal.theme import stance_glyph, words
from kriegsspiel_shared.view import Briefing, UnitView, View

_QUIET = "$quiet"
_LEAST_WIDTH = 12

_Part = tuple[str, str]


def man_row(
    briefing: Briefing,
    view: View,
    man: UnitView,
    tag: str,
    branch: str,
    below: str,
    width: int | None,
) -> Content:
    """Long rows are folded to the width. With None they are cut short, and there are fewer."""
    assert man.person
    person, colour = man.person, css(side_colours(briefing)[man.side])
    lost = man.state == "gone" or person.wound == "dead"
    parts = [
        (branch, _QUIET),
        (tag + stance_glyph(person.stance, briefing.ground.at(man.at)), f"white on {colour}"),
        (f" {man.name}", "strike" if lost else "bold"),
        (" you" * (man is wording.me(view)), "$text-accent"),
    ]
    kit = ", ".join(skirmish.kit(person)) * skirmish.is_up(man)
    notes = _notes(briefing, view, man) if man.state != "gone" else []
    if width is None:
        parts.append((f" {kit}", _QUIET))
    else:
        noun = briefing.rulebook.kinds[man.kind].noun
        parts.append((f" {noun}" * (words(*parts).cell_length + len(noun) < width), _QUIET))
        notes += [(kit, _QUIET)] * bool(kit)
    for text, style in notes:
        lines = wrap(text, max(_LEAST_WIDTH, width - len(below) - 1)) if width else [text]
        for line in lines:
            parts += [(f"\n{below} ", _QUIET), (line, style)]
    return words(*parts)


def _notes(briefing: Briefing, view: View, man: UnitView) -> list[_Part]:
    notes = []
    if amiss := [note for note in man.notes if note != "in action"]:
        hurt = man.state == "down" or skirmish.wants_aid(man)
        notes.append((", ".join(amiss), "bold $text-error" if hurt else "$text-warning"))
    elif man.state == "down":
        notes.append(("down", "bold $text-error"))
    notes += [("out of earshot", "$text-warning")] * skirmish.out_of_earshot(view, man)
    if man.state != "expected":
        notes += [(where, "") for where in skirmish.aloft(briefing.ground, man.at)]
    if man.order and man.order != "hold":
        notes.append((f"▸ {man.order}", ""))
    if skirmish.is_up(man) and (sent := wording.unconfirmed(man)):
        notes.append((f"told: {sent}", "italic $text-warning"))
    if skirmish.is_up(man) and (seconds := game_clock.seconds_old(briefing, view, man.reported)):
        old = seconds >= game_clock.old_at(briefing)
        notes.append((f"no word for {game_clock.age(seconds)}", "$text-warning" if old else _QUIET))
    return notes
