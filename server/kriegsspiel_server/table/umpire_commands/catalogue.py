"""Every line that an umpire has. Reading, help and the tests all go by this list."""

import re
import textwrap
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from attrs import frozen

from kriegsspiel_server.language.parser import too_long
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.dice.roll_catalogue import ROLLS_OF_A_UNIT
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.table.state import Table
from kriegsspiel_server.table.umpire_commands import (
    correcting,
    held_pulse,
    leading_the_debrief,
    listings,
    notice_addresses,
    overrides,
    pace,
    private_notes,
    queue,
    schedule,
    seats,
    undo_and_rewind,
)
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.table.umpire_commands.overrides import Handler, covering, to_truth
from kriegsspiel_server.umpire import (
    ground_and_clock,
    inflicting,
    letters,
    planted_contacts,
    troops,
    unit_settings,
)
from kriegsspiel_server.umpire.dictation import Dictation
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed, shortened

_Dictating = Callable[..., Dictation | None]


@frozen
class Command:
    example: str
    meaning: str
    pattern: str
    """Its groups are the handler's words. One that ends in a colon takes free text after it."""
    run: Handler
    in_window: bool = True
    """Whether it is for one window. The others are also taken late, or when the battle is over."""
    after_the_end: bool = False
    """It is for one window, and that may be the one in which the battle is over."""
    dictation: _Dictating | None = None
    """If its text may be an order: how that is read, given the table and the other words."""

    @property
    def verb(self) -> str:
        return self.example.split()[0]


def _anytime(example: str, meaning: str, pattern: str, run: Handler) -> Command:
    return Command(example, meaning, pattern, run, in_window=False)


def _change(example: str, meaning: str, pattern: str, override: Handler) -> Command:
    return Command(example, meaning, pattern, to_truth(override))


def _order(example: str, meaning: str, pattern: str, run: Handler, how: _Dictating) -> Command:
    """A change whose text may be an order. `how` is given a `Pulse` and the other words."""

    def dictation(table: Table, *words: str | None) -> Dictation | None:
        return how(new_pulse(table.truth, table.dice), *words)

    return Command(example, meaning, pattern, run, dictation=dictation)


def _help(_: CommandContext, topic: str | None) -> str:
    pages = help_pages()
    if topic and topic.lower() not in pages:
        if found := [each for each in COMMANDS if each.verb == topic.lower()]:
            return _page(found)
        text = f"There is no help on '{shortened(topic)}'. Try {listed(list(pages), 'or')}."
        raise RefusalError(Code.NOT_UNDERSTOOD, text)
    return pages[(topic or "lines").lower()]


_N = r"(-?[0-9]+(?:,[0-9]{3})*)"
_SAME = r"(?: (?:with )?(?:the )?(same dice))?"
_QUALITY = "|".join(unit_settings.QUALITIES)

