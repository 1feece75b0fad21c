"""The few sentences that open a window: what has changed for a leader, the most urgent first."""

from collections.abc import Iterable, Iterator, Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.reckoning import Reckoning, reckoning
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.judgements import Need
from kriegsspiel_server.model.letters import Letter, Notice, Report
from kriegsspiel_server.model.news import (
    Befell,
    Clashed,
    Departed,
    Fate,
    Finished,
    Fought,
    Friend,
    Heard,
    Incident,
    Sighted,
    Succeeded,
    Surveyed,
    Whim,
)
from kriegsspiel_server.model.orders import Endless
from kriegsspiel_server.views.campaign.supply import want_in_brief
from kriegsspiel_server.views.news import digest_parts as parts
from kriegsspiel_server.views.news import staff
from kriegsspiel_server.views.news.digest_parts import NOTHING_NEW, Outcome, few_names
from kriegsspiel_server.views.news.enemy import label
from kriegsspiel_server.views.news.fates import HELD_UP
from kriegsspiel_server.views.news.incidents import ONE_FIGHT, account
from kriegsspiel_server.views.news.teller import Teller
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.text import capital

_DEEDS = {Whim.FALL_BACK: "fallen back", Whim.HOLD: "halted", Whim.ATTACK: "attacked"}
_AT_THE_ENTRY = (Fate.KEPT_OUT, Fate.TURNED_ASIDE)
_STEP = 5
"""The staff's count is given whenever it has passed a multiple of this."""

_News = list[tuple[UnitId, Incident]]
"""Each incident, with who told it."""


def digest(
    before: Outlook,
    now: Outlook,
    seen: Sequence[Incident],
    post: Sequence[Letter],
    outcome: Outcome,
    rides: int,
) -> str:
    """`seen` is what he has noticed himself since `before`, and `post` what has reached him.
    A report is overdue when it is later than usual by `rides` courier's rides."""
    news: _News = [(now.me.id, each) for each in seen]
    for letter in post:
        if isinstance(letter.body, Report | Notice):
            his = letter.body.incidents if isinstance(letter.body, Report) else [letter.body.news]
            news += [(letter.sender, each) for each in his]
    teller = Teller(now.theatre, now.friends, now.me.id, "you")
    incidents, afar = [each for _, each in news], [] if _is_at_the_front(now) else seen
    army, earlier = reckoning(now), reckoning(before)
    undecided = not outcome.is_decided
    counts = undecided and army.percent_out // _STEP != earlier.percent_out // _STEP
    losses = _losses(before, now, staff.own_army(now, army) if counts else "")

    def told(some: Iterable[Incident]) -> list[str]:
        return [sentence.text for sentence in account(teller, list(some))]

    return parts.first_few(
        (
            *outcome.sentences,
            *told(each for each in incidents if isinstance(each, Succeeded)),
            *_successors(before, now, incidents),
            *_wavering(now, seen),
            *told(_fates(seen, Fate.ARMY_STEADIES, Fate.REARGUARD)),
            *parts.orders_in_hand(now, post),
            *(staff.trouble_in_brief(now, before) if undecided else ()),
            *parts.places_changed(before, now),
            *told(each for each in incidents if isinstance(each, Surveyed)),
            *(losses if counts else ()),
            *(_enemy_army(earlier, army) if undecided else ()),
            *parts.worse_off(before.friends, now.friends),
            *(_requests(now, post) if undecided else ()),
            *parts.deeds(now, incidents),
            *want_in_brief(now, incidents),
            *told(_fates(incidents, *_AT_THE_ENTRY)),
            *(_departures(now, news) if undecided else ()),
            *losses,
            *parts.letters_in_brief(now, post),
            *_enemy(before, now, incidents),
            *_progress(now, incidents),
            *told(each for each in afar if isinstance(each, Heard)),
            *_silence(before, now, rides),
        ),
        _quiet(now, seen, post),
    )


def _fates(incidents: Sequence[Incident], *fates: Fate) -> list[Befell]:
    return [each for each in incidents if isinstance(each, Befell) and each.fate in fates]


def _successors(before: Outlook, now: Outlook, news: Sequence[Incident]) -> Iterator[str]:
    """A successor's report may come before the word of what became of the general."""
    told = {each.unit for each in news if isinstance(each, Succeeded)}
    for leader in (each for each in now.leaders_under(now.me) if each.id not in told):
        was = before.friends.get(leader.id, leader)
        if leader.takes_over > was.takes_over:
            yield f"{leader.name} now commands in place of {was.name}."


def _wavering(now: Outlook, seen: Sequence[Incident]) -> Iterator[str]:
    if _fates(seen, Fate.ARMY_WAVERS) and now.knowledge.army_wavers:
        can_retreat = now.rules.end.retreat_pulses
        way_out = ": 'retreat' gives up the battle, to save it" if can_retreat else ""
        yield f"The army is wavering, and will break if it loses much more{way_out}."


def _losses(before: Outlook, now: Outlook, in_all: str) -> list[str]:
    clauses = [each for each in (parts.men_lost(before.friends, now.friends), in_all) if each]
    return [capital(f"{'; '.join(clauses)}.")] if clauses else []


