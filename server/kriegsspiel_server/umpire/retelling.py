"""Making what was noticed during a pulse agree with a correction to one unit."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.state import Corrected, Knowledge
from kriegsspiel_server.model.events import Captured, Event, Happened, Wounded
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import (
    Befell,
    Cause,
    Clashed,
    Contact,
    Fate,
    Fought,
    Friend,
    Incident,
    SawBreak,
    Shook,
    Sighted,
    Suffered,
)
from kriegsspiel_server.model.scenes import Doing, Glimpse, Scene
from kriegsspiel_server.referee import objectives
from kriegsspiel_server.referee.perception.recognition import glimpse
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale

_ENDS = (Fate.DESTROYED, Fate.TAKEN, Fate.LEFT_FIELD)
_STOPS = (Fate.HALTED, Fate.NO_WAY, Fate.KEPT_BACK, Fate.QUEUED, Fate.HOLDS_BACK, Fate.AT_RADIUS)
_SINKS = (Doing.SUCCUMBS, Doing.WORSENS, Doing.DIES)
_WOUNDS = (Doing.FALLS, Doing.HURT, Doing.NOTICES, Doing.SUFFERS, *_SINKS)

_Retold = dict[int, Incident | None]
"""By the `id()` of each incident that has changed. None is for one that did not happen."""


def retell(pulse: Pulse, began: Game, was: Unit) -> None:
    """`was` is the unit as the fighting left it."""
    before, now = began.world.units[was.id], pulse.units[was.id]
    incidents = [each.incident for each in pulse.events if isinstance(each, Happened)]
    retold = _losses(incidents, was, now) | _fates(incidents, before, was, now)
    retold |= _clashes(incidents, retold, was, now)
    if now.troops.taken > (most := before.troops.taken + max(0, before.strength - now.strength)):
        now = pulse.put(now.with_troops(taken=most))
    freed = _places_given_up(pulse, began, was, now)
    pulse.events[:] = _events(pulse.events, retold, freed, before, now)
    for owner, known in list(pulse.knowledge.items()):
        earlier = began.knowledge.get(owner) or Knowledge(owner)
        number = _contact_number(pulse, known, was)
        fresh = (_as_noticed(e, retold, number, before, was, now) for e in known.fresh)
        holdings = {name: held for name, held in known.holdings.items() if name not in freed}
        holdings |= {name: held for name, held in earlier.holdings.items() if name in freed}
        corrected = Corrected(
            tuple(zip(known.fresh, fresh, strict=True)),
            _friends(pulse, began, known, was, now),
            tuple(_contact(each, number, now) for each in known.contacts),
            holdings,
        )
        pulse.teach(owner, corrected)


def _losses(incidents: Sequence[Incident], was: Unit, now: Unit) -> _Retold:
    """Men who are given back come off what the fighting cost, and then off other losses."""
    retold: _Retold = {}
    back = now.strength - was.strength
    own = [e for e in incidents if isinstance(e, Fought | Suffered) and e.unit == was.id]
    for each in sorted(own, key=lambda each: isinstance(each, Suffered)):
        if isinstance(each, Fought) and each.lost and back:
            lost = max(0, each.lost - back)
            fight = evolve(each, lost=lost, cause=each.cause if lost else None)
            retold[id(each)] = fight if lost or each.fired_on else None
            back -= each.lost - lost
        elif isinstance(each, Suffered) and each.men and back > 0:
            retold[id(each)] = evolve(each, men=each.men - back) if each.men > back else None
            back = max(0, back - each.men)
    return retold


def _fates(incidents: Sequence[Incident], before: Unit, was: Unit, now: Unit) -> _Retold:
    """With what others made of each: the enemy who saw it waver, and the friends who ran too."""
    retold: _Retold = {}
    last: tuple[Befell, Befell | None] | None = None
    shaken = before.morale is Morale.SHAKEN
    for each in incidents:
        if isinstance(each, Befell) and each.unit == was.id:
            told = _fate(each, was, now, shaken=shaken)
            shaken |= told is not None and told.fate is Fate.SHAKEN
            last = (each, told) if told != each else None
            retold |= {id(each): told} if last else {}
        elif last and isinstance(each, Shook) and each.at == last[0].at:
            retold[id(each)] = last[1] and evolve(each, looks=evolve(each.looks, morale=now.morale))
        elif last and isinstance(each, Befell) and _ran_with(each, last[0]):
            retold[id(each)] = evolve(each, cause=None)
    return retold


def _ran_with(one: Befell, other: Befell) -> bool:
    return one.cause is Cause.PANIC and other.fate is Fate.BROKE and distance(one.at, other.at) <= 1


def _fate(befell: Befell, was: Unit, now: Unit, *, shaken: bool) -> Befell | None:
    """`shaken` is whether it is already known to waver."""
    fate, steady = befell.fate, now.morale is Morale.STEADY
    if fate is Fate.BROKE and was.broken and not now.broken:
        return None if steady or shaken else evolve(befell, fate=Fate.SHAKEN)
    untrue = (
        fate in _ENDS and now.strength > 0 and now.present,
        fate is Fate.SHAKEN and steady and was.morale is not Morale.STEADY,
        fate is Fate.RALLIED and now.broken and not was.broken,
        fate is Fate.STEADIED and not steady and was.morale is Morale.STEADY,
        fate is Fate.NO_AMMUNITION and now.ammunition > was.ammunition,
        fate is Fate.FORMED_SQUARE and now.formation is not was.formation,
        fate in _STOPS and now.at != was.at,
    )
    if fate is Fate.ENTERED:
        return evolve(befell, at=now.at)
    return None if any(untrue) else befell


def _clashes(incidents: Sequence[Incident], so_far: _Retold, was: Unit, now: Unit) -> _Retold:
    """A charge has failed if its target is brought back, or stands where it stood."""
    retold: _Retold = {}
    fights = (so_far.get(id(e), e) for e in incidents if isinstance(e, Fought) and e.unit == was.id)
    lost = sum(each.lost for each in fights if isinstance(each, Fought))
    clashes = [each for each in incidents if isinstance(each, Clashed)]
    for charge, stand in zip(clashes[::2], clashes[1::2], strict=True):
        if stand.unit != was.id or stand.won:
            continue
        held = (now.at == stand.at != was.at) or (now.strength > 0 and was.strength == 0)
        for each in (charge, stand):
            if each.prisoners > lost:
                retold[id(each)] = evolve(each, prisoners=lost) if lost else None
            elif held and not each.prisoners:
                retold[id(each)] = evolve(each, won=not each.won)
    return retold


def _places_given_up(pulse: Pulse, began: Game, was: Unit, now: Unit) -> set[str]:
    """One that it took in this pulse has not been taken, if it is moved out of it."""
    freed, holders = set(), dict(pulse.world.holders)
    for place in pulse.ground.objectives if now.at != was.at else ():
        earlier = began.world.holders.get(place.name)
        is_his = holders.get(place.name) == was.side != earlier
        taken = is_his and was.at in pulse.ground.extent(place)
        if taken and objectives.holder(pulse, place, pulse.troops_within(place.at, 1)) != was.side:
            freed.add(place.name)
            del holders[place.name]
            holders |= {place.name: earlier} if earlier else {}
    pulse.world = evolve(pulse.world, holders=holders)
    objectives.take_places(pulse)
    return freed


def _events(
    events: Sequence[Event], retold: _Retold, freed: set[str], before: Unit, now: Unit
) -> list[Event]:
    kept: list[Event] = []
    for event in events:
        match event:
            case Happened(_, Scene() as scene):
                told = _scene(scene, None, before, now)
                kept += [evolve(event, incident=told)] if told else []
            case Happened(_, incident):
                incident_now = retold.get(id(incident), incident)
                kept += [evolve(event, incident=incident_now)] if incident_now else []
            case Captured(place, side) if place in freed and side == now.side:
                pass
            case Wounded(now.id, grade=grade) if grade and now.person:
                grades = [wound.grade for wound in now.man.wounds]
                if not _is_unhurt(before, now):
                    kept.append(event if grade in grades else evolve(event, grade=grades[-1]))
            case _:
                kept.append(event)
    return kept


def _is_unhurt(before: Unit, now: Unit) -> bool:
    """In this pulse."""
    grades = [[wound.grade for wound in each.man.wounds] for each in (before, now)]
    return not grades[1] or grades[0] == grades[1]


def _scene(scene: Scene, number: int | None, before: Unit, now: Unit) -> Scene | None:
    """`number` is that of his contact, to an enemy."""

    def retold(glimpses: Sequence[Glimpse]) -> Iterator[Glimpse]:
        for each in glimpses:
            is_his = each.who.friend == now.id or (number and each.who.contact == number)
            if not is_his or each.doing not in _WOUNDS:
                yield each
            elif now.down and not before.down and each.doing is Doing.HURT:
                yield evolve(each, doing=Doing.FALLS)
            elif now.down:
                yield each
            elif not _is_unhurt(before, now) and each.who.friend and each.doing not in _SINKS:
                yield evolve(each, doing=Doing.HURT) if each.doing is Doing.FALLS else each

    moments = (evolve(each, glimpses=tuple(retold(each.glimpses))) for each in scene.moments)
    left = tuple(each for each in moments if each.glimpses)
    return evolve(scene, moments=left) if left else None


def _contact_number(pulse: Pulse, known: Knowledge, was: Unit) -> int | None:
    """That of an enemy's contact which is these troops, if he has seen them in this pulse."""
    if pulse.are_friends(pulse.units[known.owner], was):
        return None
    watch = pulse.watches.get(known.owner)
    tracks = {each.number: unit for unit, each in watch.tracks.items()} if watch else {}
    # Several men may be in one hex, so those whom he has in sight are told apart by their tracks.
    watched = {tracks.get(c.track): c.number for c in known.contacts if c.in_sight}
    if was.id in watched:
        return watched[was.id]
    lost = (c for c in known.contacts if not c.in_sight and c.looks.kind in (None, was.kind))
    latest = max(
        (each for each in lost if each.at == was.at),
        key=lambda each: (each.as_of, (each.looks.morale is Morale.BROKEN) == was.broken),
        default=None,
    )
    began_at = pulse.world.clock - pulse.rules.pulse_seconds
    return latest.number if latest and latest.as_of >= began_at else None


