"""The narrator of a skirmish: what differs from a battle."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.events import Noticed
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.player_lines import Entry, Give
from kriegsspiel_server.views.battle.narrator import Narrator
from kriegsspiel_server.views.battle.readback import Context
from kriegsspiel_server.views.help import skirmish as help_
from kriegsspiel_server.views.news.teller import Sentence
from kriegsspiel_server.views.skirmish import readback, status
from kriegsspiel_server.views.skirmish.digest import digest, log_lines
from kriegsspiel_server.views.visible_ground import ground_in_front
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import UnitView


class SkirmishNarrator(Narrator):
    has_couriers = False
    has_staff = False
    digests_while_waiting = False

    route = staticmethod(readback.route_of)
    letter_readback = staticmethod(readback.letter_readback)
    inquiry = staticmethod(status.inquiry)
    notes = staticmethod(status.notes_on)
    ground_in_sight = staticmethod(ground_in_front)
    example_lines = staticmethod(help_.example_lines)
    terrain_facts = staticmethod(help_.terrain_facts)
    digest = staticmethod(digest)
    help_pages = staticmethod(help_.pages)
    first_orders = staticmethod(help_.first_orders)

    def log_lines(self, outlook: Outlook, event: Noticed) -> list[Sentence]:
        return list(log_lines(outlook, event.incidents))

    def is_idle(self, outlook: Outlook, *, continues: bool) -> bool:
        return not outlook.in_contact

    def readback(self, outlook: Outlook, entry: Entry, give: Give, context: Context) -> str:
        return readback.readback(outlook, [give], context)

    def joint_readback(
        self, outlook: Outlook, gives: Sequence[Give], each: Sequence[str], context: Context
    ) -> str:
        return readback.readback(outlook, gives, context)

    def commands(self, outlook: Outlook) -> list[Friend]:
        his = (each for each in outlook.friends.values() if outlook.is_under(each, outlook.me.id))
        return [each for each in (outlook.me, *his) if not each.broken]

    def known_enemy(self, outlook: Outlook) -> list[str]:
        return []

    @staticmethod
    def stocktaking(outlook: Outlook) -> list[str]:
        return []

    def command_radius(self, outlook: Outlook) -> int | None:
        return outlook.rules.for_skirmish.voice.metres

    def can_be_commanded(self, outlook: Outlook, friend: Friend) -> bool:
        return outlook.in_reach(friend)

    def figure(self, outlook: Outlook) -> UnitId | None:
        return outlook.figure.id

    def with_details(self, rules: Rulebook, friend: Friend, view: UnitView) -> UnitView:
        if view.state == UnitState.BROKEN:
            view = evolve(view, state=UnitState.DOWN, order=None, order_data=None)
        return evolve(view, radius_metres=None, person=status.person_view(rules, friend))

    def contact_state(self, morale: Morale) -> UnitState:
        return UnitState.DOWN

    def runs_on_until(self, outlook: Outlook) -> Time | None:
        seconds = outlook.rules.for_skirmish.run_on_pulses * outlook.rules.pulse_seconds
        return None if outlook.in_contact else outlook.clock + seconds
