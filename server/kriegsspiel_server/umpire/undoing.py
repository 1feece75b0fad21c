"""Taking back one change, and keeping those that others have made since."""

from typing import Any, TypeVar

import attrs

from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.geometry.hexes import Hex

T = TypeVar("T")

_ABSENT = object()
_BELIEFS = ("knowledge", "watches", "holders")
"""A later change to one of these is no conflict. It is kept, since the next look corrects it."""


class ConflictError(Exception):
    pass


def reverted(before: T, after: T, now: T) -> T:
    """`now`, less the change from `before` to `after`. Raises ConflictError."""
    found: T = _revert(before, after, now, yielding=False)
    return found


def _revert(before: Any, after: Any, now: Any, *, yielding: bool) -> Any:
    if before == after:
        return now
    if now == after:
        return before
    kinds = {type(before), type(after), type(now)}
    if kinds == {dict}:
        parts = {
            key: _revert(
                *(each.get(key, _ABSENT) for each in (before, after, now)), yielding=yielding
            )
            for key in before | now
        }
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    if len(kinds) == 1 and attrs.has(type(now)):
        fields = {
            name: _revert(
                *(getattr(each, name) for each in (before, after, now)),
                yielding=yielding or name in _BELIEFS,
            )
            for name in attrs.fields_dict(type(now))
        }
        return type(now)(**fields)
    if kinds == {tuple}:
        added = [each for each in after if each not in before]
        if all(each in now for each in added):
            removed = (each for each in before if each not in after and each not in now)
            return (*(each for each in now if each not in added), *removed)
    if yielding:
        return now
    raise ConflictError


def is_sound(game: Game) -> bool:
    """Whether everyone has room to stand, and the chain of command has no ring."""
    units, ground, camps = game.world.units, game.theatre.ground, game.theatre.camps
    kinds = game.theatre.rules.kinds
    filled: set[Hex] = set()
    held: dict[Hex, tuple[str, ...]] = {}
    for unit in units.values():
        above, kind = unit.leader, kinds[unit.kind]
        for _ in units:
            if above is None or above not in units:
                break
            above = units[above].leader
        if above is not None or not 0 <= unit.strength <= unit.full_strength:
            return False
        if not unit.present:
            continue
        if not ground.at(unit.at).passable or (kind.fills_hex and unit.at in filled):
            return False
        blocks = kind.troops and not unit.down
        if blocks and held.setdefault(unit.at, camps[unit.side]) != camps[unit.side]:
            return False
        if kind.fills_hex:
            filled.add(unit.at)
    return True
