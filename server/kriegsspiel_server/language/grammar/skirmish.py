"""The orders that are spoken to single men. To import this completes their grammar."""

from functools import partial
from itertools import pairwise

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import verbs
from kriegsspiel_server.language.checks import check_acts
from kriegsspiel_server.language.grammar import commands
from kriegsspiel_server.language.grammar.chart import Node
from kriegsspiel_server.language.grammar.forms import SKIRMISH
from kriegsspiel_server.language.grammar.scope import Scope, cannot
from kriegsspiel_server.language.grammar.skirmish_marks import Mark, nearest
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.model.player_lines import Give, Line, RefusalError
from kriegsspiel_server.model.skirmish_orders import AMENDING, GAITS, POSTURES, Act, Verb
from kriegsspiel_shared.geometry.hexes import disc
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Morale

_WIDEST_ROOF = 12
_MOVING = (*GAITS, Verb.DIVE, Verb.FOLLOW, Verb.AID, Verb.LIFT)
_AT_A_DOOR = (Verb.OPEN, Verb.SHUT)


def _act(verb: Verb, scope: Scope, mark: Mark | None = None) -> list[Act]:
    if verb in _AT_A_DOOR:
        doors = [kind for kind in scope.ground.legend.values() if kind.swings_to]
        return [Act(verb, (mark or nearest(scope, doors)).at)]
    mark = mark or Mark(foe=verb in (Verb.FIRE, Verb.CHARGE))
    if verb in _MOVING:
        scope.here = mark.at or scope.here
    return [Act(verb, mark.at, mark.name, mark.friend, mark.foe, mark.kind)]


for _verb in verbs.SKIRMISH:
    assert isinstance(_verb.makes, Verb)
    _patterns = [f"{_verb.pattern} {_verb.joint} {{mark:{_verb.takes}}}"] if _verb.takes else []
    if _verb.alone or _verb.takes in ("", "door"):
        _patterns.append(_verb.pattern)
    if _verb.takes == "goal":
        _patterns.append(f"{_verb.pattern} {{mark:way}}")
    SKIRMISH.form("action", *_patterns)(partial(_act, _verb.makes))

SKIRMISH.form("action", "join {mark:comrade}")(partial(_act, Verb.RUN))
SKIRMISH.makes("silence", "hold fire until within {metres:distance}", partial(Act, Verb.CEASE_FIRE))
SKIRMISH.makes("action", "{silence}", lambda silence: [silence])
SKIRMISH.makes("some", "{man:addressee}", lambda man: [man])
SKIRMISH.words("descent", {"jump (off|down)": Verb.DIVE, "climb down": Verb.WALK})


@SKIRMISH.form("action", "carry {comrade} to {goal}", lazy=True)
def _carry(scope: Scope, comrade: Node, goal: Node) -> list[Act]:
    lift = _act(Verb.LIFT, scope, scope.value(comrade))
    return [*lift, *_act(Verb.WALK, scope, scope.value(goal)), Act(Verb.PUT_DOWN)]


@SKIRMISH.form("action", "{gait:descent}")
def _descend(scope: Scope, gait: Verb) -> list[Act]:
    ground, here = scope.ground, scope.here
    if not ground.at(here).levels:
        raise cannot(f"{scope.who.name} is on the ground already.")
    if gait is Verb.DIVE:
        near = list(disc(here, _WIDEST_ROOF))
    else:
        near = list(nearby(ground, scope.outlook.kind(scope.who).marching, here, _WIDEST_ROOF))
    below = (s for s in near if s in ground and ground.at(s).passable and not ground.at(s).levels)
    outside = (s for s in below if gait is Verb.WALK or not ground.at(s).stronghold)
    if (spot := next((s for s in outside if not ground.at(s).hazard), None)) is None:
        raise RefusalError(Code.INCOMPLETE, "Say where he is to come down.")
    return _act(gait, scope, Mark(spot))


@SKIRMISH.series("together", "action", "(;|,|[,] and)")
def _together(_: Scope, actions: list[list[Act]]) -> list[Act]:
    """With no 'then' before it, a cease-fire is for the whole order unless it ends some firing,
    and a stance is for the watch or the fire that it follows."""
    acts: list[Act] = []
    for act in (act for action in actions for act in action):
        last = acts[-1] if acts else Act(Verb.HOLD)
        if act.metres and last.verb is Verb.FIRE:
            raise _fires_at_once()
        if act.verb is Verb.CEASE_FIRE:
            fires = any(each.verb in (Verb.FIRE, Verb.THROW) for each in acts)
            acts.insert(len(acts) if fires else 0, act)
            continue
        watches = last.endless and act.verb in (*POSTURES, *AMENDING)
        first = watches or (last.verb is Verb.FIRE and act.verb in POSTURES)
        acts.insert(len(acts) - 1 if first else len(acts), act)
    return acts


@SKIRMISH.series("acts", "together", "[,|;] [and] then")
def _in_turn(_: Scope, groups: list[list[Act]]) -> tuple[Act, ...]:
    acts = tuple(act for group in groups for act in group)
    if any(a.metres and b.verb is Verb.FIRE for a, b in pairwise(acts)):
        raise _fires_at_once()
    return acts


def _fires_at_once() -> RefusalError:
    return cannot("'fire at' means at once. To wait for the range, say 'cover' in its place.")


def team(outlook: Outlook, leader: Friend) -> list[Friend]:
    """A leader and his men, if they are thought to be on their feet."""
    mine = {leader.id, outlook.figure.id} if leader.id == outlook.me.id else {leader.id}
    men = (m for m in outlook.friends.values() if m.id in mine or outlook.is_under(m, leader.id))
    return [m for m in men if m.morale is not Morale.BROKEN and m.presence is not Presence.GONE]


@SKIRMISH.form("some", "{leader:command}", "(all|everyone)")
def _team(scope: Scope, leader: Friend | None = None) -> list[Friend]:
    return team(scope.outlook, leader or scope.outlook.me)


@SKIRMISH.form("some", "the others")
def _others(scope: Scope) -> list[Friend]:
    return [man for man in _team(scope) if man.id != scope.outlook.figure.id]


@SKIRMISH.form("letter", "{addressees} : " + commands.polite("{acts}"), lazy=True)
def _letter(scope: Scope, acts: Node, addressees: Node | None = None) -> list[Give]:
    men, gives = scope.value(addressees) if addressees else [scope.outlook.figure], []
    for man in men:
        his = scope.of(man).value(acts)
        # In an order to several, a man is not sent to himself.
        if len(men) == 1 or all(act.friend != man.id for act in his):
            check_acts(scope.outlook, man, his)
            gives.append(Give(Order(man.id, his)))
    if not gives:
        raise cannot("That leaves nobody to do it.")
    return gives


@SKIRMISH.form("own", "{acts}", lazy=True)
def _for_himself(scope: Scope, acts: Node) -> Line:
    return _letter(scope, acts)[0]


@SKIRMISH.form("own", "(attend|leave|detach) {unit}", "reports (on|off)")
def _for_armies(_: Scope, unit: Friend | None = None) -> Line:
    raise cannot("That is for armies. Here a point gives one man one order.")
