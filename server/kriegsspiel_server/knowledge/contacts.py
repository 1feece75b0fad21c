"""Matching new sightings to old contacts. Nothing here knows which troops are really which, so a
leader may count one body twice, or take two for one, as a real one would."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kriegsspiel_server.knowledge.state import Knowledge, Looked, Rumoured
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.news import Appearance, Contact, Incident, SawBreak, Sighted
from kriegsspiel_server.model.scenes import GOES_DOWN, Scene
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.skirmish import Posture

_WANDER = 6
"""Troops seen within this many hexes of a spot that others have left are taken to be those."""


def with_sightings(knowledge: Knowledge, look: Looked) -> Knowledge:
    """Troops that he takes for an old contact keep its number."""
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
    # Those who stand where an old contact stood have the first claim to it.
    spots, shared = {old.at for old in others}, _shared(each.at for each in look.sightings)
    for sighting in sorted(look.sightings, key=lambda each: each.at not in spots):
        new = Contact(
            0, sighting.at, look.time, look.time, sighting.looks, owner, sighting.track, True
        )
        if kept := watched.get(sighting.track):
            since = kept.since if kept.at == new.at else new.since
            new = evolve(new, since=since, looks=_remembered(new.looks, kept.looks, is_sure=True))
        # Troops that he has kept in sight may still match what others have reported.
        twins = _twins(new, (c for c in others if kept is None or c.source != owner))
        others = [other for other in others if other not in twins]
        old = kept or next(iter(twins), None)
        made += 0 if old else 1
        new = evolve(new, number=old.number if old else made)
        if old is None or (new.looks.kind and not old.looks.kind):
            incidents.append(Sighted(new.at, new.looks, new.number))
        elif new.looks.morale is Morale.BROKEN and old.looks.morale is not Morale.BROKEN:
            incidents.append(SawBreak(new.at, new.looks))
        for twin in twins:
            # A look during a pulse bears the hour at which it began, and much may have moved since.
            if twin.as_of > new.since:
                new = _filled_out(new, twin, shared)
        seen.append(new)
    return evolve(
        knowledge,
        contacts=(*seen, *others),
        contacts_made=made,
        fresh=(*knowledge.fresh, *incidents),
    )


def with_falls(knowledge: Knowledge, scene: Scene) -> Knowledge:
    """An enemy who is seen to go down is known to be down, though he falls out of sight."""
    glimpses = (each for moment in scene.moments for each in moment.glimpses)
    fallen = {each.who.contact for each in glimpses if each.doing in GOES_DOWN}

    def down(contact: Contact) -> Contact:
        looks = evolve(contact.looks, morale=Morale.BROKEN, posture=Posture.PRONE, reloading=False)
        return evolve(contact, looks=looks) if contact.number in fallen else contact

    return evolve(knowledge, contacts=tuple(map(down, knowledge.contacts))) if fallen else knowledge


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
    knowledge: Knowledge, sender: UnitId, written: Time, reported: Sequence[Contact]
) -> Knowledge:
    """A report replaces all that its sender said before. One that was overtaken adds nothing."""
    if written < knowledge.last_reports.get(sender, written):
        return knowledge
    made = knowledge.contacts_made
    numbers = {old.track: old.number for old in knowledge.contacts if old.source == sender}
    others = [old for old in knowledge.contacts if old.source != sender]
    merged: list[Contact] = []
    shared = _shared(each.at for each in reported if not each.vacated)
    for contact in reported:
        new = evolve(contact, source=sender, track=contact.number, in_sight=False)
        twin = next(iter(_twins(new, others)), None)
        if twin:
            others.remove(twin)
        if twin and twin.as_of >= new.as_of:
            merged.append(_filled_out(twin, new, shared))
            continue
        number = numbers.get(contact.number) or (twin.number if twin else made + 1)
        made = max(made, number)
        merged.append(evolve(_filled_out(new, twin, shared) if twin else new, number=number))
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


def _shared(spots: Iterable[Hex]) -> set[Hex]:
    """The hexes that hold several bodies. From afar, nobody can tell which of them is which."""
    return {spot for spot, bodies in Counter(spots).items() if bodies > 1}


def _filled_out(contact: Contact, twin: Contact, shared: set[Hex]) -> Contact:
    """With what was seen of the same hex while they stood in it, perhaps by another leader. The two
    are surely one only if their arm could be made out both times."""
    # All the looks within one pulse bear the same hour, though one body may have relieved another.
    overlap = max(contact.since, twin.since) < min(contact.as_of, twin.as_of)
    at_once = overlap or contact.as_of == twin.as_of
    if contact.at != twin.at or not at_once or (contact.at in shared and not contact.looks.kind):
        return contact
    is_sure = overlap and bool(contact.looks.formation and twin.looks.formation)
    return evolve(contact, looks=_remembered(contact.looks, twin.looks, is_sure=is_sure))


def _remembered(now: Appearance, before: Appearance, *, is_sure: bool) -> Appearance:
    """What is seen now, filled out with what a closer look showed. A name is never guessed, nor
    what one man is, since several may share a hex."""
    if now.name or not before.kind or now.kind not in (None, before.kind):
        return now
    if not (is_sure or before.size):
        return now
    return evolve(
        now,
        side=now.side or before.side,
        kind=before.kind,
        size=now.size or before.size,
        name=before.name if is_sure else None,
    )
