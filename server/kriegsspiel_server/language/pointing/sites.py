"""Places that are given from another: by a distance, a side or a part."""

from attrs import evolve
from lark import Token

from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.marks import AT_HAND, crossing_from, mark, which_crossing
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import ONE_HEX
from kriegsspiel_server.model.orders import Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, along, distance, extreme, lies_beyond, turned
from kriegsspiel_shared.geometry.hexes import bearing as bearing_of
from kriegsspiel_shared.protocol.answer_codes import Code

_ASIDE_METRES = 500
_MOST_MINUTES = 90
_FLANK_METRES = 750
_QUARTERS = {"front": 0, "beyond": 0, "right": 1, "rear": 2, "left": 3}
_SIDE_WORDS = {"rear": "behind", "left": "left of", "right": "right of"}
_STANDING = ("WITHDRAW", "RETURN", "HOLD", "HALT", "DEFEND", "DEPLOY", "FORM", "SCREEN")


def length(pointer: Pointer, number: Token, measure: Token | None = None) -> int:
    hex_metres = pointer.terrain.hex_metres
    if measure:
        unit_metres = measure.value or hex_metres
        metres = round(number.value * unit_metres)
    else:
        metres = hex_metres if number.value == ONE_HEX else number.value
    if measure and measure.lower() == "m" and 0 < metres <= _MOST_MINUTES:
        raise RefusalError(Code.BAD_VALUE, f"Write '{metres} minutes', or a longer distance.")
    if not 0 < metres <= 1000 * hex_metres:
        raise RefusalError(Code.BAD_VALUE, f"Nobody can go {metres:,} m on this map.")
    return int(metres)


def onward(pointer: Pointer, bearing: Token) -> Site:
    return Site(bearing=bearing.value)


def so_far(pointer: Pointer, metres: int) -> Site:
    return Site(metres=metres)


def shifted(pointer: Pointer, metres: int, bearing: Token) -> Site:
    return Site(bearing=bearing.value, metres=metres)


def onward_by(pointer: Pointer, bearing: Token, metres: int) -> Site:
    return shifted(pointer, metres, bearing)


def _aside(pointer: Pointer, metres: int = _ASIDE_METRES) -> int:
    return max(metres, pointer.terrain.hex_metres)


def _landmark(pointer: Pointer, base: Site) -> Spot:
    if base.friend:
        return Spot(base.friend.at, names_in(pointer.outlook).address(base.friend))
    return base.place()


def _away(pointer: Pointer, base: Site, bearing: str, metres: int, words: str) -> Site:
    if base.feature == "road":
        raise RefusalError(Code.AMBIGUOUS_NAME, "Where along the road? Give a place or a hex.")
    mark = _landmark(pointer, base)
    name = f"{metres} m {words} {mark.name or mark.at}"
    at = along(mark.at, bearing, metres / pointer.terrain.hex_metres)
    doubt = RefusalError(Code.OFF_MAP, f"'{name}' is off the map.")
    spot = Spot(at, name) if at in pointer.terrain else None
    feature = "river" if base.feature == "river" else None
    return Site(spot, doubt, feature=feature, limit=(mark, bearing), moves_with=base.friend)


def offset(pointer: Pointer, metres: int | None, bearing: Token, base: Site) -> Site:
    if base.feature == "river" and metres is None:
        return _bank(pointer, bearing.value)
    site = _away(pointer, base, bearing.value, metres or _aside(pointer), f"{bearing.value} of")
    return evolve(site, measured=metres is not None)


def further(pointer: Pointer, bearing: Token, base: Site) -> Site:
    return offset(pointer, None, bearing, base)


def outer_flank(pointer: Pointer, bearing: Token, unit: Token) -> Site:
    return offset(pointer, _aside(pointer, _FLANK_METRES), bearing, mark(pointer, unit))


def beside(pointer: Pointer, metres: int | None, side: Token, base: Site) -> Site:
    close_by = metres is None and side.value in ("beside", "rear")
    return evolve(
        _beside(pointer, metres, side, base), close_by=close_by, measured=metres is not None
    )


