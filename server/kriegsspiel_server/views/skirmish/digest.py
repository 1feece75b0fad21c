"""A leader's log in a skirmish, and the few sentences that open his window."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.letters import Letter
from kriegsspiel_server.model.news import (
    Befell,
    Dared,
    Friend,
    Incident,
    Sighted,
    Surveyed,
)
from kriegsspiel_server.model.scenes import GOES_DOWN, Doing, Glimpse, Scene
from kriegsspiel_server.views.news.digest_parts import (
    Outcome,
    deeds,
    first_few,
    letters_in_brief,
    orders_in_hand,
)
from kriegsspiel_server.views.news.enemy import label
from kriegsspiel_server.views.news.incidents import account
from kriegsspiel_server.views.news.teller import Sentence, Teller
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.skirmish.scenes import SceneTeller
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.wounds import Care, Grade
from kriegsspiel_shared.text import capital, listed

_GRAVE = (Doing.TAKES_OVER, Doing.SAVED)
_AMISS = (Doing.CANNOT, Doing.LAST_ROUND, Doing.UNHEARD, Doing.DONE, Doing.TENDED)
CONDITIONS = {Grade.WIA: "wounded", Grade.INC: "down", Grade.KIA: "dying", Grade.DEAD: "dead"}


def log_lines(outlook: Outlook, incidents: Sequence[Incident]) -> Iterator[Sentence]:
    """In the order in which it happened."""
    scene_teller = SceneTeller(outlook.theatre, outlook.friends)
    teller = Teller(outlook.theatre, outlook.friends, None, "")
    for _, run in groupby(_as_it_turned_out(incidents), key=type):
        alike = list(run)
        if seen := [e for e in alike if isinstance(e, Sighted) and e.looks.morale is None]:
            yield Sentence(_in_sight(outlook, seen), seen[0].at)
        for each in alike:
            if isinstance(each, Scene):
                yield from scene_teller.lines(each)
            elif isinstance(each, Surveyed) and outlook.ground.legend[each.symbol].swings_to:
                state = "shut" if outlook.ground.legend[each.symbol].is_shut else "open"
                yield Sentence(f"The door {where(outlook.ground, each.at)} is {state}.", each.at)
            elif isinstance(each, Befell | Surveyed | Dared):
                yield from account(teller, [each])


def _as_it_turned_out(incidents: Sequence[Incident]) -> Iterator[Incident]:
    """Nothing is said of an order that had to be called twice, if it was heard in the end."""
    scenes = (each for each in incidents if isinstance(each, Scene))
    glimpses = [each for scene in scenes for moment in scene.moments for each in moment.glimpses]
    last = {g.who: g.doing for g in glimpses if g.doing in (Doing.UNHEARD, Doing.HEARS)}

    def stands(glimpse: Glimpse) -> bool:
        return glimpse.doing is not Doing.UNHEARD or last[glimpse.who] is Doing.UNHEARD

    for incident in incidents:
        if isinstance(incident, Scene):
            told = (evolve(m, glimpses=tuple(filter(stands, m.glimpses))) for m in incident.moments)
            yield evolve(incident, moments=tuple(each for each in told if each.glimpses))
        else:
            yield incident


def _in_sight(outlook: Outlook, seen: Sequence[Sighted]) -> str:
    places: dict[str, list[str]] = {}
    for each in seen:
        who = f"{label(outlook.theatre, each.looks)} (E{each.contact})"
        places.setdefault(where(outlook.ground, each.at), []).append(who)
    return f"In sight: {'; '.join(f'{listed(who)} {place}' for place, who in places.items())}."


def digest(
    before: Outlook,
    now: Outlook,
    seen: Sequence[Incident],
    post: Sequence[Letter],
    outcome: Outcome,
) -> str:
    scene_teller = SceneTeller(now.theatre, now.friends)
    scenes = (each for each in _as_it_turned_out(seen) if isinstance(each, Scene))
    glimpses = [each for scene in scenes for moment in scene.moments for each in moment.glimpses]
    falls = (each for each in glimpses if each.doing in GOES_DOWN)
    fallen = [each for each in falls if each.who.contact is not None]
    firing = any(each.doing in (Doing.FIRES, Doing.BURSTS, Doing.STRIKES) for each in glimpses)
    quiet = "Nobody is seen to be hit." if firing else "Nothing urgent."
    return first_few(
        (
            *outcome.sentences,
            *scene_teller.sentences(each for each in glimpses if each.doing in _GRAVE),
            *_hurt(before, now),
            *deeds(now, seen),
            *orders_in_hand(now, post),
            *(capital(f"{scene_teller.name(each.who)} is down.") for each in fallen),
            *_enemy(before, now),
            *_under_fire(glimpses),
            *_rattled(scene_teller, glimpses),
            *scene_teller.sentences(each for each in glimpses if each.doing in _AMISS),
            *_out_of_earshot(before, now),
            *letters_in_brief(now, post),
        ),
        quiet if seen else "All is quiet.",
    )


def condition(man: Friend) -> str | None:
    down = man.broken
    if man.injury is None or (down and man.injury.grade is Grade.WIA):
        return CONDITIONS[Grade.INC] if down else None
    return CONDITIONS[man.injury.grade]


def _hurt(before: Outlook, now: Outlook) -> Iterator[str]:
    men = [
        m for m in now.friends.values() if condition(m) != condition(before.friends.get(m.id, m))
    ]
    for state in reversed(CONDITIONS.values()):
        if alike := [man for man in men if condition(man) == state]:
            untended = any(man.injury and man.injury.care is Care.NONE for man in alike)
            wants = ", without first aid" if state == CONDITIONS[Grade.KIA] and untended else ""
            names = listed([man.name for man in alike])
            yield capital(f"{names} {'is' if len(alike) == 1 else 'are'} {state}{wants}.")


def _enemy(before: Outlook, now: Outlook) -> Iterator[str]:
    old = before.knowledge
    known = {each.at for each in old.contacts}
    new = [c for c in now.threats if c.number > old.contacts_made and c.at not in known]
    if new:
        first = min(new, key=lambda each: (distance(each.at, now.figure.at), each.number))
        more = f", and {len(new) - 1} more" if len(new) > 1 else ""
        what, place = label(now.theatre, first.looks), where(now.ground, first.at)
        yield f"Enemy: {what} (E{first.number}) {place}{more}."


def _under_fire(glimpses: Sequence[Glimpse]) -> Iterator[str]:
    unseen = (g for g in glimpses if g.doing is Doing.FIRES and g.who.bearing and not g.who.ours)
    if bearings := list(dict.fromkeys(str(each.who.bearing) for each in unseen)):
        yield f"Someone unseen is firing, to the {listed(bearings)}."


def _rattled(scene_teller: SceneTeller, glimpses: Sequence[Glimpse]) -> Iterator[str]:
    fallen = {each.who.friend for each in glimpses if each.doing in GOES_DOWN}
    rattled = (each.who for each in glimpses if each.repeating and each.who.friend not in fallen)
    if names := [scene_teller.name(each) for each in rattled]:
        yield f"Too rattled to do as told: {listed(list(dict.fromkeys(names)))}."


def _out_of_earshot(before: Outlook, now: Outlook) -> Iterator[str]:
    """Said once, as he falls silent."""
    silent = [
        man.name
        for man in now.friends.values()
        if man.reported < now.clock
        and before.clock
        and before.friends.get(man.id, man).reported == before.clock
        and not man.broken
        and man.present
        and now.is_under(man, now.me.id)
    ]
    if silent:
        yield f"No word from {listed(silent)}."
