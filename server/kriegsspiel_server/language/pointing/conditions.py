"""What the grammar's rules for times and conditions mean."""

from attrs import evolve, frozen
from lark import Token

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.days import Dated, time_of
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.pointing.marks import crossing_from, enemy, mark, which_crossing
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.times import next_hour, next_time, second_of_day
from kriegsspiel_server.model import conditions
from kriegsspiel_server.model.conditions import Condition, Omen, Senses, Single
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol.answer_codes import Code

_HEAVY_LOSS = 20
_SETS_OUT = ("mov", "advanc", "step", "threaten")
_AWAITED = ("arriv", " up", "position", "place", "join")
"""Said of 'the guns', these are said of our own."""


@frozen
class _Event:
    word: Token
    site: Site | None
    percent: int | None
    metres: int | None = None


def whole(number: Token) -> int:
    if not isinstance(number.value, int):
        raise RefusalError(Code.BAD_VALUE, f"Give a whole number, not {number}.")
    return number.value


def time_meant(outlook: Outlook, word: Token) -> Time:
    if isinstance(word.value, Dated):
        return time_of(outlook.theatre, outlook.clock, word.value)
    if word.type == "NUMBER" and (second := second_of_day(word)) is not None:
        return next_time(outlook, second)
    if word.type == "NUMBER":
        return next_hour(outlook, whole(word))
    sun = {"DAWN": outlook.rules.sight.dawn_hour, "DUSK": outlook.rules.sight.dusk_hour}
    return next_time(outlook, sun[word.type] * 3600 if word.type in sun else word.value)


def time(pointer: Pointer, word: Token) -> Time:
    return time_meant(pointer.outlook, word)


def span(pointer: Pointer, *words: Token) -> int:
    unit = words[-1].value or pointer.outlook.rules.pulse_seconds
    seconds = round(unit * (words[0].value if words[1:] else 1) / 60) * 60
    longest, words_for_it = dialect(pointer.outlook.rules).longest_wait
    if not 0 < seconds <= longest:
        raise RefusalError(Code.BAD_VALUE, f"Give a time within the next {words_for_it}.")
    return int(seconds)


def en_route(pointer: Pointer, *_: Site) -> None:
    """What is provided for lasts only as long as the order that takes him there."""


def condition(pointer: Pointer, *parts: Single | None) -> Condition:
    choices = tuple(each for each in parts if each)
    pointer.either_friend = len({getattr(each, "unit", None) for each in choices} - {None}) > 1
    return conditions.Either(choices) if choices[1:] else choices[0]


def strikes(pointer: Pointer, time: Time) -> Single:
    return conditions.Strikes(time)


def senses(pointer: Pointer, omen: Token) -> Single:
    if omen.value is Omen.GUNS:
        pointer.named.append(Site(feature="sound"))
    return Senses(omen.value)


def hears(pointer: Pointer, _: Token) -> Single:
    """Nobody can tell whose guns he hears."""
    pointer.named.append(Site(feature="sound"))
    return Senses(Omen.GUNS)


def share(pointer: Pointer, number: Token) -> int:
    if not 0 <= whole(number) < 100:
        raise RefusalError(Code.BAD_VALUE, "Losses are from 0 to 99%.")
    return whole(number)


def heads(pointer: Pointer, number: Token) -> int:
    men = sum(unit.full_strength for unit in pointer.outlook.units_of(pointer.who))
    if not 0 < whole(number) < men:
        raise RefusalError(Code.BAD_VALUE, f"{pointer.who.name} began with {men:,} men.")
    return 100 * whole(number) // men


def left_with(pointer: Pointer, share: int) -> Single:
    return conditions.Loses(min(99, 100 - share))


def loss(pointer: Pointer, share: int | Token) -> Single:
    return conditions.Loses(_HEAVY_LOSS if isinstance(share, Token) else share)


def meets(pointer: Pointer, *parts: Token | list[Token] | Site | None) -> Single:
    words, where = parts[-2:]
    assert isinstance(words, list)
    pointer.verb = "ATTACK"
    return _seen(pointer, enemy(pointer, words), where if isinstance(where, Site) else None)


