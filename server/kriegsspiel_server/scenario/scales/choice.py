"""The one place where the reading of a scenario asks for its scale."""

from kriegsspiel_server.scenario.scales.battle import ScenarioScale
from kriegsspiel_server.scenario.scales.campaign import CampaignScale
from kriegsspiel_server.scenario.scales.skirmish import SkirmishScale
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale


def scale_of(rules: Rulebook) -> ScenarioScale:
    others = {Scale.CAMPAIGN: CampaignScale, Scale.SKIRMISH: SkirmishScale}
    return others.get(rules.scale, ScenarioScale)()
