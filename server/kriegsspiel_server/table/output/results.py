"""The result of a game that is over."""

from kriegsspiel_server.referee.victory import men_and_losses, points_held
from kriegsspiel_server.rules.turns import margin
from kriegsspiel_server.views.display import for_scale
from kriegsspiel_server.views.result_text import epilogue
from kriegsspiel_server.views.victory import margin_text, result_text
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.states import ResultReason
from kriegsspiel_shared.text import counted, listed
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
        units = [unit for unit in world.units.values() if unit.side == side]
        taken = min(lost, sum(unit.troops.taken for unit in units))
        held = listed([place for place, holder in world.holders.items() if holder == side])
        text = f"{name} {wording.losses(men, lost)}" + (f", and held {held}." if held else ".")
        verdict = "Victory" if side in winners else "Defeat"
        sides[side] = SideResult(
            men,
            lost,
            text,
            verdict if winners else "",
            in_order=sum(u.full_strength - u.casualties for u in units if not u.broken),
            prisoners=taken,
            guns=sum(unit.troops.full_guns for unit in units),
            guns_lost=sum(unit.troops.full_guns - unit.guns for unit in units),
        )
        casualties += wording.casualties(theatre.rules, name, lost, taken)
    decided = world.decision.pulses if world.decision else world.pulses
    retreat = world.retreats.get(world.beaten[-1]) if world.beaten else None
    ordered = bool(retreat and retreat.ordered)
    text = result_text(theatre, winners, reason, points, world.beaten, ordered=ordered)
    graded = None
    if retreat and not retreat.given_up and world.decision and reason is not ResultReason.UMPIRE:
        saved = _together([sides[side] for side in theatre.camps[world.beaten[-1]]])
        graded = margin(
            saved.strength, saved.in_order, saved.prisoners, saved.guns, saved.guns_lost
        )
        text = f"{text} {margin_text(graded, saved)}"
    length = f"It lasted {wording.length(theatre.rules, world.turn, world.pulses)}"
    if decided < world.pulses:
        length += f", with {counted(world.pulses - decided, 'pulse')} of retreat"
    return Result(
        winners=winners,
        reason=reason,
        turns=world.turn,
        pulses=world.pulses,
        sides=sides,
        text=text,
        places=world.holders,
        epilogue=(*casualties, *epilogue(world.epilogue)),
        length=f"{length}.",
        decided=decided,
        margin=graded,
    )


def _together(allies: list[SideResult]) -> SideResult:
    return SideResult(
        strength=sum(each.strength for each in allies),
        losses=sum(each.losses for each in allies),
        in_order=sum(each.in_order for each in allies),
        prisoners=sum(each.prisoners for each in allies),
        guns=sum(each.guns for each in allies),
        guns_lost=sum(each.guns_lost for each in allies),
    )
