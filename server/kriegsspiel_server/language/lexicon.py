"""What the words at one point in a line could be: a name, a figure or a phrase."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from kriegsspiel_server.language import names as naming
from kriegsspiel_server.language import register
from kriegsspiel_server.language.days import dated_times
from kriegsspiel_server.language.times import second_of_day
from kriegsspiel_server.language.vocabulary import ALL_VERBS, ONE_HEX, begins_a_phrase, meanings
from kriegsspiel_server.language.words import Key, Word
from kriegsspiel_shared.geometry.hexes import Hex

_SOFT = frozenset({"a", "an", "your", "own"})
"""Words that may stand inside any phrase."""
_LEAD_IN = frozenset({"keep", "start", "begin", "continue", "commence", "go", "resume"})
"""Words that add nothing to the -ing form after them."""
_BEFORE_ING = frozenset(
    {
        "no",
        "not",
        "without",
        "and",
        "but",
        "then",
        "thereafter",
        "while",
        "before",
        "or",
        "from",
        "avoid",
        "off",
        "more",
        "mind",
        "guns",
        ":",
    }
)
_NEVER_AFTER_THE = frozenset({*ALL_VERBS, "VIA", "_SEND", "_KEEP", "_FORM", "_FACE", "_AT"})
_WISHED = _NEVER_AFTER_THE | {"_AVOID", "NO_FIGHT", "REPORT"}
_BEFORE_AN_HOUR = frozenset({"at", "before", "until", "by"})
_BEFORE_A_TIME = _BEFORE_AN_HOUR | {"to", "and", "on", "in", "about", "around", "for", "from"}
_WISHES = frozenset({"it", "grateful", "obliged", "glad", "happy", "pleased", "best", "help", "me"})
_PRESENT = {"held": "hold", "took": "take", "went": "go", "kept": "keep", "fell": "fall"}
_PRESENT |= {"came": "come", "sent": "send", "rode": "ride", "withdrew": "withdraw"}
_PRESENT |= {"brought": "bring", "stood": "stand", "made": "make"}
_NOUN_ENDINGS = ("ing", "ment", "al", "uit", "ance")
_BEFORE_A_CASE = frozenset(
    {"if", "when", "once", "until", "unless", "after", "before", "as", "for"}
)
_THREATENS = frozenset({"come", "comes", "approach", "approaches", "nears", "try", "tries", "fire"})
_AWAITED = frozenset({"arrive", "arrives", "arrived", "position", "place", "up", "join", "joins"})
_PURPOSES = frozenset(
    {"defend", "protect", "guard", "take", "capture", "occupy", "attack", "bombard", "help", "join"}
)
_GOES = frozenset({"go", "move", "march", "advance", "ride", "get"})
_AFTER_A_BAN = frozenset({"yet", "until", "before", "unless", "or", "and", "but"})
_BREAKS = frozenset({"break", "punch", "burst"})
_WAITS = frozenset({"wait", "halt", "stop"})
_BANS = frozenset({"not", "t", "dont", "never", "no", "if", "when", "until", "once", "unless"})
_OBJECTS = frozenset({"IT", "HIM", "THEM", "ENEMY"})
_ADJOINS = frozenset({"next", "adjacent", "hex", "just", "immediately", "directly"})
_LONGEST_STEP = 4
_LONGEST_LIST = 8


class Option(NamedTuple):
    terminal: str
    length: int
    """In words."""
    value: object = None
    """For a name, its key."""


def options_at(names: naming.Names, words: list[Word], position: int) -> list[Option]:
    """The longest first. Of one length: full names, figures, phrases, and then parts of names."""
    ahead = words[position:]
    if not ahead:
        return []
    keys = [tuple(w.key for w in ahead[:n]) for n in range(1, min(len(ahead), names.longest) + 1)]
    named = keys * names.begins_one(ahead[0].key)
    found = [Option(t, len(k), k) for k in named for t in register.TERMINALS if names.knows(t, k)]
    others = [*_figures(ahead), *_phrases(ahead, ahead[0].plain)]
    before = words[position - 1].plain if position else ""
    if names.has_days and (dated := list(_dated(ahead, before))):
        others = [*dated, *(each for each in others if each.terminal != "EMPHASIS")]
    if before not in ("a", "one"):  # 'A third' is a share, and not the 3rd Division.
        others += _numbered(names, ahead)
    if ahead[0].after_pause or before in _BEFORE_ING:
        others += _as_verb(ahead)
    if before not in _BEFORE_A_TIME and re.fullmatch(r"[0-9:.h]{4,5}|.+[ap]m", ahead[0].plain):
        others += (
            o._replace(terminal="BARE_TIME") for o in _figures(ahead) if o.terminal == "TIME"
        )
    if _is_a_wish(words[:position]):
        others += _as_present(ahead)
    if position and _means_then(ahead, before):
        others.append(Option("THEN", 1))
    if before == "and" and _ends_with_a_step(ahead):
        others.append(Option("THEN", 2))
    if before in ("wait", "await") and ahead[0].plain == "that" and not ahead[0].after_pause:
        others.insert(0, Option("_UNTIL", 1))
    if asks := _asks_to_look(ahead, before):
        others.append(Option("SCOUT", asks))
    if before in _GOES | _WAITS and _is_only_near(words, position):
        others.insert(0, Option("SIDE_OF", 1, "beside"))
    if _is_only_closer(ahead, before):
        others = [Option("SIDE_OF", 2, "beside")]
    if said := _one_hex_off(ahead, before):
        others = [Option("LENGTH", said, ONE_HEX)]
    if ahead[0].plain in _BREAKS and [word.plain for word in ahead[1:2]] == ["through"]:
        others.append(Option("ATTACK", 1))
    if _goes_over(ahead, before):
        others.append(Option("CROSS", 2))
    if _forbids_a_verb(ahead, before):
        others.append(Option("NOT", 2 + (ahead[0].plain == "it")))
    if _is_a_purpose(ahead):
        others.append(Option("_SO_AS", 1))
    if before in _BEFORE_AN_HOUR and (hour := _hour(ahead)):
        others.append(Option("NUMBER", 2, hour))
    if ahead[0].plain in _LEAD_IN and ahead[1:]:
        others += (each._replace(length=each.length + 1) for each in _as_verb(ahead[1:]))
    addressed = bool(ahead[1:]) and ahead[1].plain == ":"
    others += (Option("UNIT", len(k), k) for k in keys if names.knows_in_part(k, addressed))
    if ahead[0].plain == "move" and ahead[1:] and (ahead[1].after_the or ahead[1].plain == "my"):
        # Without an article, it is the umpire's line.
        others.append(Option("_DISPATCH", 1))
    if ahead[0].after_the and before not in ("to", "towards", "at", "on", "from"):
        # 'The north of the town' is part of it, and 'to the north of the town' is not.
        parts = (each for each in others if each.terminal == "BEARING")
        others = [*(each._replace(terminal="THAT_PART") for each in parts), *others]
    if ahead[0].plain == "i" and _begins_a_list(ahead):
        others = [each for each in others if each.terminal == "UNIT"]
    if [word.plain for word in ahead[:2]] == ["all", "in"] and _is_a_target(ahead[2:]):
        others = [each for each in others if each.terminal not in ("ALL", "MEN")]
        others = others if position else [Option("DOUBT", 3, "all_in")]
    if ahead[0].after_the:
        others = [each for each in others if _may_follow_the(each, ahead)]
    found += (
        each
        for each in others
        if not _splits_a_name(names, ahead, each.length) and not _stops_short(names, ahead, each)
    )
    if any(each.terminal == "ARM" for each in found):
        found = _with_its_side(found, words, position)
    return sorted(found, key=lambda option: -option.length)


def _with_its_side(found: list[Option], words: list[Word], position: int) -> list[Option]:
    """In a condition an arm is the enemy's. 'Our guns' are not, and 'the cavalry' may not be."""
    opening, before = ["", "", *(word.plain for word in words[:position])][-2:]
    if before in ("our", "my", "your") and opening in _BEFORE_A_CASE:
        return [each for each in found if each.terminal != "ARM"]
    rest = words[position + 1 :]
    if not (before in _BEFORE_A_CASE and words[position].after_the and rest):
        return found
    event = max(_phrases(rest, rest[0].plain), key=lambda each: each.length, default=None)
    said = {word.plain for word in rest[: event.length if event else 0]}
    unsided = (
        "ARRIVES",
        "CROSSES",
        "TAKES",
        *(["ATTACKS"] if before in ("when", "once", "after") else []),
    )
    if event and event.terminal in unsided and not said & _THREATENS:
        ours = any(each.terminal == "UNIT" for each in found) and said & _AWAITED
        return found if ours else [Option("DOUBT", 1 + event.length, "whose"), *found]
    return found


