"""Each leader looks and listens, and his old news fades. Here the truth becomes knowledge."""

from kriegsspiel_server.knowledge.state import Listened, Mustered, PulseEnded
from kriegsspiel_server.model.events import Noticed
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_shared.geometry.hexes import bearing, distance


def watchers(pulse: Pulse, side: SideId | None = None) -> list[UnitId]:
    """Those who have knowledge of their own: leaders, and units that are or were garrisons."""
    units = (unit for unit in pulse.units.values() if side in (None, unit.side))
    return [u.id for u in units if u.id in pulse.knowledge and pulse.figure(u.id).present]


def everyone_looks(pulse: Pulse, side: SideId | None = None) -> None:
    eyesight = Eyesight(pulse)
    for owner in watchers(pulse, side):
        looked, pulse.watches[owner] = pulse.look(owner, eyesight)
        pulse.teach(owner, looked)


def leaders_muster(pulse: Pulse, side: SideId) -> None:
    """In place of a look, when nothing has moved since the last."""
    for owner in watchers(pulse, side):
        own = (pulse.as_friend(unit) for unit in pulse.party(owner))
        pulse.teach(owner, Mustered(tuple(own)))


def everyone_listens(pulse: Pulse) -> None:
    """Firing that a leader cannot see, he may hear."""
    rules, eyesight = pulse.rules.sight, Eyesight(pulse)
    firing = [(spot, pulse.kind(pulse.units[u]).serves_guns) for u, spot in pulse.fired.items()]
    carries = tuple(map(pulse.ground.hexes, (rules.muskets_heard_metres, rules.guns_heard_metres)))
    for owner in watchers(pulse):
        here, eyes = pulse.units[owner].at, pulse.knowledge[owner].eyes
        heard: dict[str, bool] = {}
        in_earshot = False
        for spot, guns in firing:
            if abs(spot[1] - here[1]) <= carries[guns] >= distance(here, spot):
                in_earshot, point = True, bearing(here, spot)
                is_news = point not in heard or guns > heard[point]
                if is_news and eyesight.best_look(eyes, spot) is None:
                    heard[point] = guns
        if in_earshot or pulse.knowledge[owner].hears_guns:
            pulse.teach(owner, Listened(tuple(sorted(heard.items())), in_earshot))


def everyone_reflects(pulse: Pulse) -> None:
    for owner in list(pulse.knowledge):
        reflect(pulse, owner)


def reflect(pulse: Pulse, owner: UnitId) -> None:
    """What he has noticed goes into his log and waits for his next report; old news fades."""
    clock, rules, fresh = pulse.world.clock, pulse.rules, pulse.knowledge[owner].fresh
    if fresh and pulse.units[owner].leads:
        pulse.events.append(Noticed(owner, clock, fresh))
    forget_before = clock - rules.sight.forget_pulses * rules.pulse_seconds
    vacated_before = clock - rules.sight.forget_vacated_pulses * rules.pulse_seconds
    by_staff = owner not in pulse.played or pulse.knowledge[owner].reports_on
    reports = by_staff and pulse.units[owner].leader is not None and pulse.written_reports
    pulse.teach(owner, PulseEnded(clock, forget_before, vacated_before, reports))
