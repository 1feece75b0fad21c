"""Orders and words, by voice and by radio. One that is not heard is repeated until it is."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.state import Funded
from kriegsspiel_server.model.events import Commanded
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.letters import Instruction, Letter
from kriegsspiel_server.model.orders import Stamp
from kriegsspiel_server.model.player_lines import Entry, Give
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.referee.battle import commands
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Desks
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.world.units import Unit


def orders_are_given(field: Field, side: SideId, desks: Desks) -> None:
    pulse = field.pulse
    leaders = (unit.id for unit in pulse.units.values() if unit.side == side and unit.leads)
    for leader in sorted(leaders, key=pulse.depth):
        for instruction in commands.take_up_undone(pulse, leader):
            sending.obey(pulse, instruction)
        _clear_desk(field, leader, desks.get(leader, ()))


def _clear_desk(field: Field, writer: UnitId, desk: Sequence[Entry]) -> None:
    """A point changes one man's order. An order that a new pool cannot pay for is a pulse late."""
    pulse, figure = field.pulse, field.pulse.figure(writer)
    heard: dict[UnitId, bool] = {}
    paid: set[UnitId] = set()
    for number, entry in enumerate(desk):
        if not isinstance(give := entry.note, Give):
            commands.see_to(pulse, writer, give)
            continue
        commands.comply(pulse, writer, [give])
        man = field[give.order.to]
        instruction = Instruction(give.order, Stamp(pulse.world.clock, number))
        if man.id == figure.id:
            sending.obey(pulse, instruction)
            continue
        points, to = pulse.knowledge[writer].points, _through(field, writer, man)
        if man.id not in paid and points:
            paid.add(man.id)
            pulse.teach(writer, Funded(points - 1))
            if to not in heard:
                heard[to] = _is_heard(field, writer, to)
                if not heard[to]:
                    field.chronicle.aside(writer, to, Doing.UNHEARD)
            pulse.events.append(Commanded(writer, man.id, 1, heard[to]))
        letter = sending.write(pulse, writer, to, instruction, give.words)
        if man.id in paid and heard[to]:
            sending.hand_over(pulse, letter)
        else:
            pulse.send(letter)


def _through(field: Field, writer: UnitId, man: Unit) -> UnitId:
    """A player alone orders his own men."""
    leader = field.pulse.leader_of(man).id
    return leader if leader != writer and leader in field.pulse.played else man.id


def _is_heard(field: Field, sender: UnitId, to: UnitId, *, order: bool = True) -> bool:
    pulse, rules = field.pulse, field.rules
    speaker, listener = pulse.figure(sender), pulse.figure(to) if to in pulse.played else field[to]
    if not (speaker.present and speaker.man.awake and listener.present and listener.man.awake):
        return False
    by_voice = pulse.ground.metres(speaker.at, listener.at) <= rules.voice.metres
    if not by_voice and all(each.id != listener.id for each in pulse.in_earshot(speaker)):
        return False
    deaf = order and listener.body.adrenaline
    return not deaf or rolling.roll(pulse, "hearing", listener.id, 2) > rules.adrenaline.deaf_up_to


def words_are_repeated(field: Field) -> None:
    pulse = field.pulse
    waiting, pulse.world = pulse.world.couriers, evolve(pulse.world, couriers=())
    heard: dict[tuple[UnitId, UnitId, bool], bool] = {}
    left = []
    for courier in waiting:
        letter = courier.letter
        key = letter.sender, letter.to, isinstance(letter.body, Instruction)
        if any(_replaces(other.letter, letter) for other in waiting):
            continue
        if not courier.delay and key not in heard:
            heard[key] = _is_heard(field, letter.sender, letter.to, order=key[2])
            # One whose order has been forged knows nothing of it.
            if heard[key] and letter.body in pulse.knowledge[letter.sender].told.values():
                field.chronicle.aside(letter.sender, letter.to, Doing.HEARS)
        if not courier.delay and heard[key]:
            sending.hand_over(pulse, letter)
        else:
            here = pulse.figure(letter.sender).at
            left.append(evolve(courier, at=here, delay=max(0, courier.delay - 1)))
    pulse.world = evolve(pulse.world, couriers=tuple(left))


def _replaces(later: Letter, earlier: Letter) -> bool:
    new, old = later.body, earlier.body
    if not (isinstance(new, Instruction) and isinstance(old, Instruction)):
        return False
    return later.sender == earlier.sender and sending.supersedes(new, old)
