"""The clauses that say in what case, and how much of the line each governs."""

from typing import Any

from attrs import evolve
from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import STAYS, STEPS, Clerk, refuse
from kriegsspiel_server.language.drafting.manners import resolute
from kriegsspiel_server.language.drafting.senses import is_bound_for
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.drafting.timing import (
    check_for_one_unit,
    check_which_place,
    check_whose,
    end_when,
    only_reports,
    put_off,
    report_if,
)
from kriegsspiel_server.language.drafting.verbs import next_step
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model import conditions
from kriegsspiel_server.model.conditions import Condition, Omen, Senses
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import NO_HALT, Manner, Spot

_ANSWERS = STEPS | {
    *("stance", "face", "about_face", "report", "no_crossing"),
    *("likewise", "toward", "purpose"),
}
"""The clauses that can say what to do if something happens."""
_SHIFTS = ("shift", "switch", "transfer", "redirect", "move", "lift")
"""Guns that are to shift their fire do not fall silent until then."""
_REACTS = ("FORM", "HALT", "CEASE", "WITHDRAW", "RETURN", "QUIT")
"""These are mostly ordered for some case, and seldom outright."""


def regardless(clerk: Clerk, tree: Any) -> None:
    """What is forbidden is so in any case. What is ordered is to be done at all costs."""
    if clerk.last and clerk.last.forbidden:
        return
    if not _is_mishap(clerk.read(tree)):
        raise refuse("An order holds in every case that it does not name. Leave out 'even if'.")
    resolute(clerk, None)


def until(clerk: Clerk, tree: Any) -> None:
    """'Take the mill, and do not stop until it is ours' needs no end to its ban."""
    steps = clerk.branch.steps
    if len(steps) == 1 and _goes_on_until(clerk, steps[0], tree):
        return
    if not (steps[1:] and steps[-1].forbidden and steps[-1].verb == "HALT") or clerk.joint:
        end_when(clerk, tree)
    elif steps[-1].site is None and _is_its_end(steps[-2], clerk.read(tree), clerk.chief):
        steps.pop()
        if steps[-1].verb in (*HOSTILE, "MARCH"):
            clerk.amend(NO_HALT)
    else:
        raise refuse("He cannot be forbidden to stop. Name the last place that he is to reach.")


def _goes_on_until(clerk: Clerk, ban: Step, tree: Any) -> bool:
    """'Do not halt until you reach the mill' sends him there. Takes it down."""
    if not (ban.forbidden and ban.verb == "HALT") or ban.site or clerk.joint:
        return False
    end = clerk.read(tree)
    own = _is_own_arrival(end, clerk.draft.addressee)
    if not (own and isinstance(end, conditions.Arrives) and end.at):
        return False
    ban.verb, ban.words, ban.forbidden, ban.negated = "MARCH", "march", False, False
    clerk.aim(ban, Site(Spot(end.at, end.name)))
    clerk.amend(NO_HALT)
    return True


def before(clerk: Clerk, tree: Any) -> None:
    event = tree.children[0]
    crosses = event.data == "having" and event.children[0].value == "CROSSES"
    if crosses and not tree.children[1:] and clerk.last and not clerk.last.forbidden:
        next_step(clerk, Token("CROSS", "cross"), event.children[1])
        return
    if not (clerk.last and clerk.last.forbidden) or clerk.joint:
        raise refuse("'Before' goes with what is forbidden: 'do not attack before 09:00'.")
    until(clerk, tree)


def on_omen(clerk: Clerk, omen: Token) -> None:
    _provide(clerk, Senses(omen.value), waits=False)


