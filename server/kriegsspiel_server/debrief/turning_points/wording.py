"""Phrases that the finders of turning points share."""

from collections.abc import Iterator, Sequence

from kriegsspiel_server.views.news.digest_parts import few_names
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.debrief import TurningPoint

Found = Iterator[tuple[float, TurningPoint]]
"""Each moment, with its weight."""


def harm_in_words(men: int, broke: Sequence[Unit]) -> str:
    """After 'had': 'lost 900 men, and Foy had broken'."""
    lost = f"lost {men:,} {'man' if men == 1 else 'men'}"
    return f"{lost}, and {few_names(unit.name for unit in broke)} had broken" if broke else lost


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