def meets_there(pointer: Pointer, *parts: Token | list[Token]) -> Single:
    return meets(pointer, parts[-2], _there(pointer))


def _there(pointer: Pointer) -> Site:
    """The last place that was named, or else where he stands."""
    spot = pointer.last_place()
    return Site(spot) if spot else Site(Spot(pointer.here), feature="here")


def attacked_by(pointer: Pointer, *parts: Token | list[Token]) -> Single:
    words = parts[-1]
    assert isinstance(words, list)
    pointer.verb = "ATTACK"
    return _attacked(pointer, pointer.who, enemy(pointer, words))


def other_attacked_by(pointer: Pointer, whom: Site, words: list[Token]) -> Single:
    pointer.verb = "ATTACK"
    who = enemy(pointer, words)
    if whom.friend:
        return _attacked(pointer, whom.friend, who)
    if whom.enemy:
        raise RefusalError(Code.CANNOT, "He can watch for an attack on a friend or on a place.")
    return _seen(pointer, who, whom)


def _attacked(pointer: Pointer, friend: Friend, by: Site) -> Single:
    enemy, other = by.enemy, None if friend.id == pointer.who.id else friend.id
    if enemy and "stronger" in enemy.sorts and not (other or enemy.kind):
        return Senses(Omen.OUTNUMBERED)
    if enemy is None or enemy.contact or enemy.sorts - {"nearest"}:
        raise RefusalError(Code.CANNOT, "A condition may name the enemy's arm, and nothing more.")
    if enemy.kind:
        return conditions.AttackedBy(enemy.kind, other)
    return Senses(Omen.ATTACKED, other)


def _seen(pointer: Pointer, who: Site, where: Site | None) -> Single:
    enemy = who.enemy
    assert enemy
    if enemy.contact or "fleeing" in enemy.sorts:
        raise RefusalError(Code.CANNOT, "A condition may name the enemy's arm, and nothing more.")
    if "stronger" in enemy.sorts:
        return Senses(Omen.OUTNUMBERED)
    if where and where.feature != "here":
        spot = _crossing(pointer, where) if where.feature == "river" else where.place()
        pointer.named.append(evolve(who, friend=None, enemy=evolve(enemy, near=spot)))
        return conditions.Sees(enemy.kind, spot.at, spot.name)
    return conditions.Sees(enemy.kind) if enemy.kind else Senses(Omen.CONTACT)


def _crossing(pointer: Pointer, site: Site | None) -> Spot:
    """The one that is named, or else the last that was, or the only one that can be meant."""
    if site and site.feature != "river":
        return site.place()
    if spot := pointer.last_place("crossing") or crossing_from(pointer, pointer.here):
        return spot
    raise which_crossing(pointer, "Write 'crosses the river', or say where")


def event(pointer: Pointer, word: Token, detail: Site | int | None = None) -> _Event:
    site = detail if isinstance(detail, Site) else None
    return _Event(word, site, detail if isinstance(detail, int) else None)


def is_at(pointer: Pointer, word: Token, place: Token) -> _Event:
    """'Until Ney at the mill'."""
    return _Event(Token("ARRIVES", str(word)), mark(pointer, place), None)


def within(pointer: Pointer, word: Token, metres: int, where: Site | None) -> _Event:
    return _Event(word, where, None, metres)


def all_clear(pointer: Pointer, word: Token, where: Site | None) -> Single:
    """'Scout the mill, and if there is nobody, take it'."""
    places = {site.spot for site in pointer.named if site.spot and not site.friend}
    if where is None and len(places) != 1:
        raise RefusalError(Code.INCOMPLETE, f"'{word}' where? Write 'if PLACE is clear'.")
    spot = where.place() if where else places.pop()
    return conditions.Clear(spot.at, spot.name)


def outcome(pointer: Pointer, word: Token) -> Single:
    """'Take the mill, and once taken, hold it'."""
    places = pointer.to_be_held if word.value == "theirs" else pointer.to_be_taken
    spot = pointer.last_place()
    if spot is None or places != {spot.at}:
        raise RefusalError(Code.INCOMPLETE, f"What is {word}? Write 'if PLACE is ours'.")
    return conditions.Holds(spot.at, spot.name, word.value != "theirs")


