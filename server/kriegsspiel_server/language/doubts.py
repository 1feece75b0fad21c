"""Refusing a line that can be read only by passing over words that mean something."""

from collections.abc import Sequence

from kriegsspiel_server.language.lexicon import Option
from kriegsspiel_server.language.names import Names
from kriegsspiel_server.language.vocabulary import ADVICE, ALL_VERBS, HOSTILE
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Stance
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code

_JOINTS = frozenset({"COMMA", "STOP", "THEN", "AND", "BUT", "OTHERWISE"})
_AUXILIARIES = frozenset({"get", "gets", "is", "are", "s", "re", "will be"})
_WHITHER = frozenset({"_REACHING", "PLACE", "HEX", "SIDE_OF", "BEARING", "NUMBER", "IT", "HERE"})
_GROUND = frozenset({"PLACE", "HEX", "FEATURE", "RIVER", "IT"})
_GOES = HOSTILE | {"MARCH", "WITHDRAW", "RETURN", "DEFEND", "SCOUT"}
_BARS = frozenset({"NOT", "IF", "WHEN", "CEASE", "IGNORE"})
_CORRECTS = ("sorry", "actually", "instead", "oops", "nvm", "on second thoughts")
_EN_ROUTE = ("on way", "along way", "en route")
_NOW = ("now", "for now", "at once", "immediately", "right now")
_LATER = ("then", "when you get there", "once you get there")
_AT_A_TIME = frozenset({"_AT_TIME", "_AFTER", "BARE_TIME", "DAY_AND_TIME"})
_IN_ORDER = "Give the steps in the order in which they are to be done."
_ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth"})
_STARTS = ("start", "begin", "commenc", "depart", "leav", "off", "hour", "effect", "as of")
_PARTICLES = frozenset(
    {"up", "down", "over", "along", "round", "around", "off", "out", "in", "there", "all the way"}
)
_WARY_VERBS = frozenset({"SCOUT", "SCREEN"})


def check_phrase(option: Option, said: str) -> None:
    """Some phrases are refused wherever they stand."""
    if option.terminal == "DOUBT":
        raise _doubt(said, ADVICE[str(option.value)])


def check_far_fetched(read: Sequence[tuple[Option, str]]) -> None:
    """A line may be readable only by taking a common word in a rare sense."""
    kept = [(option.terminal, said.lower()) for option, said in read if option.length]
    for number, (terminal, said) in enumerate(kept):
        after = next((each for each, _ in kept[number + 1 :] if each != "EMPHASIS"), "")
        if terminal == "ARRIVES" and said in _AUXILIARIES and after not in _WHITHER:
            raise _doubt(f"{said} ...", "Write 'if attacked', or 'if NAME reaches PLACE'.")
        leaves = terminal in ("MARCH", "EMPHASIS") and said.split()[-1] in ("off", "out")
        if leaves and kept[number + 1 :] and kept[number + 1][0] in _GROUND:
            raise _doubt(f"{said} ...", "Write 'march to PLACE', or 'withdraw'.")
        if (terminal, said) == ("EMPHASIS", "then") and _follows_another_unit(kept[:number]):
            raise _doubt("then", "One unit cannot wait for the end of another's order. Say when.")
        if terminal == "_OF_MEN" and _may_be_what_is_left(kept[:number], said):
            raise _doubt(said, "Is that lost, or left? Write 'if losses exceed 30%'.")
        if (terminal, said, after) == ("EMPHASIS", "over", "") and kept[number - 1][0] == "AND":
            raise _doubt("and over", "Write 'then cross', and name the bridge or ford.")
        if terminal == "EMPHASIS" and (
            advice := _not_idle(said, kept[:number], kept[number + 1 :])
        ):
            raise _doubt(f"{said} ...", advice)
        if terminal == "IS_AT" and not _is_in_a_plain_condition(kept[:number]):
            raise _doubt(f"{said} ...", "Write 'if NAME reaches PLACE'.")
        if (terminal, said, after) == ("EMPHASIS", "your", "WING"):
            raise _doubt("your ...", 'Name a place, or write "NAME\'s left".')
        if (terminal, said) == ("_KEEP", "keep") and _is_by_a_friend(kept[number + 1 :]):
            raise _doubt("keep ...", "Write 'follow NAME', or 'take position behind NAME'.")
        if terminal == "NUMBER" and after == "LENGTH":
            raise _doubt(f"{said} ...", "Write a distance as in '2 km west of the mill'.")
        if terminal == "UNIT" and said in _ORDINALS and after in ALL_VERBS and number:
            raise _doubt(said, "Name the unit in full, or join steps with 'then'.")


