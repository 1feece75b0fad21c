"""Handing a clause to one of the addressee's units."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import PLACES, Clerk, refuse
from kriegsspiel_server.language.drafting.joints import take
from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing.landscape import over_the_river
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code


def units_meant(clerk: Clerk, troops: Tree[Token], *, anyone: bool = False) -> list[Friend]:
    """Units that make up the whole of his command stand for him."""
    (word,) = troops.children
    assert isinstance(word, Token)
    outlook, chief = clerk.outlook, clerk.chief
    under = (f for f in outlook.friends.values() if outlook.is_under(f, chief.id) and f.strength)
    own = [unit for unit in outlook.units_of(chief) or under if unit.presence is not Presence.GONE]
    if word.type == "UNIT":
        unit: Friend = word.value
        if not anyone and unit.id != chief.id and not outlook.is_under(unit, chief.id):
            raise RefusalError(Code.NOT_YOURS, f"{unit.name} is not under {chief.name}.")
        return [chief] if own == [unit] and unit.leader == chief.id else [unit]
    alike = [unit for unit in own if word.type == "MEN" or unit.kind == word.value]
    if word.type == "MEN" or (alike and alike == own and outlook.units_of(chief)):
        return [chief]
    if not alike:
        raise RefusalError(Code.CANNOT, f"{chief.name} has no {word}.")
    return [unit for unit in alike if not unit.garrison] or alike


def check_not_afterwards(clerk: Clerk, unit: Friend) -> None:
    """One unit's order cannot wait for the end of another's."""
    if clerk.joint == "THEN" and clerk.last and unit.id != clerk.draft.addressee.id:
        raise refuse(f"Say when {unit.name} is to begin: 'when the mill is ours, send ...'.")


def lend(clerk: Clerk, units: list[Friend], clause: Tree[Token], verb: str) -> None:
    """'Send the hussars to the mill' is an order to the hussars."""
    check_not_afterwards(clerk, units[0])
    if clerk.joint in ("AND", "COMMA") and units[0].id != clerk.draft.addressee.id:
        clerk.waits_for = clerk.waits_for or clerk.leading_time
    clerk.turn_to(units[0])
    clerk.draft.others = units[1:]
    if clause.data in (*PLACES, "by_road", "by_that_road", "limit"):
        clerk.add(Step(verb, words="send"))
    clerk.joint = None
    take(clerk, clause)
    if clause.data == "at":
        check_not_a_target(clerk)
    clerk.pointer.named.insert(0, Site(friend=units[0]))
    clerk.lent = clause.data not in ("step", "purpose") and units[0].id != clerk.chief.id


def check_not_a_target(clerk: Clerk) -> None:
    """'Put your guns on the mill'."""
    spot = clerk.last.site.spot if clerk.last and clerk.last.site else None
    place = clerk.outlook.ground.named.get(spot.at) if spot else None
    if place and place.points and clerk.outlook.kind(clerk.draft.addressee).serves_guns:
        holding = clerk.outlook.knowledge.holdings.get(place.name)
        afar = over_the_river(clerk.outlook.ground, clerk.draft.addressee.at, place.at)
        if not clerk.outlook.is_ours(holding.side) if holding else afar:
            raise refuse(f"Are the guns to 'bombard' {place.name}, or to 'march to' it?")


def are_his(clerk: Clerk, troops: Tree[Token]) -> bool:
    word: Any = troops.children[0]
    if word.type == "ARM":
        return any(unit.kind == word.value for unit in clerk.outlook.units_of(clerk.chief))
    return clerk.outlook.is_under(word.value, clerk.chief.id) and word.value.id != clerk.chief.id


def as_troops(what: Tree[Token] | None) -> Tree[Token] | None:
    """If it is no more than the name of a unit or an arm."""
    words = list(what.scan_values(bool)) if what and what.data in ("mark", "enemy") else []
    return Tree("troops", [*words]) if [w.type for w in words] in (["UNIT"], ["ARM"]) else None


def step_clause(*parts: Any) -> Tree[Token]:
    return Tree("step", [*parts])