def _may_follow_the(option: Option, ahead: list[Word]) -> bool:
    """No verb may, but 'the attack is cancelled' is a sentence."""
    sentence = option.terminal == "CEASE" and any(w.plain == "is" for w in ahead[: option.length])
    return sentence or option.terminal not in _NEVER_AFTER_THE


def _means_then(ahead: list[Word], before: str) -> bool:
    """It does in 'cross, and after take the mill', but not in 'after the attack, withdraw'."""
    word, *rest = ahead[:3]
    if word.plain != "after" or not rest or not (word.after_pause or before == "and"):
        return False
    if rest[0].after_pause:
        return True
    noun = rest[0].after_the or rest[0].plain.endswith(_NOUN_ENDINGS) or rest[-1].after_pause
    meant = (each.terminal for each in _phrases(ahead[1:], rest[0].plain))
    return not noun and not _NEVER_AFTER_THE.isdisjoint(meant)


def _is_only_near(words: list[Word], position: int) -> bool:
    """'Go near the mill' stops outside it. A ban, a condition or an attack means the mill."""
    said = [word.plain for word in words]
    attacks = ("and", "attack") in pairwise(said[position:])
    return said[position] == "near" and _BANS.isdisjoint(said[:position]) and not attacks


def _is_only_closer(ahead: list[Word], before: str) -> bool:
    """'Closer to the mill' stops outside it, but '1 km closer to' it says how far to go."""
    if [word.plain for word in ahead[:2]] not in (["closer", "to"], ["nearer", "to"]):
        return False
    measured = any(each in ("MEASURE", "LENGTH") for each, _ in meanings(before))
    return not measured and before not in ("way", "distance")


