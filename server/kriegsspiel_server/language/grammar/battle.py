"""Whom an order is for, in a battle or a campaign. To import this completes their grammar."""

from kriegsspiel_server.language.checks import check_order
from kriegsspiel_server.language.grammar import commands, conditions, postures  # noqa: F401
from kriegsspiel_server.language.grammar.assembly import assemble
from kriegsspiel_server.language.grammar.chart import Node
from kriegsspiel_server.language.grammar.forms import BATTLE
from kriegsspiel_server.language.grammar.scope import Scope, cannot, not_exact
from kriegsspiel_server.language.grammar.sentences import Sentence
from kriegsspiel_server.model import orders, player_lines
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Manner, Order, Posture, Spot
from kriegsspiel_server.model.player_lines import Give, Line

BATTLE.words("own", {"reports on": player_lines.Reporting(on=True)})
BATTLE.words("own", {"reports off": player_lines.Reporting(on=False)})
BATTLE.words("heed", {"attend": player_lines.Attend, "leave": player_lines.Leave})
BATTLE.words("couriers", {"by courier": 1, "(by two couriers|in duplicate)": 2})
BATTLE.makes("some", "{unit}", lambda unit: [unit])


@BATTLE.form("own", "{heed} {unit}")
def _heed(scope: Scope, heed: type[player_lines.Attend], unit: Friend) -> Line:
    return heed(scope.outlook.leader_for(unit).id)


def _checked(scope: Scope, order: Order) -> Give:
    check_order(scope.outlook, order)
    return Give(order)


@BATTLE.form("own", "detach {unit}")
def _detach(scope: Scope, unit: Friend) -> Line:
    return _checked(scope, Order(unit.id, (orders.Detach(scope.outlook.me.id),)))


@BATTLE.form("own", "attach {unit} to {leader:unit}")
def _attach(scope: Scope, unit: Friend, leader: Friend) -> Line:
    return _checked(scope, Order(unit.id, (orders.Attach(leader.id),)))


@BATTLE.form("own", "commit {unit}")
def _commit(scope: Scope, unit: Friend) -> Line:
    """It goes to the unit's leader."""
    if unit.leads:
        raise not_exact(f"{unit.name} leads a command. Say what he is to do.")
    manner = Manner(posture=Posture(committed=(unit.id,)))
    return _checked(scope, Order(scope.outlook.leader_for(unit).id, (), manner))


@BATTLE.form("some", "(all|everyone)")
def _all(scope: Scope) -> list[Friend]:
    outlook, me = scope.outlook, scope.outlook.me
    return ([me] if outlook.units_of(me) else []) + outlook.leaders_under(me) or [me]


@BATTLE.form("some", "all {arm}")
def _all_of_one_arm(scope: Scope, arm: str) -> list[Friend]:
    units = (unit for unit in scope.outlook.subordinates if unit.presence is not Presence.GONE)
    if not (alike := [unit for unit in units if unit.kind == arm]):
        raise cannot(f"You have no {scope.outlook.rules.kinds[arm].noun}.")
    return alike


@BATTLE.form("letter", "{addressees} [[,] {couriers}] : " + commands.polite("{body}"), lazy=True)
def _letter(scope: Scope, addressees: Node, body: Node, couriers: Node | None = None) -> list[Give]:
    outlook, (first, *others) = scope.outlook, scope.value(addressees)
    if first.id != outlook.me.id and any(outlook.is_under(other, first.id) for other in others):
        raise not_exact(f"Is that for {first.name}, or only for a part of his command?")
    count = scope.value(couriers) if couriers else 0
    written = [order for who in (first, *others) for order in scope.of(who).value(body)]
    for order in written:
        check_order(outlook, order)
    return [Give(order, count > 0, max(count, 1)) for order in written]


@BATTLE.form("body", "{sentences} [[,] with {part} in support]")
def _own_order(scope: Scope, sentences: list[Sentence], part: Friend | None = None) -> list[Order]:
    support = [Order(part.id, (orders.Support(scope.who.id),))] if part else []
    return [assemble(scope, sentences), *support]


@BATTLE.form("part", "{unit}")
def _part(scope: Scope, unit: Friend) -> Friend:
    if not scope.outlook.is_under(unit, scope.who.id):
        raise not_exact(f"{unit.name} is not under {scope.who.name}.")
    return unit


BATTLE.same("body", "{errands}")
BATTLE.listing("errands", "errand", "(;|[,] and)")
BATTLE.makes("errand", "withdraw {part}", lambda part: Order(part.id, (orders.Withdraw(),)))
BATTLE.words("posting", {"send": orders.March, "withdraw": orders.Withdraw})


@BATTLE.form("errand", "(send {part} to|with {part} ,) {steps}|{steps:step} with {part}", lazy=True)
def _errand(scope: Scope, part: Node, steps: Node) -> Order:
    his = scope.of(scope.value(part))
    said = his.value(steps)
    return assemble(his, [Sentence(said if isinstance(said, tuple) else (said,))])


@BATTLE.form("errand", "{posting} {part} to {place}", lazy=True)
@BATTLE.form("errand", "(put|keep|leave) {part} (at|on|in) {place}", lazy=True)
def _post(scope: Scope, part: Node, place: Node, posting: Node | None = None) -> Order:
    his = scope.of(scope.value(part))
    spot: Spot = his.value(place)
    return Order(his.who.id, ((scope.value(posting) if posting else orders.Defend)(spot),))