def _beside(pointer: Pointer, metres: int | None, side: Token, base: Site) -> Site:
    """Right and left are as the army faces."""
    if side.value == "beside" and "ground" not in side.lower() and _stays_outside(pointer, base):
        toward = bearing_of(base.place().at, pointer.here)
        site = _away(pointer, base, toward, metres or _aside(pointer), f"{toward} of")
        return evolve(site, outside=True)
    if side.value == "beside":
        mark = _landmark(pointer, base)
        return pointer.note_at(
            mark.at, f"the ground beside {mark.name or mark.at}", moves_with=base.friend
        )
    if pointer.hostile and side.value in ("left", "right") and not base.friend:
        raise RefusalError(Code.CANNOT, "Say 'attack PLACE from the north', or another side.")
    if side.value in ("left", "right") and not base.friend:
        name, front = base.place().name or base.place().at, pointer.outlook.muster.front
        raise RefusalError(
            Code.AMBIGUOUS_NAME,
            f"Is that {side.value} on the map, or as the army faces? Use the compass: "
            f"'{turned(front, _QUARTERS[side.value])} of {name}'.",
        )
    way = side.value if base.friend else _as_it_faces(pointer, side.value, base)
    bearing = turned(pointer.outlook.muster.front, _QUARTERS[way])
    if base.feature == "river" and metres is None:
        return _bank(pointer, bearing)
    metres = metres or _aside(pointer, _FLANK_METRES if way in ("left", "right") else _ASIDE_METRES)
    words = _SIDE_WORDS.get(way, "in front of") if base.friend else f"{bearing} of"
    return _away(pointer, base, bearing, metres, words)


def _stays_outside(pointer: Pointer, base: Site) -> bool:
    """One who is to wait outside a town is not sent into it."""
    if base.friend or base.spot is None or pointer.verb not in ("MARCH", *_STANDING):
        return False
    return pointer.terrain.at(base.spot.at).stronghold and distance(base.spot.at, pointer.here) > 2


def _as_it_faces(pointer: Pointer, side: str, base: Site) -> str:
    """The front of what is the enemy's, or still to be reached, is the side toward us."""
    outlook, at = pointer.outlook, base.place().at
    place = pointer.terrain.named.get(at)
    holding = outlook.knowledge.holdings.get(place.name if place else "")
    if holding and outlook.is_ours(holding.side):
        return side
    if side in ("front", "rear") and at == pointer.here != pointer.who.at and pointer.verb:
        raise _which_side(pointer, base, "in front of" if side == "front" else "behind")
    theirs = holding or base.enemy or any(each.at == at for each in outlook.enemies)
    ahead = lies_beyond(at, pointer.here, outlook.muster.front)
    if side == "front" and (theirs or ahead):
        return "rear"
    posted = pointer.verb in ("DEFEND", "DEPLOY", "SCREEN") and not pointer.terrain.at(at).crossing
    if side == "rear" and ahead and theirs and posted:
        raise _which_side(pointer, base, "behind")
    if side != "rear" or not ahead or pointer.verb in ("", *_STANDING):
        return side
    if pointer.terrain.at(at).crossing:
        return side
    if theirs or pointer.verb != "MARCH":
        return "beyond"
    if any(f.strength and distance(f.at, at) <= AT_HAND for f in outlook.friends.values()):
        return side
    raise _which_side(pointer, base, "behind")


def _which_side(pointer: Pointer, base: Site, words: str) -> RefusalError:
    name, muster = base.place().name or base.place().at, pointer.outlook.muster
    text = f"Which is {words} {name}: {muster.retreat} or {muster.front} of it?"
    return RefusalError(Code.AMBIGUOUS_NAME, text)


def flank(pointer: Pointer, base: Site, side: Token) -> Site:
    if base.enemy and not base.friend:
        raise RefusalError(Code.CANNOT, "Say 'attack PLACE from the north', or another side.")
    return beside(pointer, None, side, base)


