"""One leader's picture beside the truth, in words."""

from collections.abc import Iterator

from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.views.news.enemy import label
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.text import listed


def comparison(game: Game, leader: Unit) -> Iterator[tuple[str, str, str]]:
    """Rows of a name, what he believes, and how it truly is."""
    outlook, theatre, units = game.outlook(leader.id), game.theatre, game.world.units

    def age(time: int) -> str:
        return f", as of {theatre.hour(time)}" if time < outlook.clock else ""

    for friend in outlook.friends.values():
        believed, true = _state(friend), _state(units[friend.id])
        yield friend.name, believed + age(friend.as_of), "so it is" if believed == true else true
    enemies = [u for u in units.values() if u.present and not outlook.is_ours(u.side)]
    for contact in outlook.knowledge.contacts:
        there = listed([each.name for each in enemies if each.at == contact.at])
        believed = f"{'gone from ' if contact.vacated else ''}{contact.at}{age(contact.as_of)}"
        yield f"enemy {label(theatre, contact.looks)}", believed, there or "nobody is there"
    marked = {contact.at for contact in outlook.knowledge.contacts if not contact.vacated}
    for enemy in enemies:
        if enemy.at not in marked:
            yield f"({enemy.name})", "nothing", _state(enemy)
    for spot, _ in game.world.terrain:
        yield str(spot), outlook.ground.at(spot).name, theatre.ground.at(spot).name


def _state(unit: Friend | Unit) -> str:
    if not unit.present:
        return unit.presence
    if unit.person:
        return f"{unit.at}, {unit.person.posture if unit.strength else 'down'}"
    return f"{unit.at}, {unit.strength:,} men, {unit.morale}" if unit.strength else str(unit.at)
