"""What a name, a pronoun or a word such as 'the bridge' stands for."""

from attrs import evolve
from lark import Token

from kriegsspiel_server.language.names import contact_id
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import TERRAIN, Enemy, Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Spot, Task, goals_of
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, along, distance, extreme, lies_beyond, turned
from kriegsspiel_shared.geometry.hexes import bearing as bearing_of
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

AT_HAND = 5
"""'The bridge' is one within so many hexes, if every other is over half as far again."""
_AT_A_TOWN = 2
_FRIENDLY = ("SUPPORT", "JOIN", "RELIEVE", "AWAIT")


def _which(words: str) -> str:
    return f"Which place is '{words}'? Give a name or a hex."


def mark(pointer: Pointer, word: Token) -> Site:
    match word.type, word.value:
        case "PLACE", Place(name, at):
            return pointer.note_at(at, name)
        case "UNIT", Friend() as friend:
            pointer.either_friend = False
            return pointer.of_friend(friend)
        case "HEX", at if at not in pointer.terrain:
            size = f"{pointer.terrain.columns},{pointer.terrain.rows} (column, row)"
            raise RefusalError(Code.OFF_MAP, f"{at} is off the map, which runs from 1,1 to {size}.")
        case "HEX", at:
            return pointer.note_at(at)
        case "HERE", _:
            return Site(Spot(pointer.here), feature="here")
        case "RIVER", _:
            return _river(pointer)
        case "FEATURE", feature:
            return _feature(pointer, word, feature)
        case "HIM", _ if not pointer.hostile and (known := pointer.last_friend()):
            return pointer.of_friend(known)
        case "HIM", _ if pointer.verb == "DEFEND" and (spot := pointer.last_place()):
            return pointer.note(Site(spot))
        case "HIM", _ if word.lower() == "he" and not any(site.enemy for site in pointer.named):
            return evolve(pointer.of_friend(pointer.who), unsided=True)
        case _:
            return _again(pointer, word)


def _again(pointer: Pointer, word: Token) -> Site:
    last = pointer.named[-1] if pointer.named else None
    friendly = pointer.verb in _FRIENDLY or (not pointer.verb and last and last.friend)
    if friendly and word.lower() == "it" and (friend := pointer.last_friend()):
        return pointer.of_friend(friend)
    if word.type == "HIM" or (last and last.enemy and pointer.hostile and word.lower() == "it"):
        return enemy(pointer, [word])
    plain = pointer.rival is None or (pointer.hostile and pointer.rival not in HOSTILE)
    goes = pointer.verb in ("MARCH", "WITHDRAW", "RETURN")
    moved_on = goes and pointer.arrived and last and last.spot != pointer.arrived
    if moved_on if word.lower() == "there" else not (plain or _is_the_crossing(pointer)):
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Which place is '{word}'? Name it.")
    if word.lower() == "there" and pointer.arrived and not pointer.hostile:
        return Site(pointer.arrived, feature="there")
    if spot := pointer.last_place():
        return pointer.note(Site(spot))
    if pointer.verb == "CROSS" and pointer.by_the_river:
        return _river(pointer)
    if word.lower() == "there" and not pointer.hostile:
        return Site(Spot(pointer.here), feature="here")
    raise RefusalError(Code.AMBIGUOUS_NAME, f"Which place is '{word}'? Name it.")


def _is_the_crossing(pointer: Pointer) -> bool:
    spots = {site.spot.at for site in pointer.named if site.spot and not site.friend}
    return pointer.verb == "CROSS" and sum(pointer.terrain.at(at).crossing for at in spots) == 1


def _river(pointer: Pointer) -> Site:
    """The nearest bank."""
    water = landscape.nearest(pointer.terrain, "river", pointer.here)
    banks = landscape.banks(pointer.terrain, water) if water else []
    if not banks:
        raise RefusalError(Code.UNKNOWN_NAME, f"There is no river near {pointer.who.name}.")
    pointer.by_the_river = True
    return Site(Spot(min(banks, key=lambda s: distance(s, pointer.here))), feature="river")


