"""The truth, and each leader's picture, as marks on a map."""

from collections.abc import Iterable, Iterator

from kriegsspiel_server.debrief.scales import for_scale
from kriegsspiel_server.debrief.story import NEAR_ENOUGH
from kriegsspiel_server.knowledge.outlook import Outlook, Theatre
from kriegsspiel_server.model.ids import SideId, Time
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_server.views import display
from kriegsspiel_server.views.news.enemy import label
from kriegsspiel_server.views.typed_orders import standing_order
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.debrief import FrontMark, Mark
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.states import UnitState


def _state(theatre: Theatre, morale: Morale | None) -> UnitState | None:
    if morale is Morale.BROKEN:
        return for_scale(theatre.rules).broken
    return UnitState(morale) if morale else None


def mark_of(theatre: Theatre, unit: Unit | Friend, side: SideId, as_of: str | None = None) -> Mark:
    return Mark(
        unit.id,
        unit.name,
        side,
        unit.kind,
        unit.at,
        unit.guns or unit.strength,
        _state(theatre, unit.morale),
        DIRECTIONS[unit.facing],
        (unit.person.posture if unit.person else unit.formation).value,
        as_of,
    )


def fronts_of(theatre: Theatre, units: Iterable[Unit]) -> Iterator[FrontMark]:
    verbs = display.for_scale(theatre.rules).settings.attacking_verbs
    for unit in units:
        if unit.duty and unit.duty.front:
            order = standing_order(unit.duty)
            attacked = not order.done and any(map(order.begins_with, verbs))
            yield FrontMark(unit.id, unit.side, unit.duty.front, attacked)


def believed(outlook: Outlook) -> Iterator[Mark]:
    """An enemy who is known to have moved on is left out."""
    theatre = outlook.theatre

    def dated(time: Time) -> str | None:
        return None if time >= outlook.clock else theatre.iso(time)

    for friend in outlook.friends.values():
        if friend.presence is Presence.PRESENT:
            yield mark_of(theatre, friend, friend.ally or outlook.muster.side, dated(friend.as_of))
    for contact in outlook.knowledge.contacts:
        if not contact.vacated:
            yield _contact(theatre, contact, dated(contact.as_of))


def is_unplaced(outlook: Outlook, unit: Unit) -> bool:
    """Whether it is an enemy with none of the leader's contacts near it."""
    near = (distance(unit.at, contact.at) <= NEAR_ENOUGH for contact in outlook.enemies)
    return not outlook.is_ours(unit.side) and not any(near)


def _contact(theatre: Theatre, contact: Contact, as_of: str | None) -> Mark:
    looks = contact.looks
    shape = looks.posture or looks.formation
    return Mark(
        None,
        label(theatre, looks),
        looks.side,
        looks.kind,
        contact.at,
        looks.size,
        _state(theatre, looks.morale),
        None if looks.facing is None else DIRECTIONS[looks.facing],
        shape and shape.value,
        as_of,
    )
