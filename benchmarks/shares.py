"""Shares of games, each beside its target, and the command that prints them."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence

import click
from attrs import frozen

from kriegsspiel_shared.view import Result

SIDES = ("blue", "red")


@frozen
class Figure:
    name: str
    value: float
    low: float = 0
    high: float = 100
    count: int = 0
    unit: str = "%"

    @property
    def holds(self) -> bool:
        return self.low <= self.value <= self.high

    def __str__(self) -> str:
        target = f"{self.low:g} to {self.high:g}" if (self.low, self.high) != (0, 100) else ""
        mark = "" if self.holds else "MISSED"
        figure = f"{self.value:5.1f}{self.unit:1}"
        return f"  {self.name:46} {figure} of {self.count:3}  {target:9} {mark}".rstrip()


def share(name: str, cases: Sequence[bool], low: float = 0, high: float = 100) -> Figure:
    return Figure(name, 100 * sum(cases) / max(1, len(cases)), low, high, len(cases))


def wins(
    name: str, results: Sequence[Result], sides: Sequence[str], low: float = 0, high: float = 100
) -> Figure:
    pairs = zip(results, sides, strict=False)
    return share(name, [side in each.winners for each, side in pairs if each.winners], low, high)


def drawn(results: Sequence[Result]) -> Figure:
    return share("drawn", [not each.winners for each in results], high=10)


Measure = Callable[[str, Callable[[int], int]], Iterator[Figure]]
"""Given a seed, and how many to play in place of the usual number."""


def command(measures: Mapping[str, Measure], about: str | None) -> click.Command:
    @click.command(help=about)
    @click.argument("names", nargs=-1, type=click.Choice(list(measures)))
    @click.option("--percent", type=click.IntRange(1, 100), default=100)
    @click.option("--seed", default="measure")
    def main(names: tuple[str, ...], percent: int, seed: str) -> None:
        missed = False
        for name in names or measures:
            print(name, flush=True)
            for figure in measures[name](seed, lambda games: max(2, games * percent // 100)):
                print(figure, flush=True)
                missed |= not figure.holds
        sys.exit(missed)

    return main
