"""Checks that the figures of a rulebook and its terrain agree with each other."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from attrs import evolve

from kriegsspiel_server.language.words import key_of
from kriegsspiel_server.scenario.formats.toml_document import KeyPath
from kriegsspiel_shared.geometry.routes import Pace
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import Formation, Kind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.rulebook.wounds import Care, WoundRules
from kriegsspiel_shared.text import listed

RuleFaults = Iterator[tuple[KeyPath, str]]
"""Each has the path of a figure, and what is wrong with it."""
D6_CELLS, _2D6_CELLS = 6, 11


def rulebook_faults(rules: Rulebook, pools: Collection[str]) -> RuleFaults:
    """The checks for every scale. Each scale adds its own, in `rule_faults`."""
    yield from check_one_of(("command", "pool"), rules.command.pool, pools)
    for part in (_charts, _kinds, _wounds):
        yield from part(rules)


def check_one_of(path: KeyPath, name: str | None, known: Collection[str]) -> RuleFaults:
    if name is not None and name not in known:
        yield path, f"there is no '{name}'. There is {listed([f'{k!r}' for k in known], 'and')}."


def check_cells(path: KeyPath, chart: Sequence[object], size: int, dice: str) -> RuleFaults:
    if len(chart) != size:
        yield path, f"a chart for {dice} has {size} cells, and this has {len(chart)}."


def check_rising(path: KeyPath, figures: Sequence[int], what: str) -> RuleFaults:
    if any(low >= high for low, high in pairwise(figures)):
        yield path, f"each {what} must be greater than the one before."


def _pace(path: KeyPath, pace: Pace, *, must_move: bool) -> RuleFaults:
    if must_move and not (pace.road or pace.open):
        yield path, "its speed is zero everywhere, so it could never move."
    elif bool(pace.road) != bool(pace.open):
        yield path, "'road' and 'open' must both be zero, or neither."


def _charts(rules: Rulebook) -> RuleFaults:
    command, temper, friction = rules.command, rules.temper, rules.friction
    for name in ("pool_tenths", "flat_points"):
        for rating, chart in getattr(command, name).items():
            yield from check_cells(("command", name, rating), chart, D6_CELLS, "a d6")
            if not any(chart):
                yield ("command", name, rating), "every cell is zero, so he could command nobody."
    yield from check_cells(("command", "random_rating"), command.random_rating, D6_CELLS, "a d6")
    for rating in dict.fromkeys(command.random_rating):
        yield from check_one_of(("command", "random_rating"), rating, command.pool_tenths)
    yield from check_cells(("fire", "luck"), rules.fire.luck, _2D6_CELLS, "2d6")
    if not any(rules.fire.luck):
        yield ("fire", "luck"), "every cell is zero, so no shot could ever hit."
    yield from check_rising(("charge", "odds"), rules.charge.odds, "ratio")
    yield from _pace(("post", "courier"), rules.post.courier, must_move=True)
    if not temper.fall_back_up_to <= temper.hold_up_to < temper.attack_from:
        yield ("temper",), "'fall_back_up_to', 'hold_up_to' and 'attack_from' must rise in turn."
    if rules.sight.dawn_hour > rules.sight.dusk_hour:
        yield ("sight",), "dawn must not come after dusk."
    if rules.crest_cover >= len(rules.cover):
        yield ("cover",), f"it has {len(rules.cover)} degrees, too few for 'crest_cover'."
    yield from check_one_of(("friction", "dice"), friction.dice, ("3d6", *friction.other_dice))
    for name, dice in (("", evolve(friction, dice="").cool_dice), *friction.other_dice.items()):
        if dice.always_passes >= dice.always_fails:
            path = ("friction", "other_dice", name) if name else ("friction",)
            yield path, "'always_passes' must be less than 'always_fails'."
    yield from check_rising(("friction", "training_halves"), friction.training_halves, "price")
    if friction.training_halves[:1] != (0,):
        yield ("friction", "training_halves"), "the first price must be 0."
    if rules.heroism.triumph < rules.heroism.success:
        yield ("heroism",), "'triumph' must be no less than 'success'."
    for name in rules.heroism.unasked:
        yield from check_one_of(("heroism", "unasked", name), name, temper.modifiers)


def _kinds(rules: Rulebook) -> RuleFaults:
    if not any(kind.troops for kind in rules.kinds.values()):
        yield ("kinds",), "there must be a kind that fights."
    words: dict[tuple[str, ...], str] = {}
    for name, kind in rules.kinds.items():
        yield from _kind(("kinds", name), kind)
        for word in (name, kind.noun, *kind.aliases):
            if not key_of(word) or words.setdefault(key_of(word), name) != name:
                other = f" from '{words[key_of(word)]}'" if key_of(word) else ""
                yield ("kinds", name), f"an order could not tell it{other} by the word '{word}'."


def _kind(path: KeyPath, kind: Kind) -> RuleFaults:
    if Formation.COLUMN not in kind.paces:
        yield (*path, "paces"), "it needs a 'column' pace, at which it marches."
    for formation, pace in kind.paces.items():
        yield from _pace((*path, "paces", formation), pace, must_move=formation is Formation.COLUMN)
    yield from check_rising((*path, "fire"), [band.metres for band in kind.fire], "range")
    if kind.fire and not kind.ammunition:
        yield (*path, "ammunition"), "it has 'fire', and so needs 'ammunition'."
    if kind.serves_guns and not (kind.fire and kind.troops and Formation.LINE in kind.paces):
        yield path, "troops that serve guns need 'fire', and a 'line' pace in which to unlimber."


def _wounds(rules: Rulebook) -> RuleFaults:
    wounds, hazards = rules.wounds, rules.hazards
    if (total := sum(each.share for each in wounds.locations.values())) != 100:
        yield ("wounds", "locations"), f"the shares must come to 100, and they come to {total}."
    for name, location in wounds.locations.items():
        if location.kia + location.inc > 100:
            yield ("wounds", "locations", name), "'kia' and 'inc' come to more than 100."
    for name, armour in wounds.armour.items():
        for part in armour.covers:
            yield from check_one_of(("wounds", "armour", name, "covers"), part, wounds.locations)
    yield from _courses(wounds)
    yield from check_one_of(("hazards", "back"), hazards.back, wounds.locations)
    for name, hazard in hazards.hazards.items():
        yield from check_one_of(
            ("hazards", "hazards", name, "location"), hazard.location, wounds.locations
        )


def _courses(wounds: WoundRules) -> RuleFaults:
    for grade, courses in wounds.courses.items():
        for care, course in courses.items():
            path, later = ("wounds", "courses", grade, care), grade
            if course.seconds[0] > course.seconds[1]:
                yield (*path, "seconds"), "the least comes first, and then the most."
            stages = []
            for _ in wounds.courses:
                later = wounds.courses[later][care].becomes if later in wounds.courses else later
                stages.append(later)
            if care is not Care.AID and grade in stages:
                yield path, "such a wound would never end, in death or in healing."


def terrain_faults(rules: Rulebook, legend: Mapping[str, Terrain], degrees: int) -> RuleFaults:
    if not any(terrain.passable for terrain in legend.values()):
        yield (), "there must be some on which one can stand."
    names: dict[str, str] = {}
    for symbol, terrain in legend.items():
        if max(terrain.cover, terrain.shelter) >= degrees > 0:
            yield (symbol,), f"the rules have degrees of cover only from 0 to {degrees - 1}."
        if names.setdefault(terrain.name.lower(), symbol) != symbol:
            yield (symbol, "name"), f"'{names[terrain.name.lower()]}' is called that too."
        if terrain.colour and not re.fullmatch("#[0-9a-fA-F]{6}", terrain.colour):
            yield (symbol, "colour"), 'it should be like "#6b8e23".'
        yield from check_one_of((symbol, "swings_to"), terrain.swings_to, legend)
        yield from check_one_of((symbol, "hazard"), terrain.hazard, rules.hazards.hazards)
        yield from check_one_of((symbol, "surface"), terrain.surface, rules.hazards.surfaces)