def _one_hex_off(ahead: list[Word], before: str) -> int:
    """The length of 'the hex just' in 'the hex just west of the mill', or 0."""
    said = [word.plain for word in ahead[:4]]
    count = len(list(takewhile(_ADJOINS.__contains__, said)))
    counted = before[:1].isdigit() or any(each == "NUMBER" for each, _ in meanings(before))
    if not {"hex", "just"} & {*said[:count]} or not said[count:] or counted:
        return 0
    way = any(each == "BEARING" for each, _ in meanings(said[count]))
    return count if way or said[count] == "behind" else 0


def _asks_to_look(ahead: list[Word], before: str) -> int:
    """The length of the verb in 'see if the mill is held', or 0. It is none in 'if you see'."""
    said = [word.plain for word in ahead[:3]]
    length = 2 if said[:2] == ["find", "out"] else int(said[0] == "see" and before != "you")
    return length if said[length : length + 1] in (["if"], ["whether"]) else 0


def _is_a_target(ahead: list[Word]) -> bool:
    """'All in on the mill' is an attack, and does not post everyone there."""
    return bool(ahead) and ahead[0].plain in ("on", "at", "against")


def _goes_over(ahead: list[Word], before: str) -> bool:
    """'Do not go over' is of the river, but 'do not go over the hill' and 'over there' are not."""
    said = [word.plain for word in ahead[:3]]
    if before not in ("not", "t", "dont", "never") or said[0] not in _GOES or said[1:2] != ["over"]:
        return False
    return not ahead[2:] or ahead[2].after_pause or said[2] in _AFTER_A_BAN


def _forbids_a_verb(ahead: list[Word], before: str) -> bool:
    """'Is forbidden enter' has no subject, as 'pursuit is forbidden' has."""
    opens = (
        before == ":" or ahead[0].after_stop or (ahead[0].plain == "it" and ahead[0].after_pause)
    )
    said = [word.plain for word in ahead[ahead[0].plain == "it" :][:2]]
    return opens and said in (["is", "forbidden"], ["is", "prohibited"])


