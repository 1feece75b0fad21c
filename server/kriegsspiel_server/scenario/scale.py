"""The scales. Each is a data file in `scales/`; no code tests a scale's name."""

import tomllib
from functools import cache
from importlib.resources import files

from attrs import frozen

from kriegsspiel_shared.codec import from_plain
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook import Rulebook

_FOLDER = files(__package__).joinpath("scales")


@frozen
class Scale:
    hex_metres: int
    terrain: dict[str, Terrain]
    rules: Rulebook


def scale_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir())


@cache
def load_scale(name: str) -> Scale:
    return from_plain(tomllib.loads(_FOLDER.joinpath(f"{name}.toml").read_text("utf-8")), Scale)
