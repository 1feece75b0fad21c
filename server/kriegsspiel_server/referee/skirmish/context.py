"""`Field`: what the steps of one activation share, and what each person senses."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypedDict, Unpack

from kriegsspiel_server.conduct.skirmish.senses import Enemy, Mate, Senses
from kriegsspiel_server.knowledge.state import Mustered
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Surveyed
from kriegsspiel_server.model.orders import Duty
from kriegsspiel_server.model.person import Person
from kriegsspiel_server.model.wounds import injury_from
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.sight import Sight
from kriegsspiel_server.referee.skirmish.witnesses import Chronicle
from kriegsspiel_server.world.units import Action, Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance
from kriegsspiel_shared.geometry.lines_of_fire import fire_line
from kriegsspiel_shared.ground import Ground, altered
from kriegsspiel_shared.rulebook.skirmish import Posture, within

P = ParamSpec("P")


class _UnitChanges(TypedDict, total=False):
    """The fields that a skirmish changes. mypy holds them to `Unit`, and callers to them."""

    at: Hex
    facing: int
    ammunition: int
    duty: Duty | None
    last_action: Action
    was_in_combat: bool
    under_fire: bool
    person: Person


def _by_id(
    change: Callable[Concatenate[Unit, P], Unit],
) -> Callable[Concatenate["Field", UnitId, P], Unit]:
    """The same change, made to a unit in the pulse."""

    def changed(field: "Field", unit: UnitId, /, *args: Any, **changes: Any) -> Unit:
        return field.pulse.put(change(field[unit], *args, **changes))

    return changed


class Field:
    def __init__(self, pulse: Pulse) -> None:
        self.pulse, self.rules = pulse, pulse.rules.for_skirmish
        self.sight, self.chronicle = Sight(pulse), Chronicle(pulse)
        self.stirring: set[UnitId] = set()
        """Those who have moved or attacked in this activation."""
        self.grenades: list[tuple[UnitId, Hex]] = []
        """Who threw each that has not yet burst, and where it lies."""

    def __getitem__(self, unit: UnitId) -> Unit:
        return self.pulse.units[unit]

    def change(self, unit: UnitId, **changes: Unpack[_UnitChanges]) -> Unit:
        return self.pulse.put(evolve(self[unit], **changes))

    change_person = _by_id(Unit.with_person)
    change_man = _by_id(Unit.with_man)

    def swing(self, unit: Unit, door: Hex) -> None:
        pulse = self.pulse
        if symbol := pulse.ground.at(door).swings_to:
            pulse.remake(door, symbol)
            done = Mustered((), terrain=(Surveyed(door, symbol, pulse.world.clock),))
            for reader in self.chronicle.who_can_hear(unit):
                pulse.teach(reader, done)

    def able(self) -> list[Unit]:
        return [unit for unit in self.pulse.on_field() if not unit.down]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return [other for other in self.able() if not self.pulse.are_friends(unit, other)]

    def threats_to(self, unit: Unit) -> list[Unit]:
        """The able enemies whom he sees, nearest first."""
        seen = (other for other in self.enemies_of(unit) if self.sight.sees(unit, other))
        return sorted(seen, key=lambda other: (distance(unit.at, other.at), other.at))

    def blast(self, grenade: Hex, unit: Unit) -> int | None:
        """What a burst there needs to hit him, if it can."""
        ground = self.pulse.ground
        chance = within(self.rules.grenade.blast, ground.metres(grenade, unit.at))
        return chance if chance and fire_line(ground, grenade, unit.at) else None

    def senses(self, unit: Unit) -> Senses:
        pulse, enemies, mates = self.pulse, [], {}
        heard = {each.id for each in pulse.in_earshot(unit)}
        carried = {each.man.carrying for each in pulse.on_field()}
        for other in pulse.on_field():
            if other.id == unit.id or not (other.id in heard or self.sight.sees(unit, other)):
                continue
            if pulse.are_friends(unit, other):
                injury = injury_from(other.man.wounds) if distance(unit.at, other.at) <= 1 else None
                mates[other.id] = Mate(
                    other.at, other.body.posture, other.down, injury, other.id in carried
                )
            else:
                enemies.append(Enemy(other.at, other.kind, other.down, other.id in self.stirring))
        enemies.sort(key=lambda each: (distance(unit.at, each.at), each.at, each.kind))
        return Senses(
            pulse.rules,
            self._ground_known_to(unit, enemies),
            pulse.as_friend(unit),
            tuple(enemies),
            mates,
            frozenset(pulse.skills(unit)),
            unit.under_fire,
            next((spot for _, spot in self.grenades if self.blast(spot, unit)), None),
        )

    def _ground_known_to(self, unit: Unit, enemies: list[Enemy]) -> Ground:
        """The ground as his leader believes it to be, corrected by what he sees: the hexes beside
        him, those between him and an enemy, and any that are open. He has no memory, so a far
        obstacle is left out: he would forget it as soon as he turned away."""
        pulse = self.pulse
        if not pulse.world.terrain:
            return pulse.ground
        lines = (fire_line(pulse.ground, unit.at, enemy.at) for enemy in enemies)
        plain = {*disc(unit.at, 1), *(spot for line in lines if line for spot in line.between)}

        def is_seen_open(spot: Hex) -> bool:
            terrain = pulse.ground.at(spot)
            is_open = terrain.passable and not (terrain.obstacle or terrain.difficult)
            return is_open and self.sight.sees_into(unit, spot, Posture.STANDING)

        believed = pulse.knowledge[pulse.leader_of(unit).id].terrain
        changes = {each.at: each.symbol for each in believed}
        changes |= {at: to for at, to in pulse.world.terrain if at in plain or is_seen_open(at)}
        return altered(pulse.setup.theatre.ground, tuple(sorted(changes.items())))