def _feature(pointer: Pointer, word: str, feature: str) -> Site:
    """It is taken only where there can be no doubt which is meant."""
    if spot := pointer.last_place(feature):
        other = spot.at in pointer.elsewhere or (spot.at in pointer.won and pointer.hostile)
        if other and len(landscape.places_like(pointer.terrain, feature)) > 1:
            raise RefusalError(Code.AMBIGUOUS_NAME, f"Which place is '{word}'? Name it.")
        return pointer.note(Site(spot, feature=feature))
    if feature in TERRAIN:
        at = landscape.nearest(pointer.terrain, feature, pointer.here)
        doubt = RefusalError(Code.UNKNOWN_NAME, f"There is no {word} near {pointer.who.name}.")
        inside = [
            p
            for p in landscape.places_like(pointer.terrain, feature)
            if at and distance(p.at, at) <= 3 and feature != "road"
        ]
        spot = Spot(inside[0].at, inside[0].name) if inside else Spot(at) if at else None
        if at and feature != "road" and not _is_plain(pointer, feature, at, named=bool(inside)):
            spot, doubt = None, RefusalError(Code.AMBIGUOUS_NAME, _which(word))
        return pointer.note(Site(spot, doubt, feature=feature))
    alike = list(landscape.places_like(pointer.terrain, feature))
    if place := _evident(
        pointer, [p for p in alike if p.points and pointer.hostile] or alike, feature
    ):
        return pointer.note_at(place.at, place.name, feature=feature)
    choices = listed([place.name for place in alike or pointer.terrain.places][:6], "or")
    doubt = RefusalError(Code.AMBIGUOUS_NAME, f"Which place is '{word}': {choices}?")
    return Site(doubt=doubt, feature=feature)


def _is_plain(pointer: Pointer, feature: str, at: Hex, *, named: bool) -> bool:
    """Whether the nearest wood or marsh must be the one, though the map may name another."""
    rival = not named and landscape.places_like(pointer.terrain, feature)
    if rival and distance(at, pointer.here) > _AT_A_TOWN:
        return False
    return landscape.evident(pointer.terrain, feature, pointer.here) is not None


def _standing_tasks(pointer: Pointer) -> tuple[Task, ...]:
    told, both = (
        pointer.outlook.knowledge.told,
        (pointer.who, pointer.outlook.leader_for(pointer.who)),
    )
    sent = [told[each.id].order.tasks for each in both if each.id in told]
    sent += [each.duty.tasks for each in both if each.duty]
    return next(iter(sent), ())


def crossing_from(pointer: Pointer, start: Hex) -> Spot | None:
    """The one that is much the nearest, or else the only one that his order takes him to."""
    ground = pointer.terrain
    found = {landscape.evident(ground, "crossing", start)} - {None}
    if not found and start == pointer.who.at:
        tasks = _standing_tasks(pointer)
        ways = [spot.at for task in tasks for spot in getattr(task, "via", ())]
        ends = [at for at in ways if ground.at(at).crossing] or goals_of(tasks)
        found = {landscape.evident(ground, "crossing", at) for at in ends} - {None}
    if len(found) != 1 or (at := found.pop()) is None:
        return None
    place = ground.named.get(at)
    return Spot(at, place.name if place and place.at == at else None)


def which_crossing(pointer: Pointer, asked: str = "Which bridge or ford") -> RefusalError:
    if landscape.nearest(pointer.terrain, "crossing", pointer.here) is None:
        return RefusalError(Code.UNKNOWN_NAME, f"There is no crossing near {pointer.who.name}.")
    names = [place.name for place in landscape.places_like(pointer.terrain, "crossing")][:6]
    text = f"{asked}: {listed(names, 'or')}?" if names[1:] else f"{asked}? Give a name or hex."
    return RefusalError(Code.AMBIGUOUS_NAME, text)


def _evident(pointer: Pointer, places: list[Place], feature: str) -> Place | None:
    """The only one, or the one that he is at hand to, or the one that he has been sent to."""
    if len(places) <= 1:
        return next(iter(places), None)
    reach = _AT_A_TOWN if feature == "town" and not pointer.hostile else AT_HAND
    for start in (pointer.here, *goals_of(_standing_tasks(pointer))[-1:], pointer.who.at):
        first, second = sorted(places, key=lambda place: distance(place.at, start))[:2]
        gap = distance(first.at, start)
        if gap <= reach and landscape.stands_out(gap, distance(second.at, start)):
            return first
    return None


