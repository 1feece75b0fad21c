"""Prints the wire protocol as TypeScript, so that tsc checks the browser against today's frames."""

from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.messages import ServerFrame

_SIMPLE = {int: "number", str: "string", bool: "boolean", NoneType: "null", Hex: "Hex"}
_TAKEN = {"Console": "UmpireConsole", "Review": "HeldPulse", "Body": "Physique"}
"""Names that a browser or the client has a use for."""
_declared: dict[type, str] = {}


def written(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return f"({' | '.join(map(written, parts))})"
    if origin is dict:
        return f"Record<string, {written(parts[1])}>"
    if origin is tuple:
        return f"{written(parts[0])}[]" if ... in parts else f"[{', '.join(map(written, parts))}]"
    if kind in _SIMPLE or issubclass(kind, Enum):
        return _SIMPLE.get(kind, "string")
    name = _TAKEN.get(kind.__name__, str(kind.__name__))
    if kind not in _declared:
        _declared[kind] = ""
        keys = (f"{f.metadata.get('key', f.name)}: {written(f.type)}" for f in attrs.fields(kind))
        _declared[kind] = f"interface {name} {{ {'; '.join(keys)} }}"
    return name


frames = (f'({written(f)} & {{ type: "{f.TAG}" }})' for f in get_args(ServerFrame))
print(f"type ServerFrame = {' | '.join(frames)};", *_declared.values(), sep="\n")
print("type Hex = [number, number];")
print("declare const MessagePack: {")
print("  encode(frame: object): Uint8Array; decode(data: ArrayBuffer): ServerFrame };")
