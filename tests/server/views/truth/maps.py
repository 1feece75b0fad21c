"""What is shown rather than told: the names on each seat's map, and the debrief's places."""

import re

from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.model import news
from kriegsspiel_shared.geometry.hexes import distance
from tests.server.views.truth import words
from tests.server.views.truth.forms.table import compiled

_ONE_FIGHT = 3
"""In hexes."""
_HARM = r"had lost {number} m[ae]n(?:, and {who} had broken)?\."
_COLLAPSE = compiled("From {first:hour} to {last:hour} its troops {place} " + _HARM)
_SURPRISE = compiled(
    "At {first:hour} there were .+ of the enemy {place}, and none .+ "
    "By {last:hour} his troops there " + _HARM
)
_FALL = compiled(r"At {hour} {who} (?:was hit|was brought low|gave way)[^,]*, {place}\.(?: .+)?")


def named_contacts(history):
    for seat, clock, contacts in history.played.maps:
        for contact in contacts:
            name = re.sub(r" \(.*\)$| and his staff$", "", contact.label)
            if name in history.names:
                yield seat, clock, contact, name


def is_rightly_named(history, contact, name):
    """That unit stood in that hex at the hour of the contact."""
    iso = history.theatre.iso
    steps = (s for s in history.steps if contact.as_of in (iso(s.clock), iso(s.before.world.clock)))
    return any(contact.at in step.trails[unit] for step in steps for unit in history.names[name])


def map_faults(history):
    return [
        f"{seat}'s map at {history.theatre.hour(clock)} has {name} at {contact.at}"
        for seat, clock, contact, name in named_contacts(history)
        if not is_rightly_named(history, contact, name)
    ]


def placed_turning_points(history):
    """Those that put losses, a rout or a man's fall at a place."""
    running = history.played.running
    points = debrief(StoredGame(running.file, running.table)).turning_points
    placed = (" its troops ", " his troops there ", " was hit", " gave way to ", " brought low ")
    return [each for each in points if any(words in each.text for words in placed)]


def is_rightly_placed(history, point):
    if fall := _FALL.fullmatch(point.text):
        steps = [step for step in history.steps if history.is_hour(fall["hour"], step.clock)]
        return any(
            step.units[unit].down and words.fits(history.ground, fall["place"], at)
            for step in steps
            for unit in history.names.get(fall["who"], ())
            for at in step.trails[unit]
        )
    harm = _COLLAPSE.fullmatch(point.text) or _SURPRISE.fullmatch(point.text)
    if not (harm and words.fits(history.ground, harm["place"], point.at)):
        return False
    first, last = (
        next((step.number for step in history.steps if history.is_hour(hour, step.clock)), 0)
        for hour in harm.group("first", "last")
    )
    steps = history.steps[first + 1 : last + 1]
    return any(_suffered(history, steps, side, point.at, harm) for side in history.theatre.sides)


def _suffered(history, steps, side, at, harm):
    """Troops who crossed the edge of the fight in a pulse may be counted or not."""
    losses, routed = [], set()
    for step in steps:
        for unit in (each for each in step.units.values() if each.side == side):
            near = {distance(spot, at) <= _ONE_FIGHT for spot in step.trails[unit.id]}
            losses.append({step.lost_in_fighting(unit.id) * each for each in near})
        routed |= {
            step.states(each.unit)[0].name
            for each in step.of(news.Befell)
            if each.fate in ("broke", "taken", "destroyed")
            and step.units[each.unit].side == side
            and distance(each.at, at) <= _ONE_FIGHT
        }
    names, count = words.some_of(harm["who"]) if harm["who"] else ([], 0)
    right_troops = set(names) <= routed and count <= len(routed)
    return right_troops and words.number(harm["number"]) in words.sums(losses)


def debrief_faults(history):
    points = placed_turning_points(history)
    return [f"{x.title}: {x.text}" for x in points if not is_rightly_placed(history, x)]
