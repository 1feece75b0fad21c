"""The turning points of a battle: places, routs, retreats, falls, fresh troops and hunger."""

from collections.abc import Sequence
from itertools import pairwise

from kriegsspiel_server.debrief.letters import Carried
from kriegsspiel_server.debrief.story import Story, middle_of, roughly
from kriegsspiel_server.debrief.turning_points import command_failures
from kriegsspiel_server.debrief.turning_points.wording import Found, harm_in_words, how_often
from kriegsspiel_server.model.events import Leaving, Quit
from kriegsspiel_server.model.news import Befell, Dared, Fare, Fate, Fed, Succeeded
from kriegsspiel_server.views.heroism import story as deed_in_words
from kriegsspiel_server.views.news.digest_parts import few_names
from kriegsspiel_shared.debrief import TurningPoint
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.states import ResultReason

_SPELL = 2
_DECISIVE = 3.0
"""More than any other moment weighs, so that a beaten army is always told of."""
_DEFEATS = {
    Leaving.BROKEN: "is beaten",
    Leaving.ORDERED: "is ordered to retreat",
    Leaving.AT_ONCE: "leaves the field",
}


def moments(story: Story, post: Sequence[Carried]) -> list[Found]:
    letters = (command_failures.late_orders, command_failures.missing_reports)
    leaders = (command_failures.departures, command_failures.blind_spots)
    others = (*leaders, places, collapses, defeats, falls, deeds, arrivals, hunger)
    return [find(story, post) for find in letters] + [find(story) for find in others]


def places(story: Story) -> Found:
    """The last taking of each. One that gave the winner his lead counts most."""
    theatre, world = story.theatre, story.end.world
    objectives = story.end.theatre.ground.objectives
    whole = sum(place.points for place in objectives)
    winners = world.verdict.winners if world.verdict else ()
    lead = sum(
        place.points * (1 if world.holders[place.name] in winners else -1)
        for place in objectives
        if place.name in world.holders
    )
    for place in objectives:
        camps = [theatre.camps.get(each.holders.get(place.name, "")) for each in story.chapters]
        changes = [step for step, (was, now) in enumerate(pairwise(camps), 1) if now and now != was]
        if not changes:
            continue
        step = changes[-1]
        side, contested = story.chapters[step].holders[place.name], camps[step - 1] is not None
        decisive = side in winners and 0 < lead <= place.points * (2 if contested else 1)
        weight = place.points / whole * (0.6 if contested else 0.2) + (0.25 if decisive else 0)
        there = [unit for unit in story.troops(step, [side]) if unit.present]
        taker = min(there, key=lambda unit: distance(unit.at, place.at), default=None)
        times = sum(camps[each - 1] is not None for each in changes)
        text = f"By {story.hour(step)} {taker.name if taker else theatre.sides[side]} had it"
        text += f", when it had changed hands {how_often(times)}" if times > 1 else ""
        text += f", and {theatre.sides[side]} held it from then on."
        text += " Without it, the game would not have been won on points." if decisive else ""
        fate = "is retaken" if camps[step] == camps[0] else "falls" if contested else "is occupied"
        title = f"{place.name} {fate}"
        yield weight, TurningPoint(step, title, text, place.at)


def collapses(story: Story) -> Found:
    for side, name in story.theatre.sides.items():
        for step in range(1, story.last + 1):
            if not (broke := story.routs(side, step)):
                continue
            first, at = max(0, step - _SPELL), middle_of(broke)
            losses = story.losses_about(side, at, first, step)
            text = f"From {story.hour(first)} to {story.hour(step)} its troops "
            text += f"{story.about(at)} had {harm_in_words(*losses)}."
            yield 1.3 * story.weight_of(*losses), TurningPoint(step, f"{name} gives way", text, at)


