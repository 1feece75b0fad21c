"""What each rule of `orders.lark` means: a method for each."""

from typing import Any

from lark import Token, v_args
from lark.exceptions import VisitError

from kriegsspiel_server.language.assembly import (
    Approach,
    Clause,
    FaceToward,
    If,
    InFormation,
    Joint,
    Via,
    assemble,
)
from kriegsspiel_server.language.places import Places
from kriegsspiel_server.language.times import next_time
from kriegsspiel_server.model import conditions, lines, orders
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Foe, Manner, Spot, Target, Task
from kriegsspiel_shared.hexes import Hex

_LONGEST_WAIT = 12 * 3600
_MOST_CROSSINGS = 12
_JOINTS = {"THEN": Joint.THEN, "STOP": Joint.STOP, "OTHERWISE": Joint.OTHERWISE}


@v_args(inline=True)
class Meaning(Places):
    def of(self, tree: Any) -> Any:
        try:
            return self.transform(tree)
        except VisitError as error:
            raise error.orig_exc from None

    def attend(self, _: Token, unit: Token) -> lines.Attend:
        return lines.Attend(self._outlook.leader_for(unit.value).id)

    def leave(self, _: Token, unit: Token) -> lines.Leave:
        return lines.Leave(self._outlook.leader_for(unit.value).id)

    def bid(self, _: Token, points: Token) -> lines.Bid:
        return lines.Bid(_whole(points))

    def first(self, _: Token) -> lines.Prefer:
        return lines.Prefer(first=True)

    def last(self, _: Token) -> lines.Prefer:
        return lines.Prefer(first=False)

    def cancel(self, _: Token, which: Token) -> lines.Cancel:
        return lines.Cancel(None if which.type == "ALL" else _whole(which))

    def ready(self, _: Token) -> lines.Ready:
        return lines.Ready(ready=True)

    def unready(self, _: Token) -> lines.Ready:
        return lines.Ready(ready=False)

    def wait(self, _: Token, until: Token | None) -> lines.Wait:
        return lines.Wait(None if until is None else next_time(self._outlook, until.value))

    def comply(self, _: Token) -> lines.Comply:
        return lines.Comply()

    def reports_on(self, _: Token) -> lines.Reporting:
        return lines.Reporting(on=True)

    def reports_off(self, _: Token) -> lines.Reporting:
        return lines.Reporting(on=False)

    def stand_down(self, _: Token) -> lines.StandDown:
        return lines.StandDown()

    def concede(self, _: Token, confirm: Token | None) -> lines.Concede:
        return lines.Concede(confirmed=confirm is not None)

    def ask(self, unit: Token) -> lines.Ask:
        return lines.Ask(unit.value.id)

    def detach(self, unit: Token) -> lines.Give:
        return lines.Give(orders.Order(unit.value.id, (self.detached(),)))

    def send(self, unit: Token, to: Spot) -> lines.Give:
        return lines.Give(assemble(self._outlook, unit.value, [orders.March(to)]))

    def await_(self, unit: Token) -> tuple[Task, ...]:
        return orders.Hold(), orders.Until(self.arrives(unit))

    def after(self, *span: Token) -> conditions.Strikes:
        seconds = round(span[-1].value * (span[0].value if len(span) > 1 else 1) / 60) * 60
        if not 0 < seconds <= _LONGEST_WAIT:
            raise RefusalError("bad-value", "Give a time within the next twelve hours.")
        return conditions.Strikes(self._outlook.clock + seconds)

    def no_crossing(self) -> Manner:
        ground = self._ground
        spots = (Hex(c, r) for r in range(1, ground.rows + 1) for c in range(1, ground.columns + 1))
        crossings = [spot for spot in spots if ground.at(spot).crossing][: _MOST_CROSSINGS + 1]
        if not 0 < len(crossings) <= _MOST_CROSSINGS:
            raise RefusalError("cannot", "Name the crossings that are to be avoided.")
        names = {place.at: place.name for place in ground.places}
        return Manner(avoiding=tuple(Spot(spot, names.get(spot)) for spot in crossings))

    def addressees(self, *units: Token) -> list[Friend]:
        self._who = units[0].value
        return list({unit.value.id: unit.value for unit in units}.values())

    def everyone(self, _: Token) -> list[Friend]:
        outlook = self._outlook
        own = [outlook.me] if outlook.units_of(outlook.me) else []
        return [*own, *outlook.leaders_under(outlook.me)] or [outlook.me]

    def order(
        self, addressees: list[Friend], by_courier: Token | None, *parts: Clause | Token
    ) -> lines.Give | lines.Several:
        couriers = 2 if by_courier is not None and by_courier.type == "IN_DUPLICATE" else 1
        clauses = [_JOINTS[part.type] if isinstance(part, Token) else part for part in parts]
        gives = tuple(
            lines.Give(assemble(self._outlook, each, clauses), by_courier is not None, couriers)
            for each in addressees
        )
        return gives[0] if len(gives) == 1 else lines.Several(gives)

    def march(self, to: Spot) -> Task:
        return orders.March(to)

    def march_in(self, formation: Token, to: Spot) -> tuple[Task, ...]:
        return self.form(formation), orders.March(to)

    def march_by(self, *spots: Spot) -> Task:
        return orders.March(spots[-1], spots[:-1])

    def withdraw(self, to: Spot | None = None) -> Task:
        return orders.Withdraw(to)

    def defend(self, to: Spot | None = None) -> Task:
        return orders.Defend(to)

    def hold(self) -> Task:
        return orders.Hold()

    def attack(self, target: Target | None = None) -> Task:
        return orders.Attack(target or Foe())

    def charge(self, target: Target | None = None) -> Task:
        return orders.Charge(target or Foe())

    def bombard(self, target: Target) -> Task:
        return orders.Bombard(target)

    def pursue(self, target: Target | None = None) -> Task:
        return orders.Pursue(Foe(target.at) if isinstance(target, Spot) else target or Foe())

    def scout(self, to: Spot) -> Task:
        return orders.Scout(to)

    def screen(self, to: Spot) -> Task:
        return orders.Screen(to)

    def support(self, unit: Token) -> Task:
        return orders.Support(unit.value.id)

    def join(self, unit: Token) -> Task:
        return orders.Join(unit.value.id)

    def join_at(self, unit: Token, at: Spot) -> Task:
        return orders.March(at)

    def form(self, formation: Token) -> Task:
        return orders.Form(formation.value)

    def form_at(self, formation: Token, at: Spot) -> tuple[Task, ...]:
        return orders.March(at), self.form(formation)

    def detached(self) -> Task:
        return orders.Detach(self._outlook.me.id)

    def via(self, *spots: Spot) -> Via:
        return Via(spots)

    def cross(self, crossing: Spot) -> Via:
        return Via((crossing,), for_next=True)

    def approach(self, bearing: Token) -> Approach:
        return Approach(bearing.value)

    def avoid(self, *spots: Spot) -> Manner:
        if any(spot.shift for spot in spots):
            raise RefusalError("cannot", "Name the ground that is to be avoided.")
        return Manner(avoiding=spots)

    def face(self, bearing: Token) -> Manner:
        return Manner(facing=bearing.value)

    def face_toward(self, spot: Spot) -> FaceToward:
        return FaceToward(spot.at)

    def in_formation(self, formation: Token) -> InFormation:
        return InFormation(formation.value)

    def stance(self, stance: Token) -> Manner:
        return Manner(stance=stance.value)

    def report(self) -> Manner:
        return Manner(reports=True)

    def at_time(self, time: Token) -> conditions.Strikes:
        return conditions.Strikes(next_time(self._outlook, time.value))

    strikes = at_time

    def until(self, condition: Condition) -> Task:
        return orders.Until(condition)

    def proviso(self, word: Token, condition: Condition) -> If:
        return If(condition, trailing=word.type == "TRAILING", waits=word.value)

    def on_omen(self, omen: Token) -> If:
        return If(self.senses(omen))

    def senses(self, omen: Token) -> Condition:
        return conditions.Senses(omen.value)

    def loses(self, share: Token) -> Condition:
        if not 0 <= _whole(share) < 100:
            raise RefusalError("bad-value", "Losses are from 0 to 99%.")
        return conditions.Loses(share.value)

    def arrives(self, unit: Token, spot: Spot | None = None) -> Condition:
        if spot is None:
            return conditions.Arrives(unit.value.id)
        return conditions.Arrives(unit.value.id, spot.at, spot.name)

    def taken_by(self, _: Token, spot: Spot) -> Condition:
        return conditions.Holds(spot.at, spot.name, ours=True)

    def held(self, spot: Spot, ours: Token) -> Condition:
        return conditions.Holds(spot.at, spot.name, ours.value)


def _whole(number: Token) -> int:
    if not isinstance(number.value, int):
        raise RefusalError("bad-value", f"Give a whole number, not {number}.")
    return number.value