TOPICS = {
    "lines": (
        Command("resolve", "close the window and play the pulse now", "resolve", pace.resolve),
        Command(
            "resolve 3",
            "so many windows; or 'resolve until contact', or 'until 12:00'",
            f"resolve (?:{_N}(?: pulses?| windows?)?|(?:until|till|to) (.+))",
            pace.run_on,
        ),
        Command("pause", "only 'resolve' will close a window", "pause", pace.pause),
        Command("resume", "end the pause", "resume", pace.resume),
        Command(
            "deadline 5m",
            "or 90s, 1h30m, off: for this window and each later one",
            "deadline(?: ([^:]+))?",
            pace.deadline,
        ),
        Command(
            "tell duval: words",
            "a note that reaches a leader, a side or 'all' at once",
            "tell (.+):",
            overrides.tell,
        ),
        Command(
            "undo",
            "take back your last change; or 'undo 7', from 'overrides'",
            "undo(?: ([0-9]+))?",
            undo_and_rewind.undo,
        ),
        Command(
            "rewind 1",
            "a new window, as that one stood; you may add 'same dice'",
            f"rewind (?:to )?(?:window )?{_N}{_SAME}",
            undo_and_rewind.rewind,
            after_the_end=True,
        ),
        _change(
            "end blue",
            "or 'end draw': finish the game, and show everyone the truth",
            "end (.+)",
            ground_and_clock.end,
        ),
        _anytime("help see", "more of these lines", r"(?:help|\?)(?: (.+))?", _help),
    ),
    "see": (
        _anytime(
            "seats",
            "who plays, who is connected and ready, and the pools",
            "seats|who|pools",
            listings.seats,
        ),
        _anytime(
            "desks", "all that is written; or 'desk duval'", "desks?(?: (.+))?", listings.desks
        ),
        _anytime(
            "orders",
            "standing orders; or those of a side or a leader",
            "orders(?: ([^:]+))?",
            listings.orders,
        ),
        _anytime("couriers", "the letters on the road", "couriers", listings.couriers),
        _anytime(
            "show duval", "what a leader believes, beside the truth", "show (.+)", listings.show
        ),
        _anytime(
            "why",
            "the last pulse; 'why 3' or 'why b1' for dice and rule. Add 'in window 2'",
            f"why(?: (?!in window )(.+?))?(?: in window {_N})?",
            listings.why,
        ),
        _anytime("overrides", "who changed what, and when", "overrides", listings.overrides),
        _anytime(
            "lead 12 through duval",
            "when it is over, turn every screen to that step of the debrief; or 'lead off'",
            f"lead (?:off|{_N}(?: through (.+?))?(?: with letter {_N})?)",
            leading_the_debrief.lead,
        ),
        _anytime("windows", "those that you can rewind to", "windows", listings.windows),
        _anytime("note: words", "keep a note that only umpires see", "note ?:", private_notes.note),
        _anytime("notes", "read them", "notes", private_notes.listing),
        _anytime("erase note 1", "drop one", "erase (?:note )?([0-9]+)", private_notes.erase),
    ),
    "review": (
        Command(
            "review on",
            "or off: hold each pulse until you publish it",
            "review (on|off)",
            held_pulse.set_reviewing,
        ),
        _anytime(
            "review", "what happened, and what each player will read", "review", listings.review
        ),
        Command(
            "publish",
            "send it out, and open the next window",
            "publish( anyway)?",
            held_pulse.publish,
        ),
        Command(
            "reword 1: words", "change what a player will read", f"reword {_N}:", held_pulse.reword
        ),
        Command(
            "strike 1", "leave it out. His map is not changed", f"strike {_N}", held_pulse.reword
        ),
        Command(
            "resolve again",
            "with new dice; or add 'same dice'",
            f"resolve again{_SAME}(?: (anyway))?",
            held_pulse.resolve_again,
        ),
        Command(
            "force b1 morale 18",
            f"its next roll of that sort: {listed(ROLLS_OF_A_UNIT, 'or')}. Or 'force red die 1'",
            f"force (.+?)(?: roll)? {_N}",
            overrides.force,
        ),
    ),
    "queue": (
        _anytime("queue", "what needs you", "queue", listings.queue),
        Command(
            "rulings on",
            "or off: deeds, and orders that are unread or referred, come to you",
            "rulings (on|off)",
            queue.set_rulings,
        ),
        Command(
            "answer 1: words", "reply, and take it off the queue", f"answer {_N}:", queue.answer
        ),
        Command(
            "restate 1: Marchand: hold",
            "put it on his desk as that order",
            f"restate {_N}:",
            queue.restate,
            dictation=queue.restating,
        ),
        Command(
            "allow 1 context -1 scope part",
            "a heroic deed; you may leave out either",
            f"allow {_N}(?:,? (.+))?",
            queue.allow,
        ),
        Command("dismiss 1", "or all", "dismiss ([0-9]+|all)", queue.dismiss),
    ),
    "troops": (
        Command(
            "move b1 to 12,10",
            "put a unit on a hex or a place",
            "move (.+) to (.+)",
            correcting.move,
        ),
        Command(
            "set b1 strength 3000",
            f"or its {listed(unit_settings.QUALITIES[1:], 'or')}",
            f"set (.+?) ({_QUALITY}) (?:to |= )?(.+)",
            correcting.set_quality,
        ),
        _order(
            "impose b1: hold",
            "any order, in force at once",
            "impose (?:on )?(.+):",
            to_truth(letters.give_order),
            letters.imposing,
        ),
        _change(
            "add 900 cavalry at 6,9 under duval called Lancers",
            "or 'add general at ...'; you may add 'arriving 14:00'",
            f"add (?:{_N} |an? )?(.+?) at (.+?) under (.+?) (?:called|named) (.+?)"
            "(?:,? arriving (?:at )?(.+))?",
            troops.add,
        ),
        _change(
            "remove b1",
            "take troops off the field, or relieve a general",
            "remove (.+)",
            troops.remove,
        ),
        _change(
            "split 1000 from b1",
            "you may add 'called NAME'",
            f"split {_N} (?:men )?(?:from|off) (.+?)(?: (?:called|named) (.+))?",
            troops.split,
        ),
        _change(
            "inflict fire on b1",
            "any hazard; 'a fall of 9 m, hard'; 'a wound', or 'an INC wound in the leg'",
            "inflict (.+?) (?:up)?on (.+)",
            inflicting.inflict,
        ),
        _change(
            "check duval cool -2",
            "roll for his Cool or any skill. Only you are told",
            r"check (.+?)(?: ([-+\u2212\u2013] ?[0-9]+))?",
            inflicting.check,
        ),
        _change(
            "merge b2 into b1", "two of one kind", "merge (.+?) (?:into|with) (.+)", troops.merge
        ),
    ),
    "field": (
        _change(
            "blow Stone Bridge",
            "a crossing becomes water",
            "blow (?:up )?(.+)",
            ground_and_clock.blow,
        ),
        _change(
            "terrain 5,5 woods",
            "any hex, to any terrain",
            "terrain (.+ .+)",
            ground_and_clock.set_terrain,
        ),
        _change("weather fog", "or rain, or clear", "weather (.+)", ground_and_clock.set_weather),
        _change(
            "clock 09:30",
            "put it forward; you may add 'tomorrow'",
            "clock (?:to )?(.+)",
            ground_and_clock.set_clock,
        ),
        _change(
            "closing 18:00",
            "when the battle ends",
            "closing (?:at )?(.+)",
            ground_and_clock.set_end,
        ),
        _change(
            "worth Aldenau 5",
            "a place's points. All are told",
            f"worth (.+) {_N}",
            ground_and_clock.set_worth,
        ),
        _change(
            "name 12,10 Old Mill",
            "a new place, for orders and reports. All are told",
            "name (-?[0-9]+ ?, ?-?[0-9]+) (?:as )?(.+)",
            ground_and_clock.name_place,
        ),
        _change(
            "award blue 2",
            "points for a side, or -2. Nobody is told",
            f"award (.+) {_N}",
            ground_and_clock.award,
        ),
    ),
    "post": (
        _change(
            "delay duval/1 by 2",
            "pulses. 'couriers' gives each letter's name",
            rf"delay (\S+)(?: (?:by )?{_N}(?: pulses?)?)?",
            letters.delay,
        ),
        _change("lose duval/1", "it never arrives", r"lose (\S+)", letters.lose),
        _change("deliver duval/1", "it arrives now", r"deliver (\S+)", letters.deliver),
        _order(
            "rewrite duval/1: hold",
            "an order stays an order",
            r"rewrite (\S+):",
            covering(to_truth(letters.rewrite)),
            letters.rewriting,
        ),
        _order(
            "forge order from duval to Leclerc: hold",
            "or 'forge letter from ...'",
            "forge (?:an? )?(order|letter) from (.+?) to (.+):",
            covering(to_truth(letters.forge)),
            letters.forging,
        ),
        _change(
            "plant 3000 infantry at 9,2 for duval",
            "a false contact; or 'plant troops at ...'",
            f"plant (?:{_N} )?(.+?) at (.+?) for (.+)",
            planted_contacts.plant,
        ),
        _change(
            "reveal r1 to duval",
            "a true one, to a leader or a side",
            "reveal (.+?) to (.+)",
            planted_contacts.reveal,
        ),
    ),
    "time": (
        Command(
            "at 12:00 weather rain",
            "carry out a line when the game's clock comes to that time",
            r"at (\S+ .+)",
            schedule.at,
        ),
        _anytime("schedule", "the lines that wait for their time", "schedule", schedule.listing),
        _anytime("unschedule 1", "take one back", "unschedule ([0-9]+)", schedule.unschedule),
        Command(
            "deadline 20:00 Europe/Berlin except Sat, Sun",
            "or several times of day, or dates off, or 'real time x4'",
            "deadline (.+)",
            pace.deadline,
        ),
        Command(
            "finish by 22:30 Europe/Berlin",
            "or 'finish in 30m': play the open window then, and count the points. Or 'finish off'",
            "finish(?:[ -]by)? (?:off|(?:(?:by|at|in) )?([0-9].*|noon.*|midnight.*))",
            pace.finish,
        ),
        _anytime(
            "absent after 3",
            "deadlines that a player may miss before he is relieved; or 'absent never'",
            f"absent (?:after {_N}|never)",
            pace.absent_after,
        ),
        _anytime(
            "notify duval: ntfys://topic",
            "an apprise address for a seat, 'me', or a channel that 'all' read",
            "notify (.+):",
            notice_addresses.notify,
        ),
        _anytime(
            "notify duval off", "no more notices", "notify ([^:]+) off", notice_addresses.silence
        ),
        _anytime(
            "notices", "who gets them, and which are failing", "notices", notice_addresses.listing
        ),
    ),
    "seats": (
        _anytime("codes", "every code", "codes", seats.codes),
        _anytime(
            "invite duval", "a new code. The old one stops at once", "invite (.+)", seats.invite
        ),
        _anytime(
            "revoke duval",
            "a seat's code, an assistant or a spectator",
            "revoke (.+)",
            seats.revoke,
        ),
        Command(
            "hand duval to computer",
            "or to 'referee', back to 'player', or to a new person",
            "hand (?!over)(.+?) to (.+)",
            seats.hand,
        ),
        Command("seat Pálffy", "make any leader a seat, with a code", "seat (.+)", seats.add_seat),
        _anytime("assistant Anna", "a code for another umpire", "assistant (.+)", seats.assistant),
        _anytime(
            "admit Tom to duval",
            "a spectator; or 'to truth 3 pulses late'",
            f"admit (.+?) to (.+?)(?:,? {_N} pulses? late)?",
            seats.admit,
        ),
    ),
}
COMMANDS = tuple(command for commands in TOPICS.values() for command in commands)
SUGGESTIONS = ("review on", "rulings on", "deadline 5m")
_LONGEST_HEAD = 210
_EXAMPLE_WIDTH = 22


