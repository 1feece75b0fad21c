"""Reading the names and figures in an umpire's line. He may name anything of any side."""

import re
from collections.abc import Collection, Container
from difflib import get_close_matches

from kriegsspiel_server.language.words import key_of, spellings
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Game
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import harmless, listed, shortened

Field = Game | Pulse


def _units(field: Field) -> Collection[Unit]:
    return (field.units if isinstance(field, Pulse) else field.world.units).values()


def any_unit(field: Field, typed: str) -> Unit:
    units, key = _units(field), key_of(re.sub("(?i)^(the|general) ", "", typed))
    found = (
        [each for each in units if each.id.lower() == typed.lower()]
        or [each for each in units if key_of(typed) in spellings(each.name)]
        or [u for u in units if key in spellings(u.name) | spellings(u.command.commands or "")]
    )
    if len(found) == 1:
        return found[0]
    if found:
        ids = listed([each.id for each in found[:8]], "or")
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Which '{shortened(typed)}' do you mean: {ids}?")
    raise unknown("unit", typed, [name for each in units for name in (each.id, each.name)])


def unit(field: Field, typed: str) -> Unit:
    found = any_unit(field, typed)
    if found.gone:
        raise RefusalError(Code.GONE, f"{found.name} is no longer on the field.")
    return found


def leader(field: Field, typed: str) -> Unit:
    found = unit(field, typed)
    if not found.leads:
        raise RefusalError(Code.CANNOT, f"{found.name} is not a leader, but under {found.leader}.")
    return found


def seat(field: Field, typed: str) -> Unit:
    found = any_unit(field, typed)
    if found.id not in field.setup.seats:
        seats = listed(list(field.setup.seats)[:20])
        raise RefusalError(Code.CANNOT, f"{found.name} is not a seat. The seats are {seats}.")
    return found


def side_if_any(field: Field, typed: str) -> SideId | None:
    sides = field.setup.theatre.sides.items()
    return next((s for s, name in sides if key_of(typed) in {key_of(s), *spellings(name)}), None)


def side(field: Field, typed: str) -> SideId:
    if found := side_if_any(field, typed):
        return found
    sides = listed(list(field.setup.theatre.sides))
    text = f"There is no side called '{shortened(typed)}'. The sides are {sides}."
    raise RefusalError(Code.UNKNOWN_NAME, text)


def audience(field: Field, typed: str) -> list[Unit]:
    """One leader, the leaders of a side, or all. A leader's id comes before a side's."""
    leaders = [u for u in _units(field) if u.leads and not u.gone]
    if not any(each.id.lower() == typed.lower() for each in leaders):
        if typed.lower() in ("all", "everyone", "everybody"):
            return leaders
        if whose := side_if_any(field, typed):
            return [each for each in leaders if each.side == whose]
    return [leader(field, typed)]


def in_brief(leaders: list[Unit]) -> str:
    names = [each.name for each in leaders]
    return listed(names) if len(names) < 5 else f"{len(names)} leaders"


def spot(field: Field, typed: str) -> Hex:
    ground = field.ground if isinstance(field, Pulse) else field.theatre.ground
    if figures := re.fullmatch(r"(-?[0-9]{1,9}) ?, ?(-?[0-9]{1,9})", typed):
        found = Hex(int(figures[1]), int(figures[2]))
        if found not in ground:
            size = f"{ground.columns},{ground.rows}"
            raise RefusalError(
                Code.OFF_MAP, f"{found} is off the map, which runs from 1,1 to {size}."
            )
        return found
    for place in ground.places:
        if {key_of(typed), key_of(re.sub("(?i)^the ", "", typed))} & spellings(place.name):
            return place.at
    raise unknown("place", typed, [place.name for place in ground.places])


def kind(field: Field, typed: str) -> str:
    kinds = field.setup.theatre.rules.kinds
    names = {
        name: key
        for key, each in kinds.items()
        for name in (key, each.noun, *each.aliases, key if each.troops else "general")
    }
    if typed.lower() in names:
        return names[typed.lower()]
    wanted = [key if each.troops else "general" for key, each in kinds.items()]
    raise _must_be("The kind", listed(wanted, "or"), typed)


def _must_be(what: str, wanted: str, typed: str) -> RefusalError:
    return RefusalError(Code.BAD_VALUE, f"{what} must be {wanted}, not '{shortened(typed)}'.")


def unknown(noun: str, typed: str, names: list[str]) -> RefusalError:
    near = get_close_matches(typed[:80], names, 3)
    hint = f" Do you mean {listed(near, 'or')}?" if near else ""
    return RefusalError(Code.UNKNOWN_NAME, f"There is no {noun} called '{shortened(typed)}'.{hint}")


def number(what: str, typed: str, least: int, most: int) -> int:
    whole = re.fullmatch(r"-?[0-9]{1,9}|[0-9]{1,3}([, ][0-9]{3}){1,2}", typed)
    if whole and least <= (found := int(re.sub("[, ]", "", typed))) <= most:
        return found
    raise _must_be(what, f"a whole number from {least} to {most:,}", typed)


def choice(what: str, typed: str, options: Collection[str]) -> str:
    if typed.lower() not in options:
        raise _must_be(what, listed(list(options), "or"), typed)
    return typed.lower()


def new_name(typed: str) -> str:
    plain = harmless(typed) == typed and ":" not in typed and re.search(r"[^\W_]", typed)
    if not plain or len(typed) > limits.NAME_CHARACTERS:
        raise RefusalError(
            Code.BAD_VALUE,
            f"A name needs a letter or a digit, and may have at most {limits.NAME_CHARACTERS} "
            "characters, with no colon or control code.",
        )
    return typed


def stored_window(typed: str, latest: int, stored: Container[int]) -> int:
    if (window := number("The window", typed, 1, latest)) not in stored:
        raise RefusalError(Code.CANNOT, f"Window {window} was lost when the game was restored.")
    return window
