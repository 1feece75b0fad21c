"""What a leader's staff tell him: where he is in trouble, and how the two armies stand."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from kriegsspiel_server.conduct.battle import judging
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.reckoning import Reckoning, reckoning
from kriegsspiel_server.model.judgements import IN_TROUBLE, Prospect
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.views.news.digest_parts import few_names
from kriegsspiel_server.views.places import about
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.text import capital

_PLIGHTS = {
    Prospect.GIVING_WAY: "giving way",
    Prospect.UNSTEADY: "hard pressed",
    Prospect.OUTNUMBERED: "outnumbered",
}
_LEAST_FRONT = 4
"""In hexes. Troops who stand closer together have no wings."""
_ENEMY_SEEMS = ((30, "seems near to breaking"), (12, "seems shaken"), (0, "still seems firm"))
"""By the share of the enemy known of who have been seen to run."""


@frozen
class Trouble:
    wing: str
    leader: Friend
    prospect: Prospect
    at: Hex


def troubles(outlook: Outlook) -> list[Trouble]:
    """The commands that are in trouble, the worst first."""
    own = [unit for unit in judging.troops_under(outlook, outlook.me) if unit.present]
    commands = [(x, judging.troops_under(outlook, x)) for x in outlook.leaders_under(outlook.me)]
    direct = {unit.id for unit in outlook.units_of(outlook.me)}
    commands.append((outlook.me, [unit for unit in own if unit.id in direct]))
    found = []
    for leader, troops in commands:
        prospect = judging.prospect_of(outlook, troops) if troops else None
        if prospect and prospect in IN_TROUBLE:
            at = _heart_of(outlook, [unit for unit in troops if unit.present])
            found.append(Trouble(_wing(outlook, own, at), leader, prospect, at))
    return sorted(found, key=lambda each: IN_TROUBLE.index(each.prospect))


def _heart_of(outlook: Outlook, troops: Sequence[Friend]) -> Hex:
    """Where the middle one stands, of those who have the enemy near."""
    near = [unit for unit in troops if judging.enemies_near(outlook, [unit])]
    spots = [unit.at for unit in judging.standing(near) or near]
    return min(spots, key=lambda at: sum(distance(at, each) for each in spots))


def _wing(outlook: Outlook, troops: Sequence[Friend], at: Hex) -> str:
    line = judging.standing(troops) or troops
    frame = judging.army_frame(outlook, line)
    left, *_, right = sorted(frame.right(spot) for spot in (at, *(unit.at for unit in line)))
    if right - left < _LEAST_FRONT:
        return "front"
    return ("left", "centre", "right")[min(2, int(3 * (frame.right(at) - left) / (right - left)))]


def trouble_in_brief(outlook: Outlook) -> Iterator[str]:
    wings: dict[str, list[Trouble]] = {}
    for each in troubles(outlook):
        wings.setdefault(each.wing, []).append(each)
    clauses = []
    for wing, (worst, *others) in wings.items():
        leaders = (each.leader for each in (worst, *others))
        who = few_names("your own troops" if x.id == outlook.me.id else x.name for x in leaders)
        place = about(outlook.ground, worst.at)
        clauses.append(f"your {wing} is {_PLIGHTS[worst.prospect]} {place} ({who})")
    if clauses:
        yield capital(f"{'; '.join(clauses)}.")


def own_army(outlook: Outlook) -> str:
    """A clause, for the commander of an army that has suffered and has not yet broken."""
    out, limit = reckoning(outlook).percent_out, outlook.rules.end.army_breaks_at
    if outlook.me.id != outlook.muster.commander or not out:
        return ""
    return f"{out}% of the army is lost or broken, and it breaks at {limit}%"


def enemy_seems(army: Reckoning) -> str:
    """Empty until any of the enemy have been seen to run."""
    if not army.enemy_routed:
        return ""
    share = 100 * army.enemy_routed // (army.enemy_routed + army.enemy_standing)
    return next(words for least, words in _ENEMY_SEEMS if share >= least)


def enemy_army(outlook: Outlook) -> str:
    """A clause, or nothing."""
    seems = enemy_seems(army := reckoning(outlook))
    return seems and f"the enemy {seems}: perhaps {army.enemy_routed:,} have been seen to run"


def state_of_the_armies(outlook: Outlook) -> list[str]:
    armies = (own_army(outlook), enemy_army(outlook))
    return [*trouble_in_brief(outlook), *(capital(f"{each}.") for each in armies if each)]
