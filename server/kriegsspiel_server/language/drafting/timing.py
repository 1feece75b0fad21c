"""The clauses that say when, and until when."""

from itertools import pairwise
from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import SAME_PLACE, STAYS, STEPS, Clerk, Part, refuse
from kriegsspiel_server.language.drafting.steps import Branch, Step
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model import conditions
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.orders import Manner
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.rules.watches import seconds_until
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol.answer_codes import Code

_TO_BE_THERE = ("meet", "rendez", "be at", "be in", "be on", "arrive", "reach", "link", "converge")


def at_time(clerk: Clerk, tree: Any) -> None:
    last = clerk.branch.steps[-2] if clerk.last and clerk.last.implied else clerk.last
    if last and not clerk.joint and last.words.lower().startswith(_TO_BE_THERE):
        by_time(clerk, tree)
    elif last and not clerk.joint and _may_be_an_arrival(clerk, last):
        raise refuse("Is he to set off then, or be there? Put 'at' first, or write 'by'.")
    else:
        _wait(clerk, conditions.Strikes(clerk.read(tree)))


def _may_be_an_arrival(clerk: Clerk, step: Step) -> bool:
    """'Get to the mill at nine', 'I want you at the mill at nine'."""
    placed = clerk.previous in ("at", "errand") and step.words in ("", "send") and step.placed
    gets = step.verb == "MARCH" and step.words.lower() == "get"
    return bool(step.site and (placed or gets) and clerk.next_kind() not in STEPS)


def bare_time(clerk: Clerk, time: Token) -> None:
    """'Attack the mill 0900'. After 'hold' or 'march' it might be when that is to end."""
    last = clerk.last
    strikes = last and last.verb in ("ATTACK", "CHARGE", "OCCUPY", "CROSS") and not clerk.joint
    leads = (last is None or clerk.joint) and clerk.next_kind("COMMA") in STEPS
    if not (strikes or leads):
        raise refuse(f"Write 'at {time}' or 'until {time}', if that is a time.")
    at_time(clerk, Tree("time", [time]))


def on_the_day(clerk: Clerk, time: Token) -> None:
    at_time(clerk, Tree("time", [time]))


def overnight(clerk: Clerk, _: Token) -> None:
    if clerk.last is None or clerk.last.verb not in STAYS:
        raise refuse("Write 'hold until dawn', or add 'by forced marches'.")
    dawn = clerk.outlook.rules.sight.dawn_hour * 3600
    now = clerk.outlook.theatre.moment(clerk.outlook.clock)
    _until(clerk, conditions.Strikes(clerk.outlook.clock + seconds_until(now, dawn)))


def after(clerk: Clerk, tree: Any) -> None:
    seconds = clerk.read(tree)
    leads = clerk.last is not None and clerk.joint is not None and clerk.sentence_has(STEPS)
    later = leads or clerk.branch.condition or (clerk.last and clerk.last.joint == "THEN")
    _wait(
        clerk,
        conditions.Lasts(seconds) if later else conditions.Strikes(clerk.outlook.clock + seconds),
    )


def _wait(clerk: Clerk, condition: Condition) -> None:
    """'At nine, attack', or 'attack at nine'."""
    last = clerk.last
    leads = clerk.next_kind() in STEPS or (clerk.joint and clerk.sentence_has(STEPS))
    leads = leads and not (last and not last.forbidden and _only_bans_follow(clerk))
    if clerk.previous == "until" and not (clerk.joint or leads):
        raise refuse("Give a time or a condition, and not both.")
    if last and last.joint == "BUT" and clerk.branch.steps[-2:][0].verb == "AWAIT":
        raise refuse("Write 'wait until NAME arrives or 09:00, then'.")
    if clerk.previous == "proviso" and not (clerk.joint or last):
        raise refuse("Give a time or a condition, and not both.")
    if clerk.previous == "report" and not clerk.joint and not leads:
        report_if(clerk, condition)
    elif (last is None or clerk.joint) and only_reports(clerk):
        clerk.open_case(condition, [])
    elif clerk.previous == "no_fire" and not (clerk.joint or leads or clerk.branch.condition):
        clerk.open_case(
            condition, [Step("HOLD"), clerk.branch.steps.pop()]
        )  # 'Cease fire at nine'.
        clerk.trailing = True
    elif last is None or leads:
        clerk.waits_for = condition
    elif (last.forbidden and not last.implied) or last.waits_for:
        raise refuse("Give one time for a step. What is forbidden may have 'until'.")
    elif last.joint == "AND" and _crosses_into(clerk.branch.steps[-2:][0], last):
        raise refuse("Is he to cross at once? Put the time first, or 'then' between the steps.")
    else:
        check_for_one_unit(clerk, "time")
        put_off(clerk, last, condition)


