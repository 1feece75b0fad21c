"""Couriers: setting out, the ride, and the risk of being late, lost or captured."""

from kriegsspiel_server.model.events import Waylaid
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.letters import Instruction, Intercept, Letter, Parley
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.views.news.dispatches import as_captured
from kriegsspiel_server.world.game import Courier
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.routes import PULSE, find_route, step_ticks

_HAIL = 2
"""A courier who passes within this many hexes of his addressee finds him."""


def set_out(pulse: Pulse, letter: Letter, couriers: int) -> None:
    rules, goal = pulse.rules.post, sending.address_of(pulse, letter)
    far = distance(letter.origin, pulse.units[letter.to].at) > 1
    for _ in range(couriers):
        luck = rolling.roll(pulse, f"courier to {letter.to}", letter.sender, 2)
        if far and luck <= rules.lost_up_to:
            lost = Waylaid(letter.sender, letter.number, letter.to, letter.origin, None)
            pulse.events.append(lost)
        else:
            delay = 1 if far and luck <= rules.late_up_to else 0
            pulse.add_couriers(Courier(letter, letter.origin, goal, delay))


def couriers_ride(pulse: Pulse) -> None:
    """Of two who carry one letter, the second is not needed once the first is in."""
    setting_out, pulse.world = pulse.world.couriers, evolve(pulse.world, couriers=())
    sides = {pulse.units[courier.letter.sender].side for courier in setting_out}
    dangers = {side: _danger(pulse, side) for side in sides}
    riding: list[Courier] = []
    delivered: set[tuple[str, int]] = set()
    for courier in setting_out:
        letter, addressee = courier.letter, pulse.units[courier.letter.to]
        if addressee.gone or (letter.sender, letter.number) in delivered:
            continue
        if courier.delay:
            riding.append(evolve(courier, delay=courier.delay - 1))
            continue
        danger = {} if isinstance(letter.body, Parley) else dangers[pulse.units[letter.sender].side]
        courier, path = _ride(pulse, courier, addressee, danger)
        if _is_taken(pulse, letter, path, danger):
            continue
        if addressee.present and distance(courier.at, addressee.at) <= _HAIL:
            to_corps = isinstance(letter.body, Instruction) and letter.body.order.to == letter.to
            staff = pulse.rules.post.staff_pulses if to_corps and addressee.leads else 0
            sending.hand_over(pulse, letter, staff_pulses=staff)
            delivered.add((letter.sender, letter.number))
        else:
            riding.append(courier)
    still = (c for c in riding if (c.letter.sender, c.letter.number) not in delivered)
    pulse.world = evolve(pulse.world, couriers=(*still, *pulse.world.couriers))


def _danger(pulse: Pulse, side: str) -> dict[Hex, Unit]:
    """The hexes in which a courier of this side could be taken, and by whom. Horse reach further
    than foot, and he is safe among his own troops."""
    troops = [unit for unit in pulse.on_field() if pulse.kind(unit).troops and not unit.broken]
    own = {unit.at for unit in troops if unit.side in pulse.camps[side]}
    return {
        spot: unit
        for unit in troops
        if unit.side not in pulse.camps[side]
        for spot in disc(unit.at, 2 if pulse.kind(unit).mounted else 1)
        if spot not in own
    }


def _ride(
    pulse: Pulse, courier: Courier, addressee: Unit, danger: dict[Hex, Unit]
) -> tuple[Courier, list[Hex]]:
    """He rides to where the addressee was, and then to where he is. He keeps away from the enemy
    if that costs little time."""
    ground, pace = pulse.ground, pulse.rules.post.courier
    here, seeking, ticks = courier.at, courier.seeking, 0
    path: list[Hex] = []
    delays = dict.fromkeys(danger, PULSE // 4)
    while ticks < PULSE and distance(here, addressee.at) > _HAIL:
        if here == seeking:
            seeking = addressee.at
        route = find_route(ground, pace, here, seeking, delays=delays)
        if not route:
            # There is no way by land, so he spends a whole pulse finding a boat.
            return evolve(courier, at=here if path else seeking, seeking=seeking), path
        for spot in route:
            if ticks < PULSE and distance(here, addressee.at) > _HAIL:
                ticks += step_ticks(ground, pace, here, spot) or 0
                path.append(here := spot)
    return evolve(courier, at=here, seeking=seeking), path


def _is_taken(pulse: Pulse, letter: Letter, path: list[Hex], danger: dict[Hex, Unit]) -> bool:
    """One roll for each body of the enemy that he passes."""
    for captor, spot in {danger[spot].id: spot for spot in path if spot in danger}.items():
        luck = rolling.roll(pulse, f"courier passing {captor} for {letter.to}", letter.sender, 2)
        if luck <= pulse.rules.post.taken_up_to:
            pulse.events.append(Waylaid(letter.sender, letter.number, letter.to, spot, captor))
            _read_by_the_enemy(pulse, letter, pulse.leader_of(pulse.units[captor]))
            return True
    return False


def _read_by_the_enemy(pulse: Pulse, letter: Letter, captor: Unit) -> None:
    """A leader whom nobody plays sends it on to his commander."""
    writer = pulse.setup.musters[pulse.units[letter.sender].side]
    body = Intercept(as_captured(pulse.setup.theatre, writer, letter))
    if captor.id in pulse.played or captor.leader is None:
        sending.hand_over(pulse, sending.write(pulse, captor.id, captor.id, body))
    else:
        commander = pulse.setup.musters[captor.side].commander
        pulse.send(sending.write(pulse, captor.id, commander, body))