def whose_flank(pointer: Pointer, whose: Token, side: Token) -> Site:
    """The army's flank is that of its outermost troops."""
    if whose.value == "his":
        if (friend := pointer.last_friend()) is None or pointer.hostile:
            raise RefusalError(Code.AMBIGUOUS_NAME, f"Whose {side} is that? Name him.")
        return flank(pointer, pointer.of_friend(friend), side)
    bearing = turned(pointer.outlook.muster.front, _QUARTERS[side.value])
    others = {f.at: f for f in pointer.outlook.friends.values() if f.strength and not f.ally}
    outermost = others.get(
        extreme(pointer.here, others or [pointer.here], bearing), pointer.outlook.me
    )
    his_own = outermost.id == pointer.who.id or pointer.outlook.is_under(outermost, pointer.who.id)
    if his_own or side.value in ("front", "rear"):
        raise RefusalError(
            Code.AMBIGUOUS_NAME,
            f'Whose {side.value} is that? Name a place, or write "NAME\'s {side.value}".',
        )
    return flank(pointer, pointer.of_friend(outermost), side)


def his_part(pointer: Pointer, whose: Token) -> Site:
    """'Cover his retreat'."""
    friend = pointer.last_friend()
    if whose.value != "his" or friend is None or pointer.verb not in ("SCREEN", "SUPPORT", "JOIN"):
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Who is meant by '{whose}'? Name him.")
    return pointer.of_friend(friend)


def his_aid(pointer: Pointer, whose: Token) -> Site:
    if whose.value != "his" or (friend := pointer.last_friend()) is None:
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Who is meant by '{whose}'? Name him.")
    return aid(pointer, pointer.of_friend(friend))


def wing(pointer: Pointer, side: Token) -> Site:
    if pointer.hostile:
        raise RefusalError(Code.CANNOT, "Say 'attack PLACE from the north', or another side.")
    return whose_flank(pointer, Token("WHOSE", "ours"), side)


def approaches(pointer: Pointer, base: Site) -> Site:
    """A screen stands on the enemy's way to a place, and scouts see all round it."""
    if pointer.verb not in ("SCREEN", "SCOUT") or base.friend or base.enemy:
        raise RefusalError(Code.AMBIGUOUS_NAME, "On which side? Write '500 m east of PLACE'.")
    return base


def near_to(pointer: Pointer, metres: int, base: Site) -> Site:
    """'Advance to within 500 m of the mill'."""
    at = base.place().at
    near = distance(at, pointer.here) * pointer.terrain.hex_metres <= metres
    if pointer.verb != "MARCH" or base.friend or near:
        raise RefusalError(Code.AMBIGUOUS_NAME, "On which side? Write '500 m west of PLACE'.")
    site = offset(pointer, metres, Token("BEARING", bearing_of(at, pointer.here)), base)
    return evolve(site, outside=True)


def rim(pointer: Pointer, base: Site) -> Site:
    """The edge that is nearest."""
    return _edge(pointer, bearing_of(base.place().at, pointer.here), base)


def his_troops(pointer: Pointer, leader: Site, arm: Token) -> Site:
    units = pointer.outlook.units_of(leader.friend) if leader.friend else []
    if len(alike := [unit for unit in units if unit.kind == arm.value]) != 1:
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Which {arm} are those? Name the unit.")
    return pointer.of_friend(alike[0])


def deed(pointer: Pointer, friend: Site) -> Site:
    """'Ney's attack' can be helped, but it is no place and no event."""
    if friend.friend is None or pointer.verb not in ("SCREEN", "SUPPORT", "JOIN"):
        raise RefusalError(Code.CANNOT, "He can support another's move, but cannot wait for it.")
    return evolve(friend, feature="deed")


def deed_of(pointer: Pointer, unit: Token) -> Site:
    return deed(pointer, mark(pointer, unit))


def aid(pointer: Pointer, friend: Site) -> Site:
    return evolve(friend, feature="aid")


def bank(pointer: Pointer, bearing: Token, base: Site | None) -> Site:
    return _edge(pointer, bearing.value, base) if base else _bank(pointer, bearing.value)


def whole(pointer: Pointer, base: Site) -> Site:
    return base


