"""The narrator of a battle. It has every hook, and the other scales override some of them."""

from collections.abc import Sequence
from functools import partial
from math import inf

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.events import Noticed
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.news import Finished, Friend, Incident
from kriegsspiel_server.model.orders import March, Order
from kriegsspiel_server.model.player_lines import Entry, Give
from kriegsspiel_server.views.battle import readback, status
from kriegsspiel_server.views.battle.digest import digest
from kriegsspiel_server.views.battle.readback import Context
from kriegsspiel_server.views.help import battle as help_
from kriegsspiel_server.views.news.enemy import sightings_text
from kriegsspiel_server.views.news.incidents import account, sightings
from kriegsspiel_server.views.news.staff import state_of_the_armies
from kriegsspiel_server.views.news.teller import Sentence, Teller
from kriegsspiel_server.views.visible_ground import ground_all_round
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import UnitView


def _has_arrived(incident: Incident, unit: UnitId | None) -> bool:
    if not isinstance(incident, Finished) or incident.unit != unit or incident.short:
        return False
    return isinstance(incident.task, March) and not incident.task.to.name


class Narrator:
    has_couriers = True
    """An order that he has no points for is still sent."""
    has_staff = True
    """A staff can write his reports, and `comply` passes an order on to the leaders under him."""
    tells_every_turn = True
    """His log has the start of each turn, and his pool."""
    digests_while_waiting = True
    attack_hexes: float = inf
    """Further than this from his target, a leader reports that he is marching to attack."""

    digest = staticmethod(partial(digest, rides=0))
    stocktaking = staticmethod(state_of_the_armies)
    route = staticmethod(readback.route_of)
    letter_readback = staticmethod(readback.letter_readback)
    inquiry = staticmethod(status.inquiry)
    notes = staticmethod(status.notes_on)
    ground_in_sight = staticmethod(ground_all_round)
    example_lines = staticmethod(help_.example_lines)
    terrain_facts = staticmethod(help_.terrain_facts)

    def log_lines(self, outlook: Outlook, event: Noticed) -> list[Sentence]:
        teller = Teller(outlook.theatre, outlook.friends, event.leader, "you")
        # His map shows that his own headquarters has moved.
        rider = None if outlook.units_of(outlook.me) else event.leader
        news = [each for each in event.incidents if not _has_arrived(each, rider)]
        return [*sightings(teller, news), *account(teller, news)]

    def is_idle(self, outlook: Outlook, *, continues: bool) -> bool:
        """Whether to leave turns and the initiative out of his log."""
        return False

    def readback(self, outlook: Outlook, entry: Entry, give: Give, context: Context) -> str:
        march = self.marching_time(outlook, give.order, entry.route)
        return readback.order_readback(outlook, entry, give, context, march)

    def joint_readback(
        self, outlook: Outlook, gives: Sequence[Give], each: Sequence[str], context: Context
    ) -> str:
        """For several orders in one line. `each` is their own read-backs."""
        return " ".join(each)

    def marching_time(self, outlook: Outlook, order: Order, route: Sequence[Hex]) -> list[str]:
        return []

    def help_pages(self, outlook: Outlook) -> dict[str, str]:
        return help_.pages(outlook, [])

    def first_orders(self, outlook: Outlook) -> tuple[str, ...]:
        return help_.first_orders(outlook, verb="attack", bold=True)

    def commands(self, outlook: Outlook) -> list[Friend]:
        """Those who are listed in a summary of his forces."""
        himself = [outlook.me] if outlook.units_of(outlook.me) else []
        return himself + outlook.leaders_under(outlook.me)

    def known_enemy(self, outlook: Outlook) -> list[str]:
        """For the summary after an absence."""
        seen = [(contact.at, contact.looks) for contact in outlook.enemies]
        return [text for text, _ in sightings_text(outlook.theatre, seen)]

    def command_radius(self, outlook: Outlook) -> int | None:
        metres = outlook.rules.command.commander_radius_metres[outlook.me.rating]
        return metres if outlook.leaders_under(outlook.me) else None

    def can_be_commanded(self, outlook: Outlook, friend: Friend) -> bool:
        return friend.leads

    def figure(self, outlook: Outlook) -> UnitId | None:
        return None

    def with_details(self, rules: Rulebook, friend: Friend, view: UnitView) -> UnitView:
        return view

    def contact_state(self, morale: Morale) -> UnitState:
        return UnitState(morale)

    def runs_on_until(self, outlook: Outlook) -> Time | None:
        """How long a person stays ready, without asking to, if there is no news."""
        return None

    def waits_until(self, outlook: Outlook) -> Time | None:
        """The end of a `wait` that names no time. None is the end of the turn."""
        return None
