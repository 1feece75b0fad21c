"""Taking back one change, and keeping those that others have made since."""

from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from kriegsspiel_server.world.game import Courier, Game
from kriegsspiel_shared.geometry.hexes import Hex

T = TypeVar("T")
Items = tuple[object, ...]

_ABSENT = object()
_BELIEFS = ("knowledge", "watches", "holders")
"""A later change to one of these is no conflict. It is kept, since the next look corrects it."""


class ConflictError(Exception):
    pass


def reverted(before: T, after: T, now: T) -> T:
    """`now`, less the change from `before` to `after`. Raises ConflictError."""
    found: T = _revert(before, after, now, yielding=False)
    return found


def merged(ours: T, base: T, theirs: T) -> T:
    """Both changes to `base`. Where they clash, `theirs` stands."""
    found: T = _revert(ours, base, theirs, yielding=True)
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
    if kinds == {tuple} and any(isinstance(each, Courier) for each in after):
        by_letter = (_by_letter(each) for each in (before, after, now))
        return tuple(_revert(*by_letter, yielding=yielding).values())
    if kinds == {tuple} and (items := _revert_items(before, after, now)) is not None:
        return items
    if yielding:
        return now
    raise ConflictError


def _by_letter(couriers: Iterable[Courier]) -> dict[tuple[object, ...], Courier]:
    """Copies of a letter are counted."""
    found: dict[tuple[object, ...], Courier] = {}
    for courier in couriers:
        key = courier.letter.sender, courier.letter.number
        found[*key, sum(each[:2] == key for each in found)] = courier
    return found


def _revert_items(before: Items, after: Items, now: Items) -> Items | None:
    """What had been taken out goes back in its place. None if they clash."""
    added = [each for each in after if each not in before]
    if any(each not in now for each in added):
        return None
    kept, place = [each for each in now if each not in added], 0
    for each in before:
        if each in kept[place:]:
            place = kept.index(each, place) + 1
        elif each not in after and each not in now:
            kept.insert(place, each)
            place += 1
    return tuple(kept)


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
