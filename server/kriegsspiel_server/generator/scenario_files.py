"""The draft's files, with the comments that say how to change them."""

import csv
import io
import json
import textwrap
from random import Random

from attrs import frozen

from kriegsspiel_server.generator.armies import Placer, Row
from kriegsspiel_server.generator.scales import DRAFT_SCALES
from kriegsspiel_server.generator.terrain import GeneratedMap
from kriegsspiel_server.generator.tiled_map import tile_files, tiled_map
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_shared.ground import Ground, Place
from kriegsspiel_shared.text import encodable, listed

SMALLEST = 18, 12

_HEAD = """\
# A draft, from seed {seed}. Change anything; a line that begins with # is a comment.
#   kriegsspiel check FILE --map map.svg    finds faults, and draws it
#   kriegsspiel play FILE                   plays it against the computer
#   kriegsspiel simulate FILE --games 20    shows whether it is fair

format = 1
title = {title}
scale = "{scale}"
start = 1809-05-03T08:00:00
{ends}

# Everyone is told this.
situation = \"""
{situation}\"""

[rules]
weather = "clear"   # or "rain", or "fog"
fog = "commander"   # "side" is kinder to beginners: what one leader sees, all his side know

[map]
hex_metres = {hex_metres}
# picture = "scan.jpg"   # a picture beside this file, for a browser to lay under the hexes
"""
_GRID = """
# A character for each hex. 1,1 is the north-west corner, and even rows lie half a hex east.
{legend}
terrain = \"""
{terrain}\"""

# The same hexes, from 0 to 9. Leave it out for flat ground.
height = \"""
{height}\"""

# Orders can name these. Whoever last had troops in one has its points. "at" is "column,row".
# A ridge, road or river has a "course" instead: its ends, and any points that it must pass.
places = [
{places}]
"""
_TILED = """
# Open this in Tiled. It has the terrain, the heights, and the places with their points.
tiled = {name}
"""
_SIDE = """
[[sides]]
id = "{side}"
name = "{name}"
retreat = "{edge}"
briefing = "{briefing}"   # for this side alone
"""


@frozen
class DraftOptions:
    name: str
    """The name of the scenario's file, without `.toml`."""
    scale: str = "battle"
    size: tuple[int, int] = (30, 20)
    seed: str = ""
    title: str | None = None
    sheets: bool = False
    tiled: bool = False


def draft(options: DraftOptions) -> tuple[str, dict[str, bytes]]:
    """The scenario, and the files that it names."""
    scale, figures = DRAFT_SCALES[options.scale], load_scale(options.scale)
    country = GeneratedMap(Random(encodable(options.seed)), figures, scale.landscape, *options.size)
    ground, others = country.ground(), {}
    crossings = listed([place.name for place in ground.objectives])
    story = f"Two forces are closing on the {country.river}, which can be crossed at {crossings}."
    title = (options.title or "").strip() or f"The Crossings of the {country.river}"
    text = _HEAD.format(
        seed=_value(encodable(options.seed)),
        title=_value(encodable(title)),
        scale=options.scale,
        ends=scale.ends,
        situation=textwrap.fill(story, 96),
        hex_metres=ground.hex_metres,
    )
    if options.tiled:
        name = f"{options.name}.tmx"
        others = {name: tiled_map(ground, country.courses).encode(), **tile_files()}
        text += _TILED.format(name=_value(name))
    else:
        text += _grid(ground, country.courses)
    for side, edge, home in zip(("blue", "red"), ("west", "east"), country.homes, strict=True):
        briefing = f"Take {ground.places[0].name}, and one more crossing."
        name = scale.side_name.format(side=side.title(), edge=edge.title())
        text += _SIDE.format(side=side, name=name, edge=edge, briefing=briefing)
        text += scale.side_keys.format(home=ground.named[home].name)
        if side == "blue":
            kinds = listed(list(figures.rules.kinds))
            text += scale.advice.format(place=ground.places[0].name, kinds=kinds)
        rows = scale.forces(Placer(ground), side, home)
        if options.sheets:
            others[name := f"{options.name}-{side}.csv"] = _sheet(rows)
            text += f"units = {_value(name)}\n"
        else:
            text += f"units = [\n{_tables(rows)}]\n"
    return text, others


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")


def _grid(ground: Ground, courses: list[Place]) -> str:
    def rows(lines: tuple[str, ...]) -> str:
        return "".join(f"{' ' if n % 2 else ''}{' '.join(line)}\n" for n, line in enumerate(lines))

    signs = ", ".join(f"{s} {each.name}".replace(" ", "\0") for s, each in ground.legend.items())
    legend = textwrap.fill(signs, 96, initial_indent="#   ", subsequent_indent="#   ")
    places: list[Row] = [
        {"name": place.name, "at": str(place.at), "points": place.points} for place in ground.places
    ]
    places += [
        {"name": p.name, "kind": str(p.kind), "course": [*map(str, p.course)]} for p in courses
    ]
    return _GRID.format(
        legend=legend.replace("\0", " "),
        terrain=rows(ground.terrain),
        height=rows(ground.height),
        places=_tables(places),
    )


def _tables(rows: list[Row]) -> str:
    pairs = (", ".join(f"{k} = {_value(v)}" for k, v in row.items() if v) for row in rows)
    return "".join(f"  {{ {each} }},\n" for each in pairs)


def _sheet(rows: list[Row]) -> bytes:
    """A spreadsheet may take 9,10 for a number, and translates True. So a hex is two columns,
    and True is yes."""
    keys = ["id", "name", "kind", "column", "row", "leader"]
    keys += dict.fromkeys(key for row in rows for key in row if key not in (*keys, "at"))
    keys += ["cool", "arrives", "orders"]
    writer = csv.DictWriter(out := io.StringIO(), keys, extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        cells = {key: "yes" if value is True else value for key, value in row.items()}
        cells["column"], cells["row"] = str(row["at"]).split(",")
        writer.writerow(cells)
    return out.getvalue().encode("utf-8-sig")
