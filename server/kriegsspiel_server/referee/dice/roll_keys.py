"""The dice of one pulse, and the count that gives each roll a key of its own."""

from collections import Counter

from kriegsspiel_server.model.events import RollKey
from kriegsspiel_server.rules.dice import Dice

_APART = 1000
"""More rolls than one unit makes for one purpose in a pulse."""


class RollKeys:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self._ordinals: Counter[tuple[int, int, str, str]] = Counter()
        self._calls: Counter[str] = Counter()

    def next_key(self, turn: int, pulse: int, purpose: str, unit: str) -> RollKey:
        place = (turn, pulse, purpose, unit)
        self._ordinals[place] += 1
        return RollKey(*place, self._ordinals[place] + _APART * self._calls[unit])

    def set_apart(self, unit: str, call: int) -> None:
        """From now on the unit gets the keys that are reserved for this roll of the umpire's."""
        self._calls[unit] = call
