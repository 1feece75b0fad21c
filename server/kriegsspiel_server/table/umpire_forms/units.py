"""What the umpire can do to a unit, and the lists that lead to units."""

from collections.abc import Iterator

from kriegsspiel_server.referee.casualties.hazards import is_one_man
from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS, ROLLS_OF_A_UNIT
from kriegsspiel_server.table.umpire_forms import blanks, qualities
from kriegsspiel_server.table.umpire_forms.blanks import (
    choice,
    form,
    grouped,
    number,
    optional,
    prose,
    schedulable,
    words,
)
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.true_picture import true_order
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.forms import Entry, Form, Page
from kriegsspiel_shared.text import capital

_CORRECTS = "A pulse is held. Moving it, or setting its state, corrects the result and the news."


def _state(context: PageContext, unit: Unit) -> str:
    if unit.gone:
        return "no longer on the field"
    if not unit.present:
        return f"arrives at {context.hour(unit.arrives)}"
    if unit.person:
        wounded = ", wounded" if unit.man.wounds else ""
        return f"{'down' if unit.down else unit.body.posture}{wounded}, at {unit.at}"
    kind = context.pulse.kind(unit)
    if not kind.troops:
        return f"at {unit.at}"
    size = f"{unit.guns} guns, {unit.strength:,}" if kind.serves_guns else f"{unit.strength:,}"
    return f"{size} men, {unit.morale}, in {unit.formation} at {unit.at}"


def entry(context: PageContext, unit: Unit, group: str = "") -> Entry:
    return Entry(unit.name, (capital(_state(context, unit)),), f"unit:{unit.id}", group)


def forces(context: PageContext) -> Page:
    units = [each for each in context.pulse.units.values() if not each.gone]
    found = (
        entry(context, unit, name)
        for side, name in context.table.game.setup.theatre.sides.items()
        for unit in units
        if unit.side == side
    )
    return Page("Units", "Pick one to change it.", tuple(found))


def results(context: PageContext) -> Page:
    """The units that the held pulse has changed, those that it has hurt first."""
    hurt, others = [], []
    for old in context.table.game.world.units.values():
        new = context.pulse.units[old.id]
        was, now = _state(context, old), _state(context, new)
        if was != now:
            facts, page = (f"Before: {was}", f"Now: {now}"), f"unit:{old.id}"
            if _harm(old) != _harm(new):
                hurt.append(Entry(new.name, facts, page, "Losses and morale"))
            else:
                others.append(Entry(new.name, facts, page, "Movements"))
    text = "Pick a unit to correct it." if hurt or others else "No unit has moved or been hurt."
    text = text if context.table.held else "No pulse is held."
    every = Entry("Every unit", page="units")
    return Page("Correct a result", text, (*hurt, *others), links=(every,))


def _harm(unit: Unit) -> tuple[object, ...]:
    return unit.strength, unit.morale, unit.gone, unit.man.wounds


def page(context: PageContext, name: str) -> Page:
    table, unit = context.table, name_lookup.any_unit(context.pulse, name)
    text = f"{context.side_name(unit.side)}: {_state(context, unit)}."
    why = Entry("Why: its dice in the last pulse", page=f"line:why {unit.id}")
    if unit.gone:
        return Page(unit.name, text, forms=tuple(_given_back(context, unit)), links=(why,))
    if unit.leader:
        text += f" Under {context.pulse.units[unit.leader].name}."
    if unit.duty:
        text += f" Its order: {true_order(table.truth, unit)}."
    links = [why]
    if unit.leads:
        links.append(Entry("What he believes", page=f"line:show {unit.id}"))
    if unit.id in table.game.setup.seats:
        links.append(Entry("His seat and invitation", page=f"seat:{unit.id}"))
    forms = (
        *grouped("Set", qualities.settings(context, unit)),
        *grouped("Do", _deeds(context, unit)),
        *grouped("Dice", _dice(context, unit)),
    )
    text = f"{text} {_CORRECTS}" if table.held else text
    return Page(unit.name, text, forms=forms, links=tuple(links), at=unit.at)