def _is_a_purpose(ahead: list[Word]) -> bool:
    """'For defend it' is, but in 'for attack at nine' and 'for the guard' the verb is a noun."""
    if len(ahead) < 3 or ahead[0].plain != "for":
        return False
    verb, what = ahead[1:3]
    apart = verb.after_the or verb.after_pause or what.after_pause
    small = {each for each, _ in meanings(what.plain)} - {"BEARING", "FEATURE"}
    if verb.plain in ("go", "arrive") and what.plain in ("to", "at", "in"):
        return not apart
    return verb.plain in _PURPOSES and not apart and (not small or bool(small & _OBJECTS))


def _ends_with_a_step(ahead: list[Word]) -> bool:
    """In 'cross, and after you take the mill', nothing is left to be done after the taking."""
    if [word.plain for word in ahead[:2]] != ["after", "you"] or any(w.after_pause for w in ahead):
        return False
    verbs = [
        any(each.terminal in ALL_VERBS for each in _phrases(ahead[n:], ahead[n].plain))
        and not ahead[n].after_the
        for n in range(2, len(ahead))
    ]
    return verbs[:1] == [True] and not any(verbs[1:]) and len(verbs) <= _LONGEST_STEP


def _hour(ahead: list[Word]) -> int | None:
    """'At 9 hours'."""
    if ahead[1:] and ahead[1].plain in ("h", "hrs", "hour", "hours"):
        return int(ahead[0].plain) if re.fullmatch(r"0?[6-9]|1[0-9]", ahead[0].plain) else None
    return None


def _stops_short(names: naming.Names, ahead: list[Word], option: Option) -> bool:
    """'When you arrive' means 'then', but not in 'when you arrive at the mill'. Nor is the 'to' of
    'to Marchand' ever an idle word."""
    last, *after = ahead[option.length - 1 : option.length + 1]
    if option.terminal == "EMPHASIS" and option.length == 1 and last.plain in ("to", "on", "in"):
        return names.begins_one(after[0].key) if after else last.plain == "to"
    if option.terminal in ("ATTACK", "BOMBARD") and last.plain in ("in", "to") and after:
        meant = meanings(after[0].plain)  # 'Go in column'.
        return not after[0].after_the and any(each == "FORMATION" for each, _ in meant)
    if option.terminal == "FORMATION" and option.length > 1 and last.after_the:
        return True  # 'Attack the column'.
    if option.terminal == "EMPHASIS" and last.plain in ("our", "my", "this") and after:
        return after[0].plain in ("side", "bank")
    if option.terminal == "EMPHASIS" and ahead[0].plain in ("on", "along", "en") and after:
        bound = not after[0].after_pause and after[0].plain in ("to", "towards", "for")
        if bound and last.plain in ("way", "route"):
            return True
    if option.terminal == "STANCE" and last.plain == "way" and _is_a_forced_way(ahead):
        return not (after and after[0].plain in ("to", "towards", "into", "across", "over"))
    if option.terminal == "HOLD" and last.plain == "behind":
        return bool(after) and not after[0].after_pause and after[0].plain != "and"
    if option.terminal == "OMEN" and last.plain == "enemy" and after and not after[0].after_pause:
        return names.knows("ARM", (after[0].key,))  # 'On contact with enemy infantry'.
    goes_on = after and not after[0].after_pause and after[0].plain in ("at", "in", "on", "of")
    return (
        bool(goes_on)
        and option.terminal in ("THEN", "EMPHASIS", "REPORT_ARRIVAL")
        and last.plain.startswith("arriv")
    )


def _is_a_forced_way(ahead: list[Word]) -> bool:
    """'Fight your way' needs somewhere to go."""
    return [word.plain for word in ahead[1:3] if word.plain not in _SOFT][:1] == ["way"]


def _splits_a_name(names: naming.Names, ahead: list[Word], length: int) -> bool:
    """In 'go via South Ford', 'via south' is no phrase."""
    last = ahead[length - 1 : length - 1 + names.longest]
    if len(last) < 2 or last[1].after_pause or not names.begins_one(last[0].key):
        return False
    keys = (tuple(word.key for word in last[:n]) for n in range(2, len(last) + 1))
    return any(names.knows("PLACE", key) or names.knows("UNIT", key) for key in keys)


