"""Inflicting a hazard or a wound, and calling for a check."""

import re

from kriegsspiel_server.model import events
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.model.wounds import Blow
from kriegsspiel_server.referee.casualties import hazards
from kriegsspiel_server.referee.dice import checks, rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.troops import on_the_field
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.wounds import Grade, Harm
from kriegsspiel_shared.text import listed, shortened

_FALL = re.compile(
    r"fall(?: of)? ([0-9]{1,9})(?:\.[0-9]+)? ?(?:m|metres|meters)?"
    r"(?:,? (?:onto |on )?(?:a )?(\S+)(?: surface| ground)?)?"
)
_WOUND = re.compile(
    r"(?:(wia|inc|kia) ?)?(?:(bullet|frag|blade) ?)?(?:wound)?(?: ?(?:in|to)(?: the)? (.+))?"
)
_HIGHEST = 100
_MOST_MODIFIER = 20


def inflict(pulse: Pulse, what: str, name: str) -> str:
    rules, unit = pulse.rules.hazards, rolling.call_on(pulse, on_the_field(pulse, name))
    what = what.lower()
    if what not in rules.hazards:
        what = re.sub("^an? |electric (?=shock)", "", what)
    if what in rules.hazards:
        hazards.inflict(pulse, unit, what)
    elif fall := _FALL.fullmatch(what):
        named = fall[2] or pulse.ground.at(unit.at).surface
        surface = name_lookup.choice("The surface", named, rules.surfaces)
        hazards.fall(pulse, unit, name_lookup.number("A fall", fall[1], 0, _HIGHEST), surface)
    elif wound := _WOUND.fullmatch(what):
        if not hazards.is_one_man(pulse, unit):
            raise RefusalError(Code.CANNOT, f"{unit.name} is many men. Set its strength.")
        places = pulse.rules.wounds.locations
        location = name_lookup.choice("The location", wound[3], places) if wound[3] else None
        grade = Grade(wound[1].upper()) if wound[1] else None
        harm = None if grade else Harm(wound[2] or Harm.BULLET)
        hazards.hurt(pulse, unit, [Blow(harm, location, grade=grade)])
    else:
        known = listed([*rules.hazards, "'a fall of 9 m'", "'a wound'"], "or")
        raise RefusalError(Code.BAD_VALUE, f"There is no hazard '{shortened(what)}'. Try {known}.")
    return _outcome(pulse, unit)


def _outcome(pulse: Pulse, before: Unit) -> str:
    if not hazards.is_one_man(pulse, before):
        return f"{before.name} loses {before.strength - pulse.units[before.id].strength:,} men."
    hits = (each for each in pulse.events if isinstance(each, events.Wounded))
    told = [f"{each.location} {each.grade or '(armour holds)'}" for each in hits]
    return f"{before.name}: {listed(told) or 'unhurt'}."


def check(pulse: Pulse, words: str, modifier: str | None) -> str:
    """`words` is a name and then a skill. One that he lacks is rolled against his Cool."""
    unit, skill = _name_and_skill(pulse, words)
    figures = re.sub("[\u2212\u2013]", "-", modifier or "0").replace(" ", "").lstrip("+")
    by = name_lookup.number("A modifier", figures, -_MOST_MODIFIER, _MOST_MODIFIER)
    margin = checks.check(pulse, rolling.call_on(pulse, unit), "check", skill, {"modifier": by})
    roll, test = pulse.events[-2:]
    assert isinstance(roll, events.Rolled) and isinstance(test, events.Tested)
    known = skill == "cool" or skill in pulse.skills(unit)
    against = skill.replace("_", " ") + ("" if known else ", by his Cool")
    result = "passes" if test.passed else "fails"
    result += f" by {abs(margin)}" if margin else " exactly" if test.passed else ""
    return f"{unit.name} ({against}) rolls {sum(roll.faces)} against {test.target}, and {result}."


def _name_and_skill(pulse: Pulse, words: str) -> tuple[Unit, str]:
    parts = words.split()
    for size in range(len(parts), 0, -1):
        try:
            unit = name_lookup.unit(pulse, " ".join(parts[:size]).removesuffix("'s"))
        except RefusalError:
            if size > 1:
                continue
            raise
        skill = [word for word in parts[size:] if word.lower() not in ("for", "on")]
        if re.search(r"[\d+\u2212]|^-$", "".join(skill[-1:])):
            text = "A modifier comes last, with its sign, as in 'check NAME cool -2'."
            raise RefusalError(Code.BAD_VALUE, text)
        return unit, "_".join(skill).lower() or "cool"
    raise RefusalError(Code.INCOMPLETE, "Say whose check it is.")