def check_addressees(read: Sequence[tuple[Option, str]], names: Names) -> None:
    """'Ney, Soult will take the mill' tells Ney of it, and may not be an order to Soult."""
    units = [n for n, (option, _) in enumerate(read[:-1]) if option.terminal == "UNIT"]
    if not units or units[0] or _tells(*read[1]):
        return
    for number in units[1:]:
        (option, name), (verb, said) = read[number : number + 2]
        subject = number == 1 or read[number - 1][0].terminal == "_SUBJECT"
        if subject and _tells(verb, said):
            friend = _friend(names, option, name)
            if friend.leads and friend is not _friend(names, *read[0]):
                raise _doubt(f"{name} {said}", f"If that is an order, write it to {name}.")


def _friend(names: Names, option: Option, said: str) -> Friend:
    assert isinstance(option.value, tuple)
    friend = names.find("UNIT", said, option.value)
    assert isinstance(friend, Friend)
    return friend


def _tells(option: Option, said: str) -> bool:
    third_person = option.terminal in ALL_VERBS and said.endswith("s") and said[-2:] != "ss"
    return said.lower() in ("will", "shall", "is to") or (third_person and option.length == 1)


def _not_idle(said: str, head: list[tuple[str, str]], tail: list[tuple[str, str]]) -> str | None:
    """What to write instead, if a small word tells part of a command from the whole of it."""
    before, after = [terminal for terminal, _ in head], tail[0] if tail else ("", "")
    a_part = after[0] == "MEN" or (after[0] == "DEFEND" and before[-1:] == ["QUIT"])
    wanted = said.startswith("i ") and said.endswith(("want", "need", "like"))
    if wanted and after[0] == "PLACE" and not any(t in (*ALL_VERBS, "PASSIVE") for t, _ in tail):
        return "Write 'attack', 'defend' or 'march to' the place."
    if said in ("a", "an") and a_part:
        return "Name the unit that is to do it."
    ordered = not _GROUND.isdisjoint(before) and before.count("UNIT") > 1
    if (
        said == "both"
        and ordered
        and after[0] not in ("UNIT", "MEN", "PLACE")
        and "ALSO" not in before
    ):
        return "Join addressees with 'and', or write to each apart."
    return None


def _is_by_a_friend(after: list[tuple[str, str]]) -> bool:
    """'Keep your men close to Ney' may be a post, or to go where he does."""
    terminals = [terminal for terminal, _ in after if terminal != "EMPHASIS"]
    return terminals[1:3] == ["SIDE_OF", "UNIT"]


def _may_be_what_is_left(before: list[tuple[str, str]], said: str) -> bool:
    """'Retreat at 70% strength'."""
    shares = ("NUMBER", "_PERCENT", "SHARE", "EMPHASIS")
    terminal, verb = next((each for each in reversed(before) if each[0] not in shares), ("", ""))
    loses = terminal in ("_LOSSES", "_DOWN_TO") or any(w in verb for w in ("los", "tak", "suffer"))
    return not loses and not any(word in said for word in ("los", "casualt", "more"))


def _follows_another_unit(before: list[tuple[str, str]]) -> bool:
    """'A will take the ford, and B will then take the mill'."""
    terminals = [terminal for terminal, _ in before if terminal != "EMPHASIS"]
    waits = not {"IF", "WHEN", "_AT_TIME"}.isdisjoint(terminals)
    return terminals[-1:] in (["UNIT"], ["ARM"]) and bool(ALL_VERBS & {*terminals}) and not waits


