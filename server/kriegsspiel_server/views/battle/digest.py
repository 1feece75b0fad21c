"""The few sentences that open a window: what has changed for a leader, the most urgent first."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import (
    Advice,
    Instruction,
    Intercept,
    Letter,
    Notice,
    Parley,
    Prose,
    Report,
)
from kriegsspiel_server.model.news import (
    Befell,
    Dared,
    Departed,
    Fate,
    Finished,
    Friend,
    Heard,
    Incident,
    Presence,
    Sighted,
    Succeeded,
    Surveyed,
    Whim,
)
from kriegsspiel_server.model.orders import Endless
from kriegsspiel_server.views.campaign.supply import want_in_brief
from kriegsspiel_server.views.enemy import label
from kriegsspiel_server.views.incidents import Teller, account
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.text import listed

NOTHING_NEW = "Nothing new."
_MOST = 5
_MOST_NAMES = 4
_DEEDS = {Whim.FALL_BACK: "fallen back", Whim.HOLD: "halted", Whim.ATTACK: "attacked"}
_HELD_UP = (Fate.NO_WAY, Fate.AT_RADIUS, Fate.HOLDS_BACK, Fate.STOOD_OFF, Fate.KEPT_CLEAR)

_News = list[tuple[UnitId, Incident]]
"""Each incident, with who told it."""


def digest(
    before: Outlook, now: Outlook, seen: Sequence[Incident], post: Sequence[Letter], rides: int
) -> str:
    """`seen` is what he has noticed himself since `before`, and `post` what has reached him."""
    news: _News = [(now.me.id, each) for each in seen]
    for letter in post:
        if isinstance(letter.body, Report | Notice):
            told = letter.body.incidents if isinstance(letter.body, Report) else [letter.body.news]
            news += [(letter.sender, each) for each in told]
    teller = Teller(now.theatre, now.friends, now.me.id, "you")
    fallen = [each for _, each in news if isinstance(each, Succeeded)]
    surveyed = [each for _, each in news if isinstance(each, Surveyed)]
    heard = [] if _is_at_the_front(now) else [each for each in seen if isinstance(each, Heard)]
    return first_few(
        (
            *(sentence.text for sentence in account(teller, fallen)),
            *orders_in_hand(now, post),
            *places_changed(before, now),
            *(sentence.text for sentence in account(teller, surveyed)),
            *casualties(before.friends, now.friends),
            *deeds(now, (each for _, each in news)),
            *want_in_brief(now, (each for _, each in news)),
            *_departures(now, news),
            *_enemy(before, now, news),
            *letters_in_brief(now, post),
            *_progress(now, news),
            *(sentence.text for sentence in account(teller, heard)),
            *_silence(before, now, rides),
        ),
        _quiet(now, seen, post),
    )


def _is_at_the_front(now: Outlook) -> bool:
    """At the front, the sound of firing is not news."""
    near = now.rules.sight.muskets_heard_metres
    return any(now.ground.metres(now.me.at, threat.at) <= near for threat in now.threats)


def _quiet(now: Outlook, seen: Sequence[Incident], post: Sequence[Letter]) -> str:
    if writers := [_signed(now, x) for x in post if isinstance(x.body, Report)]:
        return f"Word from {few_names(writers)}, and nothing urgent."
    if any(not isinstance(each, Finished) for each in seen):
        return "Nothing urgent."
    return f"{NOTHING_NEW} 'wait' lets the clock run until there is news."


def first_few(sentences: Iterable[str], otherwise: str = NOTHING_NEW) -> str:
    found = list(dict.fromkeys(sentences))
    more = ["There is more in the dispatches."] if len(found) > _MOST else []
    return " ".join([*found[:_MOST], *more]) or otherwise


def casualties(before: Mapping[UnitId, Friend], now: Mapping[UnitId, Friend]) -> Iterator[str]:
    def state(unit: Friend) -> str:
        return "lost" if unit.presence is Presence.GONE else unit.morale

    now = {unit.id: unit for unit in now.values() if before.get(unit.id, unit) is not unit}
    changed = [unit for unit in now.values() if state(unit) != state(before[unit.id])]
    for worse in ("lost", Morale.BROKEN, Morale.SHAKEN):
        units = [u for u in changed if state(u) == worse]
        if worse is Morale.SHAKEN:
            units = [u for u in units if before[u.id].morale is Morale.STEADY]
        if units:
            word = "down" if worse is Morale.BROKEN and units[0].person else worse
            yield f"{word.capitalize()}: {few_names(unit.name for unit in units)}."
    if lost := sum(
        max(0, before[unit.id].on_the_rolls - unit.on_the_rolls) for unit in now.values()
    ):
        worst = max(now.values(), key=lambda unit: before[unit.id].on_the_rolls - unit.on_the_rolls)
        # On campaign they may be a day's ride apart.
        whose = f", the most by {worst.name}" if worst.returns else ""
        yield f"{lost:,} {'man' if lost == 1 else 'men'} lost{whose}."


def few_names(names: Iterable[str]) -> str:
    found = list(dict.fromkeys(names))
    if len(found) > _MOST_NAMES:
        found[_MOST_NAMES - 1 :] = [f"{len(found) - _MOST_NAMES + 1} others"]
    return listed(found)


def orders_in_hand(now: Outlook, post: Sequence[Letter]) -> Iterator[str]:
    waiting = now.knowledge.in_hand
    orders = [(x.sender, x.body) for x in post if isinstance(x.body, Instruction)]
    if not (orders := [each for each in orders if each[1] in waiting]):
        return
    names, order = few_names(now.friends[writer].name for writer, _ in orders), orders[0][1].order
    if len(orders) == 1 and order.to == now.me.id:
        words = Phrasing.among(now.theatre, now.friends).order(order)
        yield f"{names} orders you: {words}. 'comply' carries it out."
    else:
        yield f"Orders from {names}: 'comply' carries them out."


def places_changed(before: Outlook, now: Outlook) -> Iterator[str]:
    lost: list[str] = []
    won: list[str] = []
    found: list[str] = []
    for name, holding in now.knowledge.holdings.items():
        was, ours = before.knowledge.holdings.get(name), now.is_ours(holding.side)
        if was is None or now.is_ours(was.side) != ours:
            (won if ours else lost if was else found).append(name)
    for names, state in ((lost, "lost"), (won, "ours")):
        if names:
            yield f"{few_names(names)} {'is' if len(names) == 1 else 'are'} {state}."
    if found:
        yield f"The enemy holds {few_names(found)}."


def _departures(now: Outlook, news: _News) -> Iterator[str]:
    whims = {who: each.whim for who, each in news if isinstance(each, Departed)}
    for whim, deed in _DEEDS.items():
        if names := [now.friends[who].name for who, his in whims.items() if his is whim]:
            have = "has" if len(names) == 1 else "have"
            yield f"{few_names(names)} {have} {deed} without orders."


def deeds(now: Outlook, incidents: Iterable[Incident]) -> Iterator[str]:
    for deed in (each for each in incidents if isinstance(each, Dared)):
        whose = "Your" if deed.unit == now.figure.id else f"{now.friends[deed.unit].name}'s"
        yield f"{whose} daring has {'put heart into' if deed.sway > 0 else 'dismayed'} the men."


def _enemy(before: Outlook, now: Outlook, news: _News) -> Iterator[str]:
    """The nearest of those newly sighted that he had not already heard of."""
    known = {(contact.at, contact.looks.kind) for contact in before.knowledge.contacts}
    sighted = {each.at for _, each in news if isinstance(each, Sighted)}
    new = [c for c in now.enemies if c.at in sighted and (c.at, c.looks.kind) not in known]
    if new:
        own = [f.at for f in now.friends.values() if f.presence is Presence.PRESENT] or [now.me.at]
        first = min(new, key=lambda c: (min(distance(c.at, at) for at in own), c.number))
        age = f", as of {now.theatre.hour(first.as_of)}" if first.as_of < now.clock else ""
        others = f"; and {len(new) - 1} more elsewhere" if len(new) > 1 else ""
        what = label(now.theatre, first.looks)
        yield f"Enemy {where(now.ground, first.at)}: {what}{age}{others}."


def letters_in_brief(now: Outlook, post: Sequence[Letter]) -> Iterator[str]:
    if advisers := [letter.body.writer for letter in post if isinstance(letter.body, Advice)]:
        yield f"A note from {few_names(advisers)}."
    if any(isinstance(letter.body, Intercept) for letter in post):
        yield "An enemy's letter has been taken."
    if any(isinstance(letter.body, Parley) for letter in post):
        yield "A letter has come under a flag of truce."
    if writers := [_signed(now, x) for x in post if isinstance(x.body, Prose)]:
        yield f"A letter from {few_names(writers)}."


def _signed(now: Outlook, letter: Letter) -> str:
    return ({each.id: each for each in letter.newcomers} | now.friends)[letter.sender].name


def _progress(now: Outlook, news: _News) -> Iterator[str]:
    """Who needs a new order: he has done the last, or cannot."""
    done = [now.friends[each.unit] for _, each in news if isinstance(each, Finished)]
    idle = [u for u in done if u.duty and u.duty.done and not isinstance(u.duty.task, Endless)]
    for unit in (unit for unit in idle if unit.id != now.me.id or now.units_of(unit)):
        who = "Your troops have" if unit.id == now.me.id else f"{unit.name} has"
        yield f"{who} done as ordered, {where(now.ground, unit.at)}."
    unpaid = [
        each.unit for _, each in news if isinstance(each, Befell) and each.fate is Fate.UNPAID
    ]
    if unpaid:
        yield f"No points for {few_names(now.friends[unit].name for unit in unpaid)}."
    stuck = [each.unit for _, each in news if isinstance(each, Befell) and each.fate in _HELD_UP]
    if stuck:
        yield f"Held up: {few_names(now.friends[unit].name for unit in stuck)}."


def _silence(before: Outlook, now: Outlook, rides: int) -> Iterator[str]:
    """Said once, when a report is overdue. `rides` is how many courier's rides to allow for."""
    post = now.rules.post
    for leader in now.leaders_under(now.me):
        ride = now.ground.metres(now.me.at, leader.at) // post.courier.open
        pulses = post.report_pulses + 2 + rides * ride
        overdue = pulses * now.rules.pulse_seconds
        last = max(leader.reported, leader.due_by)
        if before.clock < last + overdue <= now.clock and leader.presence is not Presence.GONE:
            yield f"No report from {leader.name} since {now.theatre.hour(last)}."
