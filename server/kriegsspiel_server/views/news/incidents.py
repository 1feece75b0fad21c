"""What happened, in sentences that serve a log and a dispatch alike."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from kriegsspiel_server.model import orders
from kriegsspiel_server.model.news import (
    Befell,
    Clashed,
    Dared,
    Departed,
    Fed,
    Finished,
    Fought,
    Heard,
    Incident,
    Provided,
    Received,
    SawBreak,
    Shook,
    Sighted,
    Succeeded,
    Suffered,
    Surveyed,
    Tallied,
)
from kriegsspiel_server.model.orders import Foe, Spot
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_server.views.campaign.supply import upkeep
from kriegsspiel_server.views.heroism import story
from kriegsspiel_server.views.news import fighting
from kriegsspiel_server.views.news.departures import departure
from kriegsspiel_server.views.news.enemy import sightings_text
from kriegsspiel_server.views.news.fates import fates
from kriegsspiel_server.views.news.teller import Sentence, Teller
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.text import listed

ONE_FIGHT, _ON_THE_SPOT = 5, 2
"""In hexes."""


def is_fighting(incidents: Iterable[Incident]) -> bool:
    return any(isinstance(each, Fought | Clashed | Departed) for each in incidents)


def sightings(teller: Teller, incidents: Sequence[Incident]) -> list[Sentence]:
    """The map shows them all. In a fight, he tells only of the chief body that is not in it."""
    fights = [each.at for each in incidents if isinstance(each, Shook | Clashed)]
    fights += [each.fired_on for each in incidents if isinstance(each, Fought) and each.fired_on]
    areas = 1 if is_fighting(incidents) else 2
    seen = [
        (each.at, each.looks)
        for each in incidents
        if isinstance(each, Sighted) and all(distance(each.at, at) > ONE_FIGHT for at in fights)
    ]
    # Unidentified troops are left out in a fight, and if their hex has also been seen more closely.
    known = {at for at, looks in seen if looks.kind}
    seen = [(at, looks) for at, looks in seen if looks.kind or not (areas == 1 or at in known)]
    kinds = teller.theatre.rules.kinds
    if areas == 1:
        seen = [(at, looks) for at, looks in seen if kinds[looks.kind or ""].troops]
    return [Sentence(text, at) for text, at in sightings_text(teller.theatre, seen, areas)]


def account(teller: Teller, incidents: Sequence[Incident]) -> list[Sentence]:
    """All but sightings and receipts, in order. Units that shared a fate share a sentence."""
    sentences = [Sentence(*each) for each in upkeep(lambda u: teller.friends[u].name, incidents)]
    clashes, rest = fighting.clashes(teller, incidents)
    shared = clashes | fates(teller, rest) | fighting.effects_of_fire(teller, rest)
    shared |= fighting.flights(teller, incidents)
    for number, incident in enumerate(incidents):
        if told := shared.get(number) or _alone(teller.at_the_time(incident), incident, incidents):
            sentences.append(evolve(told, unit=getattr(incident, "unit", None)))
    sentences += fighting.losses(teller, incidents)
    if not any(isinstance(e, Fought | Clashed | SawBreak | Sighted | Departed) for e in incidents):
        sentences += _gunfire(teller, [each for each in incidents if isinstance(each, Heard)])
    return [evolve(each, text=_capital(each.text)) for each in dict.fromkeys(sentences)]


def _alone(teller: Teller, incident: Incident, incidents: Sequence[Incident]) -> Sentence | None:
    match incident:
        case Departed():
            return Sentence(departure(teller, incident), incident.enemy_at)
        case Provided(unit, proviso):
            order = teller.phrasing.proviso(proviso)
            return Sentence(f'{teller.name(unit)} acted on the order "{order}".')
        case Dared(unit, at):
            rules = teller.theatre.rules
            return Sentence(story(rules, incident, teller.name(unit), teller.where(at)), at)
        case Suffered():
            return _suffered(teller, incident, incidents)
        case Succeeded():
            return Sentence(_succeeded(teller, incident), incident.at)
        case Finished():
            return Sentence(_finished(teller, incident), incident.at)
        case Surveyed(at, symbol):
            terrain = teller.theatre.ground.legend[symbol]
            return Sentence(f"The ground {teller.where(at)} is now {terrain.name}.", at)
        case Befell() | Clashed() | Shook() | SawBreak() | Fought() | Sighted() | Heard():
            return None
        case Received() | Scene() | Fed() | Tallied():
            return None


def _capital(text: str) -> str:
    return f"You{text[3:]}" if text.startswith("you ") else text


def _suffered(teller: Teller, harm: Suffered, incidents: Sequence[Incident]) -> Sentence:
    """What one cause has cost several units is told together."""
    who, place = teller.name(harm.unit), teller.where(harm.at)
    if not harm.men:
        return Sentence(f"{who} came to harm by {harm.cause} {place}.", harm.at)
    alike = [e for e in incidents if isinstance(e, Suffered) and e.men and e.cause == harm.cause]
    men = sum(each.men for each in alike)
    loss = f"lost {men:,} {'man' if men == 1 else 'men'} to {harm.cause}"
    if all(each.unit == harm.unit for each in alike):
        return Sentence(f"{who} {loss} {teller.where(alike[-1].at)}.", alike[-1].at)
    return Sentence(f"The troops {loss}.", alike[-1].at)


def _succeeded(teller: Teller, news: Succeeded) -> str:
    fell = f"{news.fallen} has been {news.fall} {teller.where(news.at)}"
    hour = teller.theatre.hour(news.takes_over)
    if news.unit != teller.speaker:
        return f"{fell}, and {news.heir} commands in his place from {hour}."
    if teller.self_word == "I":
        return f"{fell}. I am next in rank, and shall have the command in hand by {hour}."
    return f"{fell}: you go on as {news.heir}, and will have the command in hand at {hour}."


def _finished(teller: Teller, finished: Finished) -> str:
    who, task, place = teller.name(finished.unit), finished.task, teller.where(finished.at)
    # A writer says 'I have taken' of himself, and 'took' of others.
    own = who == teller.self_word
    match task:
        case _ if finished.short:
            goal = place.removeprefix("in ").removeprefix("on ").removeprefix("at ")
            goal = goal if goal != place else f"the spot {place}"
            return f"{who} {'have come' if own else 'came'} as near to {goal} as the ground allows."
        case orders.Attack(Spot(_, name)) | orders.Charge(Spot(_, name)):
            return f"{who} {'have taken' if own else 'took'} {name or f'the ground {place}'}."
        case orders.Defend(Spot(_, str(name), line=line)) if line:
            return f"{who} {'have formed' if own else 'formed'} on {name}."
        case orders.Defend() if front := _front_elsewhere(teller, finished):
            return f"{who} {'have taken' if own else 'took'} post {teller.where(front)}."
        case orders.Delay(to):
            post = f"to {to.name}" if to and to.name and not to.shift else f"to the ground {place}"
            return f"{who} {'have fallen' if own else 'fell'} back {post}, disputing the way."
        case orders.Relieve(unit):
            return f"{who} {'have taken' if own else 'took'} over from {teller.whom(unit)} {place}."
        case orders.Attach(leader):
            return f"{who} passed under {teller.whom(leader)}, as ordered."
        case (
            orders.March(Spot(_, str(name)))
            | orders.Withdraw(Spot(_, str(name)))
            | orders.Defend(Spot(_, str(name)))
        ):
            return f"{who} {'have reached' if own else 'reached'} {name}."
        case orders.Bombard():
            return f"The bombardment has done its work {place}."
        case orders.Attack(Foe()) | orders.Charge(Foe()) | orders.Pursue():
            return f"{who} {'have' if own else 'had'} no enemy left in front {place}."
        case orders.Attack() | orders.Charge() | orders.Scout() | orders.Join():
            order = teller.phrasing.task(task)
            return f"{who} {'have carried' if own else 'carried'} out the order to {order}."
        case _:
            return f"{who} {'have taken' if own else 'took'} post {place}."


def _front_elsewhere(teller: Teller, finished: Finished) -> Hex | None:
    """A place may be defended from a front that is far from it. This is where he stands on that."""
    leader = teller.friends[finished.unit]
    front = duty.front if (duty := leader.duty) and finished.task in duty.tasks else None
    if front is None or any(distance(at, finished.at) <= _ON_THE_SPOT for at in front.hexes):
        return None
    return min(front.hexes, key=lambda at: distance(at, leader.at))


def _gunfire(teller: Teller, heard: list[Heard]) -> list[Sentence]:
    if not heard:
        return []
    rules = teller.theatre.rules.sight
    sound = rules.guns_sound if any(each.guns for each in heard) else rules.muskets_sound
    bearings = listed(list(dict.fromkeys(each.bearing for each in heard)))
    return [Sentence(f"{sound} can be heard to the {bearings}.")]