def _enemy_army(earlier: Reckoning, army: Reckoning) -> Iterator[str]:
    """Said when he seems different, or when half as many again have run."""
    differs = staff.enemy_seems(army) != staff.enemy_seems(earlier)
    if army.enemy_routed and (differs or 2 * army.enemy_routed >= 3 * earlier.enemy_routed):
        yield capital(f"{staff.enemy_army(army)}.")


def _requests(now: Outlook, post: Sequence[Letter]) -> Iterator[str]:
    """That a leader has done as ordered is told further on, and says that he needs orders."""
    reports = [(letter, letter.body) for letter in post if isinstance(letter.body, Report)]
    done = {e.unit for _, report in reports for e in report.incidents if isinstance(e, Finished)}
    asking = ((letter, report.judgement.need) for letter, report in reports if report.judgement)
    needs = {
        parts.signed_by(now, letter): need
        for letter, need in asking
        if need is not Need.ORDERS or letter.sender not in done
    }
    clauses = [
        f"{few_names(names)} {'asks' if len(names) == 1 else 'ask'} for {need}"
        for need in Need
        if (names := [name for name, his in needs.items() if his is need])
    ]
    if clauses:
        yield f"{'; '.join(clauses)}."


def _is_at_the_front(now: Outlook) -> bool:
    """At the front, the sound of firing is not news."""
    near = now.rules.sight.muskets_heard_metres
    return any(now.ground.metres(now.me.at, threat.at) <= near for threat in now.threats)


def _quiet(now: Outlook, seen: Sequence[Incident], post: Sequence[Letter]) -> str:
    if writers := [parts.signed_by(now, x) for x in post if isinstance(x.body, Report)]:
        return f"Word from {few_names(writers)}, and nothing urgent."
    if any(not isinstance(each, Finished) for each in seen):
        return "Nothing urgent."
    return f"{NOTHING_NEW} 'wait' runs on until there is news."


def _departures(now: Outlook, news: _News) -> Iterator[str]:
    departed = ((who, each) for who, each in news if isinstance(each, Departed))
    whims = {each.name or now.friends[who].name: each.whim for who, each in departed}
    clauses = [
        f"{few_names(names)} {'has' if len(names) == 1 else 'have'} {deed}"
        for whim, deed in _DEEDS.items()
        if (names := [name for name, his in whims.items() if his is whim])
    ]
    if clauses:
        yield f"{', and '.join(clauses)}{',' if clauses[1:] else ''} without orders."


def _enemy(before: Outlook, now: Outlook, news: Sequence[Incident]) -> Iterator[str]:
    """The nearest of those newly sighted that he had not already heard of. Those who have only
    shown themselves in a fight are on his map, and are not news."""
    known = {(contact.at, contact.looks.kind) for contact in before.knowledge.contacts}
    sighted = {each.at for each in news if isinstance(each, Sighted)}
    new = [c for c in now.enemies if c.at in sighted and (c.at, c.looks.kind) not in known]
    fights = [each.at for each in news if isinstance(each, Fought | Clashed)]
    if new := [c for c in new if all(distance(c.at, at) > ONE_FIGHT for at in fights)]:
        own = [f.at for f in now.friends.values() if f.present] or [now.me.at]
        first = min(new, key=lambda c: (min(distance(c.at, at) for at in own), c.number))
        age = f", as of {now.theatre.hour(first.as_of)}" if first.as_of < now.clock else ""
        others = f"; and {len(new) - 1} more elsewhere" if len(new) > 1 else ""
        what = label(now.theatre, first.looks)
        yield f"Enemy {where(now.ground, first.at)}: {what}{age}{others}."


def _progress(now: Outlook, news: Sequence[Incident]) -> Iterator[str]:
    """Who needs a new order: he has done the last, or cannot."""
    finished = {each.unit: each.name for each in news if isinstance(each, Finished)}
    done = [now.friends[unit] for unit in finished]
    done = [unit for unit in done if not any(map(_got_away, (unit, *now.units_of(unit))))]
    idle = [u for u in done if u.duty and u.duty.done and not isinstance(u.duty.task, Endless)]
    for unit in (unit for unit in idle if unit.id != now.me.id or now.units_of(unit)):
        who = (
            "Your troops have" if unit.id == now.me.id else f"{finished[unit.id] or unit.name} has"
        )
        yield f"{who} done as ordered, {where(now.ground, unit.at)}."
    for heading, fates in (("No points for", [Fate.UNPAID]), ("Held up:", HELD_UP)):
        if names := [now.friends[each.unit].name for each in _fates(news, *fates)]:
            yield f"{heading} {few_names(names)}."


def _got_away(unit: Friend) -> bool:
    return unit.gone and unit.strength > 0 and not unit.broken


def _silence(before: Outlook, now: Outlook, rides: int) -> Iterator[str]:
    """Said once, when a report is overdue."""
    post = now.rules.post
    for leader in now.leaders_under(now.me):
        ride = now.ground.metres(now.me.at, leader.at) // post.courier.open
        pulses = post.report_pulses + 2 + rides * ride
        overdue = pulses * now.rules.pulse_seconds
        last = max(leader.reported, leader.due_by)
        if before.clock < last + overdue <= now.clock and not leader.gone:
            yield f"No report from {leader.name} since {now.theatre.hour(last)}."
