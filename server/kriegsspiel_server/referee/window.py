"""The pulses that one window covers: one, or on campaign, those of a watch."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.player_lines import Bid, Prefer
from kriegsspiel_server.referee.pulse import Desks
from kriegsspiel_server.referee.resolve import Ruling, resolve
from kriegsspiel_server.referee.scales import pulse_class
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.world.game import Game


def runs_until(game: Game) -> Time:
    """When the next window's pulses end, unless they are cut short."""
    theatre, clock = game.setup.theatre, game.world.clock
    return clock + pulse_class(game).window_seconds(theatre, clock)


def resolve_window(
    game: Game, desks: Desks, played: frozenset[UnitId], dice: Dice, people: Sequence[UnitId] = ()
) -> list[Ruling]:
    """Orders go in the first pulse. A bid, and the choice that goes with it, stand for each.
    It is cut short for `people`, and not for the computer, and for all when a retreat begins."""
    end, rulings = runs_until(game), [resolve(game, desks, played, dice)]
    while (now := rulings[-1].game).world.clock < end and not now.world.verdict:
        if now.world.retreats.keys() != game.world.retreats.keys():
            break
        if any(_is_alarmed(game.outlook(seat), now.outlook(seat)) for seat in people):
            break
        rulings.append(resolve(now, standing_entries(desks), played, dice))
    return rulings


def standing_entries(desks: Desks) -> Desks:
    return {
        seat: [entry for entry in entries if isinstance(entry.note, Bid | Prefer)]
        for seat, entries in desks.items()
    }


def _is_alarmed(before: Outlook, now: Outlook) -> bool:
    """Whether he has had his first contact, or has heard a new battle begin."""
    if now.threats and not before.knowledge.contacts:
        return True
    last, latest = before.knowledge.last_firing, now.knowledge.last_firing
    lull = now.rules.for_campaign.lull_seconds
    return latest is not None and (last is None or latest - last > lull)
