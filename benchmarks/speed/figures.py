"""A measured figure, and how it is printed beside its baseline."""

import math

from attrs import frozen


@frozen
class Figure:
    what: str
    value: float
    unit: str
    beside: str
    """Its baseline from the same run, in words."""
    least: float = 0
    most: float = math.inf

    @property
    def is_met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        bound = (
            f"at most {_round(self.most)}" if not self.least else f"at least {_round(self.least)}"
        )
        verdict = "met" if self.is_met else "MISSED"
        return (
            f"{self.what:44}{_round(self.value):>7} {self.unit:6}{verdict:7}{bound:16}{self.beside}"
        )


def _round(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.2f}"
