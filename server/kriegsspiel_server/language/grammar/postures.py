"""How a command is to be drawn up on its front."""

from typing import Any

from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.scope import Scope, cannot
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.orders import Manner, Posture


def _drawn_up(**posture: Any) -> Manner:
    return Manner(posture=Posture(**posture))


BATTLE.words("adverb", {"in (two|2) lines": _drawn_up(two_lines=True)})
BATTLE.words("adverb", {"(behind the crest|on the reverse slope)": _drawn_up(behind_crest=True)})
BATTLE.words("wings", {f"{side} [flank]": (side,) for side in ("left", "right")})
BATTLE.words("wings", {"both flanks": ("left", "right")})
BATTLE.makes("manner", "refuse {refused:wings}", _drawn_up)
BATTLE.makes("adverb", "refusing {refused:wings}", _drawn_up)
BATTLE.makes("neighbour", "{friend}", lambda friend: friend.id)
BATTLE.makes("manner", "keep abreast of {abreast_of:neighbour}", _drawn_up)
BATTLE.makes("adverb", "[keeping] abreast of {abreast_of:neighbour}", _drawn_up)
BATTLE.listing("units", "unit", "(,|[,] and)", lambda units: tuple({u.id: u for u in units}))
BATTLE.makes("commitment", "commit {committed:units}", _drawn_up)
BATTLE.same("manner", "{commitment}")


@BATTLE.form("manner", "keep {units} in reserve")
@BATTLE.form("adverb", "(keeping|with) {units} in reserve")
def _keep_back(scope: Scope, units: tuple[UnitId, ...]) -> Manner:
    scope.reserve += units
    return _drawn_up(kept_back=units)


@BATTLE.form("commitment", "commit [your] reserve")
def _commit_the_reserve(scope: Scope) -> Manner:
    """Those whom this line keeps back, or else the latest order that he is known to have."""
    told, duty = scope.outlook.knowledge.told.get(scope.who.id), scope.who.duty
    standing = told.order if told and (duty is None or duty.stamp < told.stamp) else duty
    units = scope.reserve or (standing.manner.posture.kept_back if standing else ())
    if not units:
        text = f"As far as you know, {scope.who.name} keeps nobody in reserve. Name the unit."
        raise cannot(text)
    return _drawn_up(committed=tuple(dict.fromkeys(units)))