def _phrases(ahead: list[Word], first: str) -> Iterator[Option]:
    """A phrase does not run past a comma or a stop."""
    key: Key = ()
    for length, word in enumerate(ahead, start=1):
        if key and word.after_pause:
            return
        if key and word.plain in _SOFT:
            continue
        key = (*key, word.plain if key else first)
        if not begins_a_phrase(key):
            return
        yield from (Option(terminal, length, value) for terminal, value in meanings(*key))


def _as_verb(ahead: list[Word]) -> Iterator[Option]:
    """'Falling back' is 'fall back', 'chasing' is 'chase', and 'getting' is 'get'."""
    if (stem := ahead[0].plain.removesuffix("ing")) != ahead[0].plain and len(stem) > 1:
        for verb in (stem, f"{stem}e", *([stem[:-1]] if stem[-1] == stem[-2] else [])):
            yield from (each for each in _phrases(ahead, verb) if each.terminal != "EMPHASIS")


def _is_a_wish(said: list[Word]) -> bool:
    """'I should be glad if you' may go on in the past tense."""
    last = [word.plain for word in said[-3:]]
    return last[1:] == ["if", "you"] and last[0] in _WISHES


def _as_present(ahead: list[Word]) -> Iterator[Option]:
    word = ahead[0].plain
    regular = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else ()
    for verb in (_PRESENT[word],) if word in _PRESENT else regular:
        yield from (each for each in _phrases(ahead, verb) if each.terminal in _WISHED)


def _figures(ahead: list[Word]) -> Iterator[Option]:
    word, after = ahead[0].plain, ahead[1].plain if ahead[1:] else ""
    measured = any(terminal == "MEASURE" for terminal, _ in meanings(after))
    if not measured and (second := second_of_day(word)) is not None:
        yield Option("TIME", 1 + (after in ("h", "hrs", "hours")), second)
    if re.fullmatch(r"-?[0-9]{1,9}", word):
        yield Option("NUMBER", 1, int(word))
    elif re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,3}", word):
        yield Option("NUMBER", 1, float(word))
    elif spot := re.fullmatch(r"([0-9]{1,9}),([0-9]{1,9})", word):
        yield Option("HEX", 1, Hex(int(spot[1]), int(spot[2])))


def _dated(ahead: list[Word], before: str) -> Iterator[Option]:
    """One that begins with its day needs no 'at'."""
    if ahead[0].plain in ("in", "morning") and re.search("[0-9]|^good$|clock$", before):
        return  # 'At 9 in the morning'.
    said = takewhile(lambda word: word is ahead[0] or not word.after_stop, ahead)
    for length, day_first, dated in dated_times([word.plain for word in islice(said, 8)]):
        yield Option("DATED", length, dated)
        if day_first and before not in _BEFORE_AN_HOUR:
            yield Option("DAY_AND_TIME", length, dated)


def _begins_a_list(ahead: list[Word]) -> bool:
    """As in 'I and II Corps'."""
    return bool(ahead[1:]) and (ahead[1].plain in ("and", "&", "+") or ahead[1].after_pause)


def _numbered(names: naming.Names, ahead: list[Word]) -> Iterator[Option]:
    """In '3rd and 4th Divisions', the first takes its noun from the last. 'The 1st' has none."""
    roman = re.fullmatch("[ivx]+", ahead[0].plain) is not None and _begins_a_list(ahead)
    if ahead[0].key.isdigit() and (roman or ahead[0].plain.endswith(("st", "nd", "rd", "th"))):
        rest = (w for w in ahead[1:_LONGEST_LIST] if not w.key.isdigit() and w.plain not in "and&+")
        noun = next(rest, None)
        named_on = ahead[1:] and not ahead[1].after_pause and names.begins_one(ahead[1].key)
        listed = noun is not None and noun is not ahead[1]
        if noun and listed and names.knows("UNIT", key := (ahead[0].key, noun.key)):
            yield Option("UNIT", 1, key)
        elif not (roman or named_on) and names.knows_in_part((ahead[0].key, "")):
            yield Option("UNIT", 1, (ahead[0].key, ""))