def feature_toward(pointer: Pointer, bearing: Token, word: Token) -> Site:
    """'The northern bridge'."""
    feature = "crossing" if word.value in ("ford", "bridge") else word.value
    alike = {place.at: place for place in landscape.places_like(pointer.terrain, feature)}
    if not alike or feature == "road":
        raise RefusalError(Code.UNKNOWN_NAME, f"Which place is the {bearing} {word}? Name it.")
    point = bearing.value
    ahead = [
        place
        for place in alike.values()
        if all(
            lies_beyond(along(place.at, turned(point, 2), _AT_A_TOWN), at, point)
            for at in alike
            if at != place.at
        )
    ]
    place = ahead[0] if ahead else alike[extreme(pointer.here, alike, point)]
    alone = len(alike) == 1 or feature in TERRAIN
    astray = alone and point not in bearing_of(pointer.here, place.at)
    a_ford = word.value == "bridge" and "ford" in place.name.lower().split()
    if astray or a_ford or not ahead:
        raise RefusalError(Code.AMBIGUOUS_NAME, _which(f"the {bearing} {word}"))
    return pointer.note_at(place.at, place.name)


def lying(pointer: Pointer, described: Site, side: Site) -> Site | None:
    """'The hill east of the mill', if just one lies that way."""
    if described.feature in (None, "river", "road") or side.limit is None or side.feature:
        return None
    mark, point = side.limit
    if described.spot and described.spot.at == mark.at:
        return None
    alike = landscape.places_like(pointer.terrain, described.feature or "")
    that_way = [p for p in alike if p.at != mark.at and bearing_of(mark.at, p.at) == point]
    near = [p for p in that_way if distance(p.at, mark.at) <= 2 * AT_HAND]
    return pointer.note_at(near[0].at, near[0].name) if len(near) == 1 else None


def namely(pointer: Pointer, feature: Token, word: Token) -> Site:
    """'The town of Aldenau' is the place itself, and 'the bridge at Aldenau' is beside it."""
    site = mark(pointer, word)
    spot, ground = site.place(), pointer.terrain
    if word.type == "HEX" or landscape.is_a(ground, spot.at, spot.name, feature.value):
        return site
    alike = landscape.places_like(ground, feature.value)
    near = [place for place in alike if distance(place.at, spot.at) <= _AT_A_TOWN]
    if len(near) == 1:
        return pointer.note_at(near[0].at, near[0].name)
    if feature.value in TERRAIN and (
        at := landscape.nearest(ground, feature.value, spot.at, _AT_A_TOWN)
    ):
        return pointer.note_at(at)
    raise RefusalError(Code.AMBIGUOUS_NAME, f"Which {feature} is at {word}? Give a name or a hex.")


def foe(pointer: Pointer, *words: Token) -> list[Token]:
    return list(words)


def enemy(pointer: Pointer, words: list[Token]) -> Site:
    """'Them' is the enemy last spoken of. 'The guns' may also be his own."""
    kinds = {word.value for word in words if word.type == "ARM"}
    contacts = [word.value for word in words if word.type == "CONTACT"]
    if len(kinds) > 1 or len(contacts) > 1:
        raise RefusalError(Code.CANNOT, "Name one enemy at a time.")
    if all(word.type in ("THEM", "HIM", "IT") for word in words):
        earlier = (
            s for s in reversed(pointer.named) if s.enemy or s.friend or s.feature == "sound"
        )
        for site in earlier:
            if site.friend and pointer.verb in (*_FRIENDLY, "DEFEND", "SCREEN"):
                return site
            if site.friend and not (pointer.hostile or site.friend.leads):
                text = f"Is '{words[0]}' {site.friend.name}, or the enemy? Say which."
                raise RefusalError(Code.AMBIGUOUS_NAME, text)
            if (site.enemy and not site.friend) or (
                site.feature == "sound" and pointer.verb == "MARCH"
            ):
                return evolve(site, when=None)
    sorts = frozenset(word.value for word in words if word.type == "SORT")
    enemy = Enemy(next(iter(kinds), None), next(iter(contacts), None), sorts)
    spot = Spot(enemy.contact.at, contact_id(enemy.contact)) if enemy.contact else None
    if [word.type for word in words] == ["ARM"] and not pointer.hostile:
        own = [f for f in pointer.outlook.friends.values() if f.kind == enemy.kind and not f.ally]
        if len(own) == 1:
            return evolve(pointer.of_friend(own[0]), enemy=enemy)
    doubt = RefusalError(Code.CANNOT, "Say where that enemy is, by a place or a hex.")
    unsided = [word.type for word in words] == ["ARM"]
    return pointer.note(Site(spot, doubt, enemy=enemy, unsided=unsided))


def foe_there(pointer: Pointer, words: list[Token], _: Token) -> Site:
    return foe_at(pointer, words, Site(pointer.last_place()))


def foe_at(pointer: Pointer, words: list[Token], where: Site) -> Site:
    who = enemy(pointer, words)
    return pointer.note(evolve(who, enemy=evolve(who.enemy or Enemy(), near=where.place())))