def put_off(clerk: Clerk, step: Step, condition: Condition) -> None:
    """In 'advance and take the mill at nine', he does not advance before then."""
    if step.listed:
        raise refuse("Is that for both places? Put it first, or 'then' between the places.")
    first = clerk.branch.steps[-2:][0]
    leads_on = first.verb in ("MARCH", "QUIT") and first.only_leads_on and not first.waits_for
    # 'Take and hold the mill' has one place, and so one time.
    shares = first.verb in HOSTILE and not (first.site or first.forbidden or first.waits_for)
    together = step.joint == "AND" and (leads_on or (shares and not first.until))
    back = first.verb in ("WITHDRAW", "RETURN") and not (first.site or first.forbidden)
    posted = step.verb in ("DEFEND", "HOLD", "JOIN") and step.site and step.joint == "AND"
    together |= bool(back and posted and not (first.until or first.waits_for))
    together |= step.joint in ("COMMA", None) and leads_on and bool(first.via)
    (first if step.implied or together else step).waits_for = condition


def _only_bans_follow(clerk: Clerk) -> bool:
    """'Take the mill, start at nine, no pursuit'."""
    if not clerk.joint and _a_ban_is_next(clerk):
        return True
    clauses = [part for part in clerk.rest if isinstance(part, Tree)]
    parted = clerk.next_kind() == "COMMA"
    return parted and all(getattr(each.children[0], "type", "") == "NOT" for each in clauses)


def only_reports(clerk: Clerk) -> bool:
    return clerk.next_kind("COMMA") == "report" and not clerk.sentence_has(STEPS)


def report_if(clerk: Clerk, condition: Condition) -> None:
    """The report that was just asked for is wanted once, and not every pulse."""
    if clerk.branch.condition:
        raise refuse("Give one condition at a time, or join them with 'or'.")
    clerk.branch.manner = clerk.earlier
    clerk.draft.provisos.append(Branch(condition, manner=Manner(reports=True)))


def by_time(clerk: Clerk, tree: Any) -> None:
    time, last = clerk.read(tree), clerk.last
    if (last is None or clerk.joint) and _a_ban_is_next(clerk):
        clerk.lasts_until = conditions.Strikes(time)  # 'Before nine, do not cross'.
    elif last and last.forbidden and not _is_aside(clerk, last):
        _until(clerk, conditions.Strikes(time))
    elif clerk.branch is not clerk.draft.main:
        raise refuse("A time to be there by goes with the order itself, and not with an 'if'.")
    elif all(
        s.verb in STAYS[:2] and not s.site for s in clerk.branch.steps
    ) and not clerk.sentence_has(STEPS):
        raise refuse("Say what is to be done by that time.")
    elif clerk.branch.manner.due or sum(map(_goes_somewhere, clerk.rest)) > (last is None):
        raise refuse("A time to be there by holds for the order's last place. Put it last.")
    else:
        clerk.amend(Manner(due=time))


def _is_aside(clerk: Clerk, ban: Step) -> bool:
    """In 'take the mill without firing by nine', the time is not the end of the ban."""
    goes = any(not (step.forbidden or step.verb in STAYS) for step in clerk.branch.steps)
    return goes and (ban.implied or clerk.joint is not None)


def _a_ban_is_next(clerk: Clerk) -> bool:
    part = next((each for each in clerk.rest if getattr(each, "type", "") != "COMMA"), None)
    first = part.children[0] if isinstance(part, Tree) else None
    return getattr(first, "type", "") in ("NOT", "NO_FIGHT", "NO_FIRE", "NO_CROSSING")


def from_until(clerk: Clerk, start: Any, end: Any) -> None:
    leads = clerk.last is None or clerk.next_kind("COMMA") in STEPS
    at_time(clerk, start)
    condition = conditions.Strikes(clerk.read(end))
    if leads:
        clerk.lasts_until = condition
    else:
        _until(clerk, condition)


def for_span(clerk: Clerk, tree: Any) -> None:
    if clerk.branch.condition and clerk.last and clerk.last.forbidden:
        raise refuse("A ban that follows an 'if' must end at a time: 'until 09:00'.")
    _until(clerk, conditions.Lasts(clerk.read(tree)))


def end_when(clerk: Clerk, tree: Any) -> None:
    check_whose(tree)
    check_which_place(clerk, tree, ("there",))
    end, last = clerk.read(tree), clerk.last
    if last and last.forbidden and not clerk.joint and _is_any_attack(tree):
        raise refuse(
            "Attacks whom? Write 'until you are attacked', 'until NAME is attacked' or "
            "'until you hear guns'."
        )
    _until(clerk, end)


