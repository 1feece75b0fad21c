"""Going back: the timeline of windows, and the changes that can be undone."""

from datetime import UTC, datetime

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.records import Overruling
from kriegsspiel_server.table.umpire_commands import listings, undo_and_rewind
from kriegsspiel_server.table.umpire_forms.blanks import choice, form, optional
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.forms import Entry, Page
from kriegsspiel_shared.text import capital, shortened

_AT_ONCE = 20
_LONGEST_LINE = 200


def _latest(context: PageContext) -> int:
    return undo_and_rewind.latest_to_rewind_to(context.table)


def timeline(context: PageContext, before: str = "") -> Page:
    table, stored = context.table, context.archive.windows()
    if before:
        end = name_lookup.number("The window", before, 1, table.session.window)
        stored = [each for each in stored if each < end]
    shown, entries = stored[-_AT_ONCE:], []
    for each in reversed(listings.window_rows(table, context.archive, shown)):
        now = each.number == table.session.window
        notes = ["held" if note == "open" and table.held else note for note in each.notes]
        entries.append(
            Entry(
                f"Window {each.number}, {each.hour}",
                (capital(", ".join((each.when, *notes))),),
                f"window:{each.number}" if each.number <= _latest(context) else "",
                mark="current" if now else "past" if "abandoned" in notes else "",
            )
        )
    more = len(stored) > len(shown)
    earlier = (Entry("Earlier windows", page=f"windows:{shown[0]}"),) if more else ()
    text = "Pick a window to rewind to it." if _latest(context) else "This is the first window."
    return Page("Timeline", text, tuple(entries), links=earlier, timeline=True)


def window(context: PageContext, typed: str) -> Page:
    table = context.table
    number = name_lookup.stored_window(typed, _latest(context), context.archive.windows())
    hour = context.hour(context.archive.state(number).world.clock)
    dice = [("", "New dice")]
    if undo_and_rewind.has_the_same_dice(table, number):
        dice.append(("same dice", "The same dice"))
    rewind = form(
        f"Rewind to window {number}",
        f"rewind {number}",
        optional(choice("Dice", dice), " "),
        warning=f"The game goes back to {hour}. The players are told, and lose the later news.",
        hint="The players' desks will be as they were. Nothing is erased, so you can come back.",
    )
    return Page(f"Window {number}, {hour}", forms=(rewind,), asks=True)


def _entry(context: PageContext, each: Overruling) -> Entry:
    stamp = f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%d %H:%M} UTC"
    by = f"By {code_holders.name_of(each.by)} in window {each.window} ({each.clock[11:16]})"
    recent = each.window == context.table.session.window and not each.undone
    return Entry(
        f"{each.number}. {shortened(each.line, _LONGEST_LINE)}",
        (each.result, f"{by}, {stamp}.{' Undone.' if each.undone else ''}"),
        f"undo:{each.number}" if recent else "",
        mark="past" if each.undone else "",
    )


def overrides(context: PageContext) -> Page:
    found = tuple(_entry(context, each) for each in reversed(context.archive.overrulings()))
    text = "Pick a change of this window to undo it." if found else "Nothing has been overruled."
    return Page("Changes", text, found)


def undo(context: PageContext, number: str = "") -> Page:
    """Its line names the change, so that it cannot take back one that is made meanwhile."""
    table, archive = context.table, context.archive
    try:
        found = undo_and_rewind.to_undo(archive, context.holder, number)
        undo_and_rewind.undoing_of(table, archive, found)
    except RefusalError as refusal:
        links = Entry("Changes", page="overrides"), Entry("Timeline", page="windows")
        return Page("Undo", refusal.text, links=links)
    text = f"It takes back '{shortened(found.line, _LONGEST_LINE)}': {found.result}"
    return Page("Undo", text, forms=(form("Undo", f"undo {found.number}"),), asks=True)
