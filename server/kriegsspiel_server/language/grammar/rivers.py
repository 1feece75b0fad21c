"""A river that has a course, as a place in an order: a stretch of one of its banks."""

from functools import partial

from attrs import evolve

from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.manners import NOT
from kriegsspiel_server.language.grammar.places import one_of_several
from kriegsspiel_server.language.grammar.scope import Scope, cannot, not_exact
from kriegsspiel_server.language.grammar.steps import add_verb
from kriegsspiel_server.language.phrasing import spot_text
from kriegsspiel_server.language.verbs import BATTLE as VERBS
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.orders import Ban, Deed, Manner, Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Rating

_Reach = tuple[Place, tuple[Spot, ...]]
"""A river, with the place at which it is meant, or the two between which."""
_BESIDE = 6
"""In hexes: a place that is further from a river does not mark a part of it."""


@BATTLE.form("reach", "{rivers:RIVER} [(at|near) {one:mark}|from {one:mark} to {other:mark}]")
def _reach(
    scope: Scope, rivers: list[Place | str], one: Spot | None = None, other: Spot | None = None
) -> _Reach:
    if not (drawn := [each for each in rivers if isinstance(each, Place)]):
        raise not_exact("The map does not say where that river runs. Name a place on it.")
    river, marks = scope.choose(drawn), tuple(filter(None, (one, other)))
    for mark in marks:
        if all(distance(mark.at, spot) > _BESIDE for spot in river.course):
            raise cannot(f"{spot_text(mark)} is not on {_title(river)}.")
    return river, marks


@BATTLE.form("place", "{reach}")
def _as_a_place(scope: Scope, reach: _Reach) -> Spot:
    """A destination may be one to go to or to attack, so each of those has its own form."""
    if scope.elsewhere:
        raise not_exact("Which bank is that? Say 'march to' it or 'attack' it.")
    return _stretch(scope, reach)


@BATTLE.form("manner", f"{NOT} cross {{rivers:RIVER}} [{{until:end_of_ban}}]")
def _keep_to_the_bank(scope: Scope, rivers: object, until: Condition | None = None) -> Manner:
    """On a map with one river, its name is only another way to say 'the river'."""
    river = one_of_several(scope, rivers)
    place = Spot(river.at, _title(river)) if river else None
    return Manner(bans=(Ban(Deed.CROSS, place, until=until),))


for _verb in VERBS:
    if _verb.takes == "destination":
        add_verb(_verb.makes, f"{_verb.pattern} {_verb.joint} {{aim:own_bank}}")


def _title(river: Place) -> str:
    return river.name if river.name.lower().startswith("the ") else f"the {river.name}"


@BATTLE.form("own_bank", "{reach}")
def _stretch(scope: Scope, reach: _Reach, *, across: bool = False) -> Spot:
    river, marks = reach
    home = scope.ground.edge(scope.here, scope.outlook.muster.retreat)
    own, far = landscape.banks_from(scope.ground, river, scope.here, home)
    if not (bank := far if across else own):
        raise RefusalError(Code.IMPASSABLE, f"Nobody can stand on that bank of {_title(river)}.")

    def abreast(at: Hex) -> int:
        return bank.index(landscape.closest(bank, at))

    if marks[1:]:
        first, last = sorted(abreast(mark.at) for mark in marks)
        line, words = bank[first : last + 1], " from " + " to ".join(map(spot_text, marks))
    else:
        centre, width = abreast(marks[0].at if marks else scope.here), _width(scope)
        first = max(0, min(centre - width // 2, len(bank) - width))
        line, words = bank[first : first + width], f" at {spot_text(marks[0])}" if marks else ""
    name = _title(river) + words
    return scope.note(Spot(line[len(line) // 2], name, line=line if line[1:] else ()))


BATTLE.form("target", "{reach}")(partial(_stretch, across=True))


def _width(scope: Scope) -> int:
    """In hexes: his foot, or else his horse, with a hex between each, within his radius."""
    outlook, who = scope.outlook, scope.who
    if not who.leads:
        return 1
    kinds = [outlook.kind(unit) for unit in outlook.units_of(who) if not unit.garrison]
    bodies = [kind for kind in kinds if kind.fills_hex]
    count = sum(not kind.mounted for kind in bodies) or len(bodies)
    # A scenario's first orders are read before a random rating is rolled.
    rated = evolve(who, rating=Rating.POOR) if who.rating is Rating.RANDOM else who
    return max(1, min(2 * count - 1, 2 * outlook.radius(rated) + 1))