def _page(commands: Iterable[Command]) -> str:
    """Two columns in 80. A long example has a line to itself."""
    lines, indent = [], " " * (_EXAMPLE_WIDTH + 4)
    for each in commands:
        first, *rest = textwrap.wrap(each.meaning, 78 - len(indent))
        gap = "  " if len(each.example) <= _EXAMPLE_WIDTH else f"\n{indent}"
        lines += [f"  {each.example:{_EXAMPLE_WIDTH}}{gap}{first}", *(indent + x for x in rest)]
    return "\n".join(lines)


def help_pages() -> dict[str, str]:
    pages = {topic: _page(commands) for topic, commands in TOPICS.items()}
    more = listed(list(TOPICS)[1:], "or")
    pages["lines"] += (
        "\nA unit is its id or its name. Players learn only what their leaders would."
        f"\nMore: 'help' and {more}."
    )
    return pages


def _match(line: str) -> tuple[Command, tuple[str | None, ...]] | None:
    head, colon, text = line.partition(":")
    head = " ".join(head[:_LONGEST_HEAD].split()) + colon
    whole = " ".join(line[: limits.ORDER_CHARACTERS].split()).removesuffix(".")
    for command in COMMANDS:
        if not command.pattern.endswith(":"):
            if found := re.fullmatch(command.pattern, whole, re.I):
                return command, found.groups()
        elif text.strip() and (found := re.fullmatch(command.pattern, head, re.I)):
            return command, (*found.groups(), text.removeprefix(" "))
    return None