def fall_of(pointer: Pointer, place: Site) -> Single:
    falls = Token("HELD", "falls")
    falls.value = "turned"
    return befalls(pointer, place, event(pointer, falls))


def having(pointer: Pointer, word: Token, where: Site) -> Single:
    """'On reaching the mill'."""
    return _of_friend(pointer, pointer.who, _Event(Token(word.value, str(word)), where, None))


def arrival(pointer: Pointer, who: Site, where: Site | None) -> Single:
    return befalls(pointer, who, _Event(Token("ARRIVES", "arrives"), where, None))


def foe_that(pointer: Pointer, words: list[Token], event: _Event) -> Site:
    """'Any enemy who crosses the bridge'."""
    who = enemy(pointer, words)
    assert who.enemy
    if event.word.type == "RUNS":
        return evolve(who, enemy=evolve(who.enemy, sorts=who.enemy.sorts | {"fleeing"}))
    when = _of_enemy(pointer, who, event)
    near = Spot(when.at, when.name) if isinstance(when, conditions.Sees) and when.at else None
    return evolve(who, enemy=evolve(who.enemy, near=near, sorts=frozenset({"nearest"})), when=when)


def foe_met(pointer: Pointer, words: list[Token]) -> Site:
    """'Any cavalry that you see'."""
    return foe_that(pointer, words, _Event(Token("APPEARS", "appears"), None, None))


def befalls(pointer: Pointer, who: Site | Token, event: _Event) -> Single:
    if isinstance(who, Token):
        return _of_friend(pointer, pointer.who if who.type == "YOU" else pointer.outlook.me, event)
    # 'If the guns open fire' may be anyone's, but 'if cavalry approaches' is the enemy's.
    awaited = event.word.type == "ARRIVES" and any(w in event.word.lower() for w in _AWAITED)
    own = not who.enemy or awaited or event.word.type in ("LOSES", "IS_ATTACKED")
    his_own = event.word.type in ("IS_ATTACKED", "LOSES", "TAKES") or "arriv" in event.word
    if who.friend and who.unsided and not his_own:
        raise RefusalError(Code.AMBIGUOUS_NAME, "Who is 'he'? Write 'you' or 'the enemy'.")
    if who.friend and own:
        return _of_friend(pointer, who.friend, event)
    if who.spot and event.word.type == "HELD":
        parts = (s.limit[0] for s in pointer.named if s.spot == who.spot and s.limit)
        who = Site(next(parts, who.spot))  # It is the whole place that changes hands.
    if who.feature == "road":
        raise RefusalError(Code.AMBIGUOUS_NAME, "Where along the road? Give a place or a hex.")
    return _of_enemy(pointer, who, event) if who.enemy else _of_place(pointer, who.place(), event)


def _of_place(pointer: Pointer, spot: Spot, event: _Event) -> Single:
    match event.word.type:
        case "HELD":
            return conditions.Holds(spot.at, spot.name, _for_us(pointer, spot, event.word.value))
        case "IS_CLEAR":
            return conditions.Clear(spot.at, spot.name)
        case "IS_ATTACKED":
            return conditions.Sees(None, spot.at, spot.name)
        case _:
            raise _cannot_judge(spot.name or str(spot.at), event)


def _for_us(pointer: Pointer, spot: Spot, whose: str) -> bool:
    """A place that falls, or is taken, goes to whoever has not got it."""
    if whose != "turned":
        return whose == "ours"
    outlook, place = pointer.outlook, pointer.terrain.named.get(spot.at)
    if spot.at in pointer.to_be_taken:
        return True
    if holding := outlook.knowledge.holdings.get(place.name if place else ""):
        pointer.falls_to_us = not outlook.is_ours(holding.side)
    else:
        pointer.falls_to_us = spot.at not in pointer.to_be_held and all(
            distance(friend.at, spot.at) > 1
            for friend in outlook.friends.values()
            if friend.strength
        )
    return pointer.falls_to_us


