"""Writing a letter, handing it over, and giving it to a courier."""

from kriegsspiel_server.conduct.skirmish.standing_orders import adopt
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.state import InHand, Mustered, Read, Wrote
from kriegsspiel_server.model.events import Delivered, Sent, Waylaid
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import (
    Advice,
    Body,
    Instruction,
    Intercept,
    Letter,
    Notice,
    Parley,
    Prose,
)
from kriegsspiel_server.model.mentions import words_in
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Courier
from kriegsspiel_server.world.units import Pending
from kriegsspiel_shared.geometry.hexes import distance


def write(pulse: Pulse, sender: UnitId, to: UnitId, body: Body) -> Letter:
    letter = compose(pulse, sender, to, body)
    pulse.teach(sender, Wrote(letter))
    pulse.events.append(Sent(letter))
    return letter


def compose(pulse: Pulse, sender: UnitId, to: UnitId, body: Body) -> Letter:
    """His next letter, with nothing recorded."""
    number = pulse.knowledge[sender].letters_written + 1
    writer, outlook = pulse.figure(sender), pulse.outlook(sender)
    newcomers = newcomers_in(outlook, to, body)
    unnamed = {each.id for each in outlook.newcomers} - {each.id for each in newcomers}
    known = outlook.knowledge.friends.values()
    heirs = {each.id: each.name for each in known if each.takes_over and each.id not in unnamed}
    letter = Letter(sender, number, to, pulse.world.clock, writer.at, body, heirs, newcomers)
    return evolve(letter, voice=writer.name) if writer.id != sender else letter


def newcomers_in(outlook: Outlook, to: UnitId, body: Body) -> tuple[Friend, ...]:
    """Those that a letter speaks of, with their leaders."""
    known = {each.id: each for each in outlook.newcomers}
    if not known:
        return ()
    prose = isinstance(body, Prose | Parley | Intercept | Advice)
    named = sorted(known.keys() & {outlook.me.id, to, *(() if prose else words_in(body))})
    for unit in named:
        if (leader := known[unit].leader) in known and leader not in named:
            named.append(leader)
    return tuple(evolve(known[unit], duty=None) for unit in named)


def hand_over(pulse: Pulse, letter: Letter, *, staff_pulses: int = 0) -> None:
    """An order to a leader whom a person plays moves nothing until he complies."""
    pulse.events.append(Delivered(letter.sender, letter.number, letter.to, pulse.world.clock))
    pulse.delivered.append(letter)
    spoken = letter.body if pulse.rules.skirmish and letter.to not in pulse.played else None
    if isinstance(spoken, Instruction):
        obey(pulse, spoken)
        return
    within_army = pulse.units[letter.sender].side == pulse.units[letter.to].side
    pulse.teach(letter.to, Read(letter if within_army else evolve(letter, newcomers=())))
    _read_signature(pulse, letter)
    if not isinstance(letter.body, Instruction):
        return
    if letter.to in pulse.played:
        held = (*pulse.knowledge[letter.to].in_hand, letter.body)
        live = (each for each in held if not any(supersedes(other, each) for other in held))
        pulse.teach(letter.to, InHand(tuple(live)))
        return
    unit = pulse.units[letter.to]
    due = pulse.world.clock + staff_pulses * pulse.rules.pulse_seconds
    pulse.put(evolve(unit, inbox=(*unit.inbox, Pending(letter.body, due))))


def obey(pulse: Pulse, instruction: Instruction) -> bool:
    """A person takes an order as he hears it, and anyone a call to heroism. False if he cannot, or
    has a later one."""
    unit = pulse.units[instruction.order.to]
    if feat := instruction.order.feat:
        pulse.put(evolve(unit, feat=None if unit.down else feat))
        return not unit.down
    duty = None if unit.down else adopt(unit.duty, instruction.order, instruction.stamp, unit.at)
    if duty:
        pulse.put(evolve(unit, duty=duty))
    return duty is not None


def supersedes(later: Instruction, earlier: Instruction) -> bool:
    """Lines of one window combine, and until a timed order starts the old one runs."""
    order = later.order
    replaces = order.to == earlier.order.to and not order.only_amends and order.starts is None
    newer = later.stamp.written > earlier.stamp.written
    return replaces and newer and not earlier.order.only_amends


def _read_signature(pulse: Pulse, letter: Letter) -> None:
    """Whatever a letter says, its signature shows who commands there now."""
    name = letter.names.get(letter.sender)
    known = pulse.outlook(letter.to).friends.get(letter.sender) if name else None
    if name and known and name != known.name and letter.written >= known.reported:
        since = letter.body.news.takes_over if isinstance(letter.body, Notice) else 1
        heir = evolve(known, name=name, takes_over=max(since, known.takes_over))
        pulse.teach(letter.to, Mustered((heir,)))


def dispatch(pulse: Pulse, letter: Letter, couriers: int = 1) -> None:
    """Start couriers toward where the sender believes the addressee to be. One under a flag of
    truce is shown the way."""
    rules, addressee = pulse.rules.post, pulse.units[letter.to]
    believed = pulse.outlook(letter.sender).friends.get(letter.to, addressee).at
    if pulse.rules.skirmish:
        unheard = Courier(letter, letter.origin, believed)
        pulse.world = evolve(pulse.world, couriers=(*pulse.world.couriers, unheard))
        return
    for _ in range(couriers):
        luck = rolling.roll(pulse, f"courier to {letter.to}", letter.sender, 2)
        at_hand = distance(letter.origin, addressee.at) <= 1
        if luck <= rules.lost_up_to and not at_hand:
            pulse.events.append(
                Waylaid(letter.sender, letter.number, letter.to, letter.origin, None)
            )
            continue
        courier = Courier(
            letter, letter.origin, believed, int(luck <= rules.late_up_to and not at_hand)
        )
        pulse.world = evolve(pulse.world, couriers=(*pulse.world.couriers, courier))
