"""Each scale's default figures, from the TOML files in this folder."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from attrs import frozen

from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.protocol.codec import from_plain
from kriegsspiel_shared.rulebook.rulebook import Rulebook

_FOLDER = files(__package__)


@frozen
class ScaleFigures:
    hex_metres: int
    terrain: dict[str, Terrain]
    rules: Rulebook


def scale_names() -> list[str]:
    names = (file.name for file in _FOLDER.iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def load_scale(name: str) -> ScaleFigures:
    return from_plain(_figures(name), ScaleFigures)


def _figures(name: str) -> dict[str, Any]:
    """A scale that `extends` another has its own kinds of unit and terrain. It inherits every
    other rule that it does not give."""
    own = tomllib.loads(_FOLDER.joinpath(f"{name}.toml").read_text("utf-8"))
    if "extends" in own:
        rules = _figures(own.pop("extends"))["rules"] | {"kinds": {}}
        for key, value in own["rules"].items():
            rules[key] = rules.get(key, {}) | value if isinstance(value, dict) else value
        own["rules"] = rules
    return own
