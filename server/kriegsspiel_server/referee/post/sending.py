"""Writing a letter, and handing it over to its reader."""

from kriegsspiel_server.conduct.skirmish.standing_orders import adopt
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.knowledge.state import InHand, Mustered, Read, Wrote
from kriegsspiel_server.model import letters
from kriegsspiel_server.model.events import Delivered, Sent
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Body, Instruction, Letter, Notice
from kriegsspiel_server.model.mentions import words_in
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_shared.geometry.hexes import Hex, distance


def write(pulse: Pulse, sender: UnitId, to: UnitId, body: Body, words: str = "") -> Letter:
    letter = compose(pulse, sender, to, body, words)
    pulse.teach(sender, Wrote(letter))
    pulse.events.append(Sent(letter))
    return letter


def compose(pulse: Pulse, sender: UnitId, to: UnitId, body: Body, words: str = "") -> Letter:
    """His next letter, with nothing recorded."""
    number = pulse.knowledge[sender].letters_written + 1
    writer, outlook = pulse.figure(sender), pulse.outlook(sender)
    newcomers = newcomers_in(outlook, to, body)
    unnamed = {each.id for each in outlook.newcomers} - {each.id for each in newcomers}
    known = outlook.knowledge.friends.values()
    heirs = {each.id: each.name for each in known if each.takes_over and each.id not in unnamed}
    clock, voice = pulse.world.clock, writer.name if writer.id != sender else None
    return Letter(sender, number, to, clock, writer.at, body, heirs, newcomers, voice, words)


def newcomers_in(outlook: Outlook, to: UnitId, body: Body) -> tuple[Friend, ...]:
    """Those that a letter speaks of, with their leaders."""
    known = {each.id: each for each in outlook.newcomers}
    if not known:
        return ()
    prose = isinstance(body, letters.Prose | letters.Parley | letters.Intercept | letters.Advice)
    named = sorted(known.keys() & {outlook.me.id, to, *(() if prose else words_in(body))})
    for unit in named:
        if (leader := known[unit].leader) in known and leader not in named:
            named.append(leader)
    return tuple(evolve(known[unit], duty=None) for unit in named)


def hand_over(pulse: Pulse, letter: Letter, *, staff_pulses: int = 0) -> None:
    """An order to a leader whom a person plays moves nothing until he complies."""
    pulse.events.append(Delivered(letter.sender, letter.number, letter.to, pulse.world.clock))
    pulse.delivered.append(letter)
    at_once = not pulse.staff_work and letter.to not in pulse.played
    if at_once and isinstance(letter.body, Instruction):
        obey(pulse, letter.body)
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
    due = pulse.world.clock + staff_pulses * pulse.rules.pulse_seconds
    pulse.put(pulse.units[letter.to].with_pending(letter.body, due))


def obey(pulse: Pulse, instruction: Instruction) -> bool:
    """An order in a skirmish, or a call to heroism, is taken at once. False if the man is down,
    or has a later order."""
    unit = pulse.units[instruction.order.to]
    if feat := instruction.order.feat:
        pulse.put(unit.with_man(feat=None if unit.down else feat))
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


def hand_over_or_send(pulse: Pulse, letter: Letter) -> None:
    """It needs no courier if the two are together, or if their side shares all that it sees."""
    reader = pulse.units[letter.to]
    together = reader.present and distance(letter.origin, reader.at) <= 1
    if together or pulse.setup.theatre.shared_sight:
        hand_over(pulse, letter)
    else:
        pulse.send(letter)


def address_of(pulse: Pulse, letter: Letter) -> Hex:
    """Where its sender believes its reader to be. A flag of truce is shown the true way."""
    return pulse.outlook(letter.sender).friends.get(letter.to, pulse.units[letter.to]).at
