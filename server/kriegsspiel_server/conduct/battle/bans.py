"""Keeping to what an order forbids."""

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve

from kriegsspiel_server.conduct.battle.believed_map import Board
from kriegsspiel_server.conduct.battle.formations import intend
from kriegsspiel_server.conduct.battle.intent import Intent
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.orders import Ban, Deed
from kriegsspiel_shared.geometry.hexes import Hex, distance, lies_beyond
from kriegsspiel_shared.ground import PlaceKind
from kriegsspiel_shared.rulebook.battle import Morale

_AT_HAND = 3
"""Troops who are stopped further off than this have not yet been held up by it."""


def spares(bans: Sequence[Ban], enemy: Contact, deed: Deed = Deed.ATTACK) -> bool:
    """Whether those troops are not to be attacked, or to have the deed done to them."""
    deeds = {deed, Deed.ATTACK, Deed.FIGHT}
    deeds |= {Deed.PURSUE} if enemy.looks.morale is Morale.BROKEN else set()
    return any(ban.deed in deeds and ban.covers(enemy.at, enemy.looks.kind) for ban in bans)


def _river_bed(board: Board, ban: Ban) -> frozenset[Hex]:
    """Of the one river that it names, if it does."""
    name, places = (ban.place and ban.place.name) or "", board.ground.by_name
    river = places.get(name) or places.get(name.removeprefix("the "))
    return board.ground.area(river) if river and river.kind is PlaceKind.RIVER else frozenset()


def out_of_bounds(board: Board, bans: Sequence[Ban], start: Hex, spot: Hex) -> bool:
    """Troops who are past a limit already may come back, and may get off a crossing."""
    for ban in bans:
        if ban.deed is Deed.CROSS and (bed := _river_bed(board, ban)):
            if spot in bed and start not in bed:
                return True
        elif ban.deed is Deed.CROSS and board.ground.at(spot).crossing:
            named = ban.place is None or distance(ban.place.at, spot) <= 1
            if named and not board.ground.at(start).crossing:
                return True
        elif ban.deed is Deed.ENTER and ban.place:
            inside = board.whole_of(ban.place.at)
            if spot in inside and start not in inside:
                return True
        elif ban.deed is Deed.PASS and ban.place and ban.bearing:
            marks = ban.place.at, start
            if all(lies_beyond(spot, mark, ban.bearing) for mark in marks):
                return True
    return False


def restrained(board: Board, unit: Friend, intent: Intent, bans: Sequence[Ban]) -> Intent:
    """The same intent, stopped short of forbidden ground and of troops who are to be spared."""
    if not bans:
        return intent
    aim, enemies = intent.aim, board.outlook.enemies
    spared = [enemy.at for enemy in enemies if spares(bans, enemy)]
    if any(enemy.at == aim.target and spares(bans, enemy, Deed.CHARGE) for enemy in enemies):
        aim = evolve(aim, charge=False)
    if aim.target in spared and not board.outlook.kind(unit).serves_guns:
        aim = evolve(aim, target=None)
    if aim.charge and aim.target and out_of_bounds(board, bans, unit.at, aim.target):
        aim = evolve(aim, charge=False)
    allowed = list(takewhile(lambda s: not out_of_bounds(board, bans, unit.at, s.to), intent.route))
    clear = allowed
    if not intent.retiring and board.outlook.kind(unit).troops:
        clear = list(takewhile(lambda s: all(distance(s.to, at) > 1 for at in spared), allowed))
    if len(clear) == len(intent.route):
        return evolve(intent, aim=aim)
    way = [(stride.to, stride.waypoints) for stride in clear]
    short = aim.cut_short(way[-1][0] if way else unit.at)
    return evolve(
        intend(board, unit, short, way, None, retiring=intent.retiring and bool(way)),
        keeps_station=intent.keeps_station,
        keeps_clear=len(clear) < len(allowed) and len(clear) <= _AT_HAND,
        keeps_back=len(clear) == len(allowed) and board.outlook.kind(unit).troops,
    )
