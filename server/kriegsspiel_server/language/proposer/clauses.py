"""Cutting a dispatch into clauses, each about one verb."""

from collections.abc import Iterator, Sequence

from attrs import define, field

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.conditions import with_conditions
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, tag_at

EVERYONE = ("all", "army", "rest")
_ACTORS = ("units", "arm")
_GOALS = ("place", "beside", "formation")


@define(eq=False)
class Clause:
    sentence: int
    joint: str
    """What came before it: 'stop', 'comma', 'and', 'then' and so on, or '' for nothing."""
    before: list[Tag] = field(factory=list)
    verb: Tag = NOTHING
    after: list[Tag] = field(factory=list)

    @property
    def tags(self) -> list[Tag]:
        return [*self.before, *filter(None, [self.verb]), *self.after]

    @property
    def negation(self) -> Tag:
        """A 'not' that is near enough to the verb to govern it."""
        near = reversed(self.before[-4:])
        return next((tag for tag in near if tag.kind == "not" or tag.value == "avoid"), NOTHING)

    @property
    def lead(self) -> Tag:
        """What stands just before the verb."""
        return self.before[-1] if self.before else NOTHING

    @property
    def subject(self) -> Tag:
        """The last who is named before the verb, unless he only describes an earlier name."""
        found = NOTHING
        for before, tag in zip([NOTHING, *self.before], self.before, strict=False):
            describes = before.kind == "prep" and before.value not in ("with", "to")
            describes = describes or (tag.kind == "arm" and before.means("person", "his"))
            if tag.kind in ("units", "arm", "foe") and not (found and describes):
                found = tag
            elif tag.means("person", "you", "i", "he", *EVERYONE) or tag.means("not", "all"):
                told = found.kind == "units" or (found and tag.value == "all")
                found = found if told or describes else tag
        return found

    def has(self, kind: str, *values: object) -> bool:
        return any(tag.means(kind, *values) for tag in self.tags)


def clauses_of(outlook: Outlook, plain: list[str], tags: list[Tag]) -> list[Clause]:
    clauses, sentence = [Clause(0, "stop")], 0
    for tag in _with_verbs(_with_lists(outlook, list(with_conditions(outlook, plain, tags)))):
        last = clauses[-1]
        if tag.kind == "joint":
            sentence += tag.value == "stop"
            if last.tags or tag.value == "colon":
                clauses.append(Clause(sentence, tag.value))
            elif tag.value != "comma" and last.joint not in ("instead", "colon"):
                clauses[-1] = Clause(sentence, "then" if last.joint == "then" else tag.value)
        elif tag.kind != "verb":
            (last.after if last.verb else last.before).append(tag)
        elif last.verb:
            clauses.append(Clause(sentence, "", _taken_by_the_next(last.after), tag))
        else:
            last.verb = tag
    return [clause for clause in clauses if clause.tags]


def _taken_by_the_next(after: list[Tag]) -> list[Tag]:
    """With no joint between two verbs, the second takes the words that lead up to it."""
    moved: list[Tag] = []
    while after and _leads_up(after[-1]):
        moved.insert(0, after.pop())
    last, before = tag_at(after, len(after) - 1), tag_at(after, len(after) - 2)
    subject = last.kind in (*_ACTORS, "foe") and before and before.kind not in ("prep", "person")
    if subject or (last.kind == "condition" and not moved and last.value[0] != "until"):
        moved.insert(0, after.pop())
    return moved


def _leads_up(tag: Tag) -> bool:
    small = tag.kind in ("modal", "not") or tag.means("prep", "to", "avoid")
    return small or tag.means("person", "you", "he", "i")


def _with_lists(outlook: Outlook, tags: list[Tag]) -> list[Tag]:
    """'Ney, Soult and Lobau' becomes one tag."""
    kept: list[Tag] = []
    for at, tag in enumerate(tags):
        joint = kept[-1].value if kept and kept[-1].means("joint", "and", "comma") else ""
        start = len(kept) - (2 if joint else 1)
        first = tag_at(kept, start)
        both = first.kind == tag.kind == "units"
        under = both and joint and any(outlook.is_under(u, first.value[0].id) for u in tag.value)
        under = under and first.value[0] is not outlook.me
        if both and not under and _listed(tag_at(kept, start - 1), joint, tag_at(tags, at + 1)):
            kept[start:] = [first.joined(tag, "units", (*first.value, *tag.value))]
        else:
            kept.append(tag)
    return kept


def _listed(before: Tag, joint: str, after: Tag) -> bool:
    """They are not in 'support Ney, Soult take the mill', or in 'Ney, Soult is attacking'."""
    if before.kind in ("prep", "verb") and not before.means("verb", "send"):
        return joint != "comma" and after.kind not in ("verb", "modal")
    return joint != "comma" or not (after.kind in ("modal", "word") or after.form)


def _with_verbs(tags: list[Tag]) -> Iterator[Tag]:
    """Some verbs are nouns: 'your attack'. One that is left out is put in, with no words."""
    has_verb = False
    for at, tag in enumerate(tags):
        before, after = tag_at(tags, at - 1), tag_at(tags, at + 1)
        if tag.kind == "verb" and _is_a_noun(before, tag, after):
            yield tag._replace(kind="noun")
            continue
        if tag.kind == "joint":
            has_verb = False
        elif not has_verb and _lacks_a_verb(before, tags[at : at + 12]):
            has_verb = True
            yield Tag("verb", "", tag.start, tag.start)
        has_verb |= tag.kind == "verb" or tag.means("modal", "is")
        yield tag


def _is_a_noun(before: Tag, verb: Tag, after: Tag) -> bool:
    owned = before.value in ("your", "his", "their", "our", "of", "on", "at", "from")
    bare = verb.end == verb.start + 1
    shape = verb.value in ("line", "column", "square") and before.kind not in (*_ACTORS, "joint")
    governs = not bare and after.kind in _GOALS
    return (verb.after_the and not governs) or (bare and (shape or owned or after.kind == "modal"))


def _lacks_a_verb(before: Tag, tags: Sequence[Tag]) -> bool:
    """As in 'Hussars to the mill', or 'then the farm'."""
    clause = tags[: next((n for n, tag in enumerate(tags) if tag.kind == "joint"), len(tags))]
    named = before.kind in _ACTORS or before.value in ("all", "rest", "will", "must")
    # A word that is not known may be the verb.
    clause = clause[1:] if named and tag_at(clause, 0).kind in ("word", "feature") else clause
    first, second = tag_at(clause, 0), tag_at(clause, 1)
    leads = first.means("prep", "to", "at", "on", "against", "back", "via")
    leads = leads and second.kind in (*_GOALS, "units", "foe")
    beside = first.means("prep", "with") and second.kind == "units"
    goes = leads or beside or first.kind in (*_GOALS, "distance", "bearing")
    later = next((tag for tag in clause if tag.kind in ("verb", "modal")), NOTHING)
    ends = not later or (first.means("prep", "to", "back") and later.kind == "verb")
    named |= before.means("joint", "comma") and (first.value == "back" or second.form == "me")
    return (named or before.means("joint", "colon", "then")) and goes and ends
