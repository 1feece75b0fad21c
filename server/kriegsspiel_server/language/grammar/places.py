"""Places and targets in a battle or a campaign."""

from kriegsspiel_server.language.grammar import landscape
from kriegsspiel_server.language.grammar.chart import Node
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.scope import Scope, bad_value, cannot, not_exact
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.phrasing import spot_text
from kriegsspiel_server.model.news import Contact, Friend
from kriegsspiel_server.model.orders import Defend, Foe, Relieve, Shift, Spot, Task, goals_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry import hexes
from kriegsspiel_shared.geometry.fronts import dot, heading, traced
from kriegsspiel_shared.geometry.hexes import Hex, along, compass, position, turned
from kriegsspiel_shared.ground import Place, PlaceKind
from kriegsspiel_shared.protocol.answer_codes import Code

NEAR = 2
"""In hexes: troops so near a place are at it."""
_ASIDE_METRES = 500
_FLANK_METRES = 750
_LONGEST_LINE = 40
"""In hexes."""
_SIDES = {"in front of": 0, "right of": 1, "behind": 2, "left of": 3}
"""In quarter turns from the way that the army faces."""

BATTLE.same("place", "{spot}", "{nearest_terrain}")
BATTLE.listing("places", "place", "(,|[,] and)")
BATTLE.same("spot", "{mark}")
BATTLE.same("landmark", "{mark}", "{nearest_terrain}")
BATTLE.words("terrain", {"(woods|wood)": "woods", "marsh": "marsh", "rough": "rough"})
BATTLE.words("feature", {each: each for each in ("bridge", "ford", "crossing", "hill")})
BATTLE.words("feature", {"(town|village)": "town", "ridge": "ridge", "farm": "farm"})
BATTLE.words("river", {"river": None})
BATTLE.same("river", "{RIVER}")
BATTLE.words("side", {words: words for words in _SIDES})
BATTLE.words("flank", {f"{side} [flank]": f"{side} of" for side in ("left", "right")})
BATTLE.words("flank", {"front": "in front of", "rear": "behind"})
BATTLE.words("shore", {"far": 0, "near": 2})


def spot_at(scope: Scope, at: Hex) -> Spot:
    place = scope.ground.named.get(at)
    return Spot(at, place.name if place and place.at == at else None)


@BATTLE.form("mark", "{place:place_name}")
def _by_name(scope: Scope, place: Place) -> Spot:
    """A road is meant where it is nearest to him."""
    is_road = place.kind is PlaceKind.ROAD and not place.points
    at = landscape.closest(place.course, scope.here) if is_road else place.at
    return scope.note(Spot(at, place.name))


@BATTLE.form("mark", "{at:hex}")
def _by_hex(scope: Scope, at: Hex) -> Spot:
    return scope.note(Spot(at))


@BATTLE.form("mark", "it")
def _it(scope: Scope) -> Spot:
    if not (spots := scope.current or scope.recent):
        raise not_exact("Which place is 'it'? Name it.")
    return scope.note(scope.choose(list(dict.fromkeys(reversed(spots))), spot_text))


def standing_tasks(scope: Scope) -> tuple[Task, ...]:
    """What he was last told to do, or else is known to be doing."""
    told, both = scope.outlook.knowledge.told, (scope.who, scope.outlook.leader_for(scope.who))
    sent = [told[each.id].order.tasks for each in both if each.id in told]
    return next(iter([*sent, *(each.duty.tasks for each in both if each.duty)]), ())


def _named_like(scope: Scope, feature: str) -> list[Spot]:
    alike = (s for s in scope.named if landscape.is_a(scope.ground, s.at, s.name, feature))
    return list(dict.fromkeys(alike))[::-1]


def _nearest_first(scope: Scope, feature: str) -> list[Spot]:
    places = landscape.places_like(scope.ground, feature)
    spots = [Spot(place.at, place.name) for place in places]
    return sorted(spots, key=lambda spot: hexes.distance(spot.at, scope.here))


@BATTLE.form("mark", "{feature}")
def _described(scope: Scope, feature: str) -> Spot:
    """One that the line has named, or the only one, or the one that he is at or was sent to."""
    if named := _named_like(scope, feature):
        return scope.note(scope.choose(named, spot_text))
    if not (alike := _nearest_first(scope, feature)):
        raise RefusalError(Code.UNKNOWN_NAME, f"The map names no {feature}. Give a hex.")
    starts = goals_of(standing_tasks(scope))[-1:]
    worth = {place.at: place.points for place in scope.ground.objectives}
    if feature not in ("bridge", "ford", "crossing"):
        alike.sort(key=lambda s: -worth.get(s.at, 0) / (hexes.distance(s.at, scope.here) + NEAR))
    for start in starts if scope.elsewhere else (scope.here, *starts):
        first, *others = sorted((hexes.distance(s.at, start), n) for n, s in enumerate(alike))
        if others and first[0] <= NEAR and landscape.stands_out(first[0], others[0][0]):
            return scope.note(alike[first[1]])
    return scope.note(scope.choose(alike, spot_text))


