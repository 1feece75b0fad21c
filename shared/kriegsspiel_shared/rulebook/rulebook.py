"""The rulebook: every chart and constant of one game, and the scale that it is for.

Everything is a whole number. Unless its name says otherwise, a factor is a percentage and a
modifier is added to a roll or to Cool.
"""

from enum import StrEnum

from attrs import field, frozen

from kriegsspiel_shared.rulebook import battle
from kriegsspiel_shared.rulebook.campaign import CampaignRules
from kriegsspiel_shared.rulebook.hazards import HazardRules
from kriegsspiel_shared.rulebook.heroism import HeroismRules
from kriegsspiel_shared.rulebook.line import LineRules
from kriegsspiel_shared.rulebook.skirmish import SkirmishRules
from kriegsspiel_shared.rulebook.wounds import WoundRules


class Scale(StrEnum):
    BATTLE = "battle"
    CAMPAIGN = "campaign"
    SKIRMISH = "skirmish"


@frozen
class Rulebook:
    pulse_seconds: int
    kinds: dict[str, battle.Kind]
    formations: dict[battle.Formation, battle.Drill]
    cover: tuple[battle.Cover, ...]
    crest_cover: int
    """The cover of standing higher than the enemy."""
    command: battle.CommandRules
    temper: battle.TemperRules
    friction: battle.FrictionRules
    beats: battle.BeatRules
    march: battle.MarchRules
    sight: battle.SightRules
    fire: battle.FireRules
    charge: battle.ChargeRules
    morale: battle.MoraleRules
    fatigue: battle.FatigueRules
    post: battle.PostRules
    end: battle.EndRules
    succession: battle.SuccessionRules
    wounds: WoundRules
    heroism: HeroismRules
    hazards: HazardRules
    line: LineRules = field(factory=LineRules)
    skirmish: SkirmishRules | None = field(default=None, metadata={"key": "persons"})
    """With this, each unit is one person, who hears his orders spoken and fights for himself."""
    campaign: CampaignRules | None = None
    """With this, troops rest at night, eat and straggle, and a window covers several pulses."""

    @property
    def scale(self) -> Scale:
        if self.skirmish:
            return Scale.SKIRMISH
        return Scale.CAMPAIGN if self.campaign else Scale.BATTLE

    @property
    def for_campaign(self) -> CampaignRules:
        assert self.campaign
        return self.campaign

    @property
    def for_skirmish(self) -> SkirmishRules:
        assert self.skirmish
        return self.skirmish
