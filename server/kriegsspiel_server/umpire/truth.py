"""The umpire's picture and log: things as they are."""

from collections.abc import Iterable

from attrs import evolve

from kriegsspiel_server.model import events
from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Departed, Friend, Incident, Whim
from kriegsspiel_server.views.digest import casualties, first_few
from kriegsspiel_server.views.incidents import Sentence, Teller, account
from kriegsspiel_server.views.picture import objectives, unit_view
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import Picture


def true_picture(game: Game) -> Picture:
    theatre, world = game.setup.theatre, game.world
    ground = theatre.ground
    return Picture(
        units=tuple(
            evolve(
                unit_view(
                    theatre,
                    game.setup.musters[unit.side],
                    unit.as_friend(theatre.rules, world.clock),
                ),
                address=unit.id,
            )
            for unit in world.units.values()
        ),
        contacts=(),
        objectives=objectives(theatre, world.holders),
        in_sight=tuple((row, 1, ground.columns) for row in range(1, ground.rows + 1)),
        command_radius_metres=None,
    )


def true_friends(game: Game, side: SideId) -> dict[UnitId, Friend]:
    """A side's muster, with each command under the name of whoever has it now."""
    friends, units = game.setup.musters[side].friends, game.world.units
    return friends | {
        u: evolve(f, name=units[u].name) for u, f in friends.items() if units[u].takes_over
    }


def true_account(game: Game, happened: Iterable[Event]) -> list[Sentence]:
    """What the referee did, beyond the public facts."""
    theatre, units = game.setup.theatre, game.world.units
    sentences: list[Sentence] = []
    incidents: dict[str, list[Incident]] = {side: [] for side in theatre.sides}
    for event in happened:
        match event:
            case events.Decided(leader, score, whim) if whim is not Whim.CARRY_ON:
                text = f"{units[leader].name}, left to himself, rolls {score}: {whim}."
                sentences.append(Sentence(text, units[leader].at))
            case events.Commanded(by, leader, price, reached):
                missed = "" if reached else ", but he is out of reach"
                text = f"{units[by].name} pays {price} to command {units[leader].name}{missed}."
                sentences.append(Sentence(text, units[leader].at))
            case events.Waylaid(sender, _, to, at, captor):
                fate = f"taken by {units[captor].name}" if captor else "lost"
                text = f"A courier from {units[sender].name} to {units[to].name} is {fate}."
                sentences.append(Sentence(text, at))
            case events.Captured(place, side):
                sentences.append(Sentence(f"{theatre.sides[side]} holds {place}."))
            case events.Happened(unit, incident) if not isinstance(incident, Departed):
                incidents[units[unit].side].append(incident)
            case _:
                pass
    for side, own in incidents.items():
        teller = Teller(theatre, true_friends(game, side), None, "")
        sentences += [Sentence(f"{side}: {each.text}", each.at) for each in account(teller, own)]
    return sentences


def true_pool_line(game: Game, event: events.Pooled) -> str:
    unit = game.world.units[event.leader]
    return f"{unit.name} ({unit.rating}) rolls {counted(event.points, 'point')}."


def true_digest(before: Game, now: Game) -> str:
    theatre, was = now.setup.theatre, before.world
    fallen = [
        f"{was.units[unit.id].name} has fallen."
        for unit in now.world.units.values()
        if unit.predecessors > was.units[unit.id].predecessors
    ]
    taken = [
        f"{theatre.sides[side]} holds {place}."
        for place, side in now.world.holders.items()
        if side != was.holders.get(place)
    ]
    hurt = [unit for unit in now.world.units.values() if _state(unit) != _state(was.units[unit.id])]
    return first_few(
        (
            *fallen,
            *taken,
            *casualties(
                {unit.id: was.units[unit.id].as_friend(theatre.rules, 0) for unit in hurt},
                {unit.id: unit.as_friend(theatre.rules, 0) for unit in hurt},
            ),
        )
    )


def _state(unit: Unit) -> tuple[object, ...]:
    return unit.strength, unit.morale, unit.presence
