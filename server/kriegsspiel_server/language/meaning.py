"""What each rule of `orders.lark` means: a method for each."""

from typing import Any

from lark import Token, Transformer, v_args
from lark.exceptions import VisitError

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.times import next_time
from kriegsspiel_server.model import lines, orders
from kriegsspiel_server.model.lines import RefusalError
from kriegsspiel_server.model.news import Contact
from kriegsspiel_server.model.orders import Foe, Spot, Target, Task
from kriegsspiel_shared.ground import Place
from kriegsspiel_shared.hexes import distance
from kriegsspiel_shared.text import listed

_Via = tuple[Spot, ...] | None
_NEAR_A_PLACE = 2


@v_args(inline=True)
class Meaning(Transformer[Token, Any]):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(visit_tokens=False)
        self._outlook = outlook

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
        return lines.Bid(points.value)

    def first(self, _: Token) -> lines.Prefer:
        return lines.Prefer(first=True)

    def last(self, _: Token) -> lines.Prefer:
        return lines.Prefer(first=False)

    def cancel(self, _: Token, which: Token) -> lines.Cancel:
        return lines.Cancel(which.value)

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

    def order(self, unit: Token, by_courier: Token | None, *tasks: Task) -> lines.Give:
        couriers = 2 if by_courier is not None and by_courier.type == "IN_DUPLICATE" else 1
        return lines.Give(orders.Order(unit.value.id, tasks), by_courier is not None, couriers)

    def march(self, to: Spot, via: _Via) -> Task:
        return orders.March(to, via or ())

    def march_by(self, via: _Via, to: Spot) -> Task:
        return self.march(to, via)

    def withdraw(self, to: Spot | None = None, via: _Via = None) -> Task:
        return orders.Withdraw(to, via or ())

    def defend(self, to: Spot | None = None, via: _Via = None) -> Task:
        return orders.Defend(to, via or ())

    def hold(self) -> Task:
        return orders.Hold()

    def attack(self, target: Target, via: _Via) -> Task:
        return orders.Attack(target, via or ())

    def charge(self, target: Target, via: _Via) -> Task:
        return orders.Charge(target, via or ())

    def bombard(self, target: Target, via: _Via) -> Task:
        return orders.Bombard(target, via or ())

    def form(self, formation: Token) -> Task:
        return orders.Form(formation.value)

    def via(self, *spots: Spot) -> tuple[Spot, ...]:
        return spots

    def friend(self, unit: Token) -> Spot:
        place = self._outlook.ground.named.get(unit.value.at)
        return Spot(unit.value.at, place.name if place and place.at == unit.value.at else None)

    def ground(self, where: Token) -> Spot:
        if isinstance(where.value, Place):
            return Spot(where.value.at, where.value.name)
        ground = self._outlook.ground
        if where.value not in ground:
            raise RefusalError(
                "off-map",
                f"{where.value} is off the map, which runs from 1,1 to "
                f"{ground.columns},{ground.rows} (column, row).",
            )
        return Spot(where.value)

    def contact(self, named: Token) -> Foe:
        contact: Contact = named.value
        kind = contact.looks.kind
        if kind and not self._outlook.rules.kinds[kind].troops:
            raise RefusalError("cannot", "Those are only officers, who will not wait to be caught.")
        return Foe(contact.at, kind)

    def nearest(self, arm: Token | None = None) -> Foe:
        return Foe(None, arm.value if arm else None)

    def only(self, arm: Token) -> Foe:
        """'The guns', when the writer knows of just one such enemy."""
        noun = self._outlook.rules.kinds[arm.value].noun
        known = [c for c in self._outlook.enemies if c.looks.kind == arm.value]
        if len(known) == 1:
            return Foe(known[0].at, arm.value)
        nearest = f"'the nearest {noun}'"
        if not known:
            raise RefusalError(
                "unknown-name", f"You know of no enemy {noun}. Name a place, or write {nearest}."
            )
        choices = listed([*(f"'the {noun} at {c.at}'" for c in known[:6]), nearest], "or")
        raise RefusalError("ambiguous-name", f"Which do you mean: {choices}?")

    def enemy_at(self, spot: Spot) -> Foe:
        return self._foe_near(spot, None)

    def arm_at(self, arm: Token, spot: Spot) -> Foe:
        return self._foe_near(spot, arm.value)

    def _foe_near(self, spot: Spot, kind: str | None) -> Foe:
        near = [
            contact.at
            for contact in self._outlook.enemies
            if spot.name
            and kind in (None, contact.looks.kind)
            and distance(contact.at, spot.at) <= _NEAR_A_PLACE
        ]
        return Foe(min(near, key=lambda at: distance(at, spot.at), default=spot.at), kind)
