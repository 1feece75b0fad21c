"""How each observation changes a leader's knowledge. Nothing else may change it."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge import state
from kriegsspiel_server.knowledge.contacts import (
    with_falls,
    with_report,
    with_rumour,
    with_sightings,
)
from kriegsspiel_server.knowledge.state import Knowledge, Observation
from kriegsspiel_server.model import news
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.letters import Advice, Instruction, Letter, Notice, Report
from kriegsspiel_server.model.news import Friend, Holding, Incident, Rout, Succeeded, Surveyed
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_shared.rulebook.battle import Morale

_MOST_UNREPORTED = 60
_MOST_IN_HAND = 60
_MOST_LATEST = 3
_MOST_ROUTS = 60
_PERSONAL = news.Departed | news.Heard | news.Received
_REMEMBERED = news.Befell | news.Clashed | news.Departed | news.Finished | news.Provided | Succeeded


def learn(knowledge: Knowledge, observation: Observation) -> Knowledge:
    match observation:
        case state.Looked():
            knowledge = evolve(
                with_sightings(knowledge, observation),
                eyes=observation.eyes,
                sight_limit=observation.sight_limit,
                facings=observation.facings,
                figure=observation.figure,
            )
            if changes := observation.terrain:
                knowledge = _with_terrain(knowledge, changes)
                knowledge = evolve(knowledge, fresh=(*knowledge.fresh, *changes))
            return learn(knowledge, state.Mustered(observation.friends, observation.holdings))
        case state.Rumoured():
            return with_rumour(knowledge, observation)
        case state.Mustered(friends, holdings, terrain):
            knowledge = _with_terrain(knowledge, terrain)
            known = knowledge.friends | {friend.id: friend for friend in friends}
            return _with_holdings(evolve(knowledge, friends=known), holdings)
        case state.Witnessed(incident):
            if isinstance(incident, Scene):
                knowledge = with_falls(knowledge, incident)
            knowledge = _with_latest(knowledge, knowledge.owner, (incident,))
            return evolve(knowledge, fresh=(*knowledge.fresh, incident))
        case state.Listened(gunfire, in_earshot):
            new = (news.Heard(*sound) for sound in gunfire if sound[0] not in knowledge.gunfire)
            bearings = tuple(bearing for bearing, _ in gunfire)
            return evolve(
                knowledge, gunfire=bearings, hears_guns=in_earshot, fresh=(*knowledge.fresh, *new)
            )
        case state.Read(letter):
            return _read(knowledge, letter)
        case state.Wrote(letter):
            return _wrote(knowledge, letter)
        case state.Funded(points):
            return evolve(knowledge, points=points)
        case state.Attends(leaders):
            return evolve(knowledge, attending=leaders)
        case state.InHand(orders):
            return evolve(knowledge, in_hand=orders[-_MOST_IN_HAND:])
        case state.Reports(on):
            return evolve(knowledge, reports_on=on)
        case state.Cued(cues):
            return evolve(knowledge, cues=tuple(dict.fromkeys((*knowledge.cues, *cues))))
        case state.NearBattle(time):
            return evolve(knowledge, last_firing=time)
        case state.Reckoned(army_wavers):
            return evolve(knowledge, army_wavers=army_wavers)
        case state.PulseEnded(time, before, vacated_before, reports):
            # His own succession has gone up already, in a notice.
            fresh = (each for each in knowledge.fresh if not isinstance(each, Succeeded))
            unreported = (*knowledge.unreported, *fresh) if reports else ()
            return evolve(
                knowledge,
                fresh=(),
                routs=(*knowledge.routs, *_routs(time, knowledge.fresh))[-_MOST_ROUTS:],
                unreported=unreported[-_MOST_UNREPORTED:],
                contacts=tuple(
                    contact
                    for contact in knowledge.contacts
                    if contact.as_of >= (vacated_before if contact.vacated else before)
                ),
            )
        case state.Corrected():
            return _corrected(knowledge, observation)
        case state.Impersonated(number):
            return evolve(knowledge, letters_written=number)
        case state.Joined(time, chain):
            return Knowledge(knowledge.owner, {each.id: each for each in chain}, reported=time)
        case state.Briefed(by):
            return _briefed(knowledge, by)


def _corrected(knowledge: Knowledge, by: state.Corrected) -> Knowledge:
    retold = {id(old): new for old, new in by.fresh}

    def as_it_now_is(incidents: Iterable[Incident]) -> tuple[Incident, ...]:
        return tuple(filter(None, (retold.get(id(each), each) for each in incidents)))

    return evolve(
        knowledge,
        fresh=as_it_now_is(knowledge.fresh),
        latest={unit: as_it_now_is(his) for unit, his in knowledge.latest.items()},
        friends=by.friends,
        contacts=by.contacts,
        holdings=by.holdings,
    )


def _briefed(knowledge: Knowledge, by: Knowledge) -> Knowledge:
    """He keeps his count of letters, since a number is never used twice."""
    contacts = (evolve(c, in_sight=False, vacated=c.in_sight or c.vacated) for c in by.contacts)
    return Knowledge(
        knowledge.owner,
        by.friends,
        tuple(contacts),
        by.contacts_made,
        holdings=by.holdings,
        terrain=by.terrain,
        letters_written=knowledge.letters_written,
    )


def _read(knowledge: Knowledge, letter: Letter) -> Knowledge:
    if unknown := {new.id: new for new in letter.newcomers if new.id not in knowledge.friends}:
        knowledge = evolve(knowledge, friends=knowledge.friends | unknown)
    if isinstance(letter.body, Advice):
        return evolve(knowledge, notes=(*knowledge.notes, letter.body.id))
    if isinstance(notice := letter.body, Notice):
        return _with_latest(knowledge, letter.sender, (notice.news,))
    if not isinstance(report := letter.body, Report):
        return knowledge
    knowledge, friends = _with_terrain(knowledge, report.terrain), dict(knowledge.friends)
    for friend in report.friends:
        friends[friend.id] = _latest(friends.get(friend.id, friend), friend)
    knowledge = with_report(knowledge, letter.sender, letter.written, report.contacts)
    # What he hears from below goes into his own next report, but for what is personal.
    passed_on = (each for each in report.incidents if not isinstance(each, _PERSONAL))
    knowledge = evolve(
        knowledge,
        friends=friends,
        unreported=(*knowledge.unreported, *passed_on),
        routs=(*knowledge.routs, *_routs(letter.written, report.incidents)),
    )
    return _with_holdings(_with_latest(knowledge, letter.sender, report.incidents), report.holdings)


def _routs(time: Time, incidents: Iterable[Incident]) -> list[Rout]:
    seen = (each for each in incidents if isinstance(each, news.Shook | news.SawBreak))
    return [Rout(time, each) for each in seen if each.looks.morale is Morale.BROKEN]


def _with_latest(knowledge: Knowledge, teller: UnitId, incidents: Iterable[Incident]) -> Knowledge:
    latest = knowledge.latest
    for incident in incidents:
        if isinstance(incident, _REMEMBERED):
            unit = teller if isinstance(incident, news.Departed) else incident.unit
            latest = latest | {unit: (*latest.get(unit, ()), incident)[-_MOST_LATEST:]}
    return knowledge if latest is knowledge.latest else evolve(knowledge, latest=latest)


def _latest(known: Friend, reported: Friend) -> Friend:
    """The later of each half: what can be seen from afar, and what must be told."""
    # What befalls a unit during a pulse has the same time as a report from the pulse's start.
    if known.gone and not reported.gone and reported.as_of <= known.as_of:
        return known
    told = reported if reported.reported >= known.reported else known
    seen = reported if reported.as_of >= known.as_of else known
    if told is reported and known.takes_over > reported.takes_over:
        told = evolve(told, name=known.name, takes_over=known.takes_over)
    if told is seen:
        return told
    return evolve(
        told,
        presence=seen.presence,
        at=seen.at,
        facing=seen.facing,
        formation=seen.formation,
        morale=seen.morale,
        as_of=seen.as_of,
    )


def _wrote(knowledge: Knowledge, letter: Letter) -> Knowledge:
    knowledge = evolve(knowledge, letters_written=letter.number)
    body = letter.body
    if isinstance(body, Report):
        judged = body.judgement or knowledge.judged
        return evolve(knowledge, unreported=(), reported=letter.written, judged=judged)
    if isinstance(body, Instruction) and not body.order.only_amends:
        to = body.order.to
        heirs = knowledge.told_heirs | ({to: letter.names[to]} if to in letter.names else {})
        return evolve(knowledge, told=knowledge.told | {to: body}, told_heirs=heirs)
    return knowledge


def _with_holdings(knowledge: Knowledge, holdings: Iterable[Holding]) -> Knowledge:
    known = knowledge.holdings
    newer = {new.place: new for new in holdings if new.as_of >= known.get(new.place, new).as_of}
    return evolve(knowledge, holdings=known | newer) if newer else knowledge


def _with_terrain(knowledge: Knowledge, changes: tuple[Surveyed, ...]) -> Knowledge:
    if not changes:
        return knowledge
    by_age = sorted((*knowledge.terrain, *changes), key=lambda each: each.as_of)
    latest = {each.at: each for each in by_age}
    return evolve(knowledge, terrain=tuple(latest[at] for at in sorted(latest)))
