"""The `[rules]` and `[terrain]` tables: a scenario's choices, and its house rules."""

import re

from attrs import evolve, fields_dict, frozen

from kriegsspiel_server.scenario.rule_overrides import Overlay
from kriegsspiel_server.scenario.scales.defaults import Scale
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.rulebook import nonsense_in, pools_of
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import Rulebook

_CHOICES = ("fog", "friction", "mercy", "dice", "pool", "heroism", "weather", "council")
_FIGURES = tuple(each.metadata.get("key", name) for name, each in fields_dict(Rulebook).items())


@frozen
class House:
    scale: Scale
    """With the scenario's own figures."""
    changes: tuple[str, ...] = ()
    weather: str = "clear"
    shared_sight: bool = False
    council: bool = True
    is_sound: bool = True
    """If not, nothing can be read by it."""


def read_house(top: Fields, scale: Scale) -> House:
    """`friction` and `heroism` may each be a word, or a table of figures."""
    fields = top.table("rules", "[rules]", dict.fromkeys((*_CHOICES, *_FIGURES)))
    given = top.raw("rules") if fields else {}
    figures = {
        typed: value
        for typed, value in given.items()
        if (key := re.sub(r"[\s-]+", "_", typed.strip().lower())) in _FIGURES
        and (key not in _CHOICES or isinstance(value, dict))
    }
    overlay, faults = Overlay(top, scale.hex_metres), len(top.faults)
    rules = overlay.lay(scale.rules, figures, Rulebook, "rules")
    terrain = overlay.lay(scale.terrain, top.raw("terrain") or {}, dict[str, Terrain], "terrain")
    for path, text in nonsense_in(rules, terrain):
        overlay.fault(path, text)
    house = House(Scale(scale.hex_metres, terrain, rules), tuple(overlay.changes))
    house = evolve(house, is_sound=len(top.faults) == faults)
    if fields is None:
        return house
    chosen = _with_choices(fields, rules)
    return evolve(
        house,
        scale=evolve(house.scale, rules=chosen),
        changes=(*_in_words(rules, chosen), *house.changes),
        weather=fields.choice("weather", ("clear", *rules.sight.weather_metres)) or "clear",
        shared_sight=fields.choice("fog", ("commander", "side")) == "side",
        council=fields.flag("council") or "council" not in fields,
    )


def _in_words(usual: Rulebook, chosen: Rulebook) -> list[str]:
    def choices(rules: Rulebook) -> list[str]:
        friction = rules.friction
        return [
            f"points go by the {rules.command.pool} chart: see 'help points'",
            f"friction is {'simple' if friction.simple else 'standard'}",
            f"friction has {'' if friction.mercy else 'no '}mercy",
            f"Cool is tested on {friction.dice}",
            f"heroism is {'classic' if rules.heroism and rules.heroism.classic else 'standard'}",
        ]

    return [each for each in choices(chosen) if each not in choices(usual)]


def _with_choices(fields: Fields, rules: Rulebook) -> Rulebook:
    def chosen(key: str, usual: str, other: str, *, was: bool) -> bool:
        word = None if isinstance(fields.raw(key), dict) else fields.choice(key, (usual, other))
        return word == other if word else was

    friction, heroism = rules.friction, rules.heroism
    friction = evolve(
        friction,
        simple=chosen("friction", "standard", "simple", was=friction.simple),
        mercy=fields.flag("mercy") if "mercy" in fields else friction.mercy,
        dice=fields.choice("dice", ("3d6", *friction.other_dice)) or friction.dice,
    )
    if heroism:
        heroism = evolve(
            heroism, classic=chosen("heroism", "standard", "classic", was=heroism.classic)
        )
    pool = fields.choice("pool", pools_of(rules)) or rules.command.pool
    return evolve(
        rules, friction=friction, heroism=heroism, command=evolve(rules.command, pool=pool)
    )
