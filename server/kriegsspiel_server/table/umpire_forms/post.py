"""The letters on the road, and what the umpire can do to one."""

from kriegsspiel_server.model.letters import Instruction
from kriegsspiel_server.table.umpire_forms import blanks
from kriegsspiel_server.table.umpire_forms.blanks import choice, form, number, prose, words
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire.true_picture import letter_id, true_couriers
from kriegsspiel_server.views.news.dispatches import letter_text
from kriegsspiel_shared.console import CourierView
from kriegsspiel_shared.forms import Entry, Form, Page


def entry(courier: CourierView) -> Entry:
    return Entry(f"Letter {courier.id}, at {courier.at}", (courier.text,), f"letter:{courier.id}")


def couriers(context: PageContext) -> Page:
    found = tuple(map(entry, true_couriers(context.table.truth)))
    text = "Pick a letter to delay, lose, deliver or rewrite it."
    return Page(
        "Couriers", text if found else "No courier is on the road.", found, forging(context)
    )


def forging(context: PageContext) -> tuple[Form, ...]:
    leaders = blanks.leaders(context)
    reader = context.leaders[1].id if len(leaders) > 1 else None
    sort = choice("What", [("letter", "A letter"), ("order", "An order")])
    ends = " from ", choice("From", leaders), " to ", choice("To", leaders, reader)
    hint = "It sets out from where its supposed writer stands, who knows nothing of it."
    return (form("Forge a letter", "forge ", sort, *ends, ": ", prose("Its words"), hint=hint),)


def page(context: PageContext, name: str) -> Page:
    game = context.table.truth
    courier = next((c for c in game.world.couriers if letter_id(c.letter) == name), None)
    if courier is None:
        return Page("A letter", "It is no longer on the road.")
    letter, units = courier.letter, game.world.units
    text = letter_text(game.theatre, game.setup.musters[units[letter.sender].side], letter)
    is_order = isinstance(letter.body, Instruction)
    new = words("The new order") if is_order else prose("Its words", text)
    forms = (
        form("Delay", f"delay {name} by ", number("Pulses", 1), present=courier.delay or ""),
        form("Deliver now", f"deliver {name}"),
        form("Lose", f"lose {name}", hint="It never arrives, and nobody is told."),
        form("Rewrite", f"rewrite {name}: ", new, hint="Its writer is not told."),
    )
    title = f"Letter from {units[letter.sender].name} to {units[letter.to].name}"
    return Page(title, text, forms=forms, at=courier.at)
