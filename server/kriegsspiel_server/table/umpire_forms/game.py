"""What the umpire can do to the game as a whole, and the way to every other page."""

from collections.abc import Iterator
from datetime import datetime

from kriegsspiel_server.table.timing import deadlines
from kriegsspiel_server.table.umpire_commands.console import unsettled
from kriegsspiel_server.table.umpire_forms import blanks, post
from kriegsspiel_server.table.umpire_forms.blanks import (
    choice,
    form,
    grouped,
    number,
    optional,
    prose,
    schedulable,
    words,
)
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire.ground_and_clock import weathers
from kriegsspiel_shared.forms import Entry, Form, Page
from kriegsspiel_shared.view import UMPIRE

_PAGES = {
    "Seats and invitations": "seats",
    "Units": "units",
    "Couriers": "couriers",
    "Timeline and rewind": "windows",
    "Undo": "undo",
    "Changes": "overrides",
    "The queue": "queue",
    "Desks": "desks",
    "Standing orders": "orders",
    "Beliefs": "show",
    "Why": "why",
    "Schedule": "schedule",
    "Private notes": "notes",
    "Lines to type": "help",
}
_LATER = "A time such as 14:00, to which you may add 'tomorrow'."


def menu(context: PageContext) -> Page:
    table = context.table
    links = [Entry(title, page=page) for title, page in _PAGES.items()]
    if table.held:
        links[:0] = Entry("Correct a result", page="results"), Entry("Review", page="review")
    if table.over:
        text = "The game is over. To take it up again, rewind on the timeline."
        return Page("The game", text, links=tuple(links))
    forms = (
        *grouped("The pulse", _held(context) if table.held else _resolving(context)),
        *grouped("The pace", _pace(context)),
        *grouped("The field", _field(context)),
        *grouped("Messages", _messages(context)),
    )
    text = "To change a unit, a hex or a letter, point at it on the map."
    return Page("The game", text, forms=forms, links=tuple(links))


def _resolving(context: PageContext) -> Iterator[Form]:
    warning = unsettled(context.table)
    yield form("Resolve", "resolve", hint="The window closes, whoever is writing.", warning=warning)
    yield form("Resolve several", "resolve ", number("How many", 3), warning=warning)
    yield form("Resolve until contact", "resolve until contact", warning=warning)
    yield form(
        "Resolve until a time", "resolve until ", words("Time (such as 12:00)"), warning=warning
    )


def _held(context: PageContext) -> Iterator[Form]:
    yield form("Publish", "publish", hint="The players are told, and the next window opens.")
    if context.table.held and context.table.held.words:
        warning = "If news that you reworded or struck has since changed, it goes out as it now is."
        yield form("Publish anyway", "publish anyway", warning=warning)
    yield _again(context)


def _again(context: PageContext) -> Form:
    dice = optional(choice("Dice", [("", "New dice"), ("same dice", "The same dice")]), " ")
    others = [("", "Refuse if another umpire has changed it"), ("anyway", "Drop his changes too")]
    anyway = [optional(choice("Other umpires", others), " ")]
    return form(
        "Resolve again",
        "resolve again",
        dice,
        *(anyway if context.table.session.assistants else []),
        warning="Any changes to the held pulse are dropped.",
    )


def again(context: PageContext) -> Page:
    return Page("Resolve again", forms=(_again(context),), asks=True)


def _ending(context: PageContext) -> Form:
    winner = choice("The winner", [("draw", "Nobody: a draw"), *blanks.sides(context)])
    warning = "This ends the game, and shows every player the whole truth."
    return form("End the game", "end ", winner, warning=warning)


def ending(context: PageContext) -> Page:
    return Page("End the game", forms=(_ending(context),), asks=True)


def _switch(title: str, verb: str, hint: str, *, on: bool) -> Form:
    now, other = ("on", "off") if on else ("off", "on")
    return form(title, f"{verb} ", choice(title, ["on", "off"], other), present=now, hint=hint)


