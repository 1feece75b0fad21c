"""Reading Tiled's XML and JSON files. Both come out in the shape of its JSON.

No library is used: they open any path that a map names, and unpack layers without a size limit.
"""

import json
import struct
import zlib
from base64 import b64decode
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from kriegsspiel_server.scenario.formats.attachments import Attachments

Table = dict[str, Any]
SHAPES = ("polygon", "polyline", "point", "ellipse", "capsule", "text")
_LAYERS = ("layer", "objectgroup", "group")
FLIPS = 0xF0000000


class TiledError(Exception):
    def __init__(self, text: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(text)
        self.line, self.file = line, file


class TiledFiles:
    """A map and the files that it names, each parsed once."""

    def __init__(self, attachments: Attachments) -> None:
        self._attachments = attachments
        self._tables: dict[str, Table] = {}

    def read(self, typed: str, beside: str = "") -> tuple[str, Table]:
        name = self._attachments.read(typed, beside)[0]
        if name not in self._tables:
            try:
                self._tables[name] = read_tiled(self._attachments.text(name))
            except TiledError as error:
                raise TiledError(str(error), error.line, name) from None
        return name, self._tables[name]


def read_tiled(text: str) -> Table:
    """A map, a tile set or a template. From XML, its numbers are still text."""
    try:
        text = text.lstrip()
        if "<!ENTITY" in text:
            raise TiledError("it defines XML entities, which Tiled never does.")
        return _table(fromstring(text)) if text.startswith("<") else dict(json.loads(text))
    except ParseError as error:
        raise TiledError(f"its XML is broken: {error}.", error.position[0]) from None
    except json.JSONDecodeError as error:
        raise TiledError(f"it is neither XML nor JSON: {error.msg}.", error.lineno) from None


def _table(element: Element) -> Table:
    table: Table = dict(element.attrib)
    table["properties"] = [each.attrib for each in element.iterfind("properties/property")]
    for key, tag in (("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object")):
        table[key] = [_table(each) for each in element.iterfind(tag)]
    table["layers"] = [_table(each) for each in element if each.tag in _LAYERS]
    for each in element:
        if each.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in each.attrib["points"].split())
            table[each.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif each.tag in SHAPES:
            table[each.tag] = True
        elif each.tag == "tileoffset":
            table[each.tag] = each.attrib
        elif each.tag == "image":
            table |= {f"image{key}": each.get(key) for key in ("width", "height")}
    if (data := element.find("data")) is not None:
        chunks = [each.attrib | _tiles(each) for each in data.iterfind("chunk")]
        table |= data.attrib | ({"chunks": chunks} if chunks else _tiles(data))
    return table


def _tiles(element: Element) -> Table:
    listed = [each.get("gid", 0) for each in element.iterfind("tile")]
    return {"data": listed or (element.text or "").strip()}


def tile_numbers(layer: Table, data: Any, count: int) -> list[int]:
    """A layer's tile numbers, without the bits that say how a tile is flipped."""
    if not data:
        return [0] * count
    if layer.get("encoding") == "base64":
        packed, how = b64decode(data), layer.get("compression")
        if how not in (None, "", "zlib", "gzip"):
            mend = "In Map Properties, set Tile Layer Format to CSV, and save it again."
            raise TiledError(f"its layers are compressed with {str(how)[:20]}. {mend}")
        plain = zlib.decompressobj(47).decompress(packed, 4 * count + 4) if how else packed
        data = struct.unpack(f"<{len(plain) // 4}I", plain)
    elif isinstance(data, str):
        data = data.split(",")
    if len(data) != count:
        raise TiledError(
            f"the layer '{layer.get('name')}' should have {count:,} tiles, and has {len(data):,}."
        )
    return [int(each) & ~FLIPS for each in data]