def _as_noticed(
    incident: Incident, retold: _Retold, number: int | None, before: Unit, was: Unit, now: Unit
) -> Incident | None:
    if isinstance(incident, Scene):
        return _scene(incident, number, before, now)
    if isinstance(incident, SawBreak | Sighted) and number and incident.at == was.at:
        if now.broken or incident.looks.morale is not Morale.BROKEN:
            return incident
        looks = evolve(incident.looks, morale=None if now.person else now.morale)
        return evolve(incident, looks=looks) if isinstance(incident, Sighted) else None
    return retold.get(id(incident), incident)


def _contact(contact: Contact, number: int | None, now: Unit) -> Contact:
    if contact.number != number or contact.looks.morale is not Morale.BROKEN or now.broken:
        return contact
    return evolve(contact, looks=evolve(contact.looks, morale=None))


def _friends(
    pulse: Pulse, began: Game, known: Knowledge, was: Unit, now: Unit
) -> dict[UnitId, Friend]:
    """What he has just learnt of it is put right. If it has been moved, he must look again."""
    old = began.knowledge.get(known.owner, known).friends.get(was.id)
    learnt = known.friends.get(was.id)
    if learnt is None or learnt is old:
        return known.friends
    others = {unit: each for unit, each in known.friends.items() if unit != was.id}
    if now.at != was.at and was.present:
        return others | ({was.id: old} if old else {})
    first_hand = learnt.strength == was.strength and learnt.reported >= began.world.clock
    news = pulse.as_friend(now) if first_hand else glimpse(learnt, now, learnt.as_of)
    return known.friends | {was.id: news}
