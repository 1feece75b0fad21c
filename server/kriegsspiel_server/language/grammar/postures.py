"""How a command is to be drawn up on its front."""

from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.scope import Scope
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner, Posture
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

BATTLE.words(
    "adverb",
    {
        "in (two|2) lines": Manner(posture=Posture(two_lines=True)),
        "(behind the crest|on the reverse slope)": Manner(posture=Posture(behind_crest=True)),
    },
)
BATTLE.words("wings", {f"{side} [flank]": (side,) for side in ("left", "right")})
BATTLE.words("wings", {"both flanks": ("left", "right")})


@BATTLE.form("manner", "refuse {wings}")
@BATTLE.form("adverb", "refusing {wings}")
def _refuse(_: Scope, wings: tuple[str, ...]) -> Manner:
    return Manner(posture=Posture(refused=wings))


@BATTLE.form("manner", "keep abreast of {friend}")
@BATTLE.form("adverb", "[keeping] abreast of {friend}")
def _abreast(_: Scope, friend: Friend) -> Manner:
    return Manner(posture=Posture(abreast_of=friend.id))


@BATTLE.series("units", "unit", "(,|[,] and)")
def _units(_: Scope, units: list[Friend]) -> tuple[UnitId, ...]:
    return tuple(dict.fromkeys(unit.id for unit in units))


@BATTLE.form("manner", "keep {units} in reserve")
@BATTLE.form("adverb", "(keeping|with) {units} in reserve")
def _keep_back(scope: Scope, units: tuple[UnitId, ...]) -> Manner:
    scope.reserve += units
    return Manner(posture=Posture(kept_back=units))


BATTLE.same("manner", "{commitment}")


@BATTLE.form("commitment", "commit {units}")
def _commit(_: Scope, units: tuple[UnitId, ...]) -> Manner:
    return Manner(posture=Posture(committed=units))


@BATTLE.form("commitment", "commit [your] reserve")
def _commit_the_reserve(scope: Scope) -> Manner:
    """Those whom this line keeps back, or else the latest order that he is known to have."""
    told, duty = scope.outlook.knowledge.told.get(scope.who.id), scope.who.duty
    standing = told.order if told and (duty is None or duty.stamp < told.stamp) else duty
    units = scope.reserve or (standing.manner.posture.kept_back if standing else ())
    if not units:
        text = f"As far as you know, {scope.who.name} keeps nobody in reserve. Name the unit."
        raise RefusalError(Code.CANNOT, text)
    return _commit(scope, tuple(dict.fromkeys(units)))
