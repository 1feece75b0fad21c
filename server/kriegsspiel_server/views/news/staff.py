"""What a leader's staff tell him: where he is in trouble, and how the two armies stand."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from kriegsspiel_server.conduct.battle import judging
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.reckoning import Reckoning, reckoning
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.judgements import Prospect
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.views.news.digest_parts import few_names
from kriegsspiel_server.views.places import about
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.text import capital

_PLIGHTS = {
    Prospect.SPENT: "has given way",
    Prospect.GIVING_WAY: "is giving way",
    Prospect.UNSTEADY: "is hard pressed",
    Prospect.OUTNUMBERED: "is outnumbered",
}
"""The worst first."""
_LEAST_FRONT = 4
"""In hexes. Troops who stand closer together have no wings."""
_ENEMY_SEEMS = ((35, "seems near to breaking"), (12, "seems shaken"), (0, "still seems firm"))
"""By how many have been seen to run, in percent of his own army. He cannot count the enemy's."""


@frozen
class Trouble:
    wing: str
    leader: Friend
    prospect: Prospect
    at: Hex


def troubles(outlook: Outlook, before: Outlook | None = None) -> list[Trouble]:
    """The commands that are in trouble, the worst first. One that has been driven out of the
    fight counts only if it was still in it `before`, and then it is placed where it stood."""
    found = []
    earlier = _commands(before) if before else {}
    for leader, troops in _commands(outlook).items():
        seen, prospect = outlook, judging.prospect_of(outlook, troops)
        if prospect is Prospect.SPENT:
            troops = earlier.get(leader, [])
            if not (before and judging.standing(troops)):
                continue
            if judging.prospect_of(before, troops) in (Prospect.GIVING_WAY, Prospect.SPENT):
                continue
            seen = before
        if prospect and prospect in _PLIGHTS:
            at = _heart_of(seen, [unit for unit in troops if unit.present])
            found.append(Trouble(_wing(seen, at), outlook.friends[leader], prospect, at))
    return sorted(found, key=lambda each: list(_PLIGHTS).index(each.prospect))


def _commands(outlook: Outlook) -> dict[UnitId, list[Friend]]:
    """Those of the leaders under him, and the troops that he leads himself."""
    me = outlook.me
    found = {each.id: judging.troops_under(outlook, each) for each in outlook.leaders_under(me)}
    direct = {unit.id for unit in outlook.units_of(me)}
    found[me.id] = [unit for unit in judging.troops_under(outlook, me) if unit.id in direct]
    return {leader: troops for leader, troops in found.items() if troops}


def _heart_of(outlook: Outlook, troops: Sequence[Friend]) -> Hex:
    """Where the middle one stands, of those who have the enemy near."""
    near = [unit for unit in troops if judging.enemies_near(outlook, [unit])] or troops
    spots = [unit.at for unit in judging.standing(near) or near]
    return min(spots, key=lambda at: sum(distance(at, each) for each in spots))


def _wing(outlook: Outlook, at: Hex) -> str:
    troops = [unit for unit in judging.troops_under(outlook, outlook.me) if unit.present]
    line = judging.standing(troops) or troops
    frame = judging.army_frame(outlook, line)
    left, *_, right = sorted(frame.right(spot) for spot in (at, *(unit.at for unit in line)))
    if right - left < _LEAST_FRONT:
        return "front"
    return ("left", "centre", "right")[min(2, int(3 * (frame.right(at) - left) / (right - left)))]


def trouble_in_brief(outlook: Outlook, before: Outlook | None = None) -> Iterator[str]:
    wings: dict[str, list[Trouble]] = {}
    for each in troubles(outlook, before):
        wings.setdefault(each.wing, []).append(each)
    clauses = []
    for wing, (worst, *others) in wings.items():
        leaders = (each.leader for each in (worst, *others) if each.prospect is worst.prospect)
        who = few_names("your own troops" if x.id == outlook.me.id else x.name for x in leaders)
        place = about(outlook.ground, worst.at)
        clauses.append(f"your {wing} {_PLIGHTS[worst.prospect]} {place} ({who})")
    if clauses:
        yield capital(f"{'; '.join(clauses)}.")


def own_army(outlook: Outlook, army: Reckoning) -> str:
    """A clause, for the commander of an army that has suffered and has not yet broken."""
    out, limit = army.percent_out, outlook.rules.end.army_breaks_at
    if outlook.me.id != outlook.muster.commander or not out:
        return ""
    return f"{out}% of the army is lost or broken, and it breaks at {limit}%"


def enemy_seems(army: Reckoning) -> str:
    """Empty until any of the enemy have been seen to run."""
    if not army.enemy_routed:
        return ""
    share = 100 * army.enemy_routed // max(1, army.men)
    return next(words for least, words in _ENEMY_SEEMS if share >= least)


def enemy_army(army: Reckoning) -> str:
    """A clause, or nothing."""
    seems = enemy_seems(army)
    return seems and f"the enemy {seems}: perhaps {army.enemy_routed:,} have been seen to run"


def state_of_the_armies(outlook: Outlook) -> list[str]:
    army = reckoning(outlook)
    armies = (own_army(outlook, army), enemy_army(army))
    return [*trouble_in_brief(outlook), *(capital(f"{each}.") for each in armies if each)]