def _given_back(context: PageContext, unit: Unit) -> Iterator[Form]:
    """Troops that only the held pulse has taken off the field."""
    was = context.table.game.world.units.get(unit.id)
    if was and was.present and not is_one_man(context.pulse, was):
        yield form("Bring it back", f"set {unit.id} strength ", number("Strength", was.strength))


def _deeds(context: PageContext, unit: Unit) -> Iterator[Form]:
    pulse, me = context.pulse, unit.id
    yield form("Move", f"move {me} to ", blanks.place(context, "To", unit.at))
    yield schedulable(
        form(
            "Give an order",
            f"impose {me}: ",
            words("The order", true_order(context.table.truth, unit)),
            hint="Word it as a player would. It is in force at once, with no letter.",
        )
    )
    if unit.leads:
        yield schedulable(form("Tell him", f"tell {me}: ", prose("Your words")))
    if unit.leads and me not in context.table.game.setup.seats:
        hint = "He gets an invitation, for a new player."
        yield form("Make him a seat", f"seat {me}", hint=hint, then=f"seat:{me}")
    if not unit.present:
        return
    enemy = next((e.id for e in context.leaders if not pulse.are_friends(e, unit)), None)
    hearer = choice("To", blanks.audience(context), enemy)
    yield schedulable(form("Reveal", f"reveal {me} to ", hearer, hint="He learns where it stands."))
    if not is_one_man(pulse, unit):
        yield from _regrouping(context, unit)
    if hazards := pulse.rules.hazards.hazards:
        yield form("Inflict a hazard", "inflict ", choice("Hazard", hazards), f" on {me}")
    surface = choice("Onto", pulse.rules.hazards.surfaces, pulse.ground.at(unit.at).surface)
    height = number("Metres", 3)
    yield form("Inflict a fall", "inflict a fall of ", height, " m, ", surface, f" on {me}")
    if is_one_man(pulse, unit):
        by_dice = ("", "As the dice fall")
        grade = choice("How grave", [by_dice, "WIA", "INC", "KIA"])
        where = choice("Where", [by_dice, *pulse.rules.wounds.locations])
        parts = optional(grade, after=" "), "wound", optional(where, " in the ")
        yield form("Inflict a wound", "inflict a ", *parts, f" on {me}")
    if unit.person or pulse.kind(unit).troops:
        yield form("Remove", f"remove {me}", hint="It leaves the field, and is not counted lost.")
    else:
        yield form("Relieve", f"remove {me}", hint="His successor takes over, and has his seat.")


def _regrouping(context: PageContext, unit: Unit) -> Iterator[Form]:
    if unit.strength > 1:
        men, name = number("Men", unit.strength // 2), optional(words("Called"), " called ")
        yield form("Split", "split ", men, f" from {unit.id}", name)
    alike = [
        each
        for each in context.pulse.units.values()
        if each.present and each.id != unit.id and (each.side, each.kind) == (unit.side, unit.kind)
    ]
    if alike and not unit.leads:
        yield form("Merge", f"merge {unit.id} into ", choice("Into", blanks.named(alike)))


def _dice(context: PageContext, unit: Unit) -> Iterator[Form]:
    skills = [each.replace("_", " ") for each in context.pulse.skills(unit)]
    by = [(f"{n:+}", f"{n:+}") if n else ("", "None") for n in range(-6, 7)]
    yield form(
        "Call for a check",
        f"check {unit.id} ",
        words("Skill", "cool", dict.fromkeys(("cool", *skills))),
        optional(choice("Modifier", by, ""), " "),
        hint="Only you are told how it falls.",
    )
    rolls = {name: ROLLS[name].in_game(context.pulse.rules) for name in ROLLS_OF_A_UNIT}
    options = [(name, f"{name} ({roll.dice}d{roll.sides})") for name, roll in rolls.items()]
    roll = choice("Roll", options, "morale")
    yield form("Fix its next roll", f"force {unit.id} ", roll, " ", number("The dice's total"))
