"""What one person is told to do, clause by clause."""

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.skirmish.cursor import Cursor
from kriegsspiel_server.language.skirmish.marks import Mark, Marks
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.model.skirmish_orders import AMENDING, POSTURES, Act, Verb
from kriegsspiel_shared.geometry.hexes import DIRECTIONS, disc, turned
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.protocol.answer_codes import Code

_WIDEST_ROOF = 12
_MOST_ACTS = 12
_SOME_VERBS = "Try run to, crawl to, fire at, cover or go prone. 'help orders' has them all."
_CONDITIONS = ("if", "when", "unless", "until", "once", "while", "after", "before")
_A_PLACE = "a name, a hex such as 12,10, or a way such as '20 m north'"


def _act(verb: Verb, mark: Mark) -> Act:
    return Act(verb, mark.at, mark.name, mark.friend, mark.foe, mark.kind)


class Clauses:
    def __init__(self, outlook: Outlook, cursor: Cursor, man: Friend) -> None:
        self._outlook, self._cursor, self._man = outlook, cursor, man
        self._marks = Marks(outlook, cursor, man)

    def read(self) -> tuple[Act, ...]:
        cursor, acts = self._cursor, list[Act]()
        while True:
            in_turn = cursor.take("THEN")
            if acts and not in_turn:
                cursor.take("AND")
            fast, start = self._adverbs(), cursor.at
            verb = cursor.take_one_of("verbs")
            if verb is None:
                raise self._not_a_verb()
            new = self._clause(verb, cursor.typed_since(start))
            if self._adverbs() or fast:
                new = [evolve(a, verb=Verb.RUN) if a.verb is Verb.WALK else a for a in new]
            for act in new:
                _check_range_is_kept(act, acts, in_turn=in_turn)
                acts.insert(len(acts) if in_turn else _place_for(act, acts), act)
            if len(acts) > _MOST_ACTS:
                raise RefusalError(
                    Code.TOO_LONG, f"A man can remember at most {_MOST_ACTS} things."
                )
            if cursor.ended:
                return tuple(acts)

    def _not_a_verb(self) -> RefusalError:
        if self._cursor.word in _CONDITIONS:
            return self._cursor.stuck("A spoken order has no conditions: give it when it is time.")
        return self._cursor.stuck(_SOME_VERBS)

    def _adverbs(self) -> bool:
        """Whether they say to be quick. 'You may fire' is not the idle 'you'."""
        cursor, fast = self._cursor, False
        while True:
            start = cursor.at
            is_verb, cursor.at = cursor.take_one_of("verbs"), start
            if is_verb or not ((quick := cursor.take("FAST")) or cursor.take("IDLE")):
                return fast
            fast |= quick

    def _mark(self, wanted: str | None) -> Mark | None:
        """With nothing `wanted`, there need be none."""
        cursor, start = self._cursor, self._cursor.at
        self._adverbs()
        led = not cursor.at_pause and cursor.take("TO")
        mark = self._marks.read() if led or not cursor.at_pause else None
        if mark is None and (wanted or led or not self._clause_ends()):
            raise self._marks.missing(wanted or "Say at what.")
        cursor.at = cursor.at if mark else start
        return mark

    def _clause_ends(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        ends = cursor.at_pause or cursor.word in _CONDITIONS
        ends = (
            ends or cursor.take("THEN") or cursor.take("AND") or bool(cursor.take_one_of("verbs"))
        )
        cursor.at = start
        return ends

    def _needed(self, wanted: str) -> Mark:
        mark = self._mark(wanted)
        assert mark
        return mark

    def _clause(self, verb: str, typed: str) -> list[Act]:
        cursor, figure = self._cursor, self._outlook.figure
        match verb:
            case "WALK" | "RUN" | "CRAWL" | "DIVE":
                return self._journey(Verb[verb], self._needed(f"Say where to: {_A_PLACE}."))
            case "JUMP_DOWN" | "CLIMB_DOWN":
                return self._descent(Verb.DIVE if verb == "JUMP_DOWN" else Verb.WALK)
            case "RALLY":
                return [Act(Verb.RUN, figure.at, friend=figure.id)]
            case "HOLD" | "TAKE_COVER" if mark := self._mark(None):
                gait = Verb.WALK if verb == "HOLD" else Verb.RUN
                return [*self._journey(gait, mark), Act(Verb[verb])]
            case "FIRE":
                return [self._aimed(Verb.FIRE, self._mark(None) or Mark(foe=True))]
            case "COVER" | "FACE":
                mark = self._needed(
                    "Say what: a place, a hex, an enemy, or a point of the compass."
                )
                return [_act(Verb[verb], mark)]
            case "TURN_ROUND":
                return [Act(Verb.FACE, name=turned(DIRECTIONS[self._man.facing], 2))]
            case "THROW":
                cursor.take("GRENADE")
                cursor.take("THROUGH")
                return [self._aimed(Verb.THROW, self._needed("Say what the grenade is for."))]
            case "CHARGE":
                return [self._aimed(Verb.CHARGE, self._mark(None) or Mark(foe=True))]
            case "ATTACK":
                return self._attack(self._mark(None) or Mark(foe=True), typed)
            case "CEASE_FIRE":
                return [Act(Verb.CEASE_FIRE, metres=self._range_to_hold())]
            case "FOLLOW" | "AID":
                return [_act(Verb[verb], self._friend(typed))]
            case "GIVE":
                mark = self._friend(typed)
                if not cursor.take("FIRST_AID"):
                    raise cursor.stuck("All that he can give is first aid.")
                return [_act(Verb.AID, mark)]
            case "LIFT":
                return self._carry(self._friend(typed))
            case "OPEN" | "SHUT":
                return [Act(Verb[verb], self._needed("Say which door, by its hex.").at)]
            case _:
                return [Act(Verb[verb])]

    def _journey(self, gait: Verb, goal: Mark) -> list[Act]:
        stages = [goal]
        if self._cursor.take("VIA"):
            stages.insert(0, self._needed("Say by way of what."))
        for mark in stages:
            if mark.is_bearing:
                raise RefusalError(Code.INCOMPLETE, f"Say how far, as in '20 m {mark.name}'.")
            self._marks.here = mark.at or self._marks.here
        return [_act(gait, mark) for mark in stages]

    def _descent(self, gait: Verb) -> list[Act]:
        """The roof that he is to leave may be named, and is not where he is to go."""
        ground, here = self._outlook.ground, self._marks.here
        goal = self._mark(None)
        if goal and goal.at and ground.at(goal.at).levels:
            here, goal = goal.at, self._mark(None)
        if goal:
            return self._journey(gait, goal)
        if not ground.at(here).levels:
            raise RefusalError(Code.CANNOT, f"{self._man.name} is on the ground already.")
        if gait is Verb.DIVE:
            near = list(disc(here, _WIDEST_ROOF))
        else:
            near = list(nearby(ground, self._outlook.kind(self._man).marching, here, _WIDEST_ROOF))
        below = (
            s for s in near if s in ground and ground.at(s).passable and not ground.at(s).levels
        )
        outside = (s for s in below if gait is Verb.WALK or not ground.at(s).stronghold)
        if (spot := next((s for s in outside if not ground.at(s).hazard), None)) is None:
            raise RefusalError(Code.INCOMPLETE, "Say where he is to come down.")
        return self._journey(gait, Mark(spot))

    def _aimed(self, verb: Verb, mark: Mark) -> Act:
        if mark.friend:
            name = self._outlook.friends[mark.friend].name
            raise RefusalError(Code.CANNOT, f"{name} is one of yours. Name an enemy or a place.")
        if mark.is_bearing:
            raise RefusalError(Code.INCOMPLETE, f"Say how far, as in '20 m {mark.name}'.")
        return _act(verb, mark)

    def _attack(self, mark: Mark, typed: str) -> list[Act]:
        """An enemy is shot at by one who has a gun, and a place is advanced on."""
        if typed.lower() == "get" and not mark.foe:
            raise RefusalError(Code.NOT_UNDERSTOOD, "Say how: 'run to', 'move to' or 'carry'.")
        armed = self._man.body.weapon is not None
        verb = Verb.CHARGE if not armed else Verb.FIRE if mark.foe else Verb.WALK
        return [self._aimed(verb, mark)]

    def _range_to_hold(self) -> int:
        cursor, start = self._cursor, self._cursor.at
        if not cursor.take("UNTIL_WITHIN"):
            return 0
        if (metres := self._marks.metres()) is None:
            cursor.at = start
            raise cursor.stuck("Give a range, as in 'hold fire until within 20 m'.")
        return metres

    def _friend(self, typed: str) -> Mark:
        mark = self._needed(f"Say whom: '{typed} NAME'.")
        if mark.friend is None:
            raise RefusalError(Code.CANNOT, f"'{typed}' needs the name of one of your own side.")
        self._marks.here = mark.at or self._marks.here
        return mark

    def _carry(self, casualty: Mark) -> list[Act]:
        lift = _act(Verb.LIFT, casualty)
        if self._cursor.at_pause or not self._cursor.take("TO"):
            return [lift]
        goal = self._needed(f"Say where to: {_A_PLACE}.")
        return [lift, *self._journey(Verb.WALK, goal), Act(Verb.PUT_DOWN)]


def _check_range_is_kept(act: Act, earlier: list[Act], *, in_turn: bool) -> None:
    """To be told to fire at something ends a cease-fire, whatever its range."""
    last = earlier[-1] if earlier else Act(Verb.HOLD)
    if (act.verb is Verb.FIRE and last.metres) or (
        act.metres and last.verb is Verb.FIRE and not in_turn
    ):
        text = "'fire at' means at once. To wait for the range, say 'cover' in its place."
        raise RefusalError(Code.CANNOT, text)


def _place_for(act: Act, earlier: list[Act]) -> int:
    """With no 'then' before it, a cease-fire is for the whole order unless it ends some firing,
    and a stance is for the watch or the fire that it follows."""
    verbs = [each.verb for each in earlier]
    if act.verb is Verb.CEASE_FIRE and not {Verb.FIRE, Verb.THROW}.intersection(verbs):
        return 0
    setting = act.verb in (*POSTURES, *AMENDING) and act.verb is not Verb.CEASE_FIRE
    if not (earlier and setting):
        return len(earlier)
    while_firing = earlier[-1].verb is Verb.FIRE and act.verb in POSTURES
    return len(earlier) - (earlier[-1].endless or while_firing)
