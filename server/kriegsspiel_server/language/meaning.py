"""What a whole line means: one of the writer's own commands, or orders."""

from typing import Any

from lark import Token, Tree

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.drafting.clauses import drafts_of
from kriegsspiel_server.language.drafting.clerk import Part
from kriegsspiel_server.language.pointing.conditions import time_meant, whole
from kriegsspiel_server.language.tasking.assembly import assemble
from kriegsspiel_server.language.tasking.audit import check_negations_show
from kriegsspiel_server.model import player_lines
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.player_lines import Line, RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

_PLAIN: dict[str, Line] = {
    "first": player_lines.Prefer(first=True),
    "last": player_lines.Prefer(first=False),
    "ready": player_lines.Ready(ready=True),
    "unready": player_lines.Ready(ready=False),
    "comply": player_lines.Comply(),
    "reports_on": player_lines.Reporting(on=True),
    "reports_off": player_lines.Reporting(on=False),
    "stand_down": player_lines.StandDown(),
}


def meaning_of(outlook: Outlook, tree: Any) -> Line:
    last = tree.children[-1]
    match tree.data:
        case "order":
            addressees, courier, *parts = tree.children
            return _orders(outlook, _addressees(outlook, addressees), courier, parts)
        case "own_order":
            return _for_others(outlook, _orders(outlook, [outlook.me], None, tree.children))
        case "to_all":
            return _orders(outlook, _addressees(outlook, Tree("everyone", [])), None, tree.children)
        case "attend":
            return player_lines.Attend(outlook.leader_for(last.value).id)
        case "leave":
            return player_lines.Leave(outlook.leader_for(last.value).id)
        case "bid":
            return player_lines.Bid(whole(last))
        case "cancel":
            return player_lines.Cancel(None if last.type == "ALL" else whole(last))
        case "wait":
            return player_lines.Wait(None if last is None else time_meant(outlook, last))
        case "concede":
            return player_lines.Concede(confirmed=last is not None)
        case "ask":
            return player_lines.Ask(last.value.id)
        case plain:
            return _PLAIN[plain]


def _for_others(outlook: Outlook, meant: player_lines.Give | player_lines.Several) -> Line:
    """A line that names no addressee must say who is to do each part of it."""
    gives = meant.gives if isinstance(meant, player_lines.Several) else (meant,)
    if any(give.order.to == outlook.me.id for give in gives):
        raise RefusalError(Code.NO_ADDRESSEE, "Say whom the order is for: 'NAME: what to do'.")
    return meant


def _addressees(outlook: Outlook, tree: Tree[Token]) -> list[Friend]:
    """In 'Marchand, 1st Division to the mill', only the division is meant."""
    me = outlook.me
    if tree.data == "everyone":
        return ([me] if outlook.units_of(me) else []) + outlook.leaders_under(me) or [me]
    if tree.data == "every_one_of":
        return _of_one_arm(outlook, tree.children[-1])
    words = [word for word in tree.children if isinstance(word, Token)]
    units = {word.value.id: word.value for word in words if word.type == "UNIT"}
    if all(word.type == "UNIT" for word in words):
        units = _narrowed(outlook, units)
    return list(units.values()) or [me]


def _of_one_arm(outlook: Outlook, arm: Any) -> list[Friend]:
    units = [
        unit
        for unit in outlook.friends.values()
        if unit.kind == arm.value
        and unit.presence is not Presence.GONE
        and outlook.is_under(unit, outlook.me.id)
    ]
    if not units:
        raise RefusalError(Code.CANNOT, f"You have no {arm}.")
    return units


def _narrowed(outlook: Outlook, units: dict[str, Friend]) -> dict[str, Friend]:
    first, *others = units or [""]
    if others and all(outlook.is_under(units[other], first) for other in others):
        return {other: units[other] for other in others}
    return units


def _orders(
    outlook: Outlook, addressees: list[Friend], courier: Token | None, parts: list[Part]
) -> player_lines.Give | player_lines.Several:
    if len(addressees) == 2 and _lists_two_goals(parts):
        raise RefusalError(Code.NOT_UNDERSTOOD, "Is each to have one place? Write to each apart.")
    couriers = 2 if courier is not None and courier.type == "IN_DUPLICATE" else 1
    gives = tuple(
        player_lines.Give(assemble(outlook, draft), courier is not None, couriers)
        for addressee in addressees
        for draft in drafts_of(outlook, addressee, parts)
    )
    gives = tuple(dict.fromkeys(gives))
    check_negations_show(parts, [give.order for give in gives])
    if len({give.order.to for give in gives}) < len(gives):
        raise RefusalError(
            Code.NOT_UNDERSTOOD, "That gives one of them two orders. Write to each apart."
        )
    return gives[0] if len(gives) == 1 else player_lines.Several(gives)


def _lists_two_goals(parts: list[Part]) -> bool:
    """'Ney and Soult: take the mill and the farm'."""
    kinds = [part.type if isinstance(part, Token) else part.data for part in parts]
    banned = any(getattr(w, "type", "") == "NOT" for w in getattr(parts[0], "children", ()))
    return not banned and [k for k in kinds if k != "toward"][:3] == ["step", "AND", "likewise"]