def proviso(clerk: Clerk, word: Token, tree: Any) -> None:
    if clerk.joint == "OR":
        raise refuse("Join the two with 'until': 'hold until 09:00 or you hear guns, then'.")
    if clerk.previous == "for_span" and not clerk.joint and word.lower().endswith("after"):
        raise refuse("Put the delay last: 'if you hear guns, wait 20 minutes, then attack'.")
    trails = clerk.joint == "COMMA" and not clerk.sentence_has(_ANSWERS)
    if trails and word.lower() == "after" and any(tree.scan_values(_is_you)):
        raise refuse("Which comes first? Give the steps in their order, joined by 'then'.")
    if word.lower() == "in case" and clerk.last and not clerk.sentence_has(_ANSWERS):
        raise refuse("If that is a reason, leave it out. If it is a condition, write 'if'.")
    lent = clerk.draft.addressee if clerk.lent and clerk.joint else None
    sent = clerk.sent and not clerk.drafts[clerk.chief.id].main.steps
    if lent:
        clerk.turn_to(clerk.chief)
    last = clerk.last if not clerk.joint and clerk.next_kind("COMMA") not in _ANSWERS else None
    if last and last.verb in STAYS and not last.forbidden and last.site and last.site.spot:
        # 'Garrison the mill once it has fallen'.
        clerk.pointer.to_be_taken.add(last.site.spot.at)
    scheduler = last and last.verb == "BOMBARD" and last.words.lower().startswith(_SHIFTS)
    goes_on = scheduler and len(clerk.branch.steps) == 1
    clerk.pointer.falls_to_us = False
    if not (clerk.next_kind("COMMA") in _ANSWERS or (clerk.joint and clerk.sentence_has(_ANSWERS))):
        check_which_place(clerk, tree, ("there", "it"))
    condition = clerk.read(tree)
    _check_on_his_way(clerk, tree)
    _check_who_is_attacked(clerk, tree)
    if lent and sent and _is_mishap(condition):
        raise refuse(f"Is that for {lent.name} or for {clerk.chief.name}? Write to each apart.")
    if word.type == "WHEN":
        check_whose(tree)
    answer = last.verb if last else _next_verb(clerk)
    if clerk.pointer.falls_to_us and answer in ("WITHDRAW", "QUIT", "RETURN"):
        raise refuse("To whom does it fall? Write 'is ours' or 'is in enemy hands'.")
    if isinstance(condition, conditions.Holds) and condition.ours:
        clerk.pointer.won.add(condition.at)
    if _asks_whether(clerk, condition):
        return
    clerk.only = word.lower().startswith(("only", "not"))
    _provide(clerk, condition, waits=word.type == "WHEN" and not goes_on)
    clerk.branch.exclusive |= clerk.only


def _check_on_his_way(clerk: Clerk, tree: Any) -> None:
    """'If you meet them on the way to the mill' does not send him there."""
    for way in tree.find_data("en_route"):
        spot = clerk.glance(way.children[-1], "MARCH").spot if way.children else None
        if spot and not is_bound_for(clerk, clerk.draft.addressee, spot):
            place = spot.name or spot.at
            raise refuse(
                f"As far as you know, he is not bound for {place}. "
                f"Write 'march to {place}; if ...'."
            )


def _check_who_is_attacked(clerk: Clerk, tree: Any) -> None:
    """In 'support Ney if attacked', it may be either."""
    last = clerk.last
    friend = last.site.friend if last and last.site and last.verb == "SUPPORT" else None
    if friend is None or clerk.joint not in (None, "COMMA") or clerk.sentence_has(_ANSWERS):
        return
    follows = any(
        step.verb == "SUPPORT" and step.site and step.site.friend == friend and not step.until
        for step in clerk.branch.steps[-2:-1]
    )
    if not follows and any(tree.scan_values(lambda w: w and w.value is Omen.ATTACKED)):
        raise refuse(
            f"If who is attacked? Write 'if {friend.name} is attacked', or 'if you are attacked'."
        )


def whether(clerk: Clerk, tree: Any) -> None:
    if not _asks_whether(clerk, clerk.read(tree)):
        raise refuse("'Whether' goes with 'check' or 'scout'. For a condition, write 'if'.")


def if_losses(clerk: Clerk, word: Token, share: Any) -> None:
    """'Losses over 25%, pull back'."""
    if clerk.next_kind("COMMA") not in STEPS:
        raise refuse("Say what he is to do in that case: 'if losses exceed 30%, withdraw'.")
    clerk.joint = clerk.joint or "COMMA"
    proviso(clerk, word, Tree("loss", [share]))


def _next_verb(clerk: Clerk) -> str:
    step = next((p for p in clerk.rest if isinstance(p, Tree) and p.data == "step"), None)
    verbs = (getattr(each, "type", "") for each in (step.children[:2] if step else ()))
    return next(filter(None, verbs), "")


