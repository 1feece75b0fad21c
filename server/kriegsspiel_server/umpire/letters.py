"""Delaying, losing, rewriting and forging letters, and giving a unit an order directly."""

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.state import Impersonated
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.events import Sent, Waylaid
from kriegsspiel_server.model.letters import Body, Instruction, Letter, Parley, Prose
from kriegsspiel_server.model.orders import Stamp
from kriegsspiel_server.model.player_lines import Give, RefusalError
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.true_picture import letter_id
from kriegsspiel_server.world.game import Courier
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import counted, shortened

_MOST_DELAY = 1_000


def _take(pulse: Pulse, typed: str) -> list[Courier]:
    """Take all who carry one letter off the road."""
    couriers = pulse.world.couriers
    found = [each for each in couriers if letter_id(each.letter).lower() == typed.lower()]
    if not found:
        raise RefusalError(
            Code.UNKNOWN_NAME,
            f"No letter '{shortened(typed)}' is on the road. 'couriers' lists them.",
        )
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


def rewrite(pulse: Pulse, typed: str, text: str) -> str:
    """An order must stay an order. Anything else becomes plain words."""
    couriers = _take(pulse, typed)
    old, said = couriers[0].letter, text
    body: Body = Parley(text) if isinstance(old.body, Parley) else Prose(text)
    if isinstance(old.body, Instruction):
        give, said = _order(pulse, pulse.units[old.sender], pulse.units[old.to], text)
        body = Instruction(give.order, old.body.stamp)
    letter = evolve(_in_his_hand(pulse, old.sender, old.to, body), written=old.written)
    letter = evolve(letter, origin=old.origin)
    pulse.events.append(Sent(letter))
    pulse.add_couriers(*(evolve(each, letter=letter) for each in couriers))
    return f"{_heading(pulse, old)} is now {letter_id(letter)}: {shortened(said, 200)}"


def forge(pulse: Pulse, sort: str, writer: str, reader: str, text: str) -> str:
    """It sets out from where its supposed writer stands, who knows nothing of it."""
    sender, to = name_lookup.leader(pulse, writer), name_lookup.leader(pulse, reader)
    if sender.id == to.id:
        raise RefusalError(Code.CANNOT, "Nobody writes to himself. Use 'tell'.")
    body: Body = Prose(text) if pulse.are_friends(sender, to) else Parley(text)
    if sort.lower() == "order":
        give, text = _order(pulse, sender, to, text)
        body = Instruction(give.order, Stamp(pulse.world.clock, -1))
    letter = _in_his_hand(pulse, sender.id, to.id, body)
    pulse.events.append(Sent(letter))
    pulse.add_couriers(Courier(letter, sender.at, to.at))
    name = letter_id(letter)
    return f"{name} is on the road: {shortened(text, 200)} ('deliver {name}' hands it over now.)"


def _in_his_hand(pulse: Pulse, sender: str, to: str, body: Body) -> Letter:
    """Written as he would write it, and with no trace in his own records."""
    letter = sending.compose(pulse, sender, to, body)
    pulse.teach(sender, Impersonated(letter.number))
    return letter


def _order(pulse: Pulse, writer: Unit, reader: Unit, text: str) -> tuple[Give, str]:
    """For the reader, or for one of his units if the text begins by naming it."""
    outlook = pulse.outlook(writer.id)
    try:
        give = _one_order(outlook, f"{reader.id}: {text}")
    except RefusalError:
        if ":" not in text:
            raise
        give = _one_order(outlook, text)
    if reader.id not in (give.order.to, outlook.leader_for(outlook.friends[give.order.to]).id):
        raise RefusalError(Code.CANNOT, f"That order is not for {reader.name} or a unit of his.")
    return give, canonical(outlook, give)


def _one_order(outlook: Outlook, line: str) -> Give:
    if not isinstance(give := parse(outlook, line), Give):
        raise RefusalError(Code.CANNOT, "That must be one order, to one addressee.")
    return give


def give_order(pulse: Pulse, name: str, text: str) -> str:
    """It takes effect now, and is read as the unit's own leader would understand it."""
    unit = name_lookup.unit(pulse, name)
    leader = pulse.leader_of(unit)
    outlook = pulse.outlook(leader.id)
    if unit.id not in outlook.friends:
        raise RefusalError(Code.CANNOT, f"{leader.name} has not met {unit.name}. Move it near him.")
    give = _one_order(outlook, f"{'me' if unit.leads else unit.id}: {text}")
    instruction = Instruction(give.order, Stamp(pulse.world.clock, -1))
    if not pulse.impose_order(leader.id, instruction):
        raise RefusalError(Code.CANNOT, f"{unit.name} has a later order already.")
    return f"{unit.name} is to: {canonical(outlook, give).partition(': ')[2]}."
