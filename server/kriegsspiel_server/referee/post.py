"""Letters: handing them over, couriers' rides, and the reports that leaders write."""

from kriegsspiel_server.knowledge.state import Mustered, Read, Wrote
from kriegsspiel_server.model.events import Delivered, Sent
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Body, Instruction, Letter, Report
from kriegsspiel_server.model.news import Befell, Fate, Fought, Heard, Presence
from kriegsspiel_server.referee.perception import glimpse, watchers
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.world.game import Courier
from kriegsspiel_server.world.units import Pending, Unit
from kriegsspiel_shared.hexes import distance
from kriegsspiel_shared.routes import PULSE, find_route, step_ticks

_HAIL = 2
"""A courier who passes within this many hexes of his addressee finds him."""
_ROUTINE = frozenset({Fate.FORMED_SQUARE, Fate.STEADIED, Fate.STOOD, Fate.KEPT_FIRING})
"""What goes into the next report, and does not call for one."""


def write(pulse: Pulse, sender: UnitId, to: UnitId, body: Body) -> Letter:
    number = pulse.knowledge[sender].letters_written + 1
    letter = Letter(sender, number, to, pulse.world.clock, pulse.units[sender].at, body)
    pulse.teach(sender, Wrote(letter))
    pulse.events.append(Sent(letter))
    return letter


def hand_over(pulse: Pulse, letter: Letter, *, staff_pulses: int = 0) -> None:
    """An order to a leader whom a person plays is only a letter: it moves nothing."""
    pulse.events.append(Delivered(letter.sender, letter.number, letter.to, pulse.world.clock))
    pulse.teach(letter.to, Read(letter))
    if isinstance(letter.body, Instruction) and letter.to not in pulse.played:
        unit = pulse.units[letter.to]
        due = pulse.world.clock + staff_pulses * pulse.rules.pulse_seconds
        pulse.put(evolve(unit, inbox=(*unit.inbox, Pending(letter.body, due))))


def dispatch(pulse: Pulse, letter: Letter) -> None:
    """Start a courier toward where the sender believes the addressee to be."""
    believed = pulse.outlook(letter.sender).friends[letter.to].at
    late = pulse.roll(f"courier to {letter.to}", letter.sender, 2) <= pulse.rules.post.late_up_to
    courier = Courier(letter, letter.origin, believed, int(late and believed != letter.origin))
    pulse.world = evolve(pulse.world, couriers=(*pulse.world.couriers, courier))


def couriers_ride(pulse: Pulse) -> None:
    riding = []
    for courier in pulse.world.couriers:
        letter, addressee = courier.letter, pulse.units[courier.letter.to]
        if addressee.presence is Presence.GONE:
            continue
        if courier.delay:
            riding.append(evolve(courier, delay=courier.delay - 1))
            continue
        courier = _ride(pulse, courier, addressee)
        if not addressee.present or distance(courier.at, addressee.at) > _HAIL:
            riding.append(courier)
            continue
        to_corps = isinstance(letter.body, Instruction) and letter.body.order.to == letter.to
        staff = pulse.rules.post.staff_pulses if to_corps and addressee.leads else 0
        hand_over(pulse, letter, staff_pulses=staff)
    pulse.world = evolve(pulse.world, couriers=tuple(riding))


def _ride(pulse: Pulse, courier: Courier, addressee: Unit) -> Courier:
    """To where the addressee was, and from there, asking the way, to where he is."""
    ground, pace = pulse.ground, pulse.rules.post.courier
    here, seeking, ticks = courier.at, courier.seeking, 0
    while distance(here, addressee.at) > _HAIL:
        if here == seeking:
            seeking = addressee.at
        route = find_route(ground, pace, here, seeking)
        if not route:
            # There is no way by land, so he spends the pulse finding a boat.
            return evolve(courier, at=seeking if ticks == 0 else here, seeking=seeking)
        for spot in route:
            if ticks >= PULSE or distance(here, addressee.at) <= _HAIL:
                return evolve(courier, at=here, seeking=seeking)
            ticks += step_ticks(ground, pace, here, spot) or 0
            here = spot
    return evolve(courier, at=here, seeking=seeking)


def reports_are_written(pulse: Pulse) -> None:
    """From the lowest up, so that what a command brings back is passed on in the same pulse."""
    for writer in sorted(watchers(pulse), key=lambda unit: -depth(pulse, unit)):
        unit, askers = pulse.units[writer], pulse.commanded.get(writer, [])
        if unit.leader is None or (not unit.leads and pulse.in_radius(unit)):
            continue
        if writer in pulse.played:
            for asker in askers:
                _tell_where(pulse, unit, asker)
            continue
        if not askers and not _has_news(pulse, unit):
            continue
        report = _report(pulse, writer)
        for reader in dict.fromkeys((unit.leader, *askers)):
            letter = write(pulse, writer, reader, report)
            other = pulse.units[reader]
            if reader in askers or (other.present and distance(unit.at, other.at) <= 1):
                hand_over(pulse, letter)
            else:
                dispatch(pulse, letter)


def depth(pulse: Pulse, unit: UnitId) -> int:
    """How many leaders are above a unit."""
    steps, above = 0, pulse.units[unit].leader
    while above is not None:
        steps, above = steps + 1, pulse.units[above].leader
    return steps


def _tell_where(pulse: Pulse, leader: Unit, asker: UnitId) -> None:
    known = pulse.outlook(asker).friends[leader.id]
    pulse.teach(asker, Mustered((glimpse(known, leader, pulse.world.clock),)))


def _has_news(pulse: Pulse, writer: Unit) -> bool:
    knowledge, rules = pulse.knowledge[writer.id], pulse.rules
    if pulse.world.clock - knowledge.reported >= rules.post.report_pulses * rules.pulse_seconds:
        return True
    lost = 0
    for incident in knowledge.unreported:
        match incident:
            case Fought():
                lost += incident.lost
            case Heard():
                pass
            case Befell() if incident.fate in _ROUTINE:
                pass
            case _:
                return True
    men = sum(unit.strength for unit in (writer, *pulse.units_of(writer.id)))
    return lost > 0 and lost * 100 >= men * rules.post.heavy_loss


def _report(pulse: Pulse, writer: UnitId) -> Report:
    outlook = pulse.outlook(writer)
    knowledge = outlook.knowledge
    return Report(
        tuple(
            f for f in knowledge.friends.values() if f.id == writer or outlook.is_under(f, writer)
        ),
        knowledge.contacts,
        tuple(knowledge.holdings.values()),
        knowledge.unreported,
    )