def _provide(clerk: Clerk, condition: Condition, *, waits: bool) -> None:
    """It governs what follows it, or else the step before: 'retreat if attacked'."""
    last = clerk.last
    waits = waits and not _is_mishap(condition) and clerk.branch is clerk.draft.main
    waits = waits and not only_reports(clerk)
    follows = clerk.next_kind("COMMA") in _ANSWERS or (clerk.joint and clerk.sentence_has(_ANSWERS))
    follows_them = last and last.verb == "SUPPORT" and last.site and last.site.enemy
    chases = last and (last.verb == "PURSUE" or follows_them)
    if condition == Senses(Omen.FLIGHT) and chases and not follows:
        return  # Only those who run are pursued in any case.
    _check_which_way(clerk, condition, follows=bool(follows))
    if last and clerk.joint == "AND" and not follows and not clerk.only:
        raise refuse("Say what he is to do in that case, or join the steps with 'then'.")
    if not follows and _governs_a_manner(clerk, condition):
        return
    # A step that stands alone is provided for, so that the standing order runs until then.
    written = [step for step in clerk.branch.steps if not step.implied]
    among_others = any(not step.only_leads_on for step in written[:-1]) or any(
        isinstance(part, Tree) and part.data in STEPS for part in clerk.rest
    )
    if last is None or follows:
        if not waits or not any(not step.forbidden for step in clerk.branch.steps):
            clerk.open_case(condition, [])
        elif last and _is_its_end(last, condition, clerk.draft.addressee):
            # Another unit does not know when the step ends.
            clerk.waits_for = condition if _turns_to_another(clerk) else None
        elif _is_own_arrival(condition, clerk.draft.addressee):
            clerk.open_case(condition, [])
        else:
            clerk.waits_for = condition
    elif last.forbidden:
        steps, together = clerk.branch.steps, _governed(clerk.branch.steps)
        governed, steps[-together:] = steps[-together:], []
        clerk.open_case(condition, governed)
    elif (
        waits
        and clerk.branch.steps[:-1]
        and _is_its_end(clerk.branch.steps[-2], condition, clerk.draft.addressee)
    ):
        pass
    elif waits and among_others and not _is_own_arrival(condition, clerk.draft.addressee):
        put_off(clerk, last, condition)
    else:
        check_for_one_unit(clerk, "condition")
        steps = clerk.branch.steps
        together = _governed(steps)
        governed, steps[-together:] = steps[-together:], []
        front = None if steps or clerk.apart else clerk.branch.manner.facing
        if front:
            clerk.branch.manner = evolve(clerk.branch.manner, facing=None)
        clerk.open_case(condition, governed)
        clerk.branch.manner = Manner(facing=front)
        clerk.trailing = True


def _turns_to_another(clerk: Clerk) -> bool:
    clauses = (part for part in clerk.rest if isinstance(part, Tree))
    troops = (each.children[0] for part in clauses for each in part.find_data("troops"))
    return any(getattr(word, "type", "") != "MEN" for word in troops)


def _asks_whether(clerk: Clerk, condition: Condition) -> bool:
    """'Check if the mill is clear' is to be done now."""
    last = clerk.last
    looks = last and last.verb in ("SCOUT", "SCREEN", "HUNT") and last.site is None
    if not (last and looks) or clerk.joint or last.forbidden or clerk.previous != "step":
        return False
    placed = conditions.Clear | conditions.Holds | conditions.Sees
    if not isinstance(condition, placed) or condition.at is None:
        raise refuse(f"Say where he is to {last.words}, and then 'report if' so.")
    last.verb = "SCREEN" if last.verb == "SCREEN" else "SCOUT"
    clerk.aim(last, Site(Spot(condition.at, condition.name)))
    clerk.amend(Manner(reports=True))
    return True


def _check_which_way(clerk: Clerk, condition: Condition, *, follows: bool) -> None:
    """In 'form square if you see cavalry, march on', it may govern either."""
    last = clerk.last
    if last and last.site is None and clerk.next_kind("COMMA") in ("toward", "likewise"):
        raise refuse("Put the place straight after its verb, and the 'if' first or last.")
    if last is None or clerk.joint or not follows or clerk.branch.condition:
        return
    reacts = last.verb in _REACTS and not last.forbidden and clerk.previous in ("step", "form")
    closed = clerk.next_kind() == "COMMA" and clerk.next_kind("COMMA") in STEPS
    answered = _is_mishap(condition) and _next_verb(clerk) in ("", *_REACTS, "HOLD", "CHARGE")
    if (reacts and (closed or not last.site)) or (closed and not answered):
        raise refuse("Does the 'if' go with what is before it, or after? Put a stop between.")


