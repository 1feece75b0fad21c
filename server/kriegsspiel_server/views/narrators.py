"""Choosing a game's narrator. The hooks are listed in `battle/narrator.py`."""

from kriegsspiel_server.views.battle.narrator import Narrator
from kriegsspiel_server.views.campaign.narrator import CampaignNarrator
from kriegsspiel_server.views.skirmish.narrator import SkirmishNarrator
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale

_NARRATORS = {
    Scale.BATTLE: Narrator(),
    Scale.CAMPAIGN: CampaignNarrator(),
    Scale.SKIRMISH: SkirmishNarrator(),
}


def narrator(rules: Rulebook) -> Narrator:
    return _NARRATORS[rules.scale]
