"""An order as the computer thinks of it. It keeps nothing between windows, and so reads its own
last orders back from its view."""

from attrs import frozen

from kriegsspiel_client.opponent.battle.assessment import Command, Goal
from kriegsspiel_shared.geometry.hexes import Hex, distance

_THERE = 5


@frozen
class Mission:
    line: str
    gist: tuple[str, ...]
    """A standing order that holds all these phrases need not be replaced."""
    at: Hex | None = None
    """The place about which he is to fight."""

    def is_near(self, command: Command) -> bool:
        return self.at is not None and distance(command.at, self.at) <= _THERE

    def is_in(self, order: str | None) -> bool:
        return all(_has(order, phrase) for phrase in self.gist)

    def with_clause(self, clause: str) -> "Mission":
        return Mission(f"{self.line}; {clause}", (*self.gist, clause), self.at)


def is_about(order: str | None, goal: Goal) -> bool:
    return _has(order, goal.name)


def plain(verb: str, place: Goal | Hex) -> Mission:
    name, at = (place.name, place.at) if isinstance(place, Goal) else (place, place)
    return Mission(f"{verb} {name}", (f"{verb} {name}",), at)


def _has(order: str | None, words: str) -> bool:
    text = f" {order or ''} ".replace(", ", " ").replace("; ", " ")
    return f" {words} " in text
