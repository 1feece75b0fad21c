"""Finding the names, numbers and cues in a line, wherever they stand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.days import WEEKDAYS
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.leaves import leaves_in
from kriegsspiel_server.language.grammar.skirmish import team
from kriegsspiel_server.language.names import contact_id, names_in
from kriegsspiel_server.language.proposer.cues import Cue, phrases_of
from kriegsspiel_server.language.proposer.spelling import cue_speller, name_speller
from kriegsspiel_server.language.words import COMMA, STOP, Word
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.ground import Place, PlaceKind

_PAUSES = {COMMA: "comma", STOP: "stop", ":": "colon"}
_ENGLISH = "ah am an as at be by do go he hi if in is it my no of oh ok on or so to up us we"
"""These are words, even if they are also the tags of units."""


class Tag(NamedTuple):
    """It covers the words from `start` up to `end`. A word that means nothing here is a 'word'."""

    kind: str
    value: Any
    start: int
    end: int
    form: str = ""
    """A verb's tense, 'name' for a word with a capital, or the preposition before a place."""
    after_the: bool = False
    text: str = ""
    """Its words, folded."""

    def __bool__(self) -> bool:
        return bool(self.kind)

    def means(self, kind: str, *values: object) -> bool:
        return self.kind == kind and (not values or self.value in values)


NOTHING = Tag("", None, 0, 0)


def troops(outlook: Outlook, units: Sequence[Friend]) -> Tag:
    """Its form says what they are to the writer."""
    if not units:
        return NOTHING
    form = "several" if units[1:] else "leader" if units[0].leads else "unit"
    if not any(outlook.is_under(unit, outlook.me.id) for unit in units):
        form = "me" if units[0].id in (outlook.figure.id, outlook.me.id) else "ally"
    return Tag("units", tuple({unit.id: unit for unit in units}.values()), 0, 0, form)


def text_of(outlook: Outlook, tag: Tag) -> str:
    if tag.kind == "units":
        return " and ".join(map(names_in(outlook).address, tag.value))
    return str(tag.value)


def tags_of(outlook: Outlook, words: Sequence[Word]) -> list[Tag]:
    tagger, tags = _Tagger(outlook, words), list[Tag]()
    while (at := tags[-1].end if tags else 0) < len(words):
        tag = tagger.tag(at)
        form = troops(outlook, tag.value).form if tag.kind == "units" else tag.form
        text = " ".join(tagger.plain[at : tag.end])
        tags.append(tag._replace(form=form, after_the=words[at].after_the, text=text))
    return tags


