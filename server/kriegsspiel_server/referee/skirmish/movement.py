"""How one person moves: his turn in his own side's activation, or his reaction in the enemy's."""

from collections.abc import Callable

from kriegsspiel_server.conduct.skirmish import moves
from kriegsspiel_server.model.events import Moved
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.scenes import Doing
from kriegsspiel_server.model.skirmish_orders import Verb
from kriegsspiel_server.referee import objectives
from kriegsspiel_server.referee.skirmish import attacks
from kriegsspiel_server.referee.skirmish.attacks import Effect
from kriegsspiel_server.referee.skirmish.context import Field
from kriegsspiel_server.referee.skirmish.friction import Impulse, finish_act, impulse
from kriegsspiel_server.referee.skirmish.injuries import drop, fall_to
from kriegsspiel_server.referee.skirmish.other_actions import do_chore
from kriegsspiel_server.world.units import Marched, Stood, Unit
from kriegsspiel_shared.geometry.hexes import Hex, direction, distance
from kriegsspiel_shared.geometry.routes import PULSE, Pace, step_ticks
from kriegsspiel_shared.rulebook.skirmish import Posture

Watched = Callable[[Unit], bool]
"""Whether an enemy who has not yet reacted would fire on him where he is."""
_FREE_MOVES = 6
_LEGS = "leg"


