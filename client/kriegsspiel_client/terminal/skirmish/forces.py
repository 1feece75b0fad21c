"""One person's rows in the list of forces."""

from textwrap import wrap

from textual.content import Content

from kriegsspiel_client.presentation import game_clock, skirmish
from kriegsspiel_client.terminal.theme import stance_glyph, words
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.typed_orders import Verb
from kriegsspiel_shared.view import Briefing, UnitView, View

_LEAST_WIDTH = 12


def man_row(
    briefing: Briefing, view: View, man: UnitView, margin: tuple[str, str, str], width: int | None
) -> Content:
    """Long rows are folded to the width. With None they are cut short, and there are fewer."""
    assert man.person
    tag, branch, below = margin
    person, colour = man.person, briefing.colour_of(man.side)
    lost = man.state == UnitState.GONE or person.wound == "dead"
    parts = [
        (branch, "$quiet"),
        (tag + stance_glyph(person.stance, briefing.ground.at(man.at)), f"white on {colour}"),
        (f" {man.name}", "strike" if lost else "bold"),
        (" you" if man is view.me else "", "$text-accent"),
    ]
    cool = [] if man.cool is None else [f"Cool {man.cool}"]
    kit = ", ".join((*skirmish.kit(person), *cool)) if man.is_up else ""
    notes = _notes(briefing, view, man) if man.state != UnitState.GONE else []
    if width is None:
        parts.append((f" {kit}", "$quiet"))
    else:
        noun = briefing.rulebook.kinds[man.kind].noun
        parts.append(
            (f" {noun}" if words(*parts).cell_length + len(noun) < width else "", "$quiet")
        )
        notes += [(kit, "$quiet")] if kit else []
    for text, style in notes:
        lines = wrap(text, max(_LEAST_WIDTH, width - len(below) - 1)) if width else [text]
        for line in lines:
            parts += [(f"\n{below} ", "$quiet"), (line, style)]
    return words(*parts)


def _notes(briefing: Briefing, view: View, man: UnitView) -> list[tuple[str, str]]:
    notes = []
    coded = zip(man.notes, man.note_codes, strict=False)
    if amiss := [note for note, code in coded if code != UnitNote.IN_ACTION]:
        hurt = man.state == UnitState.DOWN or man.wants_aid
        notes.append((", ".join(amiss), "bold $text-error" if hurt else "$text-warning"))
    elif man.state == UnitState.DOWN:
        notes.append(("down", "bold $text-error"))
    notes += [(man.price_text, "$text-warning")] if man.price_text else []
    if man.state != UnitState.EXPECTED:
        notes += [(where, "") for where in skirmish.aloft(briefing.ground, man.at)]
    if man.order and not (man.order_data and man.order_data.is_only(Verb.HOLD)):
        notes.append((f"▸ {man.order}", ""))
    if man.is_up and man.unconfirmed:
        notes.append((f"told: {man.unconfirmed}", "italic $text-warning"))
    if man.is_up and (age := view.picture.ages.get(man.reported)):
        old = game_clock.is_old(briefing, view, man.reported)
        notes.append((f"no word for {age}", "$text-warning" if old else "$quiet"))
    return notes
