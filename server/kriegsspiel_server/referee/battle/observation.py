"""What a leader of troops sees, and how much he can make out at each distance."""

from collections.abc import Sequence
from functools import cache

from kriegsspiel_server.knowledge.state import Looked, Sighting
from kriegsspiel_server.model.events import RollKey
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Appearance
from kriegsspiel_server.model.orders import Relieve, Reserve, Support
from kriegsspiel_server.referee.campaign.patrols import Patrols
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.perception.ground_seen import changes_seen, holdings_seen
from kriegsspiel_server.referee.perception.recognition import glimpse, introduced, tracked
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.estimates import estimate
from kriegsspiel_server.world.game import Tracking
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Morale


def look(
    pulse: Pulse, eyesight: Eyesight, owner: UnitId, patrols: Patrols | None = None
) -> tuple[Looked, Tracking]:
    me, clock, rules = pulse.units[owner], pulse.world.clock, pulse.rules
    own = {unit.id: unit for unit in pulse.party(owner)}
    eyes = tuple(dict.fromkeys(unit.at for unit in own.values()))
    known, scouted = pulse.knowledge.get(owner), patrols.furthest_metres if patrols else 0

    @cache
    def sees(spot: Hex) -> int | None:
        """From how far. A patrol goes near enough to tell one arm from another."""
        metres, near = eyesight.best_look(eyes, spot), rules.sight.arm_metres
        too_far = metres is None or metres > near
        return near if too_far and patrols and patrols.reach(spot) else metres

    def in_sight(spot: Hex) -> bool:
        return sees(spot) is not None

    believed = pulse.setup.musters[me.side].friends | (known.friends if known else {})
    friends = [unit.as_friend(rules, clock) for unit in own.values()]
    in_view = list(own.values())
    enemies: list[tuple[Unit, int]] = []
    horizon = pulse.ground.hexes(max(eyesight.horizon(eyes), scouted))
    for other in pulse.on_field_near(eyes, horizon):
        if other.id in own or (metres := sees(other.at)) is None:
            continue
        if pulse.are_friends(me, other):
            if other.id not in believed:
                met = introduced(pulse, me, other, believed)
                friends += met
                believed |= {each.id: each for each in met}
            seen = glimpse(believed[other.id], other, clock)
            if other.command.takes_over and distance(me.at, other.at) <= 1:
                seen = evolve(seen, name=other.name, takes_over=other.command.takes_over)
            friends.append(seen)
            in_view.append(other)
        elif pulse.kind(other).troops or metres <= rules.sight.concealed_metres:
            enemies.append((other, metres))
    if (guide := _kept_in_touch(pulse, me)) and guide.id in believed:
        seen = glimpse(believed[guide.id], guide, clock)
        # A relief is also told what ground he is to take over.
        if me.duty and isinstance(me.duty.task, Relieve):
            seen = evolve(seen, duty=guide.duty)
        friends = [*(each for each in friends if each.id != guide.id), seen]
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


def _kept_in_touch(pulse: Pulse, me: Unit) -> Unit | None:
    """The friend by whom his order guides him, if he is near enough to keep an officer with."""
    if me.duty is None:
        return None
    task, reach = me.duty.task, pulse.rules.line.liaison_metres
    named = task.unit if isinstance(task, Reserve | Relieve | Support) else None
    friend = pulse.units.get(named or me.duty.manner.posture.abreast_of or "")
    near = friend and friend.present and pulse.ground.metres(me.at, friend.at) <= reach
    return friend if friend and near and pulse.are_friends(me, friend) else None


def _as_it_seems(pulse: Pulse, seer: Unit, enemy: Unit, metres: int) -> Unit:
    """From afar, troops look unbroken, and their side is known only if there is but one enemy."""
    if metres <= pulse.rules.sight.arm_metres:
        return enemy
    return evolve(enemy, morale=Morale.STEADY, side=pulse.setup.theatre.sole_enemy(seer.side) or "")


def _sightings(
    pulse: Pulse, owner: UnitId, enemies: Sequence[tuple[Unit, int]]
) -> tuple[tuple[Sighting, ...], Tracking]:
    seen = []
    for unit, metres in enemies:
        roll = _estimate_roll(pulse, owner, unit, metres)
        seen.append((unit, roll, _appearance(pulse, pulse.units[owner], unit, metres, roll)))
    return tracked(pulse.watches.get(owner) or Tracking(), seen)


def seen_by(pulse: Pulse, owner: UnitId, enemy: Unit, metres: int) -> Appearance:
    roll = _estimate_roll(pulse, owner, enemy, metres)
    return _appearance(pulse, pulse.units[owner], enemy, metres, roll)


def _estimate_roll(pulse: Pulse, owner: UnitId, enemy: Unit, metres: int) -> int | None:
    watch = pulse.watches.get(owner)
    roll = watch.tracks[enemy.id].estimate_roll if watch and enemy.id in watch.tracks else None
    if roll is None and metres <= pulse.rules.sight.arm_metres:
        # One key for the whole game, so that looking again does not average the error away.
        return rolling.roll_for(pulse, RollKey(0, 0, f"estimate of {enemy.id}", owner, 1), 2)
    return roll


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
