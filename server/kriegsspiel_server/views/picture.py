"""One leader's picture of the field."""

from functools import lru_cache

from attrs import evolve

from kriegsspiel_server.conduct.battle.flat_chart import troops_of
from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Instruction
from kriegsspiel_server.model.news import Contact, Finished, Friend, Presence
from kriegsspiel_server.views.campaign.supply import as_of_today
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.news.enemy import label
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.standing_routes import with_routes
from kriegsspiel_server.views.typed_orders import is_confirmed, sent_order, standing_order
from kriegsspiel_shared.geometry.hexes import DIRECTIONS
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.states import UnitNote, UnitState
from kriegsspiel_shared.view import ContactView, ObjectiveView, Picture, UnitView


def picture(outlook: Outlook, *, with_sight: bool = True) -> Picture:
    """The ground in sight and the routes are the costliest parts, and only people look at them."""
    knowledge, teller = outlook.knowledge, narrator(outlook.rules)
    holders = {place: holding.side for place, holding in knowledge.holdings.items()}
    contacts = sorted(knowledge.contacts, key=lambda contact: contact.number)
    units = _own_units(outlook)
    return Picture(
        units=with_routes(outlook, units) if with_sight else units,
        contacts=tuple(_contact(outlook.theatre, contact) for contact in contacts),
        objectives=objectives(outlook.theatre, holders),
        in_sight=teller.ground_in_sight(outlook) if with_sight else (),
        command_radius_metres=teller.command_radius(outlook),
        figure=teller.figure(outlook),
        terrain=tuple((each.at, each.symbol) for each in knowledge.terrain),
        places=outlook.theatre.named,
    )


def objectives(theatre: Theatre, holders: dict[str, SideId]) -> tuple[ObjectiveView, ...]:
    return tuple(
        ObjectiveView(place.name, place.at, place.points, holders.get(place.name))
        for place in theatre.ground.objectives
    )


def unit_view(phrasing: Phrasing, theatre: Theatre, side: SideId, friend: Friend) -> UnitView:
    rules = theatre.rules
    notes = narrator(rules).notes(rules, friend)
    if friend.takes_over > friend.reported:
        notes[UnitNote.TAKES_OVER] = f"takes over at {theatre.hour(friend.takes_over)}"
    if friend.presence is Presence.EXPECTED:
        notes[UnitNote.DUE] = theatre.due(friend)
    holds = "hold" if friend.leads and not friend.ally else None
    order = phrasing.duty(friend.duty) if friend.duty else holds
    view = UnitView(
        id=friend.id,
        name=friend.name,
        at=friend.at,
        strength=friend.strength,
        as_of=theatre.iso(friend.as_of),
        side=friend.ally or side,
        kind=friend.kind,
        where=where(theatre.ground, friend.at),
        leader=friend.leader,
        commands=friend.commands,
        leads=friend.leads,
        guns=friend.guns,
        formation=friend.formation.value,
        facing=DIRECTIONS[friend.facing],
        state=UnitState(friend.morale if friend.present else friend.presence),
        notes=tuple(notes.values()),
        note_codes=tuple(notes),
        reported=theatre.iso(friend.reported),
        order=order,
        order_data=standing_order(friend.duty) if order else None,
        due=theatre.iso(friend.arrives) if friend.presence is Presence.EXPECTED else None,
        radius_metres=rules.command.leader_radius_metres[friend.rating] if friend.leads else None,
        front=friend.duty.front if friend.duty and friend.present else None,
    )
    return narrator(rules).with_details(rules, friend, view)


@lru_cache(maxsize=64)
def _as_mustered(theatre: Theatre, muster: Muster) -> dict[UnitId, UnitView]:
    """Shared by a whole side, since a leader in a large army has news of only a few units."""
    phrasing, friends = Phrasing.among(theatre, muster.friends), muster.friends.values()
    return {friend.id: unit_view(phrasing, theatre, muster.side, friend) for friend in friends}


def _own_units(outlook: Outlook) -> tuple[UnitView, ...]:
    theatre, phrasing = outlook.theatre, Phrasing.among(outlook.theatre, outlook.friends)
    views = _as_mustered(theatre, outlook.muster) | {
        friend.id: unit_view(phrasing, theatre, outlook.muster.side, as_of_today(outlook, friend))
        for friend in outlook.knowledge.friends.values()
    }
    for friend in outlook.subordinates:
        views[friend.id] = _as_his_own(outlook, phrasing, friend, views[friend.id])
    for friend in _displaced(outlook):
        view, note = views[friend.id], UnitNote.DISPLACED
        views[friend.id] = evolve(
            view, notes=(note.value, *view.notes), note_codes=(note, *view.note_codes)
        )
    views[outlook.figure.id] = evolve(
        views[outlook.figure.id], address="me", told=None, told_data=None, told_at=None, price=None
    )
    return tuple(views.values())


def _displaced(outlook: Outlook) -> list[Friend]:
    """Enemy troops have been seen in their hex since he last had news of them."""
    enemies = {each.at: each for each in sorted(outlook.enemies, key=lambda c: c.as_of)}
    others = (f for f in outlook.friends.values() if f.present and f.id != outlook.figure.id)
    standing = (friend for friend in others if not (friend.person and friend.broken))
    pairs = ((friend, enemies[friend.at]) for friend in standing if friend.at in enemies)
    return [friend for friend, enemy in pairs if enemy.in_sight or enemy.as_of > friend.as_of]


def _as_his_own(outlook: Outlook, phrasing: Phrasing, friend: Friend, view: UnitView) -> UnitView:
    priced = narrator(outlook.rules).can_be_commanded(outlook, friend)
    told = outlook.knowledge.told.get(friend.id)
    price = outlook.price(friend) if priced else None
    if price and outlook.rules.command.pool is PoolKind.FLAT:
        price = max(1, len(troops_of(outlook, friend.id)))
    view = evolve(view, address=names_in(outlook).address(friend), price=price)
    if told is None:
        return view
    confirmed = is_confirmed(friend, told.stamp) or _has_done(outlook, friend, told)
    return evolve(
        view,
        told=phrasing.order(told.order),
        told_data=sent_order(outlook.theatre, told.order, confirmed=confirmed),
        told_at=outlook.theatre.iso(told.stamp.written),
    )


def _has_done(outlook: Outlook, troops: Friend, told: Instruction) -> bool:
    """Troops who go back to their leader keep no trace of an order, but he has reported it done."""
    latest = outlook.knowledge.latest.get(troops.id, ())
    done = [each.task for each in latest if isinstance(each, Finished)]
    is_back = not troops.leads and troops.duty is None and troops.reported > told.stamp.written
    return is_back and any(task in done for task in told.order.tasks[-1:])


def _contact(theatre: Theatre, contact: Contact) -> ContactView:
    looks = contact.looks
    state = narrator(theatre.rules).contact_state(looks.morale) if looks.morale else None
    return ContactView(
        id=contact_id(contact),
        label=label(theatre, looks),
        at=contact.at,
        as_of=theatre.iso(contact.as_of),
        where=where(theatre.ground, contact.at),
        in_sight=contact.in_sight,
        source=contact.source,
        side=looks.side,
        kind=looks.kind,
        strength=looks.size,
        formation=looks.formation.value if looks.formation else None,
        facing=None if looks.facing is None else DIRECTIONS[looks.facing],
        state=UnitState.MOVED_ON if contact.vacated else state,
        stance=looks.posture.value if looks.posture else None,
        reloading=looks.reloading and contact.in_sight,
    )
