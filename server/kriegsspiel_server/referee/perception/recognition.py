"""Knowing a friend again, and keeping an enemy in sight, from one look to the next."""

from collections.abc import Container, Iterable
from itertools import takewhile

from kriegsspiel_server.knowledge.state import Sighting
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Appearance, Friend, Presence
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Track, Tracking
from kriegsspiel_server.world.units import Unit


def introduced(pulse: Pulse, to: Unit, unit: Unit, known: Container[UnitId]) -> list[Friend]:
    """Friends who have joined since the start say who they are and whom they serve under."""
    chain = takewhile(lambda each: each.id not in known, (unit, *pulse.chain_above(unit)))
    ally = None if unit.side == to.side else unit.side
    met = (pulse.as_friend(each) for each in chain)
    return [evolve(each, ally=ally, duty=None, snag=None, station=each.at) for each in met]


def glimpse(known: Friend, unit: Unit, clock: int) -> Friend:
    """What was known of a friend, brought up to date with what can be seen from afar."""
    plain_to_see = unit.broken or known.broken
    return evolve(
        known,
        presence=Presence.PRESENT,
        at=unit.at,
        facing=unit.facing,
        formation=unit.formation,
        morale=unit.morale if plain_to_see else known.morale,
        as_of=clock,
    )


def tracked(
    before: Tracking, seen: Iterable[tuple[Unit, int | None, Appearance]]
) -> tuple[tuple[Sighting, ...], Tracking]:
    """Each comes with the roll for its estimate. They are numbered by what can be seen, never by
    the order in which the true units are listed."""

    def as_seen(each: tuple[Unit, int | None, Appearance]) -> tuple[object, ...]:
        unit, _, looks = each
        return unit.at.row, unit.at.col, looks.kind or "", looks.size or 0

    made, tracks, sightings = before.made, {}, []
    for unit, roll, looks in sorted(seen, key=as_seen):
        number = before.tracks[unit.id].number if unit.id in before.tracks else made + 1
        made = max(made, number)
        tracks[unit.id] = Track(number, roll)
        sightings.append(Sighting(number, unit.at, looks))
    return tuple(sightings), Tracking(tracks, made)
