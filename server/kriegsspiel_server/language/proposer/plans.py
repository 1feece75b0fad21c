"""Sorting one addressee's clauses into steps and bans, under the conditions that govern them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import define, field

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.conditions import DONE
from kriegsspiel_server.language.proposer.drafts import Fields, Piece, decided, facts
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, text_of

_SUBJECTS = ("friend", "troop", "foe", "them", "noun", "i", "stranger", "troops")
"""Before a verb, these are not its objects. Nor is a place, unless the verb is passive."""
_FOR_A_CASE = ("withdraw", "quit", "delay", "pursue", "square", "charge", "support")
"""With a condition that cannot be read, these are still not to be done at once."""
_TIME = re.compile(r"\d\d:|in \d|dawn|dusk")
_OPEN_A_STEP = ("prep", "time", "day", "manner", "formation")
_ONLY_NEAR = ("at", "behind", "ahead", "of")


class Roles(dict[str, list[Tag]]):
    """The words of each tag begin with its preposition, which is kept as its `form`."""

    def first(self, *roles: str) -> Tag:
        return next((tag for role in roles for tag in self.get(role, ())), NOTHING)

    def add(self, role: str, *tags: Tag) -> None:
        self[role] = [*self.get(role, ()), *tags]

    @property
    def goal(self) -> Tag:
        goals = sorted(self.get("goal", ())[:4], key=lambda tag: tag.value.startswith("the "))
        return min(goals, key=lambda t: (t.kind != "place", t.form in _ONLY_NEAR), default=NOTHING)

    def read(self, tags: Iterable[Tag], prep: str = "") -> "Roles":
        """A preposition governs what is next named after it, whatever words come between."""
        start = None
        for tag in tags:
            if tag.kind == "prep":
                prep = prep if prep in ("facing", "avoid") else tag.value
                start = tag.start if start is None else start
                self.add("back", *([tag] if tag.value == "back" else []))
            elif role := _role(tag.value if tag.kind == "person" else tag.kind, prep):
                self.add(role, tag._replace(start=tag.start if start is None else start, form=prep))
                prep, start = prep if role == "thing" else "", None
            elif tag.kind != "person":
                start = None
        return self

    def fields(self, outlook: Outlook) -> Fields:
        """Each role is a field, and so is the role with its preposition: `goal`, `goal_to`."""
        fields = {"front": Piece(outlook.muster.front), "rear": Piece(outlook.muster.retreat)}
        for role, found in self.items():
            if tag := self.goal if role == "goal" else next(iter(found), NOTHING):
                one = tag._replace(value=tag.value[:1]) if tag.kind == "units" else tag
                text = f"dawn {tag.value}" if tag.kind == "day" else text_of(outlook, one)
                fields[role] = fields[f"{role}_{tag.form or 'bare'}"] = Piece(text, (tag,))
        if (foe := self.first("foe", "troop")).value:
            kind = outlook.rules.kinds.get(foe.value)
            fields["arm" if kind else "contact"] = Piece(kind.noun if kind else foe.value, (foe,))
        return fields | facts(beside=self.goal.kind == "beside")


@lru_cache(maxsize=1 << 10)
def _role(kind: str, prep: str) -> str:
    return decided("roles", facts(kind, f"by_{prep}") | {"kind": Piece(kind)})


@define(eq=False)
class Step:
    verb: str
    """A key of the cues' verbs, or '' if it was left out."""
    roles: Roles
    tags: list[Tag] = field(factory=list)
    """Its verb, and any others that say the same."""
    joint: str = ""
    starts: Piece | None = None
    until: Piece | None = None


@define
class Plan:
    """What is to be done in any case, or if a condition is met."""

    condition: Tag = NOTHING
    steps: list[Step] = field(factory=list)
    bans: list[Step] = field(factory=list)
    manners: list[Roles] = field(factory=list)
    """What was said of no step."""


def plans_of(clauses: Sequence[Clause], name: str) -> list[Plan]:
    """The first has no condition. `name` is the addressee's."""
    planner = _Planner(name)
    for clause in clauses:
        planner.read(clause)
    planner.end_sentence()
    return planner.plans


def _start(tag: Tag) -> Piece:
    return Piece(tag.value if tag.value.startswith("in ") else f"when {tag.value}", (tag,))


