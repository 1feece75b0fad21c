"""What the umpire can do to a hex."""

from collections.abc import Iterator

from kriegsspiel_server.table.umpire_forms import blanks, post, units
from kriegsspiel_server.table.umpire_forms.blanks import (
    choice,
    form,
    grouped,
    number,
    optional,
    schedulable,
    words,
)
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.ground_and_clock import terrain_names
from kriegsspiel_server.umpire.true_picture import true_couriers
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.forms import Form, Page
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.text import capital

_USUAL_MEN = 1000


def page(context: PageContext, typed: str) -> Page:
    pulse = context.pulse
    spot = name_lookup.spot(pulse, typed)
    here = (each for each in pulse.units.values() if each.at == spot and not each.gone)
    riders = (each for each in true_couriers(context.table.truth) if each.at == spot)
    return Page(
        f"Hex {spot}",
        f"{capital(pulse.ground.at(spot).name)}, {where(pulse.ground, spot)}.",
        (*(units.entry(context, each) for each in here), *map(post.entry, riders)),
        (
            *grouped("The ground", _ground(context, spot)),
            *grouped("Troops", _troops(context, spot)),
        ),
        at=spot,
    )


def _ground(context: PageContext, spot: Hex) -> Iterator[Form]:
    ground = context.pulse.ground
    names, symbol, terrain = terrain_names(ground), ground.symbol(spot), ground.at(spot)
    now = next((name for name, each in names.items() if each == symbol), None)
    hint = "Leaders use their old map until they see or hear of it."
    blank = choice("Terrain", names, now)
    yield schedulable(form("Terrain", f"terrain {spot} ", blank, present=terrain.name, hint=hint))
    if (terrain.crossing or names.get("bridge") == symbol) and "water" in names:
        yield schedulable(form("Blow the crossing", f"blow {spot}", hint="It becomes water."))
    if place := ground.named.get(spot):
        points = number("Points", place.points)
        yield form("Worth", f"worth {spot} ", points, present=place.points, hint="All are told.")
    else:
        yield form("Name this place", f"name {spot} ", words("Name"))


def _troops(context: PageContext, spot: Hex) -> Iterator[Form]:
    kinds = context.pulse.rules.kinds
    bodies = [(key, kind.noun) for key, kind in kinds.items() if kind.troops and not kind.body]
    single = [(key, kind.noun) for key, kind in kinds.items() if kind.body or not kind.troops]
    nearest = min(context.leaders, key=lambda each: distance(each.at, spot), default=None)
    under = choice("Under", blanks.leaders(context), nearest.id if nearest else None)
    arriving = optional(words("A later time to arrive, such as 14:00"), " arriving ")
    rest = f" at {spot} under ", under, " called ", words("Called"), arriving
    hearer = f" at {spot} for ", choice("For", blanks.audience(context))
    fades = "He cannot tell it from a true report. It fades when he sees the hex."
    if bodies:
        size = number("Men", _USUAL_MEN), " ", choice("Kind", bodies)
        if context.pulse.ground.at(spot).passable:
            yield form("Add troops", "add ", *size, *rest)
        yield schedulable(form("Plant false troops", "plant ", *size, *hearer, hint=fades))
    if single:
        one = "a general" if bodies else "a man"
        if context.pulse.ground.at(spot).passable:
            yield form(f"Add {one}", "add ", choice("Kind", single), *rest)
        if not bodies:
            kind = choice("Kind", single)
            yield schedulable(form("Plant a false enemy", "plant ", kind, *hearer, hint=fades))
