"""What part each thing that a clause names plays in it: its goal, its way, its time."""

from collections.abc import Iterable

from attrs import define, field

from kriegsspiel_server.language.proposer.drafts import Piece
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag

_WAYS = {
    "via": "via",
    "avoid": "avoid",
    "from": "source",
    "beyond": "beyond",
    "limit": "limit",
    "facing": "facing",
}
_WAYS |= {"with": "other", "of": "other"}


@define
class Roles:
    """Each is a list of tags. A tag's words begin with its preposition."""

    by_role: dict[str, list[Tag]] = field(factory=dict)

    def first(self, *roles: str) -> Tag:
        return next((tag for role in roles for tag in self.by_role.get(role, ())), NOTHING)

    def all(self, role: str) -> list[Tag]:
        return self.by_role.get(role, [])

    def add(self, role: str, tag: Tag) -> None:
        self.by_role.setdefault(role, []).append(tag)

    def piece(self, role: str, form: str = "{}") -> Piece | None:
        tag = self.first(role)
        return Piece(form.format(tag.value), (tag,)) if tag else None


def roles_of(tags: Iterable[Tag], roles: Roles | None = None, prep: str = "") -> Roles:
    """A preposition governs what is next named after it, whatever other words come between."""
    roles, start, last = roles or Roles(), None, NOTHING
    for tag in tags:
        if tag.kind == "prep":
            prep = prep if tag.value == "of" and prep else tag.value
            start = tag.start if start is None else start
        elif tag.kind == "time" and last.means("manner", "report"):
            continue
        elif role := _role(last := tag, prep):
            tag = tag._replace(start=tag.start if start is None else start, tense=prep)
            roles.add(role, tag)
            prep, start = "", None
        elif tag.kind != "person":
            start = None
    return roles


def _role(tag: Tag, prep: str) -> str | None:
    match tag.kind, tag.value:
        case "place" | "beside", _:
            return _WAYS.get(prep, "goal")
        case ("feature", "road") | ("road", _):
            return "road"
        case "feature", "river":
            return "facing_river" if prep == "facing" else "river"
        case "person", "it" | "here":
            return "it"
        case "person", "them":
            return "them"
        case "time" | "day", _:
            return "due" if prep in ("via", "due") else "time"
        case "span", _:
            return "delay" if prep == "at" else "span"
        case "bearing", _:
            return {"from": "side", "facing": "facing"}.get(prep, "bearing")
        case "units", _:
            return "friend"
        case "foe" | "arm" | "distance" | "formation" | "manner" | "part" | "noun", _:
            return tag.kind
        case _:
            return None
