"""The figures of each side at one step, for the charts."""

from collections import Counter
from collections.abc import Iterable

from kriegsspiel_server.debrief.map_marks import is_unplaced
from kriegsspiel_server.model.events import Commanded, Event, Paid, PlayOrdered, Rolled
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Presence
from kriegsspiel_server.referee.victory import men_and_losses
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.debrief import Tally


def points_spent(events: Iterable[Event]) -> Counter[UnitId]:
    """A bid counts in the second roll after a tie too, and is paid once."""
    spent: Counter[UnitId] = Counter()
    bids: dict[UnitId, int] = {}
    for event in events:
        match event:
            case Commanded(by, _, points) | Paid(by, points):
                spent[by] += points
            case Rolled(key, factors=factors) if key.purpose == "initiative":
                bids[key.unit] = max(bids.get(key.unit, 0), factors.get("bid", 0))
            case PlayOrdered():
                spent.update(bids)
                bids = {}
            case _:
                pass
    return spent


def tally(game: Game, side: SideId, spent: Counter[UnitId]) -> Tally:
    units, outlook = game.world.units.values(), game.outlook(game.setup.musters[side].commander)
    up = [unit for unit in units if unit.present and not unit.broken]
    own = [f for f in outlook.friends.values() if f.presence is Presence.PRESENT and not f.ally]
    times = [*(friend.as_of for friend in own), *(each.as_of for each in outlook.enemies)]
    enemy = [unit for unit in up if not outlook.is_ours(unit.side)]
    placed = sum(unit.strength for unit in enemy if not is_unplaced(outlook, unit))
    return Tally(
        strength=sum(unit.strength for unit in up if unit.side == side),
        lost=men_and_losses(game, side)[1],
        spent=sum(spent[unit.id] for unit in units if unit.side == side),
        stale_seconds=sum(outlook.clock - time for time in times) // max(1, len(times)),
        enemy_placed=100 * placed // max(1, sum(unit.strength for unit in enemy)),
    )
