"""The narrator of a campaign: what differs from a battle."""

from collections.abc import Sequence
from functools import partial

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import Time
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.rules.watches import DAY
from kriegsspiel_server.views.battle.digest import digest
from kriegsspiel_server.views.battle.narrator import Narrator
from kriegsspiel_server.views.campaign.supply import march_in_prospect
from kriegsspiel_server.views.help import battle as help_
from kriegsspiel_server.views.help.campaign import campaign_pages
from kriegsspiel_shared.geometry.hexes import Hex


class CampaignNarrator(Narrator):
    tells_every_turn = False  # A window has several turns in it, and his desk shows his pool.
    attack_hexes = 3
    digest = staticmethod(partial(digest, rides=2))

    def is_idle(self, outlook: Outlook, *, continues: bool) -> bool:
        """He is told only of a window's first pulse, and only by day and in contact."""
        return continues or not outlook.in_contact or outlook.theatre.is_dark(outlook.clock)

    def marching_time(self, outlook: Outlook, order: Order, route: Sequence[Hex]) -> list[str]:
        return march_in_prospect(outlook, order, route)

    def help_pages(self, outlook: Outlook) -> dict[str, str]:
        *_, place = help_.examples(outlook)
        forced = (f"march to {place} by forced marches", "on past the day's march")
        return help_.pages(outlook, [forced]) | campaign_pages(outlook)

    def first_orders(self, outlook: Outlook) -> tuple[str, ...]:
        return help_.first_orders(outlook, verb="march to", bold=False)

    def waits_until(self, outlook: Outlook) -> Time | None:
        return outlook.clock + DAY
