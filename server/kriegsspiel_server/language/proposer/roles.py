"""What part each thing that a clause names plays in it: its goal, its way, its time."""

from collections.abc import Iterable
from functools import lru_cache

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.drafts import Fields, Piece, decided, facts
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, text_of

_ONLY_NEAR = ("at", "behind", "ahead", "of")


class Roles(dict[str, list[Tag]]):
    """The words of each tag begin with its preposition, which is kept as its `form`."""

    def first(self, *roles: str) -> Tag:
        return next((tag for role in roles for tag in self.get(role, ())), NOTHING)

    def add(self, role: str, *tags: Tag) -> None:
        self[role] = [*self.get(role, ()), *tags]

    @property
    def goal(self) -> Tag:
        goals = self.get("goal", ())[:4]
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