def _is_in_a_plain_condition(before: list[tuple[str, str]]) -> bool:
    """'If Ney at the mill' lacks only its verb."""
    (_, opening), (who, _) = [("", ""), ("", ""), *before][-2:]
    return opening in ("if", "when", "once", "until", "till", "til") and who in (
        "UNIT",
        "ENEMY",
        "ARM",
    )


def with_caution(read: Sequence[tuple[Option, str]]) -> list[tuple[Option, str]]:
    """One who is to march carefully halts on contact, unless the line says what else to do."""
    terminals = [option.terminal for option, _ in read]
    if "STANCE" in terminals or "NO_FIGHT" in terminals:
        return list(read)
    for number, (option, said) in enumerate(read):
        if option.terminal != "EMPHASIS" or option.value != "caution" or "distance" in said:
            continue
        before, after = _clause(terminals[:number][::-1]), _clause(terminals[number + 1 :])
        verbs = ALL_VERBS.intersection(before + after or terminals)
        if verbs and verbs <= {"MARCH", "CROSS"} and "NOT" not in before + after:
            ends = (n for n in range(number, len(read)) if terminals[n] in {*_JOINTS, "IF", "WHEN"})
            end = next(ends, len(read))
            return [*read[:end], (Option("STANCE", 0, Stance.HALT), said), *read[end:]]
    return list(read)


def with_only_placed(read: Sequence[tuple[Option, str]]) -> list[tuple[Option, str]]:
    """'Only attack if attacked' is 'attack only if attacked'."""
    placed, waiting = [], False
    for option, said in read:
        if option.terminal in ("IF", "WHEN") and waiting:
            placed.append((option, f"only {said}"))
        else:
            placed.append((option, said))
        only = option.terminal == "EMPHASIS" and said.lower() == "only"
        waiting = only or (waiting and option.terminal not in _JOINTS)
    return placed


def check_idle_words(read: Sequence[tuple[Option, str]]) -> None:
    """A word that changes nothing in most orders changes everything in a few."""
    terminals = [option.terminal for option, _ in read]
    verbs = ALL_VERBS.intersection(terminals)
    wary = (
        "NO_FIGHT" in terminals
        or any(option.value is Stance.HALT for option, _ in read)
        or bool(verbs and verbs <= _WARY_VERBS)
    )
    for number, (option, said) in enumerate(read):
        if option.terminal != "EMPHASIS" or option.value is None:
            continue
        before, after = _clause(terminals[:number][::-1]), _clause(terminals[number + 1 :])
        if option.value in ("haste", "caution") and "NOT" in before:
            raise _doubt(said, "Forbid the deed itself, or say until when: 'until 09:00'.")
        if option.value == "manner" and "NOT" in before:
            raise _doubt(said, "Forbid the deed itself, or else say how it is to be done.")
        if option.value == "steel" and ("NOT" in before or not verbs & HOSTILE):
            raise _doubt(said, "Write 'attack' or 'charge', if he is to do that.")
        if option.value == "force" and before[:1] == ["NOT"]:
            raise _doubt(f"not {said}", "Either order it or forbid it.")
        if option.value == "caution" and not (wary or _WARY_VERBS.intersection(before + after)):
            raise _doubt(said, "Write 'halt on contact' or 'avoid combat', or leave it out.")
        if option.value == "guard" and HOSTILE.intersection(before[:1]):
            raise _doubt(said, "Put the target straight after its verb: 'charge the cavalry'.")
        goes_on = [each for each in terminals[number + 1 :] if each not in ("COMMA", "EMPHASIS")]
        if option.value == "told" and (
            ALL_VERBS.intersection(after[:1]) or goes_on[:1] == ["THEN"]
        ):
            raise _doubt(said, "Write 'hold' now, and send the next order when it is time.")


def _clause(terminals: list[str]) -> list[str]:
    """Those before the first joint."""
    end = next((n for n, each in enumerate(terminals) if each in _JOINTS), len(terminals))
    return [each for each in terminals[:end] if each != "EMPHASIS"]


def _doubt(said: str, advice: str) -> RefusalError:
    return RefusalError(Code.NOT_UNDERSTOOD, f"I cannot tell what '{said}' asks of him. {advice}")


