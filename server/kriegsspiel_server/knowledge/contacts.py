"""Matching new sightings to old contacts. Nothing here knows which troops are really which, so a
leader may count one body twice, or take two for one, as a real one would."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge.state import Knowledge, Looked, Rumoured
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.news import Appearance, Contact, Incident, SawBreak, Sighted
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale

_WANDER = 6
"""Troops seen within this many hexes of a spot that others have left are taken to be those."""


def with_sightings(knowledge: Knowledge, look: Looked) -> Knowledge:
    owner, made = knowledge.owner, knowledge.contacts_made
    watched = {old.track: old for old in knowledge.contacts if old.in_sight}
    tracks = {sighting.track for sighting in look.sightings}
    others = [
        evolve(old, in_sight=False, vacated=old.vacated or old.at in look.empty)
        for old in knowledge.contacts
        if not (old.in_sight and old.track in tracks)
    ]
    seen: list[Contact] = []
    incidents: list[Incident] = []
    for sighting in look.sightings:
        new = Contact(
            0, sighting.at, look.time, look.time, sighting.looks, owner, sighting.track, True
        )
        if old := watched.get(sighting.track):
            new = evolve(new, number=old.number, since=old.since if old.at == new.at else new.since)
        else:
            made += 1
            new = evolve(new, number=made)
        # Troops that he has kept in sight may still match what others have reported.
        twins = _twins(new, (c for c in others if old is None or c.source != owner))
        others = [other for other in others if other not in twins]
        old = old or next(iter(twins), None)
        if old is None or (new.looks.kind and not old.looks.kind):
            incidents.append(Sighted(new.at, new.looks, new.number))
        elif new.looks.morale is Morale.BROKEN and old.looks.morale is not Morale.BROKEN:
            incidents.append(SawBreak(new.at, new.looks))
        for earlier in (old, *twins):
            if earlier and (earlier.number == new.number or earlier.at == new.at):
                new = evolve(new, looks=_remembered(new.looks, earlier.looks))
        seen.append(new)
    return evolve(
        knowledge,
        contacts=(*seen, *others),
        contacts_made=made,
        fresh=(*knowledge.fresh, *incidents),
    )


def with_rumour(knowledge: Knowledge, rumour: Rumoured) -> Knowledge:
    """A rumour never replaces a contact that he can see."""
    number, time = knowledge.contacts_made + 1, rumour.time
    new = Contact(number, rumour.at, time, time, rumour.looks, knowledge.owner, 0)
    twins = [old for old in _twins(new, knowledge.contacts) if old.at == new.at]
    others = [old for old in knowledge.contacts if old.in_sight or old not in twins]
    return evolve(
        knowledge,
        contacts=tuple(others) if any(old.in_sight for old in twins) else (*others, new),
        contacts_made=number,
        fresh=(*knowledge.fresh, Sighted(new.at, new.looks, number)),
    )


def with_report(
    knowledge: Knowledge, sender: UnitId, written: Time, reported: Iterable[Contact]
) -> Knowledge:
    """A report replaces all that its sender said before. One that was overtaken adds nothing."""
    if written < knowledge.last_reports.get(sender, written):
        return knowledge
    made = knowledge.contacts_made
    numbers = {old.track: old.number for old in knowledge.contacts if old.source == sender}
    others = [old for old in knowledge.contacts if old.source != sender]
    merged: list[Contact] = []
    for contact in reported:
        new = evolve(contact, source=sender, track=contact.number, in_sight=False)
        twin = next(iter(_twins(new, others)), None)
        if twin:
            others.remove(twin)
        if twin and twin.as_of >= new.as_of:
            merged.append(evolve(twin, looks=_remembered(twin.looks, new.looks)))
            continue
        if contact.number not in numbers:
            made += 1
        looks = _remembered(new.looks, twin.looks) if twin else new.looks
        merged.append(evolve(new, number=numbers.get(contact.number, made), looks=looks))
    return evolve(
        knowledge,
        contacts=(*others, *merged),
        contacts_made=made,
        last_reports=knowledge.last_reports | {sender: written},
    )


def _twins(contact: Contact, others: Iterable[Contact]) -> list[Contact]:
    """The likeliest match from each source, the best first."""
    likely = sorted(
        (other for other in others if _could_be_one(contact, other)),
        key=lambda other: (distance(contact.at, other.at), other.looks.kind != contact.looks.kind),
    )
    best: dict[UnitId, Contact] = {}
    for other in likely:
        best.setdefault(other.source, other)
    return list(best.values())


def _could_be_one(a: Contact, b: Contact) -> bool:
    if a.looks.name and b.looks.name:
        return a.looks.name == b.looks.name and a.looks.side == b.looks.side
    if a.looks.kind and b.looks.kind and a.looks.kind != b.looks.kind:
        return False
    if a.at == b.at:
        return True
    older, newer = (a, b) if a.vacated or (a.as_of < b.as_of and not b.vacated) else (b, a)
    moved_there = newer.since >= older.as_of and distance(a.at, b.at) <= _WANDER
    # News of troops that were on the move goes stale sooner than of troops at rest.
    on_the_move = older.since == older.as_of < newer.as_of and not older.in_sight
    return moved_there and (older.vacated or (on_the_move and distance(a.at, b.at) <= _WANDER // 2))


def _remembered(now: Appearance, before: Appearance) -> Appearance:
    """What is seen now, filled out with what a closer look showed earlier."""
    if now.name or not before.kind:
        return now
    return evolve(
        now,
        side=now.side or before.side,
        kind=now.kind or before.kind,
        size=now.size or before.size,
        name=before.name,
    )
