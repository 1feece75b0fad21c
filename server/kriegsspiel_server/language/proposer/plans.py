"""Sorting one addressee's clauses into steps and bans, under the conditions that govern them."""

from collections.abc import Sequence

from attrs import define, field

from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.conditions import DONE
from kriegsspiel_server.language.proposer.drafts import Piece
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at

_SUBJECTS = ("friend", "arm", "foe", "them", "noun", "i", "stranger")
"""Before a verb, these are not its objects. Nor is a place, unless the verb is passive."""
_OPEN_A_STEP = ("prep", "time", "day", "manner", "formation", "shunned")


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

    @property
    def goal(self) -> Tag:
        return self.roles.goal

    @property
    def has_object(self) -> bool:
        return bool(self.roles.first("goal", "friend", "distance") or self.roles.first("foe").value)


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
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        planner.read(clause, following)
    planner.end_sentence()
    return planner.plans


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

    def end_sentence(self) -> None:
        self.plan.manners.append(Roles().read(self._leading))
        self.plan, self._leading, self._last, self._starts = self.main, [], None, None

    def read(self, clause: Clause, following: Clause | None) -> None:
        if clause.joint == "instead":
            self.main.steps.clear()
        same = clause.sentence == self._sentence
        if not same or (clause.joint == "but" and self._last):
            self.end_sentence()
        self._sentence = clause.sentence
        before, after = _with_ends(clause.before), _with_ends(clause.after)
        if not clause.verb:
            self._more(clause, before)
        else:
            for tag in before:
                if tag.kind == "condition":
                    self._leads(tag)
            self._step(clause, before, after)
        goes_on = following and following.sentence == clause.sentence
        goes_on = following and goes_on and following.joint in ("comma", "then", "")
        for tag in after if clause.verb else before[: 1 if self._last else None]:
            if tag.kind == "condition":
                leads = not clause.verb and tag.value[0] in ("if", "when")
                self._leads(tag) if leads and (goes_on or not self._last) else self._follows(tag)

    def _add(self, step: Step, forbidden: bool) -> None:
        (self.plan.bans if forbidden else self.plan.steps).append(step)
        self._leading, self._last, self._starts = [], step, None

    def _more(self, clause: Clause, tags: list[Tag]) -> None:
        """A clause with no verb says more of the step before it, or else of the next."""
        last, place = self._last, tag_at(tags, 0)

        def is_listed_after(tag: Tag) -> bool:
            return bool(tag) and place.kind == "place" and tag.end + 2 >= place.start

        if last is None:
            first = next((tag for tag in tags if tag.kind not in ("units", "modal")), NOTHING)
            opens = first.kind in _OPEN_A_STEP
            self._leading += [tag for tag in tags if opens or tag.kind == "manner"]
        elif is_listed_after(way := last.roles.first("avoid", "via")):
            last.roles.read(tags, way.form)
        elif is_listed_after(last.goal):
            self._add(Step(last.verb, Roles().read(tags), [], "then"), last in self.plan.bans)
        else:
            last.roles.read(tags)

    def _step(self, clause: Clause, before: list[Tag], after: list[Tag]) -> None:
        last, lead = self._last, Roles().read([*self._leading, *before])
        for role in (*_SUBJECTS, *(() if clause.verb.form == "ed" else ("goal", "it"))):
            lead.pop(role, None)
        goes_on = last and clause.joint == "then" and last.verb not in ("hold", "halt", "post")
        verb = clause.verb.value or (last.verb if last and goes_on else "")
        said = [clause.verb, clause.negation]
        step = Step(verb, lead.read(after), said, clause.joint, self._starts)
        stops = last and last.verb == "halt" and not clause.joint and clause.verb.form == "ing"
        carried = clause.joint in ("", "or") and last in self.plan.bans and not clause.subject
        participle = clause.verb.form == "ing" and not clause.negation
        if last and participle and verb == "cross":
            last.roles.add("via", *step.roles.get("goal", ()), *step.roles.get("via", ()))
            last.tags += [*said, step.roles.first("river")]
        elif last and participle and verb in ("post", "leave"):
            self.plan.manners.append(step.roles)
        elif clause.joint != "or" or carried:
            self._add(step, bool(clause.negation or carried or stops))

    def _leads(self, tag: Tag) -> None:
        marker, text = tag.value
        timed = bool(text) and (text[0].isdigit() or text.startswith(("in ", "dawn", "dusk")))
        if (text or "").startswith(self._own_arrival) or marker in ("until", "before"):
            self._follows(tag)
        elif text and (timed or (marker == "when" and self.plan.steps)):
            self._starts = Piece(text if text.startswith("in ") else f"when {text}", (tag,))
        else:
            self.plan = Plan(tag)
            self.plans.append(self.plan)

    def _follows(self, tag: Tag) -> None:
        """The condition is of the step before it."""
        marker, text = tag.value
        last = self._last or next(reversed(self.main.steps), None)
        if last is None or (text is None and not (marker == "if" and last.verb == "withdraw")):
            return
        if (text or "").startswith(self._own_arrival):
            last.tags.append(tag)
        elif marker == "until" or (marker == "before" and last in self.plan.bans):
            last.until = Piece(f"until {text}".replace("until in ", "for "), (tag,))
        elif marker == "when" and text and last in self.plan.steps[1:]:
            last.starts = Piece(f"when {text}", (tag,))
        elif marker != "before" and last in self.plan.steps:
            self.plan.steps.remove(last)
            self.plans.append(Plan(tag, [last]))


def _with_ends(tags: list[Tag]) -> list[Tag]:
    """In 'hold fire until attacked', the condition is part of the manner."""
    kept: list[Tag] = []
    for tag in tags:
        last = tag_at(kept, len(kept) - 1)
        ends = tag.kind == "condition" and tag.value[0] in ("until", "before") and tag.value[1]
        bans = last.means("manner", "do not fire", "do not attack", "avoid combat")
        if ends and bans and tag.value[1] != DONE:
            kept[-1] = last.joined(tag, "manner", f"{last.value} until {tag.value[1]}")
        else:
            kept.append(tag)
    return kept
