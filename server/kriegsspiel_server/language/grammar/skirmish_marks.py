"""What an order to one man points at: a place, a friend or an enemy."""

from attrs import frozen

from kriegsspiel_server.language.grammar.forms import SKIRMISH
from kriegsspiel_server.language.grammar.quantities import on_the_map
from kriegsspiel_server.language.grammar.scope import Scope, cannot, not_exact
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry import hexes
from kriegsspiel_shared.geometry.hexes import Hex, along, disc, distance
from kriegsspiel_shared.ground import Place, Terrain
from kriegsspiel_shared.protocol.answer_codes import Code

_LANDMARK_HEXES = 8


@frozen
class Mark:
    """The fields of an `Act` that say what it is aimed at."""

    at: Hex | None = None
    name: str | None = None
    friend: UnitId | None = None
    foe: bool = False
    kind: str | None = None


SKIRMISH.same("place", "{mark}", "{way}")
SKIRMISH.same("goal", "{place}", "{comrade}", "{foe}")
SKIRMISH.same("aim", "{place}", "{foe}")
SKIRMISH.same("heading", "{goal}")
SKIRMISH.same("door", "{mark}")
SKIRMISH.same("troops", "[enemy] {arm}")
SKIRMISH.words("troops", {"enemy": None})
SKIRMISH.makes("mark", "{place:place_name}", lambda place: Mark(place.at, place.name))
SKIRMISH.makes("mark", "{at:hex}", Mark)
SKIRMISH.makes("heading", "{name:bearing}", Mark)
SKIRMISH.makes("foe", "{seen:contact}", lambda seen: Mark(seen.at, foe=True, kind=seen.looks.kind))


@SKIRMISH.form("mark", "[the nearest|{bearing}] {kinds:LANDMARK} [of {place:place_name}]")
def nearest(
    scope: Scope, kinds: list[Terrain], place: Place | None = None, bearing: str | None = None
) -> Mark:
    ground, near = scope.ground, place.at if place else scope.here
    found = [s for s in disc(near, _LANDMARK_HEXES) if s in ground and ground.at(s) in kinds]
    found = [spot for spot in found if not bearing or bearing in hexes.bearing(near, spot)]
    if not found:
        what = kinds[0].name.split()[-1] if kinds else "door"
        raise RefusalError(Code.UNKNOWN_NAME, f"There is no {what} near {near}. Name its hex.")
    # The east door is the one due east, unless one to the south-east is much nearer.
    gaps = {s: distance(s, near) + (0 if bearing == hexes.bearing(near, s) else 2) for s in found}
    least = min(gaps.values())
    level = [spot for spot in found if gaps[spot] == least]
    # One stretch of wall or grass is as good as the next, but a door is not.
    single = any(kind.swings_to or kind.aperture for kind in kinds)
    return Mark(scope.choose(level if single else level[:1], str))


@SKIRMISH.form("way", "{metres:distance} {bearing} [of {mark}]")
@SKIRMISH.form("way", "{bearing} ({metres:distance}|of {mark})")
def _offset(
    scope: Scope, bearing: str, metres: int | None = None, mark: Mark | None = None
) -> Mark:
    steps = metres / scope.ground.hex_metres if metres else 2
    return Mark(on_the_map(scope, along((mark and mark.at) or scope.here, bearing, steps)))


@SKIRMISH.form("comrade", "{friend}")
def _comrade(scope: Scope, friend: Friend) -> Mark:
    scope.friend = friend
    return Mark(friend.at, friend=friend.id)


@SKIRMISH.form("comrade", "(him|her)")
def _him(scope: Scope) -> Mark:
    if scope.friend is None:
        raise not_exact("Who is that? Name him.")
    return _comrade(scope, scope.friend)


@SKIRMISH.form("aim", "{friend}")
def _own_side(_: Scope, friend: Friend) -> Mark:
    raise cannot(f"{friend.name} is one of yours. Name an enemy or a place.")


@SKIRMISH.form("foe", "[the nearest] {kind:troops}", "{kind:troops} at {mark}")
def _foe(_: Scope, kind: str | None, mark: Mark | None = None) -> Mark:
    return Mark(mark.at if mark else None, foe=True, kind=kind)
