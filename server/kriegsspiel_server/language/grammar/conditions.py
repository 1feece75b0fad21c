"""What an order may wait for, or provide against."""

from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.places import NEAR, foe_at
from kriegsspiel_server.language.grammar.scope import Scope, bad_value
from kriegsspiel_server.model import conditions
from kriegsspiel_server.model.conditions import Either, Omen, Senses, Single
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Foe, Spot
from kriegsspiel_shared.geometry.hexes import distance

_IS = "(is|are|am)"

BATTLE.words(
    "event",
    {
        "you hear (guns|gunfire)": Senses(Omen.GUNS),
        "[you are] outnumbered": Senses(Omen.OUTNUMBERED),
        "[you are] relieved": Senses(Omen.RELIEVED),
        "the enemy runs": Senses(Omen.FLIGHT),
    },
)
BATTLE.makes("event", "{time}", conditions.Strikes)
BATTLE.listing("condition", "event", "or", lambda e: Either(tuple(e)) if e[1:] else e[0])
BATTLE.words("person", {"you": "you", "i": "i"})
BATTLE.same("subject", "{friend}")
BATTLE.same("enemy", "enemy {arm}")
BATTLE.words("enemy", {"the enemy": None})
BATTLE.words("holder", {"is ours": True, "is (lost|in enemy hands)": False})
BATTLE.words("share", {"half [(his|your) men]": 50})


@BATTLE.form("subject", "{person}")
def _you_or_i(scope: Scope, person: str) -> Friend:
    return scope.who if person == "you" else scope.outlook.me


def _other(scope: Scope, subject: Friend | None) -> UnitId | None:
    """None for the addressee. In 'support Ney if attacked', either of them could be meant."""
    subject = subject or scope.choose([each for each in (scope.friend, scope.who) if each])
    return None if subject.id == scope.who.id else subject.id


@BATTLE.form("event", f"[{{subject}} {_IS}] attacked [by {{kind:troops}}]")
def _attacked(scope: Scope, subject: Friend | None = None, kind: str | None = None) -> Single:
    other = _other(scope, subject)
    scope.quarry = Foe(None, kind)
    return conditions.AttackedBy(kind, other) if kind else Senses(Omen.ATTACKED, other)


@BATTLE.form("event", f"[{{subject}} {_IS}] repulsed", "{subject} (falls|fall) back")
def _repulsed(scope: Scope, subject: Friend | None = None) -> Single:
    return Senses(Omen.REPULSED, _other(scope, subject))


@BATTLE.form("share", "{percent:whole} (%|percent)")
def _share(_: Scope, percent: int) -> int:
    if not 0 <= percent < 100:
        raise bad_value("Losses are from 0 to 99%.")
    return percent


@BATTLE.form("event", "[your] losses exceed {share}", "{subject} (loses|lose) {share}")
def _loses(scope: Scope, share: int, subject: Friend | None = None) -> Single:
    return conditions.Loses(share, _other(scope, subject or scope.who))


@BATTLE.form("event", "you (meet|see) {kind:troops} [at {place}]")
@BATTLE.form("event", "{kind:enemy} (reaches|reach) {place}")
@BATTLE.form("event", f"{{kind:enemy}} {_IS} within {{metres:distance}} [of {{place}}]")
def _sees(
    scope: Scope, kind: str | None, place: Spot | None = None, metres: int | None = None
) -> Single:
    if place:
        scope.quarry = foe_at(scope, kind, place)
        return conditions.Sees(kind, place.at, place.name, metres)
    scope.quarry = Foe(None, kind)
    return conditions.Sees(kind, metres=metres) if kind or metres else Senses(Omen.CONTACT)


@BATTLE.form("event", "(the enemy|{subject}) (crosses|cross) {river}")
def _crosses(_: Scope, river: object, subject: Friend | None = None) -> Single:
    return Senses(Omen.CROSSING, subject.id if subject else None)


@BATTLE.form("event", "{subject} ((arrives|arrive) [at {place}]|(reaches|reach) {place})")
def _arrives(_: Scope, subject: Friend, place: Spot | None = None) -> Single:
    return conditions.Arrives(subject.id, *((place.at, place.name) if place else ()))


@BATTLE.form("event", "{place} {ours:holder}")
def _holds(scope: Scope, place: Spot, ours: bool) -> Single:
    scope.quarry = None if ours else place
    return conditions.Holds(place.at, place.name, ours)


@BATTLE.form("event", "{place} (is taken|falls)")
def _changes_hands(scope: Scope, place: Spot) -> Single:
    """It goes to whoever has not got it."""
    outlook = scope.outlook
    if holding := outlook.knowledge.holdings.get(place.name or ""):
        return _holds(scope, place, not outlook.is_ours(holding.side))
    posts = (scope.here, *(friend.at for friend in outlook.friends.values() if friend.strength))
    ours = all(distance(at, place.at) >= NEAR for at in posts)
    words = {True: "'is ours'", False: "'is in enemy hands'"}
    scope.presumed.append(place)
    return _holds(scope, place, ours or scope.choose([False, True], words.__getitem__))


@BATTLE.form("event", "{place} is clear")
def _clear(scope: Scope, place: Spot) -> Single:
    scope.quarry = place
    return conditions.Clear(place.at, place.name)
