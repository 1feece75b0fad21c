"""The lines that only read, as lists."""

from kriegsspiel_server.table.umpire_commands import catalogue, console, listings
from kriegsspiel_server.table.umpire_forms.blanks import choice, form, grouped, number, prose, words
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.beliefs import comparison
from kriegsspiel_server.views.heroism import SCOPES
from kriegsspiel_shared.forms import Entry, Page
from kriegsspiel_shared.text import capital


def desks(context: PageContext, name: str | None = None) -> Page:
    rows = listings.desk_rows(context.table, name)
    found = tuple(Entry(f"{number}. {line}", group=seat) for seat, number, line in rows)
    return Page("Desks", "" if found else "Nothing is written.", found)


def orders(context: PageContext, name: str | None = None) -> Page:
    found = (
        Entry(
            unit.name,
            (capital(order) + (f". Pool {pool}." if pool else "."),),
            f"unit:{unit.id}",
            context.side_name(unit.side),
        )
        for unit, pool, order in listings.order_rows(context.table, name)
    )
    return Page("Standing orders", entries=tuple(found))


def show(context: PageContext, name: str | None = None) -> Page:
    if name is None:
        leaders = (Entry(each.name, page=f"line:show {each.id}") for each in context.leaders)
        return Page("What a leader believes", entries=tuple(leaders))
    game = context.table.truth
    leader = name_lookup.leader(game, name)
    found = (
        Entry(capital(what), (f"He believes: {believed}", f"In truth: {true}"))
        for what, believed, true in comparison(game, leader)
    )
    return Page(f"What {leader.name} believes", entries=tuple(found))


def why(context: PageContext, what: str | None = None, window: str | None = None) -> Page:
    found = listings.reasons_for(context.table, context.archive, what, window)
    entries = tuple(Entry(f"{n}. {each.what}", tuple(each.because)) for n, each in found)
    return Page("Why: the dice and the rules", "" if found else "Nothing befell it.", entries)


def review(context: PageContext) -> Page:
    if (held := console.review(context.table)) is None:
        return Page("Review", "No pulse is held.")
    units = context.pulse.units
    happened = (
        Entry(each.text, page=f"unit:{each.unit}" if each.unit else "", group="What happened")
        for each in held.happened
    )
    told = (
        Entry(
            f"{each.id}. {f'From {each.sender}: ' if each.sender else ''}{each.text or '(struck)'}",
            page=f"told:{each.id}",
            group=f"{units[each.seat].name} will read",
        )
        for each in held.told
    )
    return Page("The held pulse", held.digest, (*happened, *told))


def told(context: PageContext, typed: str) -> Page | None:
    held = console.review(context.table)
    found = next((each for each in held.told if str(each.id) == typed), None) if held else None
    if found is None:
        return None
    forms = (
        form("Reword", f"reword {found.id}: ", prose("His news", found.text)),
        form("Strike", f"strike {found.id}", hint="His map is not changed."),
    )
    return Page(f"{context.pulse.units[found.seat].name} will read", found.text, forms=forms)


def queue(context: PageContext) -> Page:
    found = tuple(
        Entry(
            f"{context.pulse.units[each.seat].name}, {each.kind}",
            (each.text,),
            f"seat:{each.seat}" if each.id is None else f"matter:{each.id}",
        )
        for each in console.queue(context.table)
    )
    clear = (form("Dismiss all", "dismiss all"),) if context.table.session.queue else ()
    return Page("The queue", "" if found else "Nothing needs you.", found, clear)


def matter(context: PageContext, typed: str) -> Page | None:
    item = next((each for each in console.queue(context.table) if str(each.id) == typed), None)
    if item is None:
        return None
    forms = [form("Answer", f"answer {item.id}: ", prose("Your words"))]
    if item.kind == "deed":
        scope = choice("Scope", SCOPES)
        terms = number("Context: -2 if harder, 2 if easier", 0), " scope ", scope
        forms.insert(0, form("Allow", f"allow {item.id} context ", *terms))
    if item.kind != "captured":
        forms.append(form("Restate as an order", f"restate {item.id}: ", words("The order")))
    forms.append(form("Dismiss", f"dismiss {item.id}"))
    readings = (form(each.line.partition(": ")[2], each.line) for each in item.proposals)
    title = f"{context.pulse.units[item.seat].name}, {item.kind}"
    return Page(title, item.text, forms=(*forms, *grouped("Readings", readings)))


def lines(_: PageContext, topic: str | None = None) -> Page:
    """Every line, or those of one topic or verb."""
    found = (
        Entry(each.example, (each.meaning,), group=capital(name))
        for name, commands in catalogue.TOPICS.items()
        for each in commands
        if not topic or topic.lower() in (name, each.verb)
    )
    return Page("Lines that you can type", "A unit is its id or its name.", tuple(found))
