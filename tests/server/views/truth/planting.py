"""Errors planted in the news of a game.

Each planter changes one sentence, or adds one, and gives None if it finds no way to. It does not
ask whether the result is false. A few come out true by chance, so no catch rate is quite 100%.
"""

import re

from attrs import evolve

from kriegsspiel_server.views.places import about, where
from kriegsspiel_shared.geometry.hexes import distance, turned
from tests.server.views.truth import reading, words

_ROUTINE = ("Turn ", "Your pool", "The tie", "The initiative", "Order of play", "You act")
_NUMBER = re.compile(r"(?<![\w:,.(])\d+(?:,\d{3})*(?![\w:)]|[,.]\d| k?m\b)")
_HOUR = re.compile(r"(?<![\d:])\d\d(?=:\d\d)")
_LONG_AFTER = 4
"""In pulses."""


def _swap(sentence, among, random):
    """One of some names for another."""
    there = [name for name in among if re.search(rf"\b{re.escape(name)}\b", sentence)]
    others = [name for name in among if name not in sentence]
    if there and others:
        return sentence.replace(random.choice(there), random.choice(others), 1)
    return None


def wrong_name(told, sentence, random):
    return _swap(sentence, sorted(told.history.names), random)


def wrong_place(told, sentence, random):
    point = re.search(f"{words.PARTS['point']}(?= of )", sentence)
    if point and random.random() < 0.5:
        return sentence.replace(point[0], turned(point[0], random.randint(1, 3)), 1)
    return _swap(sentence, [place.name for place in told.ground.landmarks], random)


def wrong_hour(told, sentence, random):
    shift = random.choice((-2, -1, 1, 2))
    wrong = _HOUR.sub(lambda hour: f"{(int(hour[0]) + shift) % 24:02}", sentence, count=1)
    return wrong if wrong != sentence else None


def wrong_number(told, sentence, random):
    """An estimate is doubled or trebled. An exact figure is out by as little as one."""
    if not (found := _NUMBER.search(_HOUR.sub("hh", re.sub(r":\d\d", ":mm", sentence)))):
        return None
    true = words.number(found[0])
    wrong = true * random.randint(2, 3) if "perhaps" in sentence else true + random.randint(1, 9)
    return f"{sentence[: found.start()]}{wrong:,}{sentence[found.end() :]}"


def invented(told, sentence, random):
    """In a proper form, and of one of his own side."""
    unit = random.choice([u for u in told.step.units.values() if u.side == told.me.side])
    place = where(told.ground, unit.at)
    deeds = (f"broke {place}", f"rallied {place}", "ran out of ammunition", "began to waver")
    if unit.person:
        deeds = ("is hit, and goes down", "starts to reload", f"is in position {place}", "freezes")
    return f"{unit.name} {random.choice(deeds)}."


def unseen_enemy(told, sentence, random):
    """An enemy who is really there, and of whom neither he nor any who wrote to him knew."""
    minds = [(step.game.knowledge.get(leader), step) for leader, step in told.watches]
    marked = {each.at for known, _ in minds if known for each in known.contacts}
    hidden = [
        unit
        for unit in told.step.units.values()
        if unit.side not in told.camp and unit.present and unit.full_strength
        if all(distance(unit.at, at) > 1 for at in marked)
    ]
    if not hidden:
        return None
    unit = random.choice(hidden)
    noun, place = told.history.kind(unit).noun, where(told.ground, unit.at)
    if unit.person:
        number = random.randint(1, told.outlook.knowledge.contacts_made + 1)
        return f"In sight: a {noun} (E{number}) {place}."
    return random.choice((f"Enemy {noun} is {place}.", f"Enemy in sight: one body {place}."))


def _at_another_time(tellings, told, sentence, random):
    """For news with no hour in it: the same words, in a text of some other hour."""
    same = (each for each in tellings if (each.writer, each.kind) == (told.writer, told.kind))
    others = [each for each in same if abs(each.step.number - told.step.number) >= _LONG_AFTER]
    others = [each for each in others if sentence not in each.text]
    return random.choice(others) if others and told.kind == "log" else None


PLANTERS = (wrong_name, wrong_place, wrong_hour, wrong_number, invented, unseen_enemy)


def plantings(tellings, random, each=20):
    """For each kind of error, so many of (telling, sentence), or as many as there is room for."""
    said = [(told, text) for told in tellings for text in reading.sentences(told)]
    random.shuffle(said)
    said.sort(key=lambda pair: pair[1].startswith(_ROUTINE))
    found = {}
    for planter in PLANTERS:
        planted = ((told, planter(told, text, random)) for told, text in said)
        found[planter.__name__] = _first(each, planted)
    moved = ((_at_another_time(tellings, told, text, random), text) for told, text in said)
    found["wrong_time"] = _first(each, moved)
    return found


def _first(count, pairs):
    return [pair for pair, _ in zip(filter(all, pairs), range(count), strict=False)]


def missed(planted):
    return [text for told, text in planted if not reading.fault_in(told, text)]


def far_from(ground, spot):
    return max(ground.landmarks, key=lambda place: distance(place.at, spot))


def misplaced(ground, point):
    """A turning point, moved to the furthest landmark."""
    far = far_from(ground, point.at).at
    phrase = about if about(ground, point.at) in point.text else where
    return evolve(
        point, at=far, text=point.text.replace(phrase(ground, point.at), phrase(ground, far))
    )
