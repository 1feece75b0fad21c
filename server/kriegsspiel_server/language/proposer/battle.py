"""From one addressee's plans to the branches of his order, in a battle or a campaign."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.battle_steps import (
    FORMS,
    HOSTILE,
    ban_choices,
    manner_choices,
    plain_verb,
    step_choices,
)
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.drafts import Branch, Piece
from kriegsspiel_server.language.proposer.phrases import place_called
from kriegsspiel_server.language.proposer.plans import Plan, Step, plans_of
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

_USUAL_CASES = {
    "withdraw": "you are outnumbered",
    "square": "you see cavalry",
    "pursue": "the enemy runs",
}
"""What to provide against, where the condition cannot be read."""
_STAYS = ("hold", "defend")
_LOOKS = ("scout", "observe", "screen")
_GOES = ("march", "attack", "charge", "defend", "withdraw", *_LOOKS)
_NEED_NO_OBJECT = ("withdraw", "pursue", "cross", "guns", *FORMS)


def branches_of(
    outlook: Outlook, who: Friend | None, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """`mentions` are the names in the whole dispatch, for 'it' and 'him'."""
    name = names_in(outlook).address(who) if who else "all"
    writer, (main, *cases) = _Writer(outlook, who, mentions), plans_of(clauses, name)
    conditions: list[Piece | None] = []
    for case in cases:
        text = case.condition.value[1]
        usual = _USUAL_CASES.get(writer.verb(case.steps[0])) if case.steps else None
        conditions.append(
            Piece(text, (case.condition,)) if text else Piece(usual) if usual else None
        )
        if conditions[-1] is None and not main.steps:
            main.steps, main.bans = case.steps, main.bans + case.bans
    if retreat := writer.last_resort(main):
        cases, conditions = (
            [*cases, Plan(steps=[retreat])],
            [*conditions, Piece("you are repulsed")],
        )
    provided = (
        writer.branch(case, when) for case, when in zip(cases, conditions, strict=True) if when
    )
    return [writer.branch(main, None), *provided]


class _Writer:
    def __init__(self, outlook: Outlook, who: Friend | None, mentions: Sequence[Tag]) -> None:
        self.outlook, self.who, self.mentions = outlook, who, mentions

    def verb(self, step: Step) -> str:
        return plain_verb(self.outlook, self.who, step)

    def last_resort(self, plan: Plan) -> Step | None:
        """In 'hold the ford as long as you can, then retire', he is not to retire at once."""
        if len(plan.steps) < 2:
            return None
        first, then = plan.steps[-2:]
        timed = first.until or then.starts or first.roles.first("span") or then.roles.first("time")
        holds = self.verb(first) == "defend" and first.goal and not timed
        return plan.steps.pop() if holds and self.verb(then) == "withdraw" else None

    def branch(self, plan: Plan, condition: Piece | None) -> Branch:
        outlook, steps = self.outlook, list(plan.steps)
        for ban in plan.bans:
            moves = ban.verb == "march" and not ban.roles.first("goal", "via", "beyond", "river")
            if not steps and (moves or ban.verb in ("post", "quit")):
                ban.roles.by_role["goal"] = [*ban.roles.all("goal"), *ban.roles.all("source")]
                steps.append(Step("hold", ban.roles, ban.tags, until=ban.until))
        said = [*plan.manners, *(step.roles for step in (*steps, *plan.bans))]
        manners = [choices for roles in said for choices in manner_choices(outlook, roles)]
        if any(self.verb(step) == "withdraw" for step in steps):
            manners = [each for each in manners if each[0].text != "do not retreat"]
        manners += [[Piece("by forced marches")] for step in steps if step.verb == "force"]
        manners += [ban_choices(outlook, ban) for ban in plan.bans]
        steps = self._merged(steps)
        onward = [*(self.verb(step) for step in steps[1:]), ""]
        choices = (
            step_choices(outlook, self.who, *each) for each in zip(steps, onward, strict=False)
        )
        return Branch(condition, list(choices), manners)

    def _merged(self, steps: list[Step]) -> list[Step]:
        """Verbs that speak of one journey or one fight become one step."""
        kept: list[Step] = []
        for step in steps:
            self._settle(step)
            if step.verb == "send" and not (
                step.has_object or step.roles.first("it", "bearing", "formation", "via", "river")
            ):
                continue
            while kept and self._leads_into(kept[-1], step):
                _absorb(step, kept.pop())
            if kept and self._adds_nothing(kept[-1], step):
                _absorb(kept[-1], step)
            elif not kept or self._is_firm(step):
                kept.append(step)
        for step in kept:
            self._supply_object(step)
        return kept

    def _settle(self, step: Step) -> None:
        """The place in 'drive him from the mill' is the goal, and in 'quit the mill' it is not."""
        by_role = step.roles.by_role
        if self.verb(step) in HOSTILE and not step.goal and step.roles.first("source"):
            by_role["goal"] = [tag._replace(tense="") for tag in by_role.pop("source")]
        if step.verb == "await" and (friend := step.roles.first("friend")) and not step.until:
            name = names_in(self.outlook).address(friend.value[0])
            step.until = Piece(f"until {name} arrives", (friend,))
        leaves = step.verb == "quit" or (
            step.verb == "withdraw" and len(step.roles.all("goal")) > 1
        )
        if leaves:
            step.tags += [tag for tag in step.roles.all("goal") if tag.tense != "to"]
            by_role["goal"] = [tag for tag in step.roles.all("goal") if tag.tense == "to"]

    def _is_firm(self, step: Step) -> bool:
        """Whether a verb after the first says enough to be a step, and is no part of a remark."""
        verb, roles = self.verb(step), step.roles
        if step.is_a_purpose and verb in ("support", "hold", "march"):
            return False
        aimed = verb in HOSTILE and (step.joint in ("then", "and") or roles.first("it", "them"))
        waits = step.until or step.starts or roles.first("span", "time")
        heads = roles.first("bearing") or (verb == "support" and roles.first("them"))
        return bool(step.has_object or verb in _NEED_NO_OBJECT or aimed or waits or heads)

    def _leads_into(self, first: Step, then: Step) -> bool:
        one, two = self.verb(first), self.verb(then)
        if first.until or then.starts or first.roles.first("span"):
            return False
        same = not then.has_object or (bool(then.goal) and then.goal.value == first.goal.value)
        if one == "cross":
            if goes := two in _GOES and not same and bool(then.goal):
                first.roles.by_role["via"] = [
                    *first.roles.all("via"),
                    *first.roles.by_role.pop("goal", []),
                ]
            return goes
        if first.has_object:
            posts = two in ("attack", "defend", *_LOOKS)
            there = then.goal or then.roles.first("it", "them") or then.joint in ("", "and", "then")
            there = there and not (
                then.is_a_purpose and two == "defend" and not then.roles.first("it")
            )
            return (
                one == "march" and same and posts and bool(there) and not then.roles.first("time")
            )
        if (
            one in ("withdraw", "attack")
            and then.goal
            and two in ("march", "defend")
            and then.joint != "then"
            and not (one == "attack" and first.roles.first("it", "them", "foe"))
        ):
            then.verb = one  # 'Fall back and go to the mill', 'take and hold the mill'.
            return True
        idle = (one in ("march", "hold", *_LOOKS, two) and first.verb != "await") or first.verb in (
            "post",
            "send",
            "take",
        )
        bare = one == "defend" or (one == "attack" and then.joint != "then")
        heads = first.roles.first("bearing") and then.joint == "then"
        return not heads and (
            (idle and self._is_firm(then))
            or (one in ("march", two) and two != "hold")
            or (bare and then.has_object)
        )

    def _adds_nothing(self, first: Step, then: Step) -> bool:
        one, two = self.verb(first), self.verb(then)
        same = not then.has_object or (bool(then.goal) and then.goal.value == first.goal.value)
        if not same or (then.starts and two != one) or first.until:
            return False
        if two in _STAYS:
            return one in ("defend", "hold", "screen", "observe", "support") or (
                one in _GOES and not then.until and not then.roles.first("span")
            )
        return (
            two == one
            or (two == "march" and not then.roles.first("bearing"))
            or (one, two) == ("charge", "attack")
        )

    def _supply_object(self, step: Step) -> None:
        """'The enemy holds Aldenau. Drive him out.'"""
        verb, roles = self.verb(step), step.roles
        if step.has_object or roles.first("bearing") or verb in _NEED_NO_OBJECT:
            return
        start = step.tags[0].start if step.tags else 0
        earlier = [tag._replace(tense="") for tag in reversed(self.mentions) if tag.start < start]
        if verb in ("support", "join"):
            own = (self.who, self.outlook.leader_for(self.who)) if self.who else ()
            friends = [t for t in earlier if t.kind == "units" and t.value[0] not in own]
            roles.by_role["friend"] = friends[:1]
        elif (road := roles.first("road")).kind == "road":
            roles.add("goal", road._replace(kind="place", tense=""))
        elif roles.all("via") and verb not in HOSTILE:
            roles.add("goal", roles.all("via").pop()._replace(tense=""))
            step.verb = "cross" if verb == "march" and self._is_a_crossing(step.goal) else step.verb
        elif roles.first("river") and verb == "march" and roles.first("river").tense == "via":
            step.verb = "cross"
        elif roles.first("river"):
            roles.add("goal", roles.first("river")._replace(kind="place", value="the crossing"))
        elif (
            roles.first("it")
            or (verb in HOSTILE and roles.first("them", "foe"))
            or (verb in ("march", *_LOOKS) and step.tags and not step.tags[0].tense)
        ):
            places = [tag for tag in earlier if tag.kind == "place" and tag not in roles.all("via")]
            places.sort(key=lambda tag: verb in HOSTILE and tag.value.startswith("the "))
            roles.by_role["goal"] = places[:1]

    def _is_a_crossing(self, tag: Tag) -> bool:
        place = place_called(self.outlook, tag.value)
        return (
            self.outlook.ground.at(place.at).crossing
            if place
            else tag.value in ("the bridge", "the ford")
        )


def _absorb(step: Step, other: Step) -> None:
    if step.verb == "take" and not step.goal:
        step.verb = "attack"
    for role, tags in other.roles.by_role.items():
        if role in ("via", "goal") or not step.roles.first(role):
            mine = step.roles.all(role)
            step.roles.by_role[role] = [*tags, *mine] if role == "via" else [*mine, *tags]
    step.tags += other.tags + [t for t in other.roles.all("goal") if t.value == step.goal.value]
    step.starts, step.until = step.starts or other.starts, step.until or other.until
