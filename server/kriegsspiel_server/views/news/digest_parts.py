"""The sentences that the digests of every scale share: losses, places, deeds and letters."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import field, frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Advice, Instruction, Intercept, Letter, Parley, Prose
from kriegsspiel_server.model.news import Dared, Friend, Incident
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.text import capital, listed

NOTHING_NEW = "Nothing new."
_MOST = 5
_MOST_NAMES = 4


def _one_by_one(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for text in texts for each in re.split(r"(?<=\.) ", text))


@frozen
class Outcome:
    """What everybody knows of how the fight has gone."""

    sentences: tuple[str, ...] = field(default=(), converter=_one_by_one)
    """A result may run to two, and each counts towards a digest's length."""
    is_decided: bool = False
    """For the reader, whose army has nothing left to do but retreat or pursue."""


def first_few(sentences: Iterable[str], otherwise: str = NOTHING_NEW) -> str:
    """Each of them must be a single sentence."""
    return " ".join(list(dict.fromkeys(sentences))[:_MOST]) or otherwise


def casualties(before: Mapping[UnitId, Friend], now: Mapping[UnitId, Friend]) -> Iterator[str]:
    yield from worse_off(before, now)
    if lost := men_lost(before, now):
        yield f"{lost}."


def worse_off(before: Mapping[UnitId, Friend], now: Mapping[UnitId, Friend]) -> Iterator[str]:
    def state(unit: Friend) -> str:
        if not unit.gone:
            return unit.morale
        saved = unit.strength and not unit.broken and not unit.person
        return "off the field" if saved or (unit.leads and not unit.person) else "lost"

    # A beaten ally's troops are struck off the lists, whatever has become of them.
    known = (unit for unit in now.values() if not (unit.ally and unit.gone))
    changed = [unit for unit in known if state(unit) != state(before.get(unit.id, unit))]
    clauses = []
    for worse in ("lost", Morale.BROKEN, Morale.SHAKEN, "off the field"):
        units = [u for u in changed if state(u) == worse]
        if worse is Morale.SHAKEN:
            units = [u for u in units if before[u.id].morale is Morale.STEADY]
        if units:
            word = "down" if worse is Morale.BROKEN and units[0].person else worse
            clauses.append(f"{word}: {few_names(unit.name for unit in units)}")
    if clauses:
        yield capital(f"{'; '.join(clauses)}.")


def men_lost(before: Mapping[UnitId, Friend], now: Mapping[UnitId, Friend]) -> str:
    """A clause, which is empty if there are none."""
    losses = {u.id: before.get(u.id, u).on_the_rolls - u.on_the_rolls for u in now.values()}
    if not (lost := sum(max(0, men) for men in losses.values())):
        return ""
    worst = max(now.values(), key=lambda unit: losses[unit.id])
    # On campaign they may be a day's ride apart.
    whose = f", the most by {worst.name}" if worst.returns else ""
    return f"{lost:,} {'man' if lost == 1 else 'men'} lost{whose}"


def few_names(names: Iterable[str]) -> str:
    found = list(dict.fromkeys(names))
    if len(found) > _MOST_NAMES:
        found[_MOST_NAMES - 1 :] = [f"{len(found) - _MOST_NAMES + 1} others"]
    return listed(found)


def places_changed(before: Outlook, now: Outlook) -> Iterator[str]:
    lost: list[str] = []
    won: list[str] = []
    found: list[str] = []
    for name, holding in now.knowledge.holdings.items():
        was, ours = before.knowledge.holdings.get(name), now.is_ours(holding.side)
        if was is None or now.is_ours(was.side) != ours:
            (won if ours else lost if was else found).append(name)
    if clauses := [
        f"{few_names(names)} {'is' if len(names) == 1 else 'are'} {state}"
        for names, state in ((lost, "lost"), (won, "ours"))
        if names
    ]:
        yield f"{'; '.join(clauses)}."
    if found:
        yield f"The enemy holds {few_names(found)}."


def orders_in_hand(now: Outlook, post: Sequence[Letter]) -> Iterator[str]:
    waiting = now.knowledge.in_hand
    orders = [(x.sender, x.body) for x in post if isinstance(x.body, Instruction)]
    if not (orders := [each for each in orders if each[1] in waiting]):
        return
    names, order = few_names(now.friends[writer].name for writer, _ in orders), orders[0][1].order
    if len(orders) == 1 and order.to == now.me.id:
        words = Phrasing.among(now.theatre, now.friends).order(order)
        yield f"{names} orders you: {words} ('comply' carries it out)."
    else:
        yield f"Orders from {names}: 'comply' carries them out."


def deeds(now: Outlook, incidents: Iterable[Incident]) -> Iterator[str]:
    for deed in (each for each in incidents if isinstance(each, Dared)):
        name = deed.name or now.friends[deed.unit].name
        whose = "Your" if (deed.unit, name) == (now.figure.id, now.figure.name) else f"{name}'s"
        yield f"{whose} daring has {'put heart into' if deed.sway > 0 else 'dismayed'} the men."


def letters_in_brief(now: Outlook, post: Sequence[Letter]) -> Iterator[str]:
    if advisers := [letter.body.writer for letter in post if isinstance(letter.body, Advice)]:
        yield f"A note from {few_names(advisers)}."
    if any(isinstance(letter.body, Intercept) for letter in post):
        yield "An enemy's letter has been taken."
    if any(isinstance(letter.body, Parley) for letter in post):
        yield "A letter has come under a flag of truce."
    if writers := [signed_by(now, x) for x in post if isinstance(x.body, Prose)]:
        yield f"A letter from {few_names(writers)}."


def signed_by(now: Outlook, letter: Letter) -> str:
    return ({each.id: each for each in letter.newcomers} | now.friends)[letter.sender].name
