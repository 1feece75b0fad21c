"""How an order is to be carried out, and what is forbidden."""

from functools import partial, reduce

from attrs import evolve

from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.places import one_of_several, spot_at
from kriegsspiel_server.language.grammar.scope import Scope, cannot, not_exact
from kriegsspiel_server.language.verbs import STANCES
from kriegsspiel_server.model.conditions import Condition, Strikes
from kriegsspiel_server.model.orders import Ban, Deed, Defend, Manner, Spot, Stance
from kriegsspiel_shared.geometry import hexes

NOT = "(do not|don t)"
PLAIN = Manner()


def banning(*deeds: Deed) -> Manner:
    return Manner(bans=tuple(map(Ban, deeds)))


def together(first: Manner, second: Manner) -> Manner:
    """Neither may overrule the other, as a later order could."""
    if PLAIN in (first, second):
        return first if second == PLAIN else second
    both = first.amended(second)
    pairs = ((first.facing, both.facing), (first.stance, both.stance), (first.due, both.due))
    was, now = first.posture, both.posture
    units = ((was.kept_back, now.kept_back), (was.committed, now.committed))
    changed = any(old not in (None, new) for old, new in (*pairs, (was.abreast_of, now.abreast_of)))
    if changed or any({*old} - {*new} for old, new in ((first.bans, both.bans), *units)):
        raise not_exact("Two parts of that disagree.")
    return both


BATTLE.listing("manners", "manner", "(,|[,] (and|but))", partial(reduce, together))
BATTLE.listing("shunned", "obstacle", "(,|[,] and)", partial(reduce, together))
# An adverb may also stand within a step, with no comma before it.
BATTLE.same("manner", "{adverb}")
BATTLE.same("adverb", "avoiding {shunned}")
BATTLE.same("manner", "avoid {shunned}")
BATTLE.words("adverb", {"by road": Manner(shunning=("open",))})
BATTLE.words("adverb", {"at all costs": banning(Deed.RETREAT)})
BATTLE.words("manner", {words: Manner(stance=stance) for stance, words in STANCES.items()})
BATTLE.words("manner", {"march cautiously": Manner(stance=Stance.HALT)})
BATTLE.words("manner", {"report": Manner(reports=True), "stop for nothing": banning(Deed.HALT)})
BATTLE.words("manner", {"(cease|hold) fire": banning(Deed.FIRE)})
BATTLE.makes("adverb", "facing {facing:bearing}", Manner)
BATTLE.makes("manner", "face {facing:bearing}", Manner)
BATTLE.makes("adverb", "by {due:time}", Manner)
BATTLE.makes("obstacle", "[all] {terrain}", lambda terrain: Manner(shunning=(terrain,)))
BATTLE.words("obstacle", {"[all] (road|roads)": Manner(shunning=("road",))})
BATTLE.words("assault", {deed.value: deed for deed in (Deed.ATTACK, Deed.CHARGE, Deed.FIRE)})
BATTLE.same("deed", "{assault}")
BATTLE.words("deed", {deed.value: deed for deed in (Deed.PURSUE, Deed.RETREAT, Deed.CROSS)})


@BATTLE.form("deed", "cross {river}")
def _cross_anywhere(scope: Scope, river: object) -> Deed:
    if one_of_several(scope, river):
        raise not_exact("That can be said only of every river. Say 'the river'.")
    return Deed.CROSS


@BATTLE.form("manner", "about (face|turn)")
def _about_face(scope: Scope) -> Manner:
    return Manner(facing=hexes.turned(hexes.DIRECTIONS[scope.who.facing], 2))


@BATTLE.form("adverb", "facing {mark}")
def _facing_a_place(scope: Scope, mark: Spot) -> Manner:
    if mark.at == scope.here:
        raise not_exact("He cannot face the place at which he stands.")
    return Manner(facing=hexes.bearing(scope.here, mark.at))


@BATTLE.form("adverb", "by forced (march|marches)")
def _forced(scope: Scope) -> Manner:
    if not dialect(scope.outlook.rules).has_forced_marches:
        raise not_exact("Only a campaign has forced marches.")
    return Manner(forced=True)


@BATTLE.form("obstacle", "{spot}")
def _avoiding(scope: Scope, spot: Spot) -> Manner:
    scope.named = tuple(each for each in scope.named if each != spot)
    return Manner(avoiding=(spot,))


@BATTLE.form("manner", "you may {deed}")
def _permit(_: Scope, deed: Deed) -> Manner:
    return Manner(permits=(deed, Deed.FIGHT) if deed is Deed.ATTACK else (deed,))


BATTLE.same("end_of_ban", "(until|before|unless) {condition}")
BATTLE.words("banned", {"halt": Ban(Deed.HALT)})
BATTLE.makes("banned", "{deed}|{deed:assault} [on] {place}", Ban)
BATTLE.makes("banned", "{deed:assault} [on] [any] {kind:troops} [at {place}]", Ban)
BATTLE.makes("banned", "enter {place:spot}", partial(Ban, Deed.ENTER))
BATTLE.makes("truce", "avoid combat {until:end_of_ban}", partial(Ban, Deed.FIGHT))
BATTLE.makes("manner", "{truce}", lambda truce: Manner(bans=(truce,)))


@BATTLE.form("end_of_ban", "for {span}")
def _for_a_time(scope: Scope, span: int) -> Condition:
    return Strikes(scope.outlook.clock + span)


@BATTLE.form("manner", f"{NOT} {{ban:banned}} [{{until:end_of_ban}}]")
def _forbid(scope: Scope, ban: Ban, until: Condition | None = None) -> Manner:
    """He goes round a place that he may never enter, unless the order sends him there."""
    if ban.place and ban.deed in (Deed.ENTER, Deed.CROSS) and not until:
        return _avoiding(scope, ban.place)
    if until and ban.deed is Deed.HALT:
        raise not_exact("'Do not halt' holds for the whole order.")
    return Manner(bans=(evolve(ban, until=until),))


@BATTLE.form("banned", "cross {spot}")
def _cross(scope: Scope, spot: Spot) -> Ban:
    if not scope.ground.at(spot.at).crossing:
        raise cannot("There is no bridge or ford there. Name one.")
    return Ban(Deed.CROSS, spot)


@BATTLE.form("banned", "go beyond {place}", "go {bearing} of {place}")
def _beyond(scope: Scope, place: Spot, bearing: str | None = None) -> Ban:
    return Ban(Deed.PASS, spot_at(scope, place.at), bearing=bearing or scope.outlook.muster.front)


@BATTLE.form("manner", "limit of advance {place}")
def _limit(scope: Scope, place: Spot) -> Manner:
    return Manner(bans=(_beyond(scope, place),))


BATTLE.words("rooted", {"move": banning(Deed.RETREAT, Deed.PURSUE)})
BATTLE.words("rooted", {"advance": banning(Deed.PURSUE)})


@BATTLE.form("manner", f"{NOT} {{rooted}}")
def _rooted(scope: Scope, rooted: Manner) -> Manner:
    if not any(isinstance(task, Defend) for task in scope.tasks[-1:]):
        raise not_exact("He cannot both do that and stay where he is.")
    return rooted