def _of_friend(pointer: Pointer, friend: Friend, event: _Event) -> Single:
    other, site = None if friend.id == pointer.who.id else friend.id, event.site
    if site and site.friend is friend:
        site = Site(pointer.last_place())  # 'Once he has entered it'.
    match event.word.type:
        case "ARRIVES" | "APPEARS" if site and site.feature != "here":
            return conditions.Arrives(friend.id, site.place().at, site.place().name)
        case "ARRIVES" | "APPEARS" if not event.word.lower().startswith(_SETS_OUT):
            there = pointer.last_place() if event.word.lower().endswith(" there") else None
            if there is None and event.word.lower().endswith(("there", "position", "place")):
                text = f"Where? Write 'when {friend.name} reaches PLACE'."
                raise RefusalError(Code.INCOMPLETE, text)
            return conditions.Arrives(
                friend.id, there.at if there else None, there.name if there else None
            )
        case "CROSSES":
            _check_any_crossing(pointer, friend, site)
            return Senses(Omen.CROSSING, friend.id)
        case "TAKES" if site:
            return conditions.Holds(site.place().at, site.place().name, ours=True)
        case "CEDES" if site:
            return conditions.Holds(site.place().at, site.place().name, ours=False)
        case "IS_ATTACKED":
            return Senses(Omen.ATTACKED, other)
        case "ATTACKS" if other:
            raise RefusalError(
                Code.CANNOT,
                f"He cannot tell when {friend.name} attacks. Write 'if you hear guns', "
                f"'if {friend.name} reaches PLACE', or a time.",
            )
        case "RUNS":
            return Senses(Omen.REPULSED, other)
        case "LOSES" if event.percent is not None:
            return conditions.Loses(event.percent, other)
        case _:
            raise _cannot_judge(friend.name, event)


def _check_any_crossing(pointer: Pointer, friend: Friend, site: Site | None) -> None:
    """A crossing may be named only if it is the one to which he himself has just been sent."""
    if site is None or site.feature == "river":
        return
    spot = site.place()
    if friend.id != pointer.who.id or pointer.arrived is None or pointer.arrived.at != spot.at:
        raise RefusalError(
            Code.CANNOT,
            f"He cannot tell one crossing from another. Write 'if {friend.name} crosses the "
            f"river', or 'if {friend.name} reaches {spot.name or spot.at}'.",
        )


def _of_enemy(pointer: Pointer, who: Site, event: _Event) -> Single:
    site = event.site or (_there(pointer) if event.word.lower().endswith(" there") else None)
    match event.word.type:
        case "CROSSES" if site.feature == "river" if site else not pointer.last_place("crossing"):
            return _of_anyone(who, Omen.CROSSING)
        case "CROSSES":
            return _seen(pointer, who, Site(_crossing(pointer, site)))
        case "WITHIN" if site is None or not site.friend:
            seen = _seen(pointer, who, site)
            if not isinstance(seen, conditions.Sees) and seen != Senses(Omen.CONTACT):
                raise _cannot_judge("the enemy", event)
            seen = seen if isinstance(seen, conditions.Sees) else conditions.Sees()
            return evolve(seen, metres=event.metres)
        case "ATTACKS" if site is None:
            return _attacked(pointer, pointer.who, who)
        case "ATTACKS" if site and site.friend:
            return _attacked(pointer, site.friend, who)
        case "ARRIVES" | "APPEARS" | "ATTACKS":
            return _seen(pointer, who, site)
        case "TAKES" if site:
            return conditions.Holds(site.place().at, site.place().name, ours=False)
        case "LEAVES" if site:
            return conditions.Clear(site.place().at, site.place().name)
        case "RUNS":
            return _of_anyone(who, Omen.FLIGHT)
        case _:
            raise _cannot_judge("the enemy", event)


def _of_anyone(who: Site, omen: Omen) -> Single:
    """These omens do not tell one enemy from another."""
    if who.enemy and (who.enemy.kind or who.enemy.contact):
        raise RefusalError(
            Code.CANNOT,
            f"He cannot watch for that from one enemy alone. Write 'if {omen}', "
            f"or 'if you see {who.enemy.kind or 'the enemy'}'.",
        )
    return Senses(omen)


def _cannot_judge(who: str, event: _Event) -> RefusalError:
    return RefusalError(
        Code.NOT_UNDERSTOOD, f"I do not understand the condition '{who} {event.word}'."
    )
