"""The lines that are no orders, and the frame that every order has: `NAME: ...`."""

from itertools import chain

from kriegsspiel_server.language.grammar.forms import BATTLE, COMMON
from kriegsspiel_server.language.grammar.scope import Scope, not_exact
from kriegsspiel_server.model import player_lines
from kriegsspiel_server.model.player_lines import Give, Several

PLEASE = "[(please|kindly) [,]]"
polite = (PLEASE + " {} [[,] (at once|now|immediately)] [[,|;] (please|thank you|thanks)]").format
"""A pattern, with the courtesy and urging that may open and close an order."""

COMMON.same("line", f"{PLEASE} {{own}} [[,] please] [;]", f"{PLEASE} {{letters}} [;|,]")
COMMON.words(
    "own",
    {
        "(ready|done)": player_lines.Ready(ready=True),
        "(unready|not ready)": player_lines.Ready(ready=False),
        "[go] first": player_lines.Prefer(first=True),
        "[go] last": player_lines.Prefer(first=False),
        "cancel all": player_lines.Cancel(None),
        "comply": player_lines.Comply(),
        "stand down": player_lines.StandDown(),
        "concede": player_lines.Concede(confirmed=False),
        "concede confirm": player_lines.Concede(confirmed=True),
    },
)
BATTLE.words("own", {"retreat": player_lines.OrderRetreat(confirmed=False)})
BATTLE.words("own", {"retreat confirm": player_lines.OrderRetreat(confirmed=True)})
COMMON.listing("addressees", "some", "(,|[,] and|&)", lambda groups: dict.fromkeys(chain(*groups)))
COMMON.makes("own", "bid {points:whole} [point|points]", player_lines.Bid)
COMMON.makes("own", "cancel {number:whole}", player_lines.Cancel)
COMMON.makes("own", "wait [until {time}]", lambda time=None: player_lines.Wait(time))
COMMON.makes("own", "ask about {unit}", lambda unit: player_lines.Ask(unit.id))


@COMMON.series("letters", "letter", ";")
def _as_one_line(_: Scope, letters: list[list[Give]]) -> Give | Several:
    gives = tuple(dict.fromkeys(give for letter in letters for give in letter))
    if len({give.order.to for give in gives}) < len(gives):
        raise not_exact("That gives one of them two orders. Join his steps with 'then'.")
    return gives[0] if len(gives) == 1 else Several(gives)
