"""A second verb that only says more of the step before it: 'Take the mill. Attack at nine'."""

from attrs import evolve

from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

_ASSAULTS = ("ATTACK", "OCCUPY", "CHARGE")
_RESTATES = {
    "MARCH": ("MARCH", "WITHDRAW", "RETURN", "SCOUT", "CROSS", *_ASSAULTS),
    "ATTACK": _ASSAULTS,
    "CHARGE": ("CHARGE",),
    "BOMBARD": ("BOMBARD", "FIRE"),
    "FIRE": ("BOMBARD", "FIRE"),
    "WITHDRAW": ("WITHDRAW", "RETURN"),
}
"""For each verb, those that it can say again."""
_GOES_FURTHER = ("adv", "forward", "onward", "push", "press", "continu", "exploit", "carry")


def without_restatements(steps: list[Step]) -> list[Step]:
    kept: list[Step] = []
    for step in steps:
        last = kept[-1] if kept else None
        if last and _restates(last, step):
            kept[-1] = evolve(
                last,
                via=[*last.via, *step.via],
                round=last.round or step.round,
                source=last.source or step.source,
                flank=last.flank or step.flank,
                formation=last.formation or step.formation,
                waits_for=last.waits_for or step.waits_for,
                until=step.until,
            )
        else:
            kept.append(step)
    return kept


def _restates(first: Step, then: Step) -> bool:
    said = then.words.lower()
    if first.site is None or first.until or then.joint not in ("COMMA", "STOP", "BUT"):
        return False
    again = then.site is None or (then.site == first.site and then.verb != "MARCH")
    if not again or first.verb not in _RESTATES.get(then.verb, ()) or said.endswith("again"):
        return False
    if (first.waits_for and then.waits_for) or (then.verb == "MARCH" and then.via):
        return False
    how = then.formation or then.source or then.flank
    further = said.startswith(_GOES_FURTHER) or said.endswith(" on")
    if then.verb == "MARCH" and further and (then.waits_for or not how):
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            f"Is he to {then.words} afterwards? Then say where to, or else leave it out.",
        )
    return True
