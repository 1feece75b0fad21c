"""A unit's Cool: given outright, or from its training, or bought with points."""

import re

from kriegsspiel_server.rules.friction import training_for
from kriegsspiel_server.scenario.validation.fields import Fields, quoted
from kriegsspiel_shared.rulebook.battle import FrictionRules

_WAYS = ("cool", "training", "cool_points")
COOL_KEYS = (*_WAYS, "iq")
_USUAL = 10
_POINTS = re.compile(r"([0-9]{0,3}?) ?([.,]50?|½|1/2)?|([0-9]{1,3})[.,]00?")


def read_cool(fields: Fields, rules: FrictionRules, usual_training: int) -> int:
    given = [key for key in _WAYS if key in fields]
    if len(given) > 1:
        fields.fault(given[1], f"give only one of {quoted(given, 'and')}.")
    iq, training = fields.number("iq", 1, 20) or _USUAL, usual_training
    if "cool" in fields:
        return fields.number("cool", 1, 20) or _USUAL
    if "cool_points" in fields:
        training = training_for(rules, _half_points(fields, rules))
    elif isinstance(named := fields.raw("training"), str) and named.strip()[:1].isalpha():
        training = rules.troops.get(fields.choice("training", rules.troops) or "", 0)
    elif "training" in fields:
        best = training_for(rules, rules.training_halves[-1])
        training = fields.number("training", rules.least_training, best) or 0
    return max(1, min(20, iq + training))


def _half_points(fields: Fields, rules: FrictionRules) -> int:
    most, text = rules.training_halves[-1], str(fields.raw("cool_points")).strip()
    found = _POINTS.fullmatch(text) if text else None
    if found and (halves := 2 * int(found[1] or found[3] or 0) + (1 if found[2] else 0)) <= most:
        return halves
    fields.wrong("cool_points", f"a number of whole or half points from 0 to {most // 2}")
    return 0
