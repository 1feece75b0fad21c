"""What a scenario scripts: `[[notes]]` from a staff, fixed `[[rolls]]`, and a `[[schedule]]`."""

from collections.abc import Collection, Mapping
from datetime import datetime

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.language.reader import read_condition
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.letters import Advice
from kriegsspiel_server.model.notes import Cue, StaffNote
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS
from kriegsspiel_server.scenario.loose_orders import read_line
from kriegsspiel_server.scenario.validation.fields import Fields, nearest_of
from kriegsspiel_server.world.game import Forced, Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import shortened

_NOTE_KEYS = (
    *("id", "to", "from", "text", "try"),
    *("at", "until", "after", "unless", "on", "about", "when"),
)
_ROLL_KEYS = ("roll", "unit", "total", "at", "until")


def read_notes(top: Fields, game: Game) -> tuple[StaffNote, ...]:
    notes: dict[str, StaffNote] = {}
    ids: set[str] = set()
    for number, fields in enumerate(top.tables("notes", "note", _NOTE_KEYS, limits.SCRIPTED)):
        name = (fields.name("id") or f":{number}").lower()
        if name in ids:
            fields.fault("id", f"another note has the id '{name}'.")
        reader = _unit(fields, "to", game.world.units, required=True)
        if reader and not reader.leads:
            fields.fault("to", f"only a leader reads notes, and '{reader.id}' is not one.")
        elif reader:
            others = {each for each, note in notes.items() if note.to != reader.id}
            notes[name] = _note(fields, name, game, reader, ids - others)
        ids.add(name)
    return tuple(notes.values())


def read_rolls(top: Fields, game: Game) -> tuple[Forced, ...]:
    forced = []
    for fields in top.tables("rolls", "roll", _ROLL_KEYS, limits.SCRIPTED):
        since, until = _span(fields, game)
        if (purpose := fields.choice("roll", ROLLS, required=True)) is None:
            continue
        roll = ROLLS[purpose].in_game(game.theatre.rules)
        unit = _unit(fields, "unit", game.world.units, required=roll.of_a_unit)
        if unit and not roll.of_a_unit:
            fields.fault("unit", f"the {purpose} is no unit's roll.")
        total = fields.number("total", roll.dice, roll.dice * roll.sides, required=True)
        forced.append(Forced(purpose, unit.id if unit else "", total or 0, since, until))
    return tuple(forced)


@frozen
class TimedLine:
    """An umpire's line, not yet read."""

    time: Time
    line: str
    file_line: int


def read_schedule(top: Fields, game: Game) -> tuple[TimedLine, ...]:
    found, start = [], game.theatre.moment(0)
    for fields in top.tables("schedule", "schedule", ("at", "line"), limits.SCRIPTED):
        moment = fields.moment("at", start, required=True)
        line = fields.text("line", required=True, most=limits.ORDER_CHARACTERS)
        if moment and moment <= start:
            fields.fault("at", "'at' must come after the scenario's 'start'.")
        elif moment and line:
            place = fields.document.line_of(fields.path_of("line"))
            found.append(TimedLine(int((moment - start).total_seconds()), line.strip(), place))
    return tuple(found)


def _note(fields: Fields, name: str, game: Game, reader: Unit, above: Collection[str]) -> StaffNote:
    outlook = game.outlook(reader.id)
    own = {unit.id: unit for unit in game.world.units.values() if unit.side == reader.side}
    on, about = fields.choice("on", Cue), _unit(fields, "about", own)
    if about and not about.leads:
        fields.fault("about", f"'{about.id}' is not a leader.")
    elif about and "on" not in fields:
        fields.fault("about", "'about' says whom 'on' concerns, and there is no 'on'.")
    advice = Advice(
        name,
        " ".join((fields.text("from", most=limits.NAME_CHARACTERS) or "your staff").split()),
        fields.text("text", required=True, most=limits.LETTER_CHARACTERS) or "",
        _line_to_try(fields, outlook),
    )
    return StaffNote(
        reader.id,
        advice,
        *_span(fields, game),
        after=_earlier_notes(fields, "after", above),
        unless=_earlier_notes(fields, "unless", above),
        on=on,
        about=about.id if about else None,
        when=_condition(fields, outlook),
    )


def _unit(
    fields: Fields, key: str, units: Mapping[UnitId, Unit], *, required: bool = False
) -> Unit | None:
    if (typed := fields.text(key, required=required, most=limits.NAME_CHARACTERS)) is None:
        return None
    found = next((unit for unit in units.values() if unit.id.lower() == typed.lower()), None)
    if found is None:
        whose = " of its reader's side" if key == "about" else ""
        fields.fault(key, f"no unit{whose} has the id '{typed}'.{nearest_of(typed, units)}")
    return found


def _span(fields: Fields, game: Game) -> tuple[Time, Time | None]:
    start = datetime.fromisoformat(game.setup.theatre.start)
    first, last = max(start, fields.moment("at", start) or start), fields.moment("until", start)
    if last and last < first:
        fields.fault("until", f"'until' cannot come before {first:%H:%M}.")
    until = int((last - start).total_seconds()) if last else None
    return int((first - start).total_seconds()), until


def _earlier_notes(fields: Fields, key: str, above: Collection[str]) -> tuple[str, ...]:
    names = tuple(name.lower() for name in fields.names(key, limits.SCRIPTED))
    for name in names:
        if name not in above:
            hint = nearest_of(name, above)
            fields.fault(key, f"no note above it, to the same leader, has the id '{name}'.{hint}")
    return names


def _line_to_try(fields: Fields, outlook: Outlook) -> str | None:
    if (line := fields.text("try", most=limits.ORDER_CHARACTERS)) is None:
        return None
    try:
        line, _ = read_line(fields, "try", outlook, " ".join(line.split()))
    except RefusalError as refusal:
        fields.fault("try", f"'try' would be refused: {refusal.text}")
    return line


def _condition(fields: Fields, outlook: Outlook) -> Condition | None:
    if (words := fields.text("when", most=limits.ORDER_CHARACTERS)) is None:
        return None
    try:
        condition, exact = read_condition(outlook, words)
    except RefusalError as refusal:
        why = f"'{shortened(words)}' is not one condition of an order. {refusal.text}"
        fields.fault("when", why)
        return None
    if not exact:
        how = Phrasing.among(outlook.theatre, outlook.friends).condition(condition)
        fields.warn("when", f"'when' is loosely worded, and is read as '{how}'.", serious=True)
    return condition
