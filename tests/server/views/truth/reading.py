"""Trying each sentence of a text against the table of forms."""

from tests.server.views.truth import words
from tests.server.views.truth.forms import (  # noqa: F401
    digests,
    duties,
    enemy,
    fates,
    fighting,
    judgements,
    public,
    skirmish,
)
from tests.server.views.truth.forms.table import FORMS

_MOST_IN_A_DIGEST = 5


def sentences(told, text=None):
    history = told.history
    names = (*history.names, *history.ground.by_name, *history.theatre.sides.values())
    return words.sentences(text or told.text, names)


def fault_in(told, sentence):
    """None if it is true in any of the forms that it fits."""
    fault = "has no known form"
    for pattern, check in FORMS["persons" if told.me.person else "troops"]:
        if found := pattern.fullmatch(sentence):
            if check(told, **found.groupdict()):
                return None
            fault = f"fails {check.__name__}"
    return fault


def faults(told, text=None):
    """`text` takes the place of what was really written."""
    said, hour = sentences(told, text), told.history.theatre.hour(told.step.clock)
    found = [(fault, each) for each in said if (fault := fault_in(told, each))]
    if told.kind == "digest" and len(said) > _MOST_IN_A_DIGEST:
        found.append(("is too long", told.text))
    return [f"{told.writer}'s {told.kind} of {hour} {fault}: {each}" for fault, each in found]
