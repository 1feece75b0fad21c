"""What part each thing that a clause names plays in it: its goal, its way, its time."""

from collections.abc import Iterable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.drafts import Piece
from kriegsspiel_server.language.proposer.phrases import text_of
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag

_OF_A_PLACE = {"from": "source", "with": "other", "of": "other", "except": "other"}
_OF_A_PLACE |= {prep: prep for prep in ("via", "avoid", "beyond", "limit", "facing")}
_ONLY_NEAR = ("at", "behind", "ahead")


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
        start, last = None, NOTHING
        for tag in tags:
            if tag.kind == "prep":
                goes_on = prep == "facing" or last.means("prep", "avoid")
                prep = prep if goes_on else tag.value
                start = tag.start if start is None else start
                self.add("back", *([tag] if tag.value == "back" else []))
            elif role := _role(tag, prep, last):
                self.add(role, tag._replace(start=tag.start if start is None else start, form=prep))
                prep, start = "", None
            elif tag.kind != "person":
                start = None
            last = tag
        return self

    def fields(self, outlook: Outlook) -> dict[str, Piece]:
        """For the templates."""
        tags = {
            role: self.goal if role == "goal" else found[0] for role, found in self.items() if found
        }
        fields = {role: Piece(text_of(outlook, tag), (tag,)) for role, tag in tags.items()}
        fields |= {"front": Piece(outlook.muster.front), "rear": Piece(outlook.muster.retreat)}
        goal, foe, kinds = self.goal, self.first("foe", "arm"), outlook.rules.kinds
        if goal.form == "behind":
            fields["goal"] = Piece(f"{outlook.muster.retreat} of {goal.value}", (goal,))
        fields.pop("arm", None)
        if foe.value:
            known = kinds.get(foe.value)
            fields["arm" if known else "contact"] = Piece(
                known.noun if known else foe.value, (foe,)
            )
        return fields


def _role(tag: Tag, prep: str, last: Tag) -> str | None:
    match tag.kind, tag.value:
        case "place" | "beside", _:
            return _OF_A_PLACE.get(prep, "goal")
        case "shunned", _:
            return "avoid"
        case ("feature", "road") | ("road", _):
            return "road"
        case "feature", "river":
            return "facing_river" if prep == "facing" else "river"
        case "person", "it" | "them" | "i" | "troops" if tag.value != "troops" or not prep:
            return "source" if prep == "from" else str(tag.value)
        case "time" | "day", _ if prep or not (tag.value == "dusk" or last.kind == "manner"):
            return "due" if prep in ("via", "due") else "time"
        case "span", _ if prep or not tag.value.startswith("1 "):
            return "delay" if prep == "at" else "span"
        case "bearing", _:
            return {"from": "side", "facing": "facing"}.get(prep, "bearing")
        case "units", _:
            return "except" if prep == "except" else "friend"
        case "word", _ if last.means("prep", "to") or (
            tag.form == "name" and last.kind in ("", "prep")
        ):
            return "stranger"
        case "foe" | "arm" | "distance" | "formation" | "manner" | "noun" | "side" | "shelter", _:
            return tag.kind
        case _:
            return None