@BATTLE.form("mark", "{feature} {bearing} of {mark}")
def _lying(scope: Scope, feature: str, bearing: str, mark: Spot) -> Spot:
    alike = (spot for spot in _nearest_first(scope, feature) if spot.at != mark.at)
    if not (that_way := [spot for spot in alike if hexes.bearing(mark.at, spot.at) == bearing]):
        raise not_exact(f"The map names no {feature} {bearing} of {spot_text(mark)}.")
    return scope.note(scope.choose(that_way, spot_text))


@BATTLE.form("nearest_terrain", "{terrain}")
def _nearest_terrain(scope: Scope, terrain: str) -> Spot:
    if named := _named_like(scope, terrain):
        return scope.choose(named, spot_text)
    if (at := landscape.nearest(scope.ground, terrain, scope.here)) is None:
        raise RefusalError(Code.UNKNOWN_NAME, f"There is no {terrain} near {scope.who.name}.")
    places = _nearest_first(scope, terrain)
    first = next((spot for spot in places if hexes.distance(spot.at, at) <= NEAR + 1), Spot(at))
    rival = places and not first.name and hexes.distance(at, scope.here) > NEAR
    if landscape.evident(scope.ground, terrain, scope.here) and not rival:
        return scope.note(first)
    if scope.guess is None:
        raise not_exact(f"Which {terrain} is that? Give a name or a hex.")
    return scope.note(scope.choose(list(dict.fromkeys((first, *places)))))


def one_of_several(scope: Scope, river: object) -> Place | None:
    """The river that is named, if it has its own course and so has another."""
    named = [each for each in river if isinstance(each, Place)] if isinstance(river, list) else []
    rivers = sum(place.kind is PlaceKind.RIVER for place in scope.ground.places)
    return scope.choose(named) if named and rivers > 1 else None


def _crossing_of(scope: Scope, river: Place) -> Spot:
    crossings = (at for at in river.course if scope.ground.at(at).crossing)
    if not (gaps := sorted((hexes.distance(at, scope.here), at) for at in crossings)):
        raise not_exact(f"{river.name} has no bridge or ford. Name a place beyond it.")
    (least, first), *others = gaps
    near = (at for gap, at in others if not landscape.stands_out(least, gap))
    rivals = [at for at in near if hexes.distance(at, first) > 1]
    return scope.choose([spot_at(scope, at) for at in (first, *rivals)], spot_text)


def crossing_meant(scope: Scope, river: object = None) -> Spot:
    """The one that is much the nearest, or else the only one that his order takes him to."""
    if named := one_of_several(scope, river):
        return _crossing_of(scope, named)
    ground = scope.ground
    found = {landscape.evident(ground, "crossing", scope.here)}
    if found == {None} and not scope.tasks:
        goals = goals_of(standing_tasks(scope))
        ends = [at for at in goals if ground.at(at).crossing] or goals
        found = {landscape.evident(ground, "crossing", at) for at in ends} - {None}
    if len(found) == 1 and (at := found.pop()):
        return spot_at(scope, at)
    if (nearest := landscape.nearest(ground, "crossing", scope.here)) is None:
        raise RefusalError(Code.UNKNOWN_NAME, f"There is no crossing near {scope.who.name}.")
    choices = list(dict.fromkeys((spot_at(scope, nearest), *_nearest_first(scope, "crossing"))))
    if scope.guess is None and len(choices) == 1:
        raise not_exact("Which bridge or ford is that? Give a hex.")
    return scope.choose(choices, spot_text)


def _off(scope: Scope, mark: Spot, bearing: str, metres: int, words: str) -> Spot:
    name = f"{metres} m {words} {spot_text(mark)}"
    if (at := along(mark.at, bearing, metres / scope.ground.hex_metres)) not in scope.ground:
        raise RefusalError(Code.OFF_MAP, f"'{name}' is off the map.")
    return scope.note(Spot(at, name))


