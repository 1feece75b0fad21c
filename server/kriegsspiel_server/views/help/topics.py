"""The answer to `help`, with examples from the asker's own command."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.vocabulary import FORMATIONS
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.views.help import skirmish as spoken
from kriegsspiel_server.views.help.campaign import campaign_pages
from kriegsspiel_server.views.help.rules import battle_pages, common_pages, two_columns
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened


def help_pages(outlook: Outlook) -> dict[str, str]:
    if outlook.rules.skirmish:
        opening, rows, closing = spoken.order_page(outlook)
        orders = f"{opening}\n{two_columns(rows)}\n{closing}"
        pages = {"orders": orders} | spoken.rule_pages(outlook)
    else:
        pages = {"orders": _orders(outlook)} | battle_pages(outlook) | campaign_pages(outlook)
    return {"lines": _lines(outlook)} | pages | common_pages(outlook)


def suggestions(outlook: Outlook) -> tuple[str, ...]:
    """A sensible first order for each of his largest commands, until he has given one."""
    if outlook.rules.skirmish:
        return spoken.first_lines(outlook)
    if outlook.knowledge.told:
        return ()
    me, names, holdings = outlook.me, names_in(outlook), outlook.knowledge.holdings
    commands = [each for each in (me, *outlook.leaders_under(me)) if outlook.units_of(each)]
    places = list(outlook.ground.objectives or outlook.ground.places)
    places = [place for place in places if outlook.ground.at(place.at).passable]
    lines: list[str] = []
    for leader in [each for each in commands if each.presence is Presence.PRESENT][: len(places)][
        :3
    ]:
        # The first goes for the greatest prize, and the others for what is near.
        bold = not (lines or outlook.rules.campaign)
        place = min(places, key=lambda p: (-p.points * bold, distance(leader.at, p.at)))
        places.remove(place)
        ours = place.name in holdings and outlook.is_ours(holdings[place.name].side)
        verb = "defend" if ours else "march to" if outlook.rules.campaign else "attack"
        lines.append(f"{names.address(leader)}: {verb} {place.name}")
    return tuple(lines)


def help_text(outlook: Outlook, topic: str) -> str:
    topics = help_pages(outlook)
    if not topic:
        lines = topics.pop("lines")
        return f"{lines}\nMore: {listed([f'help {name}' for name in topics])}."
    if topic not in topics:
        raise RefusalError(
            Code.NOT_UNDERSTOOD,
            f"There is no help on '{shortened(topic)}'. Try {listed(list(topics), 'or')}.",
        )
    return topics[topic]


def _examples(outlook: Outlook) -> tuple[str, str, str]:
    """A subordinate and two places."""
    me = outlook.me
    under = outlook.leaders_under(me) or outlook.units_of(me) or [me]
    by_worth = sorted(outlook.ground.places, key=lambda place: -place.points)
    places = [place.name for place in by_worth] or [str(me.at)]
    return names_in(outlook).address(under[0]), places[0], places[1 % len(places)]


def _lines(outlook: Outlook) -> str:
    name, place, _ = _examples(outlook)
    rows = [
        (f"{name}: attack {place}", "an order"),
        (f"me: move to {place}", "ride there yourself"),
    ]
    if outlook.rules.skirmish:
        rows = spoken.order_rows(outlook)
    elif leaders := outlook.leaders_under(outlook.me):
        leader = names_in(outlook).address(leaders[0])
        rows += [(f"attend {leader}", "command him every pulse"), (f"leave {leader}", "stop that")]
    rows.append((f"ask about {name}", "what you know of him, and why"))
    rows.append(("write NAME: any words", "a letter for another player"))
    if outlook.me.leader is None:
        rows += [("bid 2", "points for the initiative"), ("first / last", "if you win it")]
    rows += [("cancel 1", "take back a line"), ("ready / unready", "you have finished writing")]
    later = outlook.theatre.moment(outlook.clock + max(120, 9 * outlook.rules.pulse_seconds))
    rows.append((f"wait / wait until {later:%H:%M}", "stay ready until there is news"))
    if outlook.me.leader is not None:
        rows.append(("comply", "carry out the orders that you have had"))
        rows += [("reports on", "let your staff report for you")] * (not outlook.rules.skirmish)
    rows.append(("parley: any words", "a letter to the enemy's commander"))
    rows.append(("ask umpire: any words", "a question, if the game has an umpire"))
    rows.append(("hand over: a note", "pass your seat to another person"))
    rows.append(("stand down", "leave your seat"))
    if outlook.me.leader is None:
        rows.append(("concede", "give up the fight"))
    return f"Write your orders, a line each, and then 'ready'.\n{two_columns(rows)}"


def _orders(outlook: Outlook) -> str:
    name, place, other = _examples(outlook)
    kinds = [kind for kind in outlook.rules.kinds.values() if kind.troops]
    arm = max(kinds, key=lambda kind: kind.serves_guns).noun
    rows = [
        (f"march to {place}", "go there; fight only if met"),
        (f"attack {place}", "take it, with fire and bayonet"),
        (f"defend {place}", "go there, and retake it if lost"),
        ("hold", "stay where you are"),
        ("withdraw", "fall back; or 'withdraw to' a place"),
        (f"bombard {place}", "bring the guns in range and fire"),
        (f"charge the nearest {arm}", "close at once, whatever the odds"),
        (f"scout towards {place}", "go and look, and do not fight"),
        (f"screen {place}", "stand between it and the enemy"),
        ("support NAME", "follow him, and share his fights"),
        ("join me", "come to where you are"),
        ("pursue", "chase those who run"),
    ]
    *others, last = dict.fromkeys(FORMATIONS[each] for kind in kinds for each in kind.paces)
    rows += [(f"form {last}", f"or {', '.join(others)}")] * bool(others)
    forced = (f"march to {other} by forced marches", "on past the day's march")
    rows += [forced] * bool(outlook.rules.campaign)
    return (
        "An order is 'NAME: what to do'. NAME is a leader, what he commands, one unit, or 'me'.\n"
        f"{two_columns(rows)}\n"
        "A place is a name, or a hex such as 12,10. An enemy is 'E3' or 'the enemy at 12,10'.\n"
        "Join steps with 'then', and choose the way with 'via':\n"
        f"  {name}: march to {other} via {place}, then hold\n"
        "Give a time, a condition or a manner:\n"
        f"  {name}: at 09:00 march to {place}; avoid combat\n"
        f"  {name}: hold until you hear guns, then attack {place}\n"
        f"  {name}: defend {place} facing east; if losses exceed 30%, withdraw\n"
        "Forbid him to attack, charge, fire, pursue, retreat, cross, enter or pass:\n"
        f"  {name}: do not attack {place} until you hear guns"
    )