class _Tagger:
    def __init__(self, outlook: Outlook, words: Sequence[Word]) -> None:
        self.outlook, self.words, self.names = outlook, words, names_in(outlook)
        self.scale, self.plain = dialect(outlook.rules), [word.plain for word in words]
        self.leaves = leaves_in(outlook, words)
        self.capitals = sum(word.capital and len(word.plain) > 2 for word in words) > 1
        """Its writer gives names their capitals, so a word without one is no misspelt name."""

    def word(self, at: int) -> str:
        return self.plain[at] if 0 <= at < len(self.plain) else STOP

    def tag(self, at: int) -> Tag:
        end, cue = self._cue(at)
        name = self._name(at) or self._numbered(at)
        if cue and cue.kind == "verb" and end == at + 1 and not name and self._is_a_noun(at):
            name = self._loose_name(at, exactly=True)
        if name and (name.end > end or (name.end == end and self._outranks(name, cue))):
            return name
        if cue and cue[:2] == ("person", "staff"):
            return Tag("units", (self.outlook.figure,), at, end)
        if cue:
            return Tag(cue.kind, cue.value, at, end, cue.form)
        return self._other(at)

    def _cue(self, at: int) -> tuple[int, Cue | None]:
        """'Go at once' does not begin with 'go at', nor 'that the post' with 'that post'."""
        phrases = phrases_of(self.scale)
        end, cue = phrases.longest(self.plain, at)
        if cue and end > at + 1:
            further, other = phrases.longest(self.plain, end - 1)
            cuts = further > end and other and other.kind in ("idle", "formation", "shelter")
            cuts = cuts or any(stop > end for _, stop, _ in self.leaves[end - 1])
            if cuts or (cue.value == "it" and self.words[end - 1].after_the):
                return phrases.longest(self.plain[: end - 1], at)
        return end, cue

    def _is_a_noun(self, at: int) -> bool:
        """As in 'the Guard', or 'guard follow me'."""
        word, opens = self.words[at], self.word(at - 1) in _PAUSES
        _, following = phrases_of(self.scale).longest(self.plain, at + 1)
        named = at + 1 == len(self.words) or self.words[at + 1].after_the or self.leaves[at + 1]
        governs = named or (following and following.kind in ("person", "foe", "feature"))
        return word.after_the or (not governs if opens else word.capital and self.capitals)

    def _outranks(self, name: Tag, cue: Cue | None) -> bool:
        """Whether words that are both a name and a cue are the name: Hill, and not 'the hill'."""
        word = self.words[name.start]
        if cue is None or name.kind != "units" or name.end > name.start + 1:
            terrain = name.kind == "place" and name.value.islower() and not word.after_the
            return name.kind not in ("arm", "foe") and not (cue and terrain)
        if cue.kind == "feature":
            return not word.after_the
        whole = word.plain == name.value[0].name.lower() or self.word(name.end) == ":"
        owned = self.word(name.start - 1) in ("'s", "his", "your", "their")
        noun = cue.kind == "verb" or (cue.kind == "person" and word.capital and not owned)
        noun = noun and self._is_a_noun(name.start)
        return whole or noun or (cue.kind in ("arm", "foe") and not owned)

    def _name(self, at: int) -> Tag:
        """The longest name or figure that begins there."""
        found = [NOTHING]
        for symbol, end, value in self.leaves[at]:
            if meant := self._leaf(symbol, value, at, end):
                found.append(Tag(*meant, at, end))
        return max(found, key=lambda tag: (tag.end, tag.kind == "place", tag.kind != "number"))

    def _leaf(self, symbol: str, value: Any, at: int, end: int) -> tuple[str, object] | None:
        word, addressed = self.words[at], self.word(end) == ":"
        is_a_tag = len(word.plain) == 2 and (word.capital or not at)
        match symbol:
            case "COMMAND" if not self.scale.has_described_places:
                return "units", tuple(team(self.outlook, value[0]) or value[:1])
            case "UNIT" | "ADDRESS" if COMMA in self.plain[at:end] and "," not in value[0].name:
                return None
            case "UNIT":
                return "units", (value[0],)
            case "ADDRESS" if addressed or (is_a_tag and word.plain not in _ENGLISH.split()):
                return "units", (value[0],)
            case "PLACE":
                return "road" if value[0].kind is PlaceKind.ROAD else "place", value[0].name
            case "CONTACT":
                return "foe", contact_id(value[0])
            case "ARM":
                own = any(each.kind == value[0] for each in self.outlook.subordinates)
                return "arm" if own else "foe", value[0]
            case "RIVER":
                return "river", value[0].name if value[0] else "the river"
            case "LANDMARK" | "HEX":
                return "place", " ".join(self.plain[at:end])
            case "CLOCK" if self.word(end) not in ("m", "metres", "meters", "yards", "paces"):
                return "time", f"{value // 3600:02}:{value // 60 % 60:02}"
            case _:
                return ("number", value) if symbol == "NUMBER" else None

    def _numbered(self, at: int) -> Tag:
        """'The 1st and 2nd Divisions', or 'the 3rd' with a noun from elsewhere in the line."""
        word = self.words[at]
        listed = self.word(at + 1) in ("and", "&", COMMA) and at + 2 < len(self.words)
        listed = listed and self.words[at + 2].key.isdigit()
        alone = at + 1 == len(self.words) or not self.words[at + 1].capital
        alone = alone and (word.plain[0].isdigit() or self._cue(at + 1)[1] is not None)
        ordinal = listed or (alone and (word.after_the or word.plain[0].isdigit()))
        if not (ordinal and word.key.isdigit()):
            return NOTHING
        others = [*range(at + 1, len(self.words) - 1), *reversed(range(at))]
        nouns = [self.words[n + 1].key for n in others if self.words[n].key.isdigit()]
        for noun in (*nouns[:4], "division", "corps", "brigade"):
            key = (word.key, noun)
            if self.names.knows(key) and (units := self.names.meanings(key).get("UNIT")):
                return Tag("units", (units[0],), at, at + 1)
        return NOTHING

    def _other(self, at: int) -> Tag:
        word, before = self.plain[at], self.word(at - 1)
        goes_on = not any(each.capital or each.after_the for each in self.words[at + 1 : at + 2])
        if word == STOP and goes_on and before.endswith(".m"):
            return Tag("idle", "", at, at + 1)
        if word in _PAUSES:
            return Tag("joint", _PAUSES[word], at, at + 1)
        dates = self.words[at].after_the and before in ("on", "of", "by", "until")
        if word in WEEKDAYS or (dates and self.words[at].key.isdigit()):
            return Tag("day", f"on {word}", at, at + 1)
        if name := self._loose_name(at, exactly=True):
            return name
        signs = self.words[at].capital and self.word(at + 1) == STOP
        if not signs and (cues := cue_speller(self.scale).misspelt(word)):
            return Tag(cues[0].kind, cues[0].value, at, at + 1)
        may_be_a_name = self.words[at].capital or not self.capitals
        form = "name" if self.words[at].capital and before not in _PAUSES else ""
        return (may_be_a_name and self._loose_name(at)) or Tag("word", word, at, at + 1, form)

    def _loose_name(self, at: int, *, exactly: bool = False) -> Tag:
        """One word of a name, or else a word that is nearly one or begins one."""
        word, speller = self.words[at], name_speller(self.names.common)
        shortest = 3 if self.word(at - 1) in (*_PAUSES, "and", "so", "@") else 5
        if exactly:
            things = speller.words.get(word.plain) or speller.words.get(word.key, [])
        else:
            long_enough = len(word.plain) > (3 if word.capital else 4)
            things = speller.misspelt(word.plain) if long_enough else []
            things = things or (speller.begun(word.plain) if len(word.plain) >= shortest else [])
        places = [p for p in things if isinstance(p, Place) and p.kind is not PlaceKind.ROAD]
        common = exactly and word.plain in self.scale.grammar.vocabulary
        if common and not word.capital:
            return NOTHING
        if len(places) == 1 and not common:
            return Tag("place", places[0].name, at, at + 1)
        friends = [self.outlook.friends[each] for each in things[:20] if isinstance(each, str)]
        own = {each.id: each for each in friends if self.outlook.is_under(each, self.outlook.me.id)}
        # 'The Guard' is the corps that has most of those who are called so.
        for unit in own.values():
            his = sum(each is unit or self.outlook.is_under(each, unit.id) for each in own.values())
            if 2 * his > len(own) - (his > 2):
                return Tag("units", (unit,), at, at + 1)
        return NOTHING