@BATTLE.form("landmark", "{friend}")
def _where_he_is(scope: Scope, friend: Friend) -> Spot:
    return Spot(friend.at, names_in(scope.outlook).address(friend))


@BATTLE.form("spot", "[{metres:distance}] {bearing} of {mark:landmark}")
def offset(scope: Scope, bearing: str, mark: Spot, metres: int | None = None) -> Spot:
    metres = metres or max(_ASIDE_METRES, scope.ground.hex_metres)
    return _off(scope, mark, bearing, metres, f"{bearing} of")


@BATTLE.form("spot", "just {bearing} of {mark:landmark}")
def _just_off(scope: Scope, bearing: str, mark: Spot) -> Spot:
    return offset(scope, bearing, mark, scope.ground.hex_metres)


@BATTLE.form("spot", "within {metres:distance} of {mark}")
def short_of(scope: Scope, mark: Spot, metres: int | None = None) -> Spot:
    if scope.ground.metres(mark.at, scope.here) <= (metres or _ASIDE_METRES):
        raise not_exact(f"He will be as near as that to {spot_text(mark)} already.")
    return offset(scope, hexes.bearing(mark.at, scope.here), mark, metres)


@BATTLE.form("spot", "[{metres:distance}] {side} {friend}", "{friend} 's {side:flank}")
def _by_a_friend(scope: Scope, side: str, friend: Friend, metres: int | None = None) -> Spot:
    usual = _FLANK_METRES if _SIDES[side] % 2 else _ASIDE_METRES
    bearing = turned(scope.outlook.muster.front, _SIDES[side])
    metres = metres or max(usual, scope.ground.hex_metres)
    mark, duty = _where_he_is(scope, friend), friend.duty
    if _SIDES[side] % 2 and duty and duty.front and isinstance(duty.task, Defend | Relieve):
        mark = Spot(hexes.extreme(duty.front.centre, duty.front.hexes, bearing), mark.name)
    return _off(scope, mark, bearing, metres, side)


@BATTLE.form("spot", "the ground beside {mark:landmark}")
def _beside(scope: Scope, mark: Spot) -> Spot:
    return scope.note(Spot(mark.at, f"the ground beside {spot_text(mark)}"))


BATTLE.words("between", {"[the ground] between": "ground", "the road between": "road"})


@BATTLE.form("spot", "{what:between} {one:landmark} and {other:landmark}")
def _between(scope: Scope, what: str, one: Spot, other: Spot) -> Spot:
    at = landscape.halfway(scope.ground, one.at, other.at, on_road=what == "road")
    name = f"the {what} between {spot_text(one)} and {spot_text(other)}"
    return scope.note(Spot(at, name))


