"""The history of a game, step by step, with the queries that find its turning points."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.events import Event, Happened
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.news import Befell, Fate, Fought, Incident
from kriegsspiel_server.views.places import about, where
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance

T = TypeVar("T")
NEAR_ENOUGH = 2
"""A leader knows of troops that are within this many hexes of one of his contacts."""
_ONE_FIGHT = 3
_ROUTS = (Fate.BROKE, Fate.TAKEN, Fate.DESTROYED)
_ROUT = 0.25
"""A man who has run counts as this share of a man who is lost."""


@frozen
class Chapter:
    clock: Time
    units: dict[UnitId, Unit]
    holders: dict[str, SideId]
    contacts: dict[UnitId, tuple[Hex, ...]]
    """Where each leader believes the enemy to be."""
    couriers: dict[tuple[UnitId, int], Hex]
    events: Sequence[Event]


class Story:
    def __init__(self, end: Game, chapters: Sequence[Chapter], known_within: int) -> None:
        self.end, self.chapters, self._known_within = end, chapters, known_within
        self.theatre: Theatre = end.setup.theatre
        self.last = len(chapters) - 1

    def events(self, kind: type[T]) -> Iterator[tuple[int, T]]:
        for step, chapter in enumerate(self.chapters):
            yield from ((step, each) for each in chapter.events if isinstance(each, kind))

    def incidents(self, kind: type[T]) -> Iterator[tuple[int, UnitId, T]]:
        for step, event in self.events(Happened):
            if isinstance(event.incident, kind):
                yield step, event.unit, event.incident

    def hour(self, step: int) -> str:
        return self.theatre.hour(self.chapters[step].clock)

    def where(self, spot: Hex) -> str:
        return where(self.theatre.ground, spot)

    def about(self, spot: Hex) -> str:
        return about(self.theatre.ground, spot)

    def unit(self, unit: UnitId, step: int) -> Unit:
        """If the unit does not exist at that step, the next or last step that has it is used."""
        near = (*self.chapters[step:], *reversed(self.chapters[:step]))
        return next(chapter.units[unit] for chapter in near if unit in chapter.units)

    def knows(self, unit: UnitId) -> bool:
        return any(unit in chapter.units for chapter in self.chapters)

    def troops(self, step: int, sides: Iterable[SideId]) -> list[Unit]:
        wanted = set(sides)
        units = self.chapters[step].units.values()
        return [unit for unit in units if unit.side in wanted and unit.full_strength]

    def enemies(self, step: int, side: SideId) -> list[Unit]:
        others = self.theatre.sides.keys() - self.theatre.camps[side]
        return [unit for unit in self.troops(step, others) if unit.present and not unit.broken]

    def command(self, leader: UnitId, step: int) -> list[Unit]:
        """The troops anywhere under him, or the one body that he is."""
        units = self.chapters[step].units

        def is_his(unit: Unit) -> bool:
            return unit.id == leader or (unit.leader in units and is_his(units[unit.leader or ""]))

        return [unit for unit in units.values() if unit.full_strength and is_his(unit)]

    def share(self, units: Sequence[Unit]) -> float:
        """Of all the men of their side and its allies."""
        camp = self.theatre.camps[units[0].side] if units else ()
        whole = sum(unit.full_strength for unit in self.troops(self.last, camp))
        return sum(unit.full_strength for unit in units) / max(1, whole)

    def losses(self, units: Iterable[Unit], first: int, last: int) -> tuple[int, list[Unit]]:
        """The men that they lost after one step and up to another, and those that broke."""
        last, men, broke = min(last, self.last), 0, []
        for unit in units:
            was = self.unit(unit.id, first)
            men += max(0, self.unit(unit.id, last).losses - was.losses)
            ran = any(self.unit(unit.id, step).broken for step in range(first + 1, last + 1))
            broke += [was] if ran and not was.broken else []
        return men, broke

    def routs(self, side: SideId, step: int) -> list[Unit]:
        """Those that broke or were wiped out in one step, each at the hex where it did."""
        found: dict[UnitId, Unit] = {}
        for befell in self._incidents_of(side, step):
            if isinstance(befell, Befell) and befell.fate in _ROUTS:
                was = self.unit(befell.unit, step - 1)
                if was.full_strength and not was.broken:
                    found.setdefault(was.id, evolve(was, at=befell.at))
        return list(found.values())

    def losses_about(self, side: SideId, at: Hex, first: int, last: int) -> tuple[int, list[Unit]]:
        """As `losses`, but only what was suffered near one hex, by whichever troops."""
        steps = range(first + 1, min(last, self.last) + 1)
        incidents = (each for step in steps for each in self._incidents_of(side, step))
        fights = (each for each in incidents if isinstance(each, Fought))
        broke = {unit.id: unit for step in steps for unit in self.routs(side, step)}
        return (
            sum(fight.lost for fight in fights if distance(fight.at, at) <= _ONE_FIGHT),
            [unit for unit in broke.values() if distance(unit.at, at) <= _ONE_FIGHT],
        )

    def _incidents_of(self, side: SideId, step: int) -> Iterator[Incident]:
        happened = (each for each in self.chapters[step].events if isinstance(each, Happened))
        units = self.chapters[step].units
        return (e.incident for e in happened if e.unit in units and units[e.unit].side == side)

    def toll(self, units: Iterable[Unit], first: int, last: int) -> float:
        return self.weight_of(*self.losses(units, first, last))

    def weight_of(self, men: int, broke: Iterable[Unit]) -> float:
        """As a share of the harm of the whole game."""
        return (men + _ROUT * sum(unit.strength for unit in broke)) / self._all_harm

    @cached_property
    def _all_harm(self) -> float:
        men, broke = self.losses(self.troops(self.last, self.theatre.sides), 0, self.last)
        return max(1, men + _ROUT * sum(unit.strength for unit in broke))

    def unknown_to(self, leader: UnitId, units: Iterable[Unit], step: int) -> list[Unit]:
        marked = self.chapters[step].contacts.get(leader, ())
        reach = self._known_within
        return [unit for unit in units if all(distance(unit.at, at) > reach for at in marked)]


def middle_of(units: Sequence[Unit]) -> Hex:
    spots = [unit.at for unit in units]
    return min(spots, key=lambda at: sum(distance(at, u.at) * u.full_strength for u in units))


def roughly(men: int) -> str:
    return f"{round(men, 2 - len(str(men))):,}"
