"""The seats, their invitations, and who plays them."""

from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

from attrs import evolve

from kriegsspiel_server.table import code_holders
from kriegsspiel_server.table.umpire_commands.console import seat_view
from kriegsspiel_server.table.umpire_forms.blanks import choice, form, grouped, number, words
from kriegsspiel_server.table.umpire_forms.context import PageContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.console import SeatView
from kriegsspiel_shared.forms import Entry, Form, Invite, Page
from kriegsspiel_shared.text import capital, counted
from kriegsspiel_shared.view import UMPIRE

_LONGEST_ADDRESS = 300
_QR_MARGIN = 4
_LOCAL = (
    "This link works only on the server's own machine. For other devices, host the game with "
    "--lan, and open the umpire's link that it prints."
)
_VOIDS = "The old link stops working at once, even for someone who is connected with it."


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _invite(context: PageContext, code: str | None) -> Invite | None:
    """Without an address that can be read, there is only the code."""
    if code is None:
        return None
    url = context.address.rstrip("/")
    try:
        host = urlsplit(url).hostname
    except ValueError:
        host = None
    if not host or len(url) > _LONGEST_ADDRESS:
        return Invite(code, "")
    return Invite(code, f"{url}/#{code}", caution=_LOCAL if _is_local(host) else "")


def _with_qr(invite: Invite | None) -> Invite | None:
    if invite is None or not invite.link:
        return invite
    import segno

    rows = segno.make_qr(invite.link).matrix_iter(border=_QR_MARGIN)
    return evolve(invite, qr=tuple("".join(map(str, row)) for row in rows))


def _standing(seat: SeatView) -> str:
    if seat.player != "person":
        return f"The {seat.player} plays it"
    here = "connected" if seat.connected else "away"
    return f"A person plays it: {here}, {'ready' if seat.ready else 'writing'}"


def _onlookers(context: PageContext) -> dict[str, str]:
    """Each assistant and spectator, and what he is."""
    session, seats = context.table.session, context.table.game.setup.seats
    found = {code_holders.assistant(name): "An assistant umpire" for name in session.assistants}
    for name, each in session.spectators.items():
        late = f"the truth, {counted(each.lag, 'pulse')} late"
        found[code_holders.spectator(name)] = (
            f"Watches {seats[each.seat].name if each.seat else late}"
        )
    return found


def _codes(context: PageContext) -> dict[str, str]:
    """An assistant is given no umpire's code."""
    codes = context.archive.codes().items()
    return {h: c for h, c in codes if context.holder == UMPIRE or not code_holders.is_umpire(h)}


def listing(context: PageContext) -> Page:
    table, codes, entries = context.table, _codes(context), []
    for seat in (seat_view(table, each) for each in table.game.setup.seats):
        facts = (f"{_standing(seat)}. Pool {seat.points}, {counted(len(seat.written), 'line')}.",)
        invite = _invite(context, codes.get(seat.id))
        side = context.side_name(seat.side)
        entries.append(Entry(seat.name, facts, f"seat:{seat.id}", side, invite=invite))
    for holder, role in _onlookers(context).items():
        name, invite = code_holders.name_of(holder), _invite(context, codes.get(holder))
        entries.append(Entry(name, (role,), f"onlooker:{holder}", "Others", invite=invite))
    text = "Give each player his seat's link. Pick a seat for its QR code, or to hand it over."
    return Page("Seats and invitations", text, tuple(entries), tuple(_newcomers(context)))


def _newcomers(context: PageContext) -> Iterator[Form]:
    seats, name = context.table.game.setup.seats, words("His name")
    if free := [each for each in context.leaders if each.id not in seats]:
        options = [(each.id, f"{each.name} ({context.side_name(each.side)})") for each in free]
        hint = "He gets an invitation, for a new player."
        yield form(
            "Make a leader a seat", "seat ", choice("Leader", options), hint=hint, then="seats"
        )
    seat = choice("Watches", [(key, each.name) for key, each in seats.items()])
    yield form("Admit a spectator of a seat", "admit ", name, " to ", seat, then="seats")
    late = " to truth ", number("Pulses late", 3), " pulses late"
    yield form("Admit a spectator of the truth", "admit ", name, *late, then="seats")
    if context.holder == UMPIRE:
        yield form("Add an assistant umpire", "assistant ", name, then="seats")


def page(context: PageContext, name: str) -> Page:
    unit = name_lookup.seat(context.table.game, name)
    seat, code = seat_view(context.table, unit.id), _codes(context).get(unit.id)
    here, hand = f"seat:{seat.id}", f"hand {seat.id} to "
    hands = [
        form(
            "Hand to a new person",
            f"{hand}a person called ",
            words("His name"),
            hint="He gets a new link, the desk and a summary. The game waits for his orders.",
            warning=_VOIDS if seat.player == "person" else "",
            then=here,
        )
    ]
    if seat.player != "person" or seat.id in context.table.session.relieved:
        hint = "Whoever has its link plays it, and the game waits for his orders."
        hands.append(form("Hand back to its player", f"{hand}player", hint=hint, then=here))
    if seat.player != "computer":
        hands.append(form("Hand to the computer", f"{hand}computer", then=here))
    if seat.player != "referee" and unit.leader:
        hint = "He follows his chief's orders, like any leader with no player."
        hands.append(form("Hand to the referee", f"{hand}referee", hint=hint, then=here))
    text = f"{context.side_name(seat.side)}. {_standing(seat)}."
    if code is None:
        text += " It has no invitation."
    elif seat.player == "referee":
        text += " Whoever opens its link takes it over."
    return Page(
        f"{seat.name}'s seat",
        text,
        forms=(*grouped("Who plays it", hands), *_renewal(seat.id, here, revocable=bool(code))),
        links=(
            Entry("His desk", page=f"line:desk {seat.id}"),
            Entry("What he believes", page=f"line:show {seat.id}"),
        ),
        invite=_with_qr(_invite(context, code)),
    )


def _renewal(name: str, here: str, *, revocable: bool, then: str = "") -> tuple[Form, ...]:
    forms = [form("Make a new link", f"invite {name}", warning=_VOIDS, then=here)]
    if revocable:
        forms.append(form("Revoke the link", f"revoke {name}", warning=_VOIDS, then=then or here))
    return grouped("Its invitation", forms)


def onlooker(context: PageContext, holder: str) -> Page | None:
    if (role := _onlookers(context).get(holder)) is None:
        return None
    name, code = code_holders.name_of(holder), _codes(context).get(holder)
    forms = _renewal(name, f"onlooker:{holder}", revocable=True, then="seats") if code else ()
    return Page(capital(name), f"{role}.", forms=forms, invite=_with_qr(_invite(context, code)))
