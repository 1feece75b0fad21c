"""The clauses that say who."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import Clerk, refuse
from kriegsspiel_server.language.drafting.lending import (
    check_not_afterwards,
    lend,
    step_clause,
    units_meant,
)
from kriegsspiel_server.language.drafting.places import with_friend_at
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.drafting.verbs import step
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code


def with_all(clerk: Clerk, verb: Token, _: Token) -> None:
    """'Withdraw your men'."""
    if verb.lower() == "keep":
        raise refuse("Say where he is to keep them, or in what formation.")
    if clerk.draft.addressee.id != clerk.chief.id:
        clerk.turn_to(clerk.chief)
    step(clerk, verb, None)
    clerk.previous = "step"


def errand(clerk: Clerk, troops: Tree[Token], clause: Tree[Token]) -> None:
    lend(clerk, units_meant(clerk, troops), clause, "MARCH")
    clerk.sent = clerk.draft.addressee.id != clerk.chief.id


def errand_for_two(clerk: Clerk, one: Token, _: Token, other: Token, clause: Tree[Token]) -> None:
    units = (units_meant(clerk, Tree("troops", [name])) for name in (one, other))
    lend(clerk, [unit for each in units for unit in each], clause, "MARCH")
    clerk.sent = clerk.draft.addressee.id != clerk.chief.id


def own_step(clerk: Clerk, verb: Token, what: Any) -> None:
    """'me: I will ride to the mill'."""
    if clerk.draft.addressee.id != clerk.outlook.me.id:
        raise refuse("What you will do yourself needs a line of its own: 'me: ...'.")
    step(clerk, verb, what)


def hurl(clerk: Clerk, troops: Tree[Token], what: Any) -> None:
    """'Throw the hussars at the guns'."""
    lend(clerk, units_meant(clerk, troops), Tree("step", [Token("ATTACK", "attack"), what]), "")


def restrain(clerk: Clerk, troops: Tree[Token], verb: Token, what: Any) -> None:
    """'Do not let the hussars charge'."""
    lend(clerk, units_meant(clerk, troops), Tree("step", [Token("NOT", "not"), verb, what]), "")
    clerk.lent = clerk.draft.addressee.id != clerk.chief.id


def have_them(clerk: Clerk, *words: Any) -> None:
    """'Send the guns to the mill, and have them fire'."""
    if clerk.draft.addressee.id == clerk.chief.id:
        raise refuse("Who is meant by 'them'? Name the unit.")
    clerk.lent = clerk.sent = False
    step(clerk, *words)


def not_them(clerk: Clerk, verb: Token, what: Any) -> None:
    have_them(clerk, Token("NOT", "not"), verb, what)


def keep(clerk: Clerk, troops: Tree[Token], clause: Tree[Token]) -> None:
    if clause.data == "step" and str(clause.children[-2]).lower() == "back":
        clause = Tree("step", [Token("HOLD", "hold"), clause.children[-1]])
    lend(clerk, units_meant(clerk, troops), clause, "DEFEND")
    clerk.lent = clerk.draft.addressee.id != clerk.chief.id


def keep_here(clerk: Clerk, troops: Tree[Token], _: Token) -> None:
    keep(clerk, troops, step_clause(Token("HOLD", "hold"), None))


def keep_out(clerk: Clerk, troops: Tree[Token], where: Any) -> None:
    """'Keep your men out of the mill'."""
    lend(clerk, units_meant(clerk, troops), Tree("avoid", [where]), "")
    clerk.lent = clerk.draft.addressee.id != clerk.chief.id


def subject(clerk: Clerk, troops: Tree[Token], colon: Token | None, clause: Tree[Token]) -> None:
    """'... and the Landwehr to the mill', or a second order in the same line."""
    goes_on = clerk.previous in ("errand", "keep", "subject")
    plain = clause.data in ("step", "form", "purpose") or (
        clause.data == "toward" and (clerk.paused or not clerk.last)
    )
    last, named = clerk.last, getattr(troops.children[0], "type", "") == "UNIT"
    whole = last and last.site and last.site.spot and not (last.site.friend or last.forbidden)
    runs_on = whole and named and clause.data in ("step", "toward") and not clerk.joint
    if not (colon or runs_on or ((goes_on or plain) and (clerk.joint or not last))):
        raise refuse("A unit is named there with no verb. Say what it is to do.")
    anyone = bool(colon) or clerk.joint == "STOP" or clerk.paused
    anyone = anyone or bool(runs_on)
    units = units_meant(clerk, troops, anyone=anyone)
    verb = clerk.last.verb if clerk.last and goes_on else "MARCH"
    if not clerk.outlook.is_under(units[0], clerk.chief.id) or colon:
        clerk.pointer.named.insert(0, Site(friend=clerk.chief))  # For 'in support'.
        clerk.chief, clerk.branch = units[0], clerk.draft.main
    shares = goes_on and clerk.joint == "AND" and not clerk.paused and clause.data != "step"
    lend(clerk, units, clause, "MARCH" if clause.data == "toward" and verb != "DEFEND" else verb)
    clerk.shares_a_verb = shares


def _has_a_part_of_its_own(clerk: Clerk) -> bool:
    """In 'attack with the hussars in support', it is not the hussars who attack."""
    part = clerk.rest[0] if clerk.rest else None
    verb = part.children[0] if isinstance(part, Tree) and part.data == "step" else ""
    return clerk.last is not None and str(verb).lower().startswith("in ")


def _keeps_company(clerk: Clerk, word: Any) -> bool:
    """'Ride forward with Ney' is no order to Ney. Takes it down."""
    last, who = clerk.last, clerk.draft.addressee
    alone = word.type == "UNIT" and not (clerk.previous or clerk.rest or who.leads)
    if alone and word.value.id != who.id:
        step(clerk, Token("SUPPORT", "go with"), Tree("mark", [word]))  # 'Hussars with Ney'.
        return True
    if word.type != "UNIT" or last is None or clerk.joint or word.value.id == who.id:
        return False
    friend: Friend = word.value
    his = clerk.outlook.is_under(friend, clerk.chief.id)
    if his and not (who.id == clerk.outlook.me.id and friend.leads):
        return False
    goal = last.site
    if last.verb != "MARCH" or last.forbidden or (goal and not goal.spot):
        return False
    last.verb, last.words, last.site = "SUPPORT", "go with", clerk.pointer.of_friend(friend)
    if goal:
        with_friend_at(clerk, last, friend, goal)
    return True


def with_troops(clerk: Clerk, troops: Tree[Token]) -> None:
    if not _has_a_part_of_its_own(clerk) and _keeps_company(clerk, troops.children[0]):
        return
    if _has_a_part_of_its_own(clerk):
        unit, *others = units_meant(clerk, troops, anyone=not clerk.chief.leads)
        clerk.pointer.named.append(Site(friend=clerk.draft.addressee))
        clerk.turn_to(unit)
        clerk.draft.others = others
        return
    unit, *others = units_meant(clerk, troops)
    if unit.id != clerk.draft.addressee.id:
        check_not_afterwards(clerk, unit)
        if (
            clerk.last
            and clerk.last.joint == "THEN"
            and clerk.branch.steps[:-1]
            and not clerk.joint
        ):
            raise refuse(f"Say when {unit.name} is to begin, in an order of its own.")
        if clerk.lent and clerk.last and not clerk.joint:
            raise refuse("Are both units to go? Write 'send NAME and NAME to PLACE'.")
        moved = [clerk.branch.steps.pop()] if clerk.last and not clerk.joint else []
        here = clerk.pointer.here
        clerk.turn_to(unit)
        clerk.draft.others = others
        clerk.branch.steps += moved
        clerk.pointer.named.insert(0, Site(friend=unit))
        clerk.pointer.here = here if moved else unit.at


def detach(clerk: Clerk, unit: Token) -> None:
    if not clerk.outlook.is_under(unit.value, clerk.chief.id):
        raise RefusalError(Code.NOT_YOURS, f"{unit.value.name} is not under {clerk.chief.name}.")
    check_not_afterwards(clerk, unit.value)
    clerk.turn_to(unit.value)
    clerk.add(Step("DETACH"))
