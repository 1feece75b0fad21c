"""The `[rules]` and `[terrain]` tables: a scenario's options, and the figures that it changes."""

from attrs import evolve, fields_dict, frozen

from kriegsspiel_server.scenario.faults import ScenarioError, in_line_order
from kriegsspiel_server.scenario.formats.values import as_key
from kriegsspiel_server.scenario.rule_overrides import RuleOverrides
from kriegsspiel_server.scenario.scales.battle import ScenarioScale
from kriegsspiel_server.scenario.scales.defaults import ScaleFigures
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_server.scenario.validation.rulebook import rulebook_faults, terrain_faults
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook

_CHOICES = ("fog", "friction", "mercy", "dice", "pool", "heroism", "weather", "council")
_FIGURES = tuple(each.metadata.get("key", name) for name, each in fields_dict(Rulebook).items())


@frozen
class HouseRules:
    figures: ScaleFigures
    changes: tuple[str, ...]
    """In words, for the players."""
    weather: str
    shared_sight: bool
    council: bool


def read_house_rules(top: Fields, scale: ScenarioScale, usual: ScaleFigures) -> HouseRules:
    """Raises ScenarioError if a figure is wrong, since nothing else can then be read."""
    fields = top.table("rules", "[rules]", dict.fromkeys((*_CHOICES, *_FIGURES)))
    # `friction` and `heroism` may each be a word, or a table of figures.
    figures = {
        typed: value
        for typed, value in (top.raw("rules") if fields else {}).items()
        if as_key(typed) in _FIGURES and (as_key(typed) not in _CHOICES or isinstance(value, dict))
    }
    overrides, faults = RuleOverrides(top, usual.hex_metres), len(top.faults)
    rules = overrides.apply(usual.rules, figures, Rulebook, "rules")
    legend = top.raw("terrain") or {}
    terrain = overrides.apply(usual.terrain, legend, dict[str, Terrain], "terrain")
    for path, text in (*rulebook_faults(rules, scale.pools), *scale.rule_faults(rules)):
        overrides.fault(("rules", *path), text)
    for path, text in terrain_faults(rules, terrain, scale.degrees_of_cover(rules)):
        overrides.fault(("terrain", *path), text)
    is_sound = len(top.faults) == faults
    fields = fields or Fields(top.document, (), {}, "[rules]", None)
    chosen = _with_choices(fields, rules, scale.pools)
    house = HouseRules(
        evolve(usual, terrain=terrain, rules=chosen),
        changes=(*_in_words(rules, chosen), *overrides.changes),
        weather=fields.choice("weather", ("clear", *rules.sight.weather_metres)) or "clear",
        shared_sight=fields.choice("fog", ("commander", "side")) == "side",
        council=fields.flag("council") or "council" not in fields,
    )
    if not is_sound:
        raise ScenarioError(*in_line_order(top.faults))
    return house


def _in_words(usual: Rulebook, chosen: Rulebook) -> list[str]:
    def choices(rules: Rulebook) -> list[str]:
        friction = rules.friction
        return [
            f"points go by the {rules.command.pool} chart: see 'help points'",
            f"friction is {'simple' if friction.simple else 'standard'}",
            f"friction has {'' if friction.mercy else 'no '}mercy",
            f"Cool is tested on {friction.dice}",
            f"heroism is {'classic' if rules.heroism.classic else 'standard'}",
        ]

    return [each for each in choices(chosen) if each not in choices(usual)]


def _with_choices(fields: Fields, rules: Rulebook, pools: tuple[PoolKind, ...]) -> Rulebook:
    def chosen(key: str, other: str, *, was: bool) -> bool:
        is_table = isinstance(fields.raw(key), dict)
        word = None if is_table else fields.choice(key, ("standard", other))
        return word == other if word else was

    friction, heroism = rules.friction, rules.heroism
    friction = evolve(
        friction,
        simple=chosen("friction", "simple", was=friction.simple),
        mercy=fields.flag("mercy") if "mercy" in fields else friction.mercy,
        dice=fields.choice("dice", ("3d6", *friction.other_dice)) or friction.dice,
    )
    heroism = evolve(heroism, classic=chosen("heroism", "classic", was=heroism.classic))
    command = evolve(rules.command, pool=fields.choice("pool", pools) or rules.command.pool)
    return evolve(rules, friction=friction, heroism=heroism, command=command)
