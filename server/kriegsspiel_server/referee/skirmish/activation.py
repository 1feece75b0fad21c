"""One side acts, and each of the enemy may react once."""

from collections.abc import Iterator

from kriegsspiel_server.conduct.skirmish import moves
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.referee import heroism, objectives
from kriegsspiel_server.referee.pulse import Desks
from kriegsspiel_server.referee.skirmish import spoken_orders
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.exchange import exchange
from kriegsspiel_server.referee.skirmish.friction import impulse, keeps_his_head, review
from kriegsspiel_server.referee.skirmish.movement import Turn
from kriegsspiel_server.referee.skirmish.other_actions import go_on_reloading
from kriegsspiel_server.world.units import Marched, Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, disc, distance

_MOST_ROUNDS = 8
"""A dash may bring a man under the eyes of others, and so to another exchange."""


def side_acts(field: Field, side: SideId, desks: Desks) -> None:
    spoken_orders.orders_are_given(field, side, desks)
    field.chronicle.close()
    heroism.deeds_are_dared(field.pulse, side)
    _Activation(field, side).run()
    field.chronicle.close()
    objectives.take_places(field.pulse)


class _Activation:
    def __init__(self, field: Field, side: SideId) -> None:
        self.field, self.number = field, list(field.pulse.setup.musters).index(side) + 1
        self.turns = [Turn(field, unit.id, own=True) for unit in field.able() if unit.side == side]
        self.reacted: set[UnitId] = set()

    def run(self) -> None:
        field = self.field
        sighted = {turn.id: field.threats_to(turn.unit)[:1] for turn in self.turns}
        for turn in self.turns:
            self._begin(turn, sighted)
        for _ in range(_MOST_ROUNDS):
            engaged = [turn for turn in self.turns if turn.proceed(self._is_watched)]
            for group in self._exchanges(engaged):
                exchange(field, group, self._is_watched, self.number)
                for turn in group:
                    if not turn.own:
                        turn.end()
            if not engaged:
                break
        for turn in self.turns:
            turn.end()
            self._finish(turn)

    def _begin(self, turn: Turn, sighted: dict[UnitId, list[Unit]]) -> None:
        """He heeds what he sees and what his mates call out, and goes on with any reloading."""
        field, unit = self.field, turn.unit
        load = field[unit.man.carrying] if unit.man.carrying else None
        if load and not (load.present and load.down and load.at == unit.at):
            field.change_man(unit.id, carrying=None)
        mates = sorted(field.pulse.in_earshot(unit), key=lambda each: distance(each.at, unit.at))
        seen = (enemy.at for mate in (unit, *mates) for enemy in sighted.get(mate.id, ()))
        threat = next(seen, unit.body.threat if unit.body.adrenaline else None)
        unit = field.change_person(unit.id, threat=threat)
        if keeps_his_head(field, unit) and unit.body.reloading:
            go_on_reloading(field, turn.unit)
        if field.pulse.friction.get(unit.id, True) or not isinstance(unit.last_action, Marched):
            field.change_person(unit.id, gait=None)

    def _finish(self, turn: Turn) -> None:
        field, unit = self.field, turn.unit
        if unit.down:
            return
        if field.pulse.friction.get(unit.id, True):
            review(field, unit.id)
        idle = not (turn.acted or unit.body.reloading or unit.id in field.pulse.fired)
        last = Stood() if idle else turn.unit.last_action
        field.change(unit.id, under_fire=False, last_action=last)
        gait = turn.unit.body.gait if turn.moved else None
        field.change_person(unit.id, suppression=unit.body.suppression // 2, gait=gait)

    def _unreacted(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.field.enemies_of(unit) if enemy.id not in self.reacted]

    def _watchers(self, unit: Unit) -> list[UnitId]:
        """Those who see him, and would attack. One who is reloading has to let him go."""
        field, found = self.field, []
        field.stirring.add(unit.id)
        for enemy in self._unreacted(unit):
            if not field.sight.sees(enemy, unit):
                continue
            field.change_person(enemy.id, threat=unit.at)
            if isinstance(impulse(field, enemy.id).move, moves.Attack | moves.Dive):
                found.append(enemy.id)
            elif enemy.body.reloading and unit.body.gait:
                self.reacted.add(enemy.id)
                field.chronicle.tell(field[enemy.id], Doing.LETS_GO, whom=unit)
        return found

    def _is_watched(self, unit: Unit) -> bool:
        return bool(self._watchers(unit))

    def _aimed_at(self, turn: Turn) -> list[UnitId]:
        """Those whom he attacks, and those with whom he is face to face as he does so."""
        field, move, unit = self.field, impulse(self.field, turn.id).move, turn.unit

        def involves(enemy: Unit) -> bool:
            if isinstance(move, moves.Throw) and field.blast(move.at, enemy):
                return True
            if isinstance(move, moves.Attack) and distance(enemy.at, move.at) <= 1:
                return True
            return field.sight.sees(unit, enemy) and field.sight.sees(enemy, unit)

        fights = isinstance(move, moves.Attack | moves.Dive)
        return [enemy.id for enemy in self._unreacted(unit) if fights and involves(enemy)]

    def _ground_attacked(self, turn: Turn) -> set[Hex]:
        field, move = self.field, impulse(self.field, turn.id).move
        if isinstance(move, moves.Throw):
            metres = max((band.metres for band in field.rules.grenade.blast), default=0)
            return set(disc(move.at, max(1, field.pulse.ground.hexes(metres))))
        return set(disc(move.at, 1)) if isinstance(move, moves.Attack) else set()

    def _exchanges(self, engaged: list[Turn]) -> Iterator[list[Turn]]:
        """Persons are in one exchange when a chain of watchers and targets links them. Ground
        that both attack links them too, or the count would tell whether anyone hides there."""
        groups: list[tuple[list[Turn], set[UnitId | Hex]]] = []
        for turn in engaged:
            theirs: set[UnitId | Hex] = {*self._watchers(turn.unit), *self._aimed_at(turn)}
            ours, theirs = [turn], theirs | self._ground_attacked(turn)
            for linked in [group for group in groups if group[1] & theirs]:
                groups.remove(linked)
                ours, theirs = linked[0] + ours, linked[1] | theirs
            groups.append((ours, theirs))
        for _, theirs in groups:
            self.reacted |= {unit for unit in self.field.pulse.units if unit in theirs}
        for ours, theirs in groups:
            enemies = (unit.id for unit in self.field.able() if unit.id in theirs)
            yield [*ours, *(Turn(self.field, unit, own=False) for unit in enemies)]