def check_which_place(clerk: Clerk, tree: Any, pronouns: tuple[str, ...]) -> None:
    """In 'approach the mill, but retire to the ford if the enemy is there', the place that
    was named last is not the one that is meant."""
    words = [word for word in tree.scan_values(bool) if word.type != "_MEET"]
    if any(word.type in ("PLACE", "HEX") for word in words):
        return
    said = [word.lower().rpartition(" ")[2] for word in words]
    pronoun = next((each for each in said if each in pronouns), None)
    steps = (*clerk.draft.main.steps, *clerk.branch.steps)
    sites = [step.site for step in steps if step.site]
    sites += (way for step in steps for way in step.via if pronoun == "there")
    places = {s.limit[0].at if s.limit else s.spot.at for s in sites if s.spot and not s.friend}
    last = clerk.last
    leaves = last and last.verb in ("WITHDRAW", "RETURN") and last.site and "it" in pronouns
    theirs = any(word.type in ("ENEMY", "ARM", "THEM") for word in words)
    if pronoun and (len(places) > 1 or (leaves and theirs)):
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Which place is '{pronoun}'? Name it.")


def check_whose(tree: Any) -> None:
    """'If the mill is occupied' is by the enemy, but 'once it is occupied' may be by us."""
    said = (str(word).lower() for word in tree.scan_values(lambda w: w and w.type == "HELD"))
    if any(each.endswith(("occupied", "held")) and "enemy" not in each for each in said):
        raise refuse("By whom? Write 'is ours' or 'is in enemy hands'.")


def _until(clerk: Clerk, condition: Condition) -> None:
    last = clerk.last
    if (last is None or clerk.joint) and clerk.next_kind("COMMA") in STEPS:
        clerk.lasts_until = condition
    elif last and last.verb == "AWAIT" and not clerk.joint and (end := _awaited(last)):
        # 'Wait for Ney until nine'.
        last.until = _either(end, condition) if _is_a_time(condition) else condition
    elif last is None or last.until or last.verb == "FORM":
        clerk.add(Step("HOLD")).until = condition
    else:
        last.until = condition
        _share_the_end(clerk, condition)


def _share_the_end(clerk: Clerk, condition: Condition) -> None:
    """'No firing and no attacking until nine' lifts both bans then."""
    for later, earlier in pairwise(reversed(clerk.branch.steps)):
        both = later.forbidden and earlier.forbidden and not earlier.until
        if both and later.joint == "COMMA" and later.negated and not clerk.branch.condition:
            raise refuse("Do both bans end then? Join them with 'or', or part them with ';'.")
        if not both or later.joint not in ("AND", "OR"):
            break
        earlier.until = condition


def unless(clerk: Clerk, tree: Any) -> None:
    check_which_place(clerk, tree, ("there", "it"))
    condition, last = clerk.read(tree), clerk.last
    if clerk.next_kind("COMMA", "STOP") == "IN_WHICH_CASE":
        clerk.open_case(condition, [])
    elif last is None or (clerk.joint and clerk.next_kind("COMMA") in STEPS):
        clerk.lasts_until = condition
    elif last.forbidden or last.verb in STAYS:
        last.until = _either(last.until, condition) if last.until else condition
    else:
        clerk.draft.provisos.append(Branch(condition, [Step("HOLD")]))


def check_for_one_unit(clerk: Clerk, what: str) -> None:
    if clerk.shares_a_verb:
        raise refuse(f"Is that {what} for both units? Put it first, or write to each apart.")


def _crosses_into(first: Step, then: Step) -> bool:
    """To cross at once may be to begin the step that was to wait."""
    if not first.crosses or then.verb == "CROSS":
        return False
    crossing, goal = (each.site.spot if each.site else None for each in (first, then))
    named = first.site is not None and first.site.feature != "river"
    return not (named and crossing and goal and distance(crossing.at, goal.at) > SAME_PLACE)


def _is_any_attack(tree: Any) -> bool:
    """'Until the enemy attacks' does not say that it is he who is attacked."""
    events = (each.children for each in tree.find_data("event"))
    return any(
        word.type == "ATTACKS" and not any(rest) and not word.lower().endswith("you")
        for word, *rest in events
    )


def _awaited(step: Step) -> Condition | None:
    friend = step.site.friend if step.site else None
    return step.until or (conditions.Arrives(friend.id) if friend else None)


def _is_a_time(condition: Condition) -> bool:
    return isinstance(condition, conditions.Strikes | conditions.Lasts)


def _either(*ends: Condition) -> Condition:
    if any(isinstance(end, conditions.Lasts) for end in ends):
        raise refuse("Give a time, and not a span: 'until 10:00 or you are attacked'.")
    lists = (end.conditions if isinstance(end, conditions.Either) else (end,) for end in ends)
    return conditions.Either(tuple(single for each in lists for single in each))


def _goes_somewhere(part: Part) -> bool:
    if not isinstance(part, Tree) or part.data not in ("step", "toward"):
        return False
    where = part.children[-1]
    there = isinstance(where, Tree) and getattr(where.children[0], "type", "") in ("IT", "HERE")
    return where is not None and not there and getattr(part.children[0], "type", "") != "NOT"
