"""The result of a game that is over."""

from kriegsspiel_server.referee.victory import men_and_losses, points_held
from kriegsspiel_server.views.briefing import result_text
from kriegsspiel_server.views.epilogue import butchers_bill, epilogue
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.view import Result, SideResult


def result(game: Game) -> Result | None:
    world, theatre = game.world, game.setup.theatre
    if world.verdict is None:
        return None
    winners, reason = world.verdict.winners, world.verdict.reason
    camps = (camp for side, camp in theatre.camps.items() if side not in world.beaten)
    points = [points_held(game, camp) for camp in dict.fromkeys(camps)]
    return Result(
        winners=winners,
        reason=reason,
        turns=world.turn,
        pulses=world.pulses,
        sides={side: SideResult(*men_and_losses(game, side)) for side in theatre.sides},
        text=result_text(theatre, winners, reason, points, world.beaten),
        places=world.holders,
        epilogue=(*_bills(game), *epilogue(world.epilogue)),
    )


def _bills(game: Game) -> list[str]:
    """The losses of bodies of troops, split by the tables for one man's wound."""
    theatre, found = game.setup.theatre, []
    for side, name in theatre.sides.items():
        lost = men_and_losses(game, side)[1]
        taken = sum(unit.taken for unit in game.world.units.values() if unit.side == side)
        if lost and theatre.rules.wounds and not theatre.rules.skirmish:
            found.append(butchers_bill(theatre.rules.wounds, name, lost, min(lost, taken)))
    return found