class _Planner:
    def __init__(self, name: str) -> None:
        self._own_arrival = (DONE, f"{name} arrives", f"{name} reaches", f"{name} crosses")
        self.main = self.plan = Plan()
        self.plans = [self.main]
        self._leading: list[Tag] = []
        """What a sentence has said before its first verb."""
        self._last: Step | None = None
        self._sentence = -1
        self._starts: Piece | None = None
        self._follows_on = False

    def end_sentence(self) -> None:
        self.plan.manners.append(Roles().read(self._leading))
        self.plan, self._leading, self._last, self._starts = self.main, [], None, None

    def read(self, clause: Clause) -> None:
        if clause.joint == "instead":
            self.main.steps.clear()
        turns = clause.joint == "but" and self._last and self._last not in self.plan.bans
        if turns or clause.sentence != self._sentence:
            self.end_sentence()
        self._sentence = clause.sentence
        for tag in (tag for tag in clause.before if tag.kind == "condition"):
            self._leads(tag) if clause.acts else self._follows(tag)
        self._step(clause) if clause.verb else self._more(clause.before)
        for tag in (tag for tag in clause.after if tag.kind == "condition"):
            self._follows(tag)

    def _more(self, tags: list[Tag]) -> None:
        """A clause with no verb says more of the step before it, or else of the next."""
        first = next((tag for tag in tags if tag.kind not in ("units", "modal")), NOTHING)
        opens = first.kind in _OPEN_A_STEP
        if self._last and self._last in (*self.plan.steps, *self.plan.bans):
            self._last.roles.read(tags)
        else:
            self._leading += [tag for tag in tags if opens or tag.kind == "manner"]

    def _step(self, clause: Clause) -> None:
        last, lead = self._last, Roles().read([*self._leading, *clause.before])
        passive = clause.verb.form == "ed" or any(t.means("modal", "be") for t in clause.before)
        for role in (*_SUBJECTS, *(() if passive else ("goal", "it"))):
            lead.pop(role, None)
        joint = "then" if self._follows_on else clause.joint
        said = [clause.verb, clause.negation]
        step = Step(clause.verb.value, lead.read(clause.after), said, joint)
        carried = clause.joint in ("", "or") or clause.verb.form == "again"
        banned = clause.negation or (carried and last in self.plan.bans and not clause.subject)
        if banned or clause.joint != "or":
            (self.plan.bans if banned else self.plan.steps).append(step)
            step.starts, self._follows_on = self._starts, False
            self._leading, self._last, self._starts = [], step, None

    def _is_done(self, tag: Tag) -> bool:
        """Whether it only says that he has done what he has been told so far."""
        goals = [step.roles.goal.value for step in self.plan.steps]
        taken = tag.form == "when" and tag.value.removesuffix(" is ours") in goals
        return bool(taken or tag.value.startswith(self._own_arrival))

    def _leads(self, tag: Tag) -> None:
        text = tag.value
        if self._is_done(tag) or (tag.form == "when" and not text):
            self._follows_on = True
        elif tag.form in ("until", "before"):
            self._follows(tag)
        elif _TIME.match(text) or (tag.form == "when" and self.plan.steps):
            self._starts = _start(tag)
        else:
            self.plan = Plan(tag)
            self.plans.append(self.plan)

    def _follows(self, tag: Tag) -> None:
        """The condition is of the step before it."""
        marker, text = tag.form, tag.value
        last = self._last or next(reversed(self.main.steps if marker == "until" else []), None)
        if last is None or not (text or (marker == "if" and last.verb in _FOR_A_CASE)):
            return
        if marker != "until" and (self._is_done(tag) or last.roles.first("time")):
            last.tags.append(tag)
        elif marker == "until" or (marker == "before" and last in self.plan.bans):
            until = Piece(f"until {text}".replace("until in ", "for "), (tag,))
            last.until = None if text == DONE else until
        elif marker == "when" and (last in self.plan.steps[1:] or _TIME.match(text)):
            last.starts = _start(tag)
        elif last in self.plan.bans and text and last.verb not in ("pursue", "support"):
            self.plan.bans.remove(last)
            self.plans.append(Plan(tag, bans=[last]))
        elif marker != "before" and last in self.plan.steps:
            self.plan.steps.remove(last)
            self.plans.append(Plan(tag, [last]))
            self.plan = self.plans[-1] if marker == "when" else self.plan
