"""The result of a game that is over."""

from kriegsspiel_server.referee.victory import men_and_losses, points_held
from kriegsspiel_server.views.display import for_scale
from kriegsspiel_server.views.epilogue import epilogue
from kriegsspiel_server.views.victory import result_text
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import Result, SideResult


def result(game: Game) -> Result | None:
    world, theatre = game.world, game.setup.theatre
    if world.verdict is None:
        return None
    winners, reason = world.verdict.winners, world.verdict.reason
    camps = (camp for side, camp in theatre.camps.items() if side not in world.beaten)
    points = [points_held(game, camp) for camp in dict.fromkeys(camps)]
    wording, sides, casualties = for_scale(theatre.rules).result_text, {}, []
    for side, name in theatre.sides.items():
        men, lost = men_and_losses(game, side)
        taken = sum(unit.troops.taken for unit in world.units.values() if unit.side == side)
        held = listed([place for place, holder in world.holders.items() if holder == side])
        text = f"{name} {wording.losses(men, lost)}" + (f", and held {held}." if held else ".")
        verdict = "Victory" if side in winners else "Defeat"
        sides[side] = SideResult(men, lost, text, verdict if winners else "")
        casualties += wording.casualties(theatre.rules, name, lost, min(lost, taken))
    return Result(
        winners=winners,
        reason=reason,
        turns=world.turn,
        pulses=world.pulses,
        sides=sides,
        text=result_text(theatre, winners, reason, points, world.beaten),
        places=world.holders,
        epilogue=(*casualties, *epilogue(world.epilogue)),
        length=f"It lasted {wording.length(theatre.rules, world.turn, world.pulses)}.",
    )
