"""One leader's picture of the field."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from attrs import evolve

from kriegsspiel_server.conduct.battle.flat_chart import troops_of
from kriegsspiel_server.knowledge.outlook import Muster, Outlook, Theatre
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_server.views.campaign.supply import as_of_today, notes_on_campaign
from kriegsspiel_server.views.enemy import label
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.skirmish.status import notes_on, person_view
from kriegsspiel_server.views.visible_ground import panorama
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, Hex, distance, in_front
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.geometry.sight import field_of_view
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.view import ContactView, ObjectiveView, Picture, UnitView

_WEARINESS = ("tired", "exhausted")


def picture(outlook: Outlook, *, with_sight: bool = True) -> Picture:
    """The ground in sight is the costliest part, and only people look at it."""
    knowledge, me = outlook.knowledge, outlook.me
    holders = {place: holding.side for place, holding in knowledge.holdings.items()}
    radius, persons = (
        outlook.rules.command.commander_radius_metres[me.rating],
        outlook.rules.skirmish,
    )
    radius = persons.voice.metres if persons else radius
    contacts = sorted(knowledge.contacts, key=lambda contact: contact.number)
    return Picture(
        units=_own_units(outlook),
        contacts=tuple(_contact(outlook.theatre, contact) for contact in contacts),
        objectives=objectives(outlook.theatre, holders),
        in_sight=_ground_in_sight(outlook) if with_sight else (),
        command_radius_metres=radius if outlook.leaders_under(me) or persons else None,
        figure=outlook.figure.id if outlook.rules.skirmish else None,
        terrain=tuple((each.at, each.symbol) for each in knowledge.terrain),
    )


def objectives(theatre: Theatre, holders: dict[str, SideId]) -> tuple[ObjectiveView, ...]:
    return tuple(
        ObjectiveView(place.name, place.at, place.points, holders.get(place.name))
        for place in theatre.ground.objectives
    )


def unit_view(phrasing: Phrasing, theatre: Theatre, side: SideId, friend: Friend) -> UnitView:
    rules = theatre.rules
    kind, present = rules.kinds[friend.kind], friend.presence is Presence.PRESENT
    notes = [_WEARINESS[min(friend.weariness, 2) - 1]] * bool(friend.weariness)
    if kind.fire and friend.ammunition * 4 <= kind.ammunition:
        notes.append("short of ammunition" if friend.ammunition else "no ammunition")
    notes += ["in action"] * (friend.fighting and present)
    notes += ["garrison"] * friend.garrison + ["wounded"] * bool(friend.injury)
    notes += notes_on_campaign(friend) * present
    notes = notes_on(rules, friend) if friend.person else notes
    if friend.takes_over > friend.reported:
        notes.append(f"takes over at {theatre.hour(friend.takes_over)}")
    if friend.presence is Presence.EXPECTED:
        notes.append(theatre.due(friend))
    order = phrasing.duty(friend.duty) if friend.duty else None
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
        state=friend.morale.value if present else friend.presence.value,
        notes=tuple(notes),
        reported=theatre.iso(friend.reported),
        order=order or ("hold" if friend.leads and not friend.ally else None),
        due=theatre.iso(friend.arrives) if friend.presence is Presence.EXPECTED else None,
        radius_metres=rules.command.leader_radius_metres[friend.rating] if friend.leads else None,
    )
    if friend.person is None:
        return view
    down = view.state == Morale.BROKEN
    return evolve(
        view,
        state="down" if down else view.state,
        order=None if down else view.order,
        radius_metres=None,
        person=person_view(rules, friend),
    )


@lru_cache(maxsize=64)
def _as_mustered(theatre: Theatre, muster: Muster) -> dict[UnitId, UnitView]:
    """In a great army a leader has news of few, and sees the rest as all his side do."""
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
    views[outlook.figure.id] = evolve(
        views[outlook.figure.id], address="me", told=None, told_at=None, price=None
    )
    return tuple(views.values())


def _as_his_own(outlook: Outlook, phrasing: Phrasing, friend: Friend, view: UnitView) -> UnitView:
    priced = outlook.in_reach(friend) if friend.person else friend.leads
    told = outlook.knowledge.told.get(friend.id)
    price = outlook.price(friend) if priced else None
    if price and outlook.rules.command.pool == "flat":
        price = max(1, len(troops_of(outlook, friend.id)))
    return evolve(
        view,
        address=names_in(outlook).address(friend),
        told=phrasing.order(told.order) if told else None,
        told_at=outlook.theatre.iso(told.stamp.written) if told else None,
        price=price,
    )


def _contact(theatre: Theatre, contact: Contact) -> ContactView:
    looks = contact.looks
    state = (
        "down" if theatre.rules.skirmish and looks.morale else looks.morale and looks.morale.value
    )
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
        state="moved on" if contact.vacated else state,
        stance=looks.posture.value if looks.posture else None,
        reloading=looks.reloading and contact.in_sight,
    )


def _ground_in_sight(outlook: Outlook) -> tuple[tuple[int, int, int], ...]:
    if outlook.rules.skirmish:
        return runs(_ground_in_front(outlook))
    ground, sight, known = outlook.ground, outlook.rules.sight, outlook.knowledge
    metres = ((eye, sight.reach(ground.level(eye), known.sight_limit)) for eye in known.eyes)
    return panorama(ground, ((eye, max(1, ground.hexes(each))) for eye, each in metres))


def _ground_in_front(outlook: Outlook) -> set[Hex]:
    """Persons see what is ahead of them, and in the dark, what is near or lit."""
    ground, knowledge = outlook.ground, outlook.knowledge
    reach = ground.hexes(outlook.rules.sight.troops_metres)
    near = ground.hexes(knowledge.sight_limit) if knowledge.sight_limit else reach
    return {
        spot
        for eye, facing in zip(knowledge.eyes, knowledge.facings, strict=True)
        for spot in field_of_view(ground, eye, reach if lit(ground) else near)
        if distance(eye, spot) <= 1
        or (in_front(eye, facing, spot) and (distance(eye, spot) <= near or spot in lit(ground)))
    }


def runs(spots: Iterable[Hex]) -> tuple[tuple[int, int, int], ...]:
    """Hexes as (row, first column, last column)."""
    ordered = enumerate(sorted(spots, key=lambda spot: (spot.row, spot.col)))
    found = []
    for (row, _), run in groupby(ordered, key=lambda each: (each[1].row, each[1].col - each[0])):
        columns = [spot.col for _, spot in run]
        found.append((row, columns[0], columns[-1]))
    return tuple(found)