@BATTLE.form("spot", "line between {one:spot} and {other:spot}")
@BATTLE.form("ends", "from {one:spot} to {other:spot}")
def _line(scope: Scope, one: Spot, other: Spot) -> Spot:
    """It is at its middle, or as near to that as troops can stand."""
    ground, ends = scope.ground, f"{spot_text(one)} to {spot_text(other)}"
    if one.line or other.line:
        raise bad_value("Each end of a line is a place, and not another line.")
    if one.at == other.at:
        raise bad_value(f"A line needs two ends, and {ends} is all one hex. Name the place alone.")
    if hexes.distance(one.at, other.at) > _LONGEST_LINE:
        metres, most = ground.metres(one.at, other.at), _LONGEST_LINE * ground.hex_metres
        text = f"From {ends} is {metres:,} m, and a line may be at most {most:,} m. Share it out."
        raise bad_value(text)
    on_it = [at for at in traced((one.at, other.at)) if at in ground]
    middle = on_it[len(on_it) // 2]
    at = min(on_it, key=lambda at: (not ground.at(at).passable, hexes.distance(at, middle)))
    scope.current = tuple(spot for spot in scope.current if spot not in (one, other))
    return scope.note(Spot(at, f"the line from {ends}", line=(one.at, other.at)))


BATTLE.same("spot", "line {ends}")


def course_of(scope: Scope, place: Place) -> tuple[Hex, ...]:
    if len(course := scope.ground.course(place)) < 2:
        raise not_exact(f"{place.name} has no length on the map, as a road or a ridge has.")
    return course


@BATTLE.form("spot", "{bearing} end of {place:place_name}")
def end_of(scope: Scope, bearing: str, place: Place) -> Spot:
    first, *_, last = course_of(scope, place)
    onward = dot(heading(position(first), position(last)) or (0, 0), compass(bearing))
    if abs(onward) < 0.3:
        raise not_exact(f"{place.name} does not run to the {bearing}.")
    return scope.note(Spot(last if onward > 0 else first, f"the {bearing} end of {place.name}"))


@BATTLE.form("spot", "{bearing} (edge|bank|side) of {mark:landmark}")
def edge(scope: Scope, bearing: str, mark: Spot) -> Spot:
    part = "bank" if scope.ground.at(mark.at).crossing else "edge"
    at = landscape.edge(scope.ground, mark.at, bearing)
    return scope.note(Spot(at, f"the {bearing} {part} of {spot_text(mark)}"))


@BATTLE.form("spot", "{bearing} bank [of {river}]")
def _bank(scope: Scope, bearing: str, river: object = None) -> Spot:
    return edge(scope, bearing, crossing_meant(scope, river))


def bank_of(scope: Scope, crossing: Spot, *, far: bool) -> Spot:
    """For troops who are on the crossing, the near bank is the one toward home."""
    ground, muster = scope.ground, scope.outlook.muster
    trail = [ground.edge(crossing.at, muster.retreat), scope.who.at, *goals_of(scope.tasks)]
    start = next((at for at in reversed(trail) if not ground.at(at).crossing), trail[0])
    bank = landscape.far_bank(ground, crossing.at, start)
    bank = bank if far else landscape.far_bank(ground, crossing.at, bank)
    sides = (muster.front, muster.retreat) if crossing.name else ()
    side = next((s for s in sides if landscape.edge(ground, crossing.at, s) == bank), None)
    return edge(scope, side, crossing) if side else scope.note(Spot(bank))


@BATTLE.form("spot", "{shore} (edge|bank|side) of {mark:landmark}")
def _near_or_far(scope: Scope, shore: int, mark: Spot) -> Spot:
    if scope.ground.at(mark.at).crossing:
        return bank_of(scope, mark, far=not shore)
    front = scope.outlook.muster.front
    beyond_it = hexes.lies_beyond(scope.here, mark.at, front)
    return edge(scope, turned(front, shore + (2 if beyond_it else 0)), mark)


@BATTLE.form("way", "{metres:distance} {bearing}", "{bearing} {metres:distance}")
def way(scope: Scope, metres: int, bearing: str) -> Spot:
    """So far from wherever he is."""
    if 2 * metres < scope.ground.hex_metres:
        raise bad_value(f"A hex is {scope.ground.hex_metres} m. Go further.")
    shift = Shift(metres, bearing)
    return Spot(shift.end(scope.ground, scope.here), f"{metres} m {bearing}", shift)


BATTLE.same("target", "{destination}", "{foe}")
BATTLE.same("troops", "[enemy] {arm}")
BATTLE.words("troops", {"enemy": None})
BATTLE.words("foe", {"any enemy who runs": Foe()})
BATTLE.makes("foe", "the nearest {kind:troops}", Foe)


@BATTLE.form("destination", "{place}", lazy=True)
def _destination(scope: Scope, place: Node) -> Spot:
    scope.elsewhere = True
    spot: Spot = scope.value(place)
    scope.elsewhere = False
    return spot


@BATTLE.form("target", "{friend}")
def _own_side(_: Scope, friend: Friend) -> Foe:
    raise RefusalError(Code.OWN_SIDE, f"{friend.name} is of your own side.")


@BATTLE.form("foe", "{contact}")
def _contact(scope: Scope, contact: Contact) -> Foe:
    if contact.looks.kind and not scope.outlook.rules.kinds[contact.looks.kind].troops:
        raise cannot("Those are only officers, who will not wait to be caught.")
    return Foe(contact.at, contact.looks.kind)


def _known(scope: Scope, kind: str | None, near: Hex) -> list[Hex]:
    known = (each.at for each in scope.outlook.enemies if kind in (None, each.looks.kind))
    return sorted(dict.fromkeys(known), key=lambda at: hexes.distance(at, near))


@BATTLE.form("foe", "{kind:troops}")
def _foe(scope: Scope, kind: str | None) -> Foe:
    """'The guns' are those that the writer knows of. If he knows of none, any will do."""
    known = _known(scope, kind, scope.here) if kind else []
    return Foe(scope.choose(known, lambda at: f"those at {at}") if known else None, kind)


@BATTLE.form("foe", "{kind:troops} (at|on|in) {place}")
def foe_at(scope: Scope, kind: str | None, place: Spot) -> Foe:
    near = [at for at in _known(scope, kind, place.at) if hexes.distance(at, place.at) <= NEAR]
    return Foe(near[0] if near and place.name else place.at, kind)
