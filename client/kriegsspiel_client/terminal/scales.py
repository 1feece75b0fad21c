"""The one place where the terminal asks which scale it is in."""

from kriegsspiel_client.terminal.battle.style import BattleStyle
from kriegsspiel_client.terminal.skirmish.style import SkirmishStyle
from kriegsspiel_shared.rulebook.rulebook import Scale
from kriegsspiel_shared.view import Briefing


def style_for(briefing: Briefing) -> BattleStyle:
    return SkirmishStyle() if briefing.rulebook.scale is Scale.SKIRMISH else BattleStyle()