def check_afterthoughts(read: Sequence[tuple[Option, str]]) -> None:
    """Steps are done in the order written, but some idle words put one before or in place of
    another."""
    terminals = [option.terminal for option, _ in read]
    for number, (option, words) in enumerate(read):
        if option.terminal == "EMPHASIS":
            said = " ".join(w for w in words.lower().split() if w not in ("the", "your"))
            if advice := _out_of_turn(said or "your", terminals[:number], terminals[number + 1 :]):
                raise _doubt(words, advice)


def _out_of_turn(said: str, head: list[str], tail: list[str]) -> str | None:
    """What to write instead, if those words between those terminals change the order of steps."""
    before, after = _clause(head[::-1]), _clause(tail)
    start = max((n for n, each in enumerate(head) if each in _JOINTS), default=0)
    ordered, clause = bool(_GOES.intersection(head[:start])), {*before, *after}
    plain = ordered and _BARS.isdisjoint(head + tail)
    if said in _CORRECTS and plain and (said == "instead" or {*tail} & (_GOES | _GROUND)):
        return "Write the order afresh, with only what he is to do."
    deed = clause if ALL_VERBS & clause else {*tail}
    fights = deed & (HOSTILE | {"SCOUT"}) and _BARS.isdisjoint(deed | clause)
    if said in _EN_ROUTE and fights and (ordered or not ALL_VERBS.intersection(before)):
        return _IN_ORDER
    timed = "_AT_TIME" in head[:start] and "THEN" not in head and _AT_A_TIME.isdisjoint(clause)
    if said in _NOW and plain and timed and ALL_VERBS & clause:
        return _IN_ORDER
    if said in _LATER and {*head} <= {"UNIT", "_COLON", "_YET"}:
        return "A new order replaces the old, so give all that he is still to do."
    if said == "your" and ALL_VERBS.intersection(after[:1]) and ALL_VERBS.intersection(before[:1]):
        return "Write 'halt', or say until when he is to wait."
    return None


def check_start(read: Sequence[tuple[Option, str]]) -> None:
    """In 'march to the ford and take the mill, starting at nine', either may start then."""
    kept = [(option.terminal, said.lower()) for option, said in read]
    terminals = [terminal for terminal, _ in kept]
    for number, (terminal, said) in enumerate(kept):
        if terminal not in ("_AT_TIME", "_AFTER") or not any(word in said for word in _STARTS):
            continue
        rest = [*terminals[number:], "STOP"]
        rest = rest[: min(rest.index(each) for each in ("STOP", "NOT", "THEN") if each in rest)]
        if ALL_VERBS.isdisjoint(rest) and _has_two_steps(terminals[:number]):
            raise _doubt(f"{said} ...", "Put the time before the step that is to begin then.")


def _has_two_steps(terminals: list[str]) -> bool:
    """A verb has a place of its own, other than a way, and another step follows."""
    placed, wants, joined, before = False, False, False, ""
    for terminal in (each for each in terminals if each != "EMPHASIS"):
        if terminal in ALL_VERBS:
            wants = before != "NOT"
            if wants and joined:
                return True
        elif terminal in ("VIA", "_AVOID"):
            wants = False
        elif terminal in ("AND", "THEN"):
            joined, wants = placed, wants or terminal == "THEN"
        elif wants and terminal in (*_GROUND, "UNIT", "ENEMY", "ARM", "CONTACT"):
            if joined:
                return True
            placed = True
        before = terminal
    return False


def check_bans_are_whole(read: Sequence[tuple[Option, str]]) -> None:
    """In 'do not go down', the small word is all that says what is forbidden."""
    terminals = [option.terminal for option, _ in read]
    for number, (option, said) in enumerate(read):
        if option.terminal != "EMPHASIS" or said.lower() not in _PARTICLES:
            continue
        before, after = _clause(terminals[:number][::-1]), _clause(terminals[number + 1 :])
        placed = after[:1] and after[0] not in (*ALL_VERBS, "NOT", "_UNTIL", "_BEFORE", "_UNLESS")
        if before[:2] == ["MARCH", "NOT"] and not placed:
            raise _doubt(f"not ... {said}", "Name the place: 'do not cross' or 'do not enter' it.")