class Turn:
    def __init__(self, field: Field, unit: UnitId, *, own: bool) -> None:
        self.field, self.id, self.own = field, unit, own
        self.ticks = PULSE if own else 0
        self.path = [field[unit].at]
        self.over = False
        self.acted = False
        self.aware = False
        """He knows of an enemy in the exchange. If not, it must seem to him that there is none."""
        self._free = _FREE_MOVES if own else 0
        """In his own turn it costs nothing to face about, or to get up or down."""

    @property
    def unit(self) -> Unit:
        return self.field[self.id]

    @property
    def moved(self) -> bool:
        return len(self.path) > 1

    def proceed(self, watched: Watched) -> bool:
        """Go on with his turn. True if it has brought him to an exchange."""
        while not self.over and not self.unit.down:
            if self.moved and watched(self.unit):
                return True
            wish = impulse(self.field, self.id)
            match move := wish.move:
                case moves.Go():
                    if not self.moved and watched(self.unit):
                        self.field.change_person(self.id, gait=self._gait(move))
                        return True
                    if not self._step(move):
                        return False
                case moves.Face() | moves.Settle() if self._free:
                    self._free -= 1
                    self._shift(move, wish, told=wish.repeating)
                case moves.Shoot() | moves.Strike() | moves.Throw() | moves.Dive():
                    return self.own
                case moves.Face() | moves.Settle() | None:
                    return False
                case moves.Load() | moves.TakeAim() | moves.Tend() | moves.Lift() | moves.Swing():
                    self.over = True
                    if self.own and self.ticks >= PULSE // 2:
                        self._chore(move)
        return False

    def attack(self, wish: Impulse) -> list[Effect]:
        """The part of a short action that happens before anyone moves."""
        field, unit = self.field, self.unit
        if not isinstance(move := wish.move, moves.Attack):
            return []
        self.over = self.acted = True
        field.stirring.add(self.id)
        match move:
            case moves.Shoot(at):
                return attacks.shoot(field, unit, at, repeating=wish.repeating, amiss=wish.amiss)
            case moves.Strike(at):
                return attacks.strike(field, unit, at, amiss=wish.amiss)
            case moves.Throw(at):
                attacks.throw(field, unit, at)
                finish_act(field, self.unit, field.senses(self.unit))
                return []

    def manoeuvre(self, wish: Impulse, watched: Watched) -> None:
        """Any other short action."""
        match move := wish.move:
            case moves.Go():
                self._dash(move, wish, watched)
            case moves.Dive(to, ordered):
                self._dive(to, ordered=ordered)
            case moves.Face() | moves.Settle():
                self._shift(move, wish, told=self.aware or wish.repeating)
            case moves.Load():
                self._chore(move)
            case moves.TakeAim():
                self._chore(move)
                if self.aware:
                    self.field.chronicle.tell(self.unit, Doing.AIMS)
            case moves.Shoot() | moves.Strike() | moves.Throw():
                pass  # Made already, in `attack`.
            case moves.Tend() | moves.Lift() | moves.Swing() | None:
                pass

    def end(self) -> None:
        if self.moved:
            self.field.pulse.moved.add(self.id)
            self.field.pulse.events.append(Moved(self.id, tuple(self.path)))

    def _chore(self, chore: moves.Chore) -> None:
        self.acted = True
        do_chore(self.field, self.unit, chore)

    def _shift(self, move: moves.Face | moves.Settle, wish: Impulse, *, told: bool) -> None:
        field = self.field
        if isinstance(move, moves.Face):
            field.change(self.id, facing=move.facing)
            doing = None if wish.repeating else Doing.TURNS
        else:
            doing = Doing.DROPS if move.posture is Posture.PRONE else Doing.RISES
            field.change_person(self.id, posture=move.posture, gait=None)
            if wish.repeating:
                field.change(self.id, last_action=Stood())
                field.pulse.hitched.add(self.id)
        if told and doing:
            field.chronicle.tell(self.unit, doing, repeating=wish.amiss)

    def _dash(self, go: moves.Go, wish: Impulse, watched: Watched) -> None:
        """The rest of his move. A runner who knows of the enemy always gets a few more steps."""
        field, start = self.field, len(self.path)
        running = self._gait(go) is Verb.RUN
        if running and self.aware and (self.own or not wish.repeating):
            least = PULSE * field.rules.dash_metres // self._pace(go).open
            self.ticks, self.over = max(self.ticks, least), False
        if self._affords(go):
            gait = self._gait(go).name.lower()
            field.chronicle.tell(self.unit, Doing.DASHES, detail=gait, unwitting=not self.aware)
        if not self.over and self._step(go) and len(self.path) > start:
            self.proceed(watched)

    def _dive(self, to: Hex, *, ordered: bool) -> None:
        field = self.field
        self.over = self.acted = True
        if not (ordered and drop(field, self.unit.at, to)):
            field.chronicle.tell(self.unit, Doing.DIVES if to != self.unit.at else Doing.DROPS, to)
        field.change(self.id, last_action=Stood())
        field.change_man(self.id, carrying=None)
        field.change_person(
            self.id, posture=Posture.PRONE, gait=None, aiming=None, keeps_down=ordered
        )
        if ordered:
            finish_act(field, self.unit, field.senses(self.unit))
        if ordered and drop(field, self.unit.at, to) and field.pulse.ground.at(to).passable:
            fall_to(field, self.unit, to)
        elif to != self.unit.at and self._can_enter(to):
            self._enter(to)

    def _gait(self, go: moves.Go) -> Verb:
        lame = any(each.noticed and each.location == _LEGS for each in self.unit.man.wounds)
        return Verb.WALK if (self.unit.man.carrying or lame) and go.gait is Verb.RUN else go.gait

    def _pace(self, go: moves.Go) -> Pace:
        kind = self.field.pulse.kind(self.unit)
        assert kind.body
        speeds = {Verb.RUN: kind.body.run_metres, Verb.CRAWL: kind.body.crawl_metres}
        metres = speeds.get(self._gait(go), kind.marching.open)
        if self.unit.man.carrying:
            metres = min(metres, self.field.rules.carrying_metres)
        return Pace(metres, metres, kind.marching.hindrance)

    def _can_enter(self, spot: Hex) -> bool:
        pulse, unit = self.field.pulse, self.unit
        terrain = pulse.ground.at(spot)
        barred = not terrain.passable or (terrain.is_shut and pulse.kind(unit).beast)
        barred = barred or pulse.ground.is_sheer(unit.at, spot)
        return not barred and distance(unit.at, spot) == 1 and pulse.has_room(unit, spot)

    def _cost(self, go: moves.Go) -> int:
        ground = self.field.pulse.ground
        return step_ticks(ground, self._pace(go), self.unit.at, go.route[0]) or PULSE

    def _affords(self, go: moves.Go) -> bool:
        """In his own turn he can always take one step."""
        in_time = self._cost(go) <= self.ticks or (self.own and not self.moved)
        return in_time and self._can_enter(go.route[0])

    def _step(self, go: moves.Go) -> bool:
        field, to, gait = self.field, go.route[0], self._gait(go)
        if not self._affords(go):
            return False
        self.ticks, self.acted = max(0, self.ticks - self._cost(go)), True
        field.change(self.id, facing=direction(self.unit.at, to), last_action=Marched(go.route[1:]))
        field.change_person(
            self.id,
            posture=Posture.PRONE if gait is Verb.CRAWL else Posture.STANDING,
            gait=gait,
            aiming=None,
            tending=0,
            keeps_down=gait is Verb.CRAWL,
            keeps_facing=False,
        )
        self._enter(to)
        return True

    def _enter(self, spot: Hex) -> None:
        field = self.field
        if field.pulse.ground.at(spot).is_shut:
            field.swing(self.unit, spot)
        unit = field.change(self.id, at=spot)
        if unit.man.carrying:
            field.change(unit.man.carrying, at=spot)
        self.path.append(spot)
        field.stirring.add(self.id)
        objectives.pass_through(field.pulse, unit)
        field.chronicle.shown(unit)
