"""The parts from which forms are made."""

from collections.abc import Iterable

from attrs import evolve

from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.forms import Blank, Form

Option = str | tuple[str, str]
"""A value, or a value and its label."""


def form(
    title: str,
    *parts: str | Blank,
    present: object = "",
    hint: str = "",
    warning: str = "",
    then: str = "",
) -> Form:
    """A part that is a string is written as it is."""
    blanks = tuple(Blank("fixed", "", part) if isinstance(part, str) else part for part in parts)
    return Form(title, blanks, "", str(present), hint, warning, then)


def grouped(group: str, forms: Iterable[Form]) -> tuple[Form, ...]:
    return tuple(evolve(each, group=group) for each in forms)


def _labelled(options: Iterable[Option]) -> tuple[tuple[str, str], ...]:
    return tuple((each, each) if isinstance(each, str) else each for each in options)


def choice(label: str, options: Iterable[Option], value: str | None = None) -> Blank:
    """It starts at `value`, if that is one of them, and otherwise at the first."""
    found = _labelled(options)
    values = [each for each, _ in found]
    start = value if value is not None and value in values else next(iter(values), "")
    return Blank("choice", label, start, options=found, optional="" in values)


def words(label: str, value: object = "", suggestions: Iterable[Option] = ()) -> Blank:
    return Blank("words", label, str(value), options=_labelled(suggestions))


def prose(label: str, value: str = "") -> Blank:
    return Blank("prose", label, value)


def number(label: str, value: object = "") -> Blank:
    return Blank("number", label, str(value))


def optional(blank: Blank, before: str = "", after: str = "") -> Blank:
    return evolve(blank, optional=True, before=before, after=after)


def place(context: PageContext, label: str, value: object = "") -> Blank:
    names = (each.name for each in context.pulse.ground.places)
    return Blank("place", label, str(value), options=_labelled(names))


def schedulable(made: Form) -> Form:
    """With a blank for a later time at which to do it."""
    time = Blank("time", "A later time to do it, such as 12:00", "", "at ", " ", optional=True)
    return evolve(made, blanks=(time, *made.blanks))


def named(units: Iterable[Unit]) -> list[Option]:
    return [(unit.id, unit.name) for unit in units]


def leaders(context: PageContext) -> list[Option]:
    return [(each.id, f"{each.name} ({context.side_name(each.side)})") for each in context.leaders]


def sides(context: PageContext) -> list[Option]:
    return list(context.table.game.setup.theatre.sides.items())


def audience(context: PageContext) -> list[Option]:
    """A leader's id comes before a side's, so a side that shares one goes by its name."""
    taken = {each.id for each in context.leaders}
    whole = [
        (name if side in taken else side, f"Every leader of {name}")
        for side, name in context.table.game.setup.theatre.sides.items()
    ]
    return [*leaders(context), *whole, ("all", "Everyone")]
