"""What each leader sees and hears. This is where the truth becomes knowledge."""

from collections.abc import Sequence
from functools import cache

from kriegsspiel_server.knowledge.state import Listened, Looked, Mustered, PulseEnded, Sighting
from kriegsspiel_server.model.events import Noticed, RollKey
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Appearance
from kriegsspiel_server.referee.campaign.patrols import Patrols
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.perception.ground_seen import changes_seen, holdings_seen
from kriegsspiel_server.referee.perception.recognition import glimpse, introduced, tracked
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish import observation
from kriegsspiel_server.rules.estimates import estimate
from kriegsspiel_server.world.game import Watch
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, bearing, distance
from kriegsspiel_shared.rulebook.battle import Morale


def watchers(pulse: Pulse, side: SideId | None = None) -> list[UnitId]:
    """Those who have knowledge of their own: leaders, and units that are or were garrisons."""
    units = (unit for unit in pulse.units.values() if side in (None, unit.side))
    return [u.id for u in units if u.id in pulse.knowledge and pulse.figure(u.id).present]


def everyone_looks(pulse: Pulse, side: SideId | None = None) -> None:
    eyesight = Eyesight(pulse)
    for owner in watchers(pulse, side):
        looked, pulse.watches[owner] = look(pulse, eyesight, owner)
        pulse.teach(owner, looked)


def leaders_muster(pulse: Pulse, side: SideId) -> None:
    """In place of a look, when nothing has moved since the last."""
    for owner in watchers(pulse, side):
        own = (unit.as_friend(pulse.rules, pulse.world.clock) for unit in pulse.party(owner))
        pulse.teach(owner, Mustered(tuple(own)))


def look(pulse: Pulse, eyesight: Eyesight, owner: UnitId) -> tuple[Looked, Watch]:
    if pulse.rules.skirmish:
        return observation.look(pulse, owner)
    me, clock, rules = pulse.units[owner], pulse.world.clock, pulse.rules
    own = {unit.id: unit for unit in pulse.party(owner)}
    eyes = tuple(dict.fromkeys(unit.at for unit in own.values()))
    known, patrols = pulse.knowledge.get(owner), Patrols(pulse, list(own.values()))

    @cache
    def sees(spot: Hex) -> int | None:
        """From how far. A patrol goes near enough to tell one arm from another."""
        metres, near = eyesight.best_look(eyes, spot), rules.sight.arm_metres
        return near if (metres is None or metres > near) and patrols.reach(spot) else metres

    def in_sight(spot: Hex) -> bool:
        return sees(spot) is not None

    believed = pulse.setup.musters[me.side].friends | (known.friends if known else {})
    friends = [unit.as_friend(rules, clock) for unit in own.values()]
    in_view = list(own.values())
    enemies: list[tuple[Unit, int]] = []
    horizon = pulse.ground.hexes(max(eyesight.horizon(eyes), patrols.furthest_metres))
    for other in pulse.on_field_near(eyes, horizon):
        if other.id in own or (metres := sees(other.at)) is None:
            continue
        if pulse.are_friends(me, other):
            if other.id not in believed:
                met = introduced(pulse, me, other, believed)
                friends += met
                believed |= {each.id: each for each in met}
            seen = glimpse(believed[other.id], other, clock)
            if other.takes_over and distance(me.at, other.at) <= 1:
                seen = evolve(seen, name=other.name, takes_over=other.takes_over)
            friends.append(seen)
            in_view.append(other)
        elif pulse.kind(other).troops or metres <= rules.sight.concealed_metres:
            enemies.append((other, metres))
    # A general among his troops is not told apart from them.
    troops = [unit.at for unit, _ in enemies if pulse.kind(unit).troops]
    enemies = [
        (unit, metres)
        for unit, metres in enemies
        if pulse.kind(unit).troops or all(distance(unit.at, spot) > 1 for spot in troops)
    ]
    sightings, watch = _sightings(pulse, owner, enemies)
    empty = frozenset(
        contact.at for contact in (known.contacts if known else ()) if sees(contact.at) is not None
    )
    in_view += [_as_it_seems(pulse, me, unit, metres) for unit, metres in enemies]
    holdings = holdings_seen(pulse, in_view, in_sight)
    terrain = changes_seen(pulse, owner, pulse.world.terrain, in_sight)
    looked = Looked(
        clock, eyes, eyesight.limit, tuple(friends), sightings, empty, holdings, terrain
    )
    return looked, watch


def _as_it_seems(pulse: Pulse, seer: Unit, enemy: Unit, metres: int) -> Unit:
    """From afar, troops look unbroken, and their side is known only if there is but one enemy."""
    if metres <= pulse.rules.sight.arm_metres:
        return enemy
    return evolve(enemy, morale=Morale.STEADY, side=pulse.setup.theatre.sole_enemy(seer.side) or "")


def _sightings(
    pulse: Pulse, owner: UnitId, enemies: Sequence[tuple[Unit, int]]
) -> tuple[tuple[Sighting, ...], Watch]:
    before = pulse.watches.get(owner) or Watch()
    seen = []
    for unit, metres in enemies:
        roll = before.tracks[unit.id].estimate_roll if unit.id in before.tracks else None
        if roll is None and metres <= pulse.rules.sight.arm_metres:
            # One key for the whole game, so that looking again does not average the error away.
            roll = rolling.roll_for(pulse, RollKey(0, 0, f"estimate of {unit.id}", owner, 1), 2)
        seen.append((unit, roll, _appearance(pulse, pulse.units[owner], unit, metres, roll)))
    return tracked(before, seen)


def _appearance(pulse: Pulse, seer: Unit, unit: Unit, metres: int, roll: int | None) -> Appearance:
    rules, kind = pulse.rules.sight, pulse.kind(unit)
    if roll is None or metres > rules.arm_metres:
        return Appearance(side=pulse.setup.theatre.sole_enemy(seer.side))
    close = metres <= max(rules.name_metres, pulse.ground.hex_metres)
    name = unit.name if close else None
    if not kind.troops:
        return Appearance(unit.side, unit.kind, name=name)
    size = estimate(rules, unit.guns if kind.serves_guns else unit.strength, roll, close=close)
    morale = unit.morale if close or unit.broken else None
    return Appearance(unit.side, unit.kind, size, name, unit.formation, unit.facing, morale)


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
    reports = by_staff and pulse.units[owner].leader is not None and not rules.skirmish
    pulse.teach(owner, PulseEnded(forget_before, vacated_before, reports))
