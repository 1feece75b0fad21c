"""From one addressee's clauses to the branches of his order, in a battle or a campaign."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer import writing
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.drafts import Branch, Piece
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.plans import Plan, Step, plans_of
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.language.proposer.writing import HOSTILE
from kriegsspiel_server.model.news import Friend

_USUAL_CASES = {"withdraw": "you are outnumbered", "pursue": "the enemy runs"}
"""What to provide against, where the condition cannot be read."""
_STAYS = ("hold", "defend")
_LOOKS = ("scout", "observe", "screen")
_STANDS = ("do not retreat", "do not attack")
_WHERE_OR_HOW = ("it", "bearing", "formation", "via", "river", "back", "source", "road", "shelter")
_NEED_NO_OBJECT = ("withdraw", "pursue", "cross", "guns", "form", "delay")


def branches_of(
    outlook: Outlook, who: Friend | None, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """`mentions` are the names in the whole dispatch, for 'it' and 'him'."""
    writer = _Writer(outlook, who, mentions)
    main, *cases = plans_of(clauses, names_in(outlook).address(who) if who else "all")
    provided: list[Branch] = []
    for case in cases:
        text = case.condition.value[1]
        if text and any(writer.verb(step) == "withdraw" for step in case.steps):
            text = text.replace(" is taken", " is lost")
        if usual := text or _USUAL_CASES.get(writer.verb(case.steps[0]) if case.steps else ""):
            provided.append(writer.branch(case, Piece(usual, (case.condition,) if text else ())))
        elif not main.steps:
            main.steps, main.bans = case.steps, main.bans + case.bans
    if retreat := writer.last_resort(main):
        provided.append(writer.branch(Plan(steps=[retreat]), Piece("you are repulsed")))
    first = writer.branch(main, None)
    texts = {choices[0].text for choices in first.steps if choices}
    return [first, *(b for b in provided if not (b.pieces[1:] and b.pieces[1].text in texts))]


class _Writer:
    def __init__(self, outlook: Outlook, who: Friend | None, mentions: Sequence[Tag]) -> None:
        self.outlook, self.who, self.mentions = outlook, who, mentions

    def verb(self, step: Step) -> str:
        return writing.plain_verb(self.outlook, self.who, step)

    def last_resort(self, plan: Plan) -> Step | None:
        """In 'hold the ford as long as you can, then retire', he is not to retire at once."""
        if len(plan.steps) < 2:
            return None
        first, then = plan.steps[-2:]
        holds = self.verb(first) == "defend" and not (first.until or then.starts)
        return plan.steps.pop() if holds and self.verb(then) == "withdraw" else None

    def branch(self, plan: Plan, condition: Piece | None) -> Branch:
        outlook, steps = self.outlook, list(plan.steps)
        for ban in plan.bans:
            if ban.roles.first("it") and ban.verb == "march":
                self._supply_object(ban, steps)
            moves = ban.verb == "march" and not ban.roles.first("goal", "via", "beyond", "river")
            if not steps and (moves or ban.verb in ("leave", "quit")):
                ban.roles.add("goal", *ban.roles.pop("source", ()))
                steps.append(Step("hold", ban.roles, ban.tags, until=ban.until))
        said = [*plan.manners, *(step.roles for step in (*steps, *plan.bans))]
        goes = any(step.goal for step in steps)
        manners = [c for roles in said for c in writing.manner_choices(outlook, roles, goes=goes)]
        manners += [[Piece("by forced marches")] for step in steps if step.verb == "force"]
        manners += [[Piece("do not attack")] for step in steps[-1:] if step.verb == "feint"]
        steps = self._merged(steps, condition.text if condition else "")
        verbs = [*map(self.verb, steps), ""]
        manners = [m for m in manners if "withdraw" not in verbs or m[0].text not in _STANDS]
        manners += [writing.ban_choices(outlook, ban, self.verb(ban)) for ban in plan.bans]
        alone = not (steps[1:] or condition or plan.bans)
        choices = [
            writing.step_choices(outlook, step, verbs[n], verbs[n + 1], alone)
            for n, step in enumerate(steps)
        ]
        return Branch(condition, choices, manners)

    def _merged(self, steps: list[Step], condition: str) -> list[Step]:
        """Verbs that speak of one journey or one fight become one step."""
        kept: list[Step] = []
        for step in map(self._settled, steps):
            said = step.roles.first(*_WHERE_OR_HOW)
            leaves = step.verb == "leave" and step.goal and not step.goal.form and steps[1:]
            if leaves or (step.verb == "send" and not (step.has_object or said)):
                continue
            while kept and self._leads_into(kept[-1], step):
                _absorb(step, kept.pop())
            if kept and self._adds_nothing(kept[-1], step):
                _absorb(kept[-1], step)
            elif not kept or self._is_firm(step):
                kept.append(step)
        has_quarry = any(word in condition for word in ("enemy", "attacked", "lost"))
        for n, step in enumerate(kept):
            if condition == "you hear guns" and self.verb(step) == "march" and not step.has_object:
                step.verb = "guns"
            elif not (has_quarry and self.verb(step) in HOSTILE):
                self._supply_object(step, kept[:n])
        return kept

    def _settled(self, step: Step) -> Step:
        """The place in 'drive him from the mill' is the goal, and in 'quit the mill' it is not."""
        roles, outlook = step.roles, self.outlook
        roles["friend"] = [tag for tag in roles.get("friend", ()) if tag.value != (self.who,)]
        if self.verb(step) in HOSTILE and not step.goal and roles.first("source").kind == "place":
            roles["goal"] = [tag._replace(form="") for tag in roles.pop("source")]
        if step.verb in ("defend", "screen", "support", "join") and (arm := roles.first("arm")):
            own = of_arm(outlook, outlook.me, arm.value) if not arm.form else ()
            roles.add("friend", *(arm._replace(kind="units", value=(each,)) for each in own))
        goals = roles.get("goal", [])
        if step.verb == "quit" or (step.verb == "withdraw" and step.goal.form == "at"):
            step.tags += [tag for tag in goals if tag.form != "to"]
            roles["goal"] = [tag for tag in goals if tag.form == "to"]
        return step

    def _is_firm(self, step: Step) -> bool:
        """Whether a verb after the first says enough to be a step, and is no part of a remark."""
        verb, roles = self.verb(step), step.roles
        if step.tags and step.tags[0].form == "ing" and not step.goal:
            return False
        aimed = verb in HOSTILE and (step.joint in ("then", "and") or roles.first("it", "them"))
        heads = roles.first("bearing", "via", "river", "them" if verb == "support" else "")
        whole = step.has_object or roles.first("it").form or verb in ("defend", "form", "guns")
        follows = verb in _NEED_NO_OBJECT and step.joint == "then"
        timed = step.until or step.starts or roles.first("time")
        return bool(whole or follows or aimed or heads or timed)

    def _leads_into(self, first: Step, then: Step) -> bool:
        one, two = self.verb(first), self.verb(then)
        if first.until or then.starts or first.roles.first("span"):
            return False
        if one == "cross":
            if goes := bool(then.goal) or two in HOSTILE:
                first.roles.add("via", *first.roles.pop("goal", ()))
            return goes
        if first.has_object:
            same = not then.has_object or then.goal.value == first.goal.value
            posts = two in ("attack", "defend", *_LOOKS) or then.verb == "post"
            return bool(one == "march" and first.goal and same and posts)
        # 'Fall back and go to the mill', 'take and hold the mill'.
        shares = one == "attack" or first.verb in ("withdraw", "quit")
        if one == "delay" and two in ("withdraw", "march"):
            then.verb = one
            return True
        if shares and then.goal and two in ("march", "defend", "join") and then.joint != "then":
            then.verb = one
            return True
        idle = one in ("march", "hold", *_LOOKS) or first.verb in ("post", "take", "send")
        yields = (then.has_object and one != "form") or (idle and self._is_firm(then))
        return yields or one in ("march", two)

    def _adds_nothing(self, first: Step, then: Step) -> bool:
        one, two = self.verb(first), self.verb(then)
        same = not then.has_object or then.goal.value == first.goal.value
        if not same or then.starts or first.until:
            return False
        if two in _STAYS:
            stays = one in (*_STAYS, "screen", "observe", "support")
            return stays or not (then.until or one == "withdraw")
        onward = then.roles.first("bearing", "via") and then.joint == "then"
        return two == one or (two == "march" and not onward)

    def _supply_object(self, step: Step, before: list[Step]) -> None:
        """'The enemy holds Aldenau. Drive him out.'"""
        verb, roles = self.verb(step), step.roles
        if step.has_object or roles.first("bearing", "stranger") or verb in _NEED_NO_OBJECT:
            return
        start, river = step.tags[0].start if step.tags else 0, roles.first("river")
        earlier = [tag._replace(form="") for tag in reversed(self.mentions) if tag.start < start]
        own = (self.who, self.outlook.leader_for(self.who)) if self.who else ()
        friends = [t for t in earlier if t.kind == "units" and all(u not in own for u in t.value)]
        later = [tag for tag in self.mentions if tag.start > start and verb in ("march", *HOSTILE)]
        passed = ("via", "avoid", "source")
        ways = [t.value for s in (*before, step) for role in passed for t in s.roles.get(role, ())]
        ways += [s.goal.value for s in before if verb == "bombard" and not roles.first("it")]
        places = [t for t in (*earlier, *later) if t.kind == "place" and t.value not in ways]
        pointed = roles.first("it") or verb in HOSTILE
        pointed = pointed or (verb == "support" and not step.joint)
        if verb in ("support", "join", "screen") and (friends or roles.first("i")):
            step.verb = "support" if verb == "screen" else step.verb
            roles["friend"] = friends[:1] if not roles.first("i") else []
        elif verb == "support" and roles.first("them") and any(t.kind == "foe" for t in earlier):
            step.verb = "pursue"
        elif (road := roles.first("road")).kind == "road":
            roles.add("goal", road._replace(kind="place", form=""))
        elif verb == "march" and (roles.first("via") or river.form == "via"):
            step.verb = "cross"
        elif verb == "defend" and before and before[-1].goal:
            roles.add("goal", before[-1].goal._replace(form=""))
        elif river and not (places and pointed):
            roles.add("goal", river._replace(kind="place", value="the crossing"))
        elif pointed or verb in ("march", *_LOOKS):
            roles["goal"] = places[:1]


def _absorb(step: Step, other: Step) -> None:
    for role, tags in other.roles.items():
        if role == "goal":
            step.roles.add(role, *(t._replace(form="") if t.form == "to" else t for t in tags))
        elif role == "via" or not (step.roles.first(role) or role in ("back", "source", "noun")):
            step.roles.add(role, *tags)
    step.tags += other.tags + [t for t in other.roles.get("goal", ()) if t.value == step.goal.value]
    step.starts = step.starts or other.starts
    if other.verb != "hold" or step.verb in _STAYS:
        step.until = step.until or other.until