def knows(line: str) -> bool:
    """Whether it has the form of an umpire's line. That does not depend on any game."""
    found = _match(line)
    if found and found[0].verb == "at":
        rests = (line.split(None, count)[-1] for count in range(2, 7))
        return any((later := _match(rest)) and later[0] is not found[0] for rest in rests)
    return found is not None


def dictates(line: str) -> bool:
    """Whether it has the form of a line whose text may be an order."""
    return (found := _match(line)) is not None and found[0].dictation is not None


def read(line: str) -> tuple[Command, tuple[str | None, ...]]:
    """The command and its words. Raises RefusalError."""
    found = _match(line)
    if found and found[0].pattern.endswith(":"):
        if len(text := found[1][-1] or "") > limits.LETTER_CHARACTERS:
            raise too_long("A letter", limits.LETTER_CHARACTERS, text)
    elif len(line) > limits.ORDER_CHARACTERS:
        raise too_long("A line", limits.ORDER_CHARACTERS, line)
    if found:
        return found
    tidy = " ".join(line.split())
    verb, hint = tidy.partition(" ")[0].lower(), "Try 'help'."
    if forms := [f"'{each.example}' ({each.meaning})" for each in COMMANDS if each.verb == verb]:
        hint = f"Write it as {listed(forms, 'or')}."
    elif near := get_close_matches(verb[:20], [each.verb for each in COMMANDS], 1):
        hint = f"Do you mean '{near[0]}'?"
    raise RefusalError(Code.NOT_UNDERSTOOD, f"I do not understand '{shortened(tidy)}'. {hint}")


def dictation_in(table: Table, line: str) -> tuple[Dictation | None, str]:
    """If the text after its colon is an order: how that is read, and the text."""
    command, words = read(line)
    dictation = command.dictation(table, *words[:-1]) if command.dictation else None
    return dictation, line.partition(":")[2].removeprefix(" ")
