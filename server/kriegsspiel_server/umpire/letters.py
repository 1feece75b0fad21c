"""Delaying, losing, rewriting and forging letters, and giving a unit an order directly."""

from attrs import evolve

from kriegsspiel_server.knowledge.state import Impersonated
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.events import Sent, Waylaid
from kriegsspiel_server.model.letters import Body, Instruction, Letter, Parley, Prose
from kriegsspiel_server.model.orders import Order, Stamp
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.dictation import Dictation
from kriegsspiel_server.umpire.true_picture import letter_id
from kriegsspiel_server.views.news.dispatches import covered
from kriegsspiel_server.world.game import Courier
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, shortened

_MOST_DELAY = 1_000


def _carrying(pulse: Pulse, typed: str) -> list[Courier]:
    if found := [c for c in pulse.world.couriers if letter_id(c.letter).lower() == typed.lower()]:
        return found
    text = f"No letter '{shortened(typed)}' is on the road. 'couriers' lists them."
    raise RefusalError(Code.UNKNOWN_NAME, text)


def _take(pulse: Pulse, typed: str) -> list[Courier]:
    """Take all who carry one letter off the road."""
    found, couriers = _carrying(pulse, typed), pulse.world.couriers
    pulse.world = evolve(pulse.world, couriers=tuple(c for c in couriers if c not in found))
    return found


def _heading(pulse: Pulse, letter: Letter) -> str:
    return f"The letter from {pulse.units[letter.sender].name} to {pulse.units[letter.to].name}"


def delay(pulse: Pulse, typed: str, pulses: str | None) -> str:
    by, couriers = name_lookup.number("A delay", pulses or "1", 1, _MOST_DELAY), _take(pulse, typed)
    pulse.add_couriers(*(evolve(each, delay=each.delay + by) for each in couriers))
    return f"{_heading(pulse, couriers[0].letter)} loses {counted(by, 'pulse')}."


def lose(pulse: Pulse, typed: str) -> str:
    courier = _take(pulse, typed)[0]
    letter = courier.letter
    pulse.events.append(Waylaid(letter.sender, letter.number, letter.to, courier.at, None))
    return f"{_heading(pulse, letter)} is lost. Nobody is told."


def deliver(pulse: Pulse, typed: str) -> str:
    letter = _take(pulse, typed)[0].letter
    name_lookup.unit(pulse, letter.to)
    sending.hand_over(pulse, letter)
    return f"{_heading(pulse, letter)} has arrived."


def rewriting(pulse: Pulse, typed: str) -> Dictation | None:
    """An order must stay an order. Anything else becomes plain words."""
    old = _carrying(pulse, typed)[0].letter
    is_order = isinstance(old.body, Instruction)
    return Dictation(pulse.outlook(old.sender), old.to, by_letter=True) if is_order else None


def rewrite(pulse: Pulse, typed: str, text: str, words: str) -> str:
    """The old covering letter goes, since it would tell what the order was."""
    dictation, couriers = rewriting(pulse, typed), _take(pulse, typed)
    old = couriers[0].letter
    body: Body = Parley(text) if isinstance(old.body, Parley) else Prose(text)
    if dictation and isinstance(old.body, Instruction):
        order, text = _order(dictation, text, words)
        body = Instruction(order, old.body.stamp)
    letter = _in_his_hand(pulse, old.sender, old.to, body, words)
    letter = evolve(letter, written=old.written, origin=old.origin)
    pulse.events.append(Sent(letter))
    pulse.add_couriers(*(evolve(each, letter=letter) for each in couriers))
    return f"{_heading(pulse, old)} is now {letter_id(letter)}: {shortened(text, 200)}"


def forging(pulse: Pulse, sort: str, writer: str, reader: str) -> Dictation | None:
    sender, to = name_lookup.leader(pulse, writer), name_lookup.leader(pulse, reader)
    if sender.id == to.id:
        raise RefusalError(Code.CANNOT, "Nobody writes to himself. Use 'tell'.")
    is_order = sort.lower() == "order"
    return Dictation(pulse.outlook(sender.id), to.id, by_letter=True) if is_order else None


def forge(pulse: Pulse, sort: str, writer: str, reader: str, text: str, words: str) -> str:
    """It sets out from where its supposed writer stands, who knows nothing of it."""
    sender, to = name_lookup.leader(pulse, writer), name_lookup.leader(pulse, reader)
    body: Body = Prose(text) if pulse.are_friends(sender, to) else Parley(text)
    if dictation := forging(pulse, sort, writer, reader):
        order, text = _order(dictation, text, words)
        body = Instruction(order, Stamp(pulse.world.clock, -1))
    letter = _in_his_hand(pulse, sender.id, to.id, body, words)
    pulse.events.append(Sent(letter))
    pulse.add_couriers(Courier(letter, sender.at, to.at))
    name = letter_id(letter)
    return f"{name} is on the road: {shortened(text, 200)} ('deliver {name}' hands it over now.)"


def _in_his_hand(pulse: Pulse, sender: str, to: str, body: Body, words: str) -> Letter:
    """Written as he would write it, and with no trace in his own records."""
    words = words if isinstance(body, Instruction) else ""
    letter = sending.compose(pulse, sender, to, body, words)
    pulse.teach(sender, Impersonated(letter.number))
    return letter


def _order(dictation: Dictation, text: str, words: str = "") -> tuple[Order, str]:
    (give,) = dictation.gives(text)
    return give.order, covered(canonical(dictation.outlook, give), words)


def imposing(pulse: Pulse, name: str) -> Dictation:
    """It is read as the unit's own leader would understand it."""
    unit = name_lookup.unit(pulse, name)
    leader = pulse.leader_of(unit)
    outlook = pulse.outlook(leader.id)
    if unit.id not in outlook.friends:
        raise RefusalError(Code.CANNOT, f"{leader.name} has not met {unit.name}. Move it near him.")
    return Dictation(outlook, "me" if unit.leads else unit.id)


def give_order(pulse: Pulse, name: str, text: str) -> str:
    """It takes effect now."""
    unit, (order, said) = name_lookup.unit(pulse, name), _order(imposing(pulse, name), text)
    instruction = Instruction(order, Stamp(pulse.world.clock, -1))
    if not pulse.impose_order(pulse.leader_of(unit).id, instruction):
        raise RefusalError(Code.CANNOT, f"{unit.name} has a later order already.")
    return f"{unit.name} is to: {said.partition(': ')[2]}."