def defeats(story: Story) -> Found:
    """Each army that broke or gave up, whether or not it had a retreat to make."""
    world, ended = story.end.world, story.end.world.verdict
    quits = [(step, each) for step, each in story.events(Quit) if each.how is not Leaving.OUT]
    for side in world.beaten:
        # One whose defeat ends the game at once leaves no event.
        conceded = bool(ended and ended.reason is ResultReason.CONCEDED)
        last = story.last, Leaving.AT_ONCE if conceded else Leaving.BROKEN
        step, how = next(((n, each.how) for n, each in quits if each.side == side), last)
        # A retreat is ordered before the pulse in which it begins.
        before = max(0, step - 1) if how is Leaving.ORDERED else step
        if not (troops := story.troops(before, [side])):
            continue
        men = sum(unit.full_strength for unit in troops)
        standing = sum(unit.full_strength - unit.casualties for unit in troops if not unit.broken)
        text = f"At {story.hour(before)} it had {standing:,} of its {men:,} men in order."
        if side in world.retreats and before < story.last:
            harm = harm_in_words(*story.losses(troops, before, story.last))
            text += f" By the end of its retreat it had {harm}."
        title = f"{story.theatre.sides[side]} {_DEFEATS[how]}"
        there = [unit for unit in troops if unit.present] or troops
        yield _DECISIVE, TurningPoint(step, title, text, middle_of(there))


def falls(story: Story) -> Found:
    for step, leader, news in story.incidents(Succeeded):
        troops = story.command(leader, step)
        text = f"He was {news.fall} {story.where(news.at)}, and {news.heir} took his place."
        weight = 0.02 + 0.25 * story.share(troops) + 0.2 * story.toll(troops, step, step + _SPELL)
        yield weight, TurningPoint(step, f"{news.fallen} falls", text, news.at)


def deeds(story: Story) -> Found:
    for step, hero, deed in story.incidents(Dared):
        name = story.unit(hero, step - 1).name
        text = deed_in_words(story.theatre.rules, deed, name, story.where(deed.at))
        weight = 0.03 * abs(deed.sway) + 0.03 * deed.hurt + (0 if deed.unasked else 0.06)
        yield weight, TurningPoint(step, f"{name} dares", text, deed.at)


def arrivals(story: Story) -> Found:
    for step, leader, befell in story.incidents(Befell):
        if befell.fate is not Fate.ENTERED:
            continue
        unit, troops = story.unit(leader, step), story.command(leader, step)
        troops = [each for each in troops if each.present]
        with_his_chief = unit.leader and not story.unit(unit.leader, step - 1).present
        if troops and unit.leads and not with_his_chief:
            men = roughly(sum(each.strength for each in troops))
            text = f"At {story.hour(step)} he came up {story.where(unit.at)}, with {men} men."
            point = TurningPoint(step, f"{unit.name} arrives", text, unit.at)
            yield 0.55 * story.share(troops), point


def hunger(story: Story) -> Found:
    for step, raider, befell in story.incidents(Befell):
        if befell.fate is Fate.SACKED:
            text = f"{story.unit(raider, step).name} had burned it by {story.hour(step)}."
            title = f"The depot {story.where(befell.at)} is lost"
            yield 0.08, TurningPoint(step, title, text, befell.at)
    meals: dict[tuple[int, str, bool], list[str]] = {}
    for step, unit, meal in story.incidents(Fed):
        if meal.fare not in (Fare.DEPOT, Fare.WAGONS):
            key = step, story.unit(unit, step).side, meal.fare is Fare.NOTHING
            meals.setdefault(key, []).append(unit)
    for (step, side, starves), ids in meals.items():
        troops = [story.unit(unit, step) for unit in ids]
        names, at = few_names(unit.name for unit in troops), middle_of(troops)
        day = story.hour(step).partition(" on ")[2]
        text = f"On the evening of {day}, no food reached {names}."
        title = f"{story.theatre.sides[side]} {'starves' if starves else 'is cut off'}"
        yield story.share(troops) * (0.8 if starves else 0.15), TurningPoint(step, title, text, at)
