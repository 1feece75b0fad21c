"""The few sentences that open a window: what has changed for a leader, the most urgent first."""

from collections.abc import Iterable, Iterator, Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Letter, Notice, Report
from kriegsspiel_server.model.news import (
    Befell,
    Departed,
    Fate,
    Finished,
    Friend,
    Heard,
    Incident,
    Sighted,
    Succeeded,
    Surveyed,
    Whim,
)
from kriegsspiel_server.model.orders import Endless
from kriegsspiel_server.views import digest_parts as parts
from kriegsspiel_server.views.campaign.supply import want_in_brief
from kriegsspiel_server.views.digest_parts import NOTHING_NEW, few_names
from kriegsspiel_server.views.enemy import label
from kriegsspiel_server.views.incidents import HELD_UP, Teller, account
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import distance

_DEEDS = {Whim.FALL_BACK: "fallen back", Whim.HOLD: "halted", Whim.ATTACK: "attacked"}
_OF_THE_ARMY = (Fate.ARMY_WAVERS, Fate.ARMY_STEADIES, Fate.REARGUARD)
_AT_THE_ENTRY = (Fate.KEPT_OUT, Fate.TURNED_ASIDE)

_News = list[tuple[UnitId, Incident]]
"""Each incident, with who told it."""


def digest(
    before: Outlook, now: Outlook, seen: Sequence[Incident], post: Sequence[Letter], rides: int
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

    def told(some: Iterable[Incident]) -> list[str]:
        return [sentence.text for sentence in account(teller, list(some))]

    return parts.first_few(
        (
            *told(each for each in incidents if isinstance(each, Succeeded)),
            *told(_fates(seen, *_OF_THE_ARMY)),
            *_way_out(now, seen),
            *parts.orders_in_hand(now, post),
            *parts.places_changed(before, now),
            *told(each for each in incidents if isinstance(each, Surveyed)),
            *parts.casualties(before.friends, now.friends),
            *parts.deeds(now, incidents),
            *want_in_brief(now, incidents),
            *told(_fates(incidents, *_AT_THE_ENTRY)),
            *_departures(now, news),
            *_enemy(before, now, incidents),
            *parts.letters_in_brief(now, post),
            *_progress(now, incidents),
            *told(each for each in afar if isinstance(each, Heard)),
            *_silence(before, now, rides),
        ),
        _quiet(now, seen, post),
    )


def _fates(incidents: Sequence[Incident], *fates: Fate) -> list[Befell]:
    return [each for each in incidents if isinstance(each, Befell) and each.fate in fates]


def _way_out(now: Outlook, seen: Sequence[Incident]) -> Iterator[str]:
    if (
        _fates(seen, Fate.ARMY_WAVERS)
        and now.knowledge.army_wavers
        and now.rules.end.retreat_pulses
    ):
        yield "'retreat' gives up the battle, to save it."


def _is_at_the_front(now: Outlook) -> bool:
    """At the front, the sound of firing is not news."""
    near = now.rules.sight.muskets_heard_metres
    return any(now.ground.metres(now.me.at, threat.at) <= near for threat in now.threats)


def _quiet(now: Outlook, seen: Sequence[Incident], post: Sequence[Letter]) -> str:
    if writers := [parts.signed_by(now, x) for x in post if isinstance(x.body, Report)]:
        return f"Word from {few_names(writers)}, and nothing urgent."
    if any(not isinstance(each, Finished) for each in seen):
        return "Nothing urgent."
    return f"{NOTHING_NEW} 'wait' lets the clock run until there is news."


def _departures(now: Outlook, news: _News) -> Iterator[str]:
    whims = {who: each.whim for who, each in news if isinstance(each, Departed)}
    for whim, deed in _DEEDS.items():
        if names := [now.friends[who].name for who, his in whims.items() if his is whim]:
            have = "has" if len(names) == 1 else "have"
            yield f"{few_names(names)} {have} {deed} without orders."


def _enemy(before: Outlook, now: Outlook, news: Sequence[Incident]) -> Iterator[str]:
    """The nearest of those newly sighted that he had not already heard of."""
    known = {(contact.at, contact.looks.kind) for contact in before.knowledge.contacts}
    sighted = {each.at for each in news if isinstance(each, Sighted)}
    new = [c for c in now.enemies if c.at in sighted and (c.at, c.looks.kind) not in known]
    if new:
        own = [f.at for f in now.friends.values() if f.present] or [now.me.at]
        first = min(new, key=lambda c: (min(distance(c.at, at) for at in own), c.number))
        age = f", as of {now.theatre.hour(first.as_of)}" if first.as_of < now.clock else ""
        others = f"; and {len(new) - 1} more elsewhere" if len(new) > 1 else ""
        what = label(now.theatre, first.looks)
        yield f"Enemy {where(now.ground, first.at)}: {what}{age}{others}."


def _progress(now: Outlook, news: Sequence[Incident]) -> Iterator[str]:
    """Who needs a new order: he has done the last, or cannot."""
    done = [now.friends[each.unit] for each in news if isinstance(each, Finished)]
    done = [unit for unit in done if not any(map(_got_away, (unit, *now.units_of(unit))))]
    idle = [u for u in done if u.duty and u.duty.done and not isinstance(u.duty.task, Endless)]
    for unit in (unit for unit in idle if unit.id != now.me.id or now.units_of(unit)):
        who = "Your troops have" if unit.id == now.me.id else f"{unit.name} has"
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
