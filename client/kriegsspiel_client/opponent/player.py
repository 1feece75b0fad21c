"""The lines that the computer writes in one window. The scale is chosen here, and only here."""

from kriegsspiel_client.opponent.battle import player as battle
from kriegsspiel_client.opponent.battle.assessment import Situation
from kriegsspiel_client.opponent.campaign.assessment import CampaignSituation
from kriegsspiel_client.opponent.skirmish import player as skirmish
from kriegsspiel_shared.opponent_levels import USUAL
from kriegsspiel_shared.rulebook.rulebook import Scale
from kriegsspiel_shared.view import Briefing, View


def write_orders(briefing: Briefing, view: View, strength: str = USUAL) -> list[str]:
    if strength == "idle":
        return []
    match briefing.rulebook.scale:
        case Scale.BATTLE:
            return battle.write_orders(Situation(briefing, view), strength)
        case Scale.CAMPAIGN:
            return battle.write_orders(CampaignSituation(briefing, view), strength)
        case Scale.SKIRMISH:
            return skirmish.write_orders(briefing, view, strength)