def _goes_with_the_report(clerk: Clerk, condition: Condition) -> bool:
    """'Stop and report if you meet the enemy' does not stop him now."""
    last = clerk.last
    if not (last and clerk.reports_too and last.verb in _REACTS and not last.forbidden):
        return False
    if clerk.branch.condition or _is_own_arrival(condition, clerk.draft.addressee):
        return False
    if last.site and len(clerk.branch.steps) == 1:
        raise refuse("Does the 'if' govern the report alone? Put it before what it governs.")
    clerk.branch.manner = clerk.earlier
    steps = clerk.branch.steps
    together = 1 + (last.joint in ("COMMA", None) and any(s.only_leads_on for s in steps[-2:-1]))
    governed, steps[-together:] = steps[-together:], []
    clerk.open_case(condition, governed)
    clerk.branch.manner, clerk.trailing = Manner(reports=True), True
    return True


def _governs_a_manner(clerk: Clerk, condition: Condition) -> bool:
    """'Defend the mill, and face east if attacked'."""
    if clerk.previous == "avoid":
        raise refuse("Ground is avoided for as long as the order stands, under no condition.")
    drills = clerk.last is not None and clerk.last.verb == "FORM" and clerk.previous == "face"
    clerk.apart = clerk.apart and not drills  # 'Form line and face east when you get there'.
    if clerk.previous in ("face", "about_face", "stance") and clerk.apart:
        now, clerk.branch.manner = clerk.branch.manner, clerk.earlier
        clerk.open_case(condition, [])
        clerk.branch.manner = (
            Manner(now.facing) if clerk.previous != "stance" else Manner(stance=now.stance)
        )
        clerk.trailing = True
        return True
    if clerk.previous == "report" and not _goes_with_the_report(clerk, condition):
        report_if(clerk, condition)
    return clerk.previous == "report"


def _governed(steps: list[Step]) -> int:
    """How many steps an 'if' after the last of them governs: all of 'stop and turn back if'."""
    last, *earlier = reversed(steps)
    if last.implied:
        return 1 + _governed(steps[:-1])
    if not earlier or last.joint not in ("AND", "OR"):
        return 1
    first, *before = earlier
    if last.forbidden != first.forbidden:
        return 1
    if last.listed and not last.forbidden:
        raise refuse("Is that for both places? Put it first, or 'then' between the places.")
    if first.crosses and last.verb not in _REACTS:
        raise refuse("Is he to cross in any case? Put the 'if' first, or 'then' between.")
    if last.forbidden and last.negated:
        raise refuse("Does the 'if' govern both bans? Put it before what it governs.")
    listed = before[:1] if first.joint in ("COMMA", "AND", "OR", None) else []
    more = any(each.forbidden if last.forbidden else each.only_leads_on for each in listed)
    if last.forbidden or first.only_leads_on or first.verb in ("HALT", "WITHDRAW", "RETURN"):
        return 2 + more
    return 2 + more if first.verb == "FORM" and (more or not before) else 1


def _is_you(word: Token | None) -> bool:
    return word is not None and word.type == "YOU"


def _is_mishap(condition: Condition) -> bool:
    """He is not to stand waiting for it, even if it was written with 'when'."""
    if isinstance(condition, conditions.Either):
        return all(map(_is_mishap, condition.conditions))
    if isinstance(condition, Senses):
        return condition.omen not in (Omen.GUNS, Omen.RELIEVED) and condition.unit is None
    if isinstance(condition, conditions.AttackedBy):
        return condition.unit is None
    return isinstance(condition, conditions.Loses | conditions.Sees)


def _is_own_arrival(condition: Condition, who: Friend) -> bool:
    return isinstance(condition, conditions.Arrives | Senses) and condition.unit == who.id


def _is_its_end(step: Step, condition: Condition, who: Friend) -> bool:
    """'Take the mill, and once you have taken it' says no more than 'then'."""
    if step.site is None or step.site.spot is None or step.verb in STAYS:
        return False
    own = _is_own_arrival(condition, who)
    if isinstance(condition, Senses):
        return own and step.verb == "CROSS"
    if isinstance(condition, conditions.Arrives | conditions.Holds):
        taken = isinstance(condition, conditions.Holds) and condition.ours and step.verb in HOSTILE
        return (own or taken) and condition.at == step.site.spot.at
    return False
