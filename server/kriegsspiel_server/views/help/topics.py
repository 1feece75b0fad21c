"""The answer to `help`, with examples from the asker's own command."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.views.help.battle import examples
from kriegsspiel_server.views.help.rules import common_pages, two_columns
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened


def help_pages(outlook: Outlook) -> dict[str, str]:
    teller = narrator(outlook.rules)
    common = common_pages(outlook, teller.terrain_facts)
    return {"lines": _lines(outlook)} | teller.help_pages(outlook) | common


def suggestions(outlook: Outlook) -> tuple[str, ...]:
    """A few sensible first orders, until he has given one."""
    return () if outlook.knowledge.told else narrator(outlook.rules).first_orders(outlook)


def help_text(outlook: Outlook, topic: str) -> str:
    topics = help_pages(outlook)
    if not topic:
        lines = topics.pop("lines")
        return f"{lines}\nMore: {listed([f'help {name}' for name in topics])}."
    if topic not in topics:
        text = f"There is no help on '{shortened(topic)}'. Try {listed(list(topics), 'or')}."
        raise RefusalError(Code.NOT_UNDERSTOOD, text)
    return topics[topic]


def _lines(outlook: Outlook) -> str:
    teller = narrator(outlook.rules)
    rows, name = teller.example_lines(outlook), examples(outlook)[0]
    rows.append((f"ask about {name}", "what you know of him, and why"))
    rows.append(("write NAME: any words", "a letter for another player"))
    if outlook.me.leader is None:
        rows += [("bid 2", "points for the initiative"), ("first / last", "if you win it")]
    rows += [("cancel 1", "take back a line"), ("ready / unready", "you have finished writing")]
    later = outlook.theatre.moment(outlook.clock + max(120, 9 * outlook.rules.pulse_seconds))
    rows.append((f"wait / wait until {later:%H:%M}", "stay ready until there is news"))
    if outlook.me.leader is not None:
        rows.append(("comply", "carry out the orders that you have had"))
        rows += [("reports on", "let your staff report for you")] if teller.has_staff else []
    rows.append(("parley: any words", "a letter to the enemy's commander"))
    rows.append(("ask umpire: any words", "a question, if the game has an umpire"))
    rows.append(("refer: any words", "an order for the umpire to read, if he has rulings on"))
    rows.append(("hand over: a note", "pass your seat to another person"))
    rows.append(("stand down", "leave your seat"))
    if outlook.me.leader is None:
        if outlook.rules.end.retreat_pulses:
            rows.append(("retreat", "give up the battle, and save the army"))
        rows.append(("concede", "give up the fight"))
    return f"Write your orders, a line each, and then 'ready'.\n{two_columns(rows)}"