def edge(pointer: Pointer, bearing: Token, base: Site | None) -> Site:
    return _edge(pointer, bearing.value, base)


def edge_after(pointer: Pointer, base: Site, bearing: Token) -> Site:
    return _edge(pointer, bearing.value, base)


def half(pointer: Pointer, side: Token, base: Site | None) -> Site:
    """'Our side', 'the reverse slope'."""
    bearing = turned(pointer.outlook.muster.front, _QUARTERS[side.value])
    of_a_hill = side.lower().startswith(("reverse", "forward"))
    return _edge(pointer, bearing, base) if base or of_a_hill else _bank(pointer, bearing)


def _edge(pointer: Pointer, bearing: str, base: Site | None) -> Site:
    """With no place named, it is of the last one, or of the river."""
    spot = base.place() if base else pointer.last_place()
    if spot is None or (base and base.feature == "river"):
        return _bank(pointer, bearing)
    if spot.name and " of " in spot.name and spot.name not in names_in(pointer.outlook).places:
        spot = Spot(spot.at)
    at = landscape.edge(pointer.terrain, spot.at, bearing)
    part = "bank" if pointer.terrain.at(spot.at).crossing else "edge"
    name = f"the {bearing} {part} of {spot.name or spot.at}"
    return pointer.note_at(at, name, limit=(spot, bearing))


def bank_of(pointer: Pointer, bearing: str, start: Hex) -> Site:
    """At the crossing that is meant from there, if the river has any."""
    ground = pointer.terrain
    crossing, meant = landscape.nearest(ground, "crossing", start), crossing_from(pointer, start)
    water = meant.at if meant else crossing or landscape.nearest(ground, "river", start)
    if water is None:
        raise RefusalError(Code.UNKNOWN_NAME, f"There is no river near {pointer.who.name}.")
    place = ground.named.get(water)
    name = f"the {bearing} bank of {place.name}" if place and place.at == water else None
    here = pointer.who.at if ground.at(pointer.here).crossing else pointer.here
    abreast = landscape.nearest(ground, "river", here) or water
    doubt = which_crossing(pointer, f"The {bearing} bank of which") if crossing else None
    return Site(
        None if crossing and not meant else Spot(landscape.edge(ground, water, bearing), name),
        None if meant else doubt,
        feature="river",
        beside_river=bearing,
        over_there=not lies_beyond(here, abreast, bearing),
    )


def _bank(pointer: Pointer, bearing: str) -> Site:
    last = pointer.last_place()
    bank = bank_of(pointer, bearing, last.at if last else pointer.here)
    water = landscape.nearest(pointer.terrain, "river", last.at if last else pointer.here)
    if water and landscape.flows(pointer.terrain, water, bearing):
        raise RefusalError(
            Code.AMBIGUOUS_NAME,
            f"The river has no {bearing} bank there. Name a place, or write '1 km {bearing}'.",
        )
    aside = last and last.at in pointer.elsewhere | pointer.watched
    if aside and bank.spot and bank.spot != bank_of(pointer, bearing, pointer.here).spot:
        doubt = RefusalError(Code.AMBIGUOUS_NAME, f"The {bearing} bank of which bridge or ford?")
        return evolve(bank, spot=None, doubt=doubt)
    return bank


def between(pointer: Pointer, word: Token, one: Site, other: Site) -> Site:
    ends, on_road = (_landmark(pointer, one), _landmark(pointer, other)), word.value == "road"
    at = landscape.halfway(pointer.terrain, ends[0].at, ends[1].at, on_road=on_road)
    names = " and ".join(end.name or str(end.at) for end in ends)
    return pointer.note_at(at, f"the {'road' if on_road else 'ground'} between {names}")


def road_to(pointer: Pointer, end: Site) -> Site:
    at, goal = pointer.here, end.place().at
    while distance(at, goal) > 2 * AT_HAND:
        at = Hex((at.col + goal.col) // 2, (at.row + goal.row) // 2)
    at = landscape.halfway(pointer.terrain, at, goal, on_road=True)
    return Site(Spot(at), leads_to=end.place())