def _pace(context: PageContext) -> Iterator[Form]:
    session = context.table.session
    hint = "While it is on, each pulse is held until you publish it."
    yield _switch("Review", "review", hint, on=session.reviewing)
    hint = "While it is on, heroic deeds and orders that cannot be read come to your queue."
    yield _switch("Rulings", "rulings", hint, on=session.rulings)
    if session.paused:
        yield form("Resume", "resume")
    else:
        yield form("Pause", "pause", hint="Players may write, and only you close a window.")
    span = words("Time for each window, or off", "5m", ["90s", "3m", "5m", "1h", "2d", "off"])
    hint = f"{deadlines.in_words(session)} You may also write '20:00 Europe/Berlin except Sat'."
    yield form("Deadline", "deadline ", span, hint=hint)
    when = words("When, or off", "in 30m", ["in 30m", "in 1h", "by 22:30 Europe/Berlin", "off"])
    yield form("Finish", "finish ", when, hint="The game then ends, and the points are counted.")
    counts = sorted({1, 2, 3, 5, 10, session.absent_after or 1})
    missed = [*((f"after {n}", f"After {n}") for n in counts), ("never", "Never")]
    now = f"after {session.absent_after}" if session.absent_after else "never"
    blank = choice("Missed deadlines that relieve a player", missed, now)
    yield form("Absence", "absent ", blank, present=now)


def _field(context: PageContext) -> Iterator[Form]:
    pulse, sides = context.pulse, blanks.sides(context)
    world, theatre = pulse.world, context.table.truth.theatre
    weather = choice("Weather", weathers(pulse), world.weather)
    yield schedulable(form("Weather", "weather ", weather, present=world.weather))
    now, hint = context.hour(world.clock), f"{_LATER} Nobody moves in the time that is skipped."
    yield form("Clock", "clock ", words("Put it forward to", now), present=now, hint=hint)
    ends = "" if theatre.ends is None else context.hour(theatre.ends)
    yield form("Closing time", "closing ", words("Ends at", ends), present=ends, hint=_LATER)
    points = choice("Side", sides), " ", number("Points", 1)
    yield form("Award points", "award ", *points, hint="Nobody is told.")
    die = choice("It will be", "123456")
    yield form("Fix the red die", "force red die ", die, hint="A low roll ends the turn.")
    yield _ending(context)


def _telling(context: PageContext) -> Form:
    hearer = choice("To", blanks.audience(context), "all")
    return schedulable(form("Tell", "tell ", hearer, ": ", prose("Your words")))


def tell(context: PageContext) -> Page:
    return Page("Tell the players", forms=(_telling(context),), asks=True)


def _messages(context: PageContext) -> Iterator[Form]:
    yield _telling(context)
    yield from post.forging(context)
    if context.holder == UMPIRE:
        seats = [(key, each.name) for key, each in context.table.game.setup.seats.items()]
        whose = choice("For", [("me", "Yourself"), *seats, ("all", "A channel that all read")])
        address = words("An apprise address, such as ntfys://TOPIC")
        yield form("Send notices", "notify ", whose, ": ", address)
        yield form("Stop notices", "notify ", whose, " off")


def _hour(context: PageContext, clock: str) -> str:
    start = context.table.game.setup.theatre.moment(0)
    return context.hour(round((datetime.fromisoformat(clock) - start).total_seconds()))


def schedule(context: PageContext) -> Page:
    found = tuple(
        Entry(f"At {_hour(context, each.clock)}", (each.line,), f"scheduled:{each.id}")
        for each in context.table.scheduled
    )
    parts = "at ", words("At (such as 12:00)"), " ", words("Any line, such as 'weather fog'")
    text = "Pick a line to cancel it." if found else "Nothing is scheduled."
    text += " The forms for weather, messages, orders and the ground also take a later time."
    return Page("Schedule", text, found, (form("Schedule a line", *parts, then="schedule"),))


def scheduled(context: PageContext, typed: str) -> Page | None:
    for each in context.table.scheduled:
        if str(each.id) == typed:
            cancel = form("Unschedule", f"unschedule {each.id}", then="schedule")
            return Page(f"At {_hour(context, each.clock)}", each.line, forms=(cancel,))
    return None


def notes(context: PageContext) -> Page:
    found = tuple(
        Entry(_hour(context, each.clock), (each.text,), f"note:{each.id}")
        for each in context.table.session.notes
    )
    new = form("Write a note", "note: ", prose("Your note"), then="notes")
    return Page("Private notes", "Only umpires can read these.", found, (new,))


def note(context: PageContext, typed: str) -> Page | None:
    for each in context.table.session.notes:
        if str(each.id) == typed:
            erase = form("Erase the note", f"erase note {each.id}", then="notes")
            return Page(f"A note of {_hour(context, each.clock)}", each.text, forms=(erase,))
    return None
