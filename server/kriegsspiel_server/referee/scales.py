"""Choosing the kind of pulse for a game's scale. No other part of the referee asks which it is."""

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.battle.pulse import BattlePulse
from kriegsspiel_server.referee.campaign.pulse import CampaignPulse
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.pulse import SkirmishPulse
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.world.game import Game
from kriegsspiel_shared.rulebook.rulebook import Scale

_PULSES: dict[Scale, type[Pulse]] = {
    Scale.BATTLE: BattlePulse,
    Scale.CAMPAIGN: CampaignPulse,
    Scale.SKIRMISH: SkirmishPulse,
}


def pulse_class(game: Game) -> type[Pulse]:
    return _PULSES[game.setup.theatre.rules.scale]


def new_pulse(game: Game, dice: Dice, played: frozenset[UnitId] = frozenset()) -> Pulse:
    return pulse_class(game)(game, dice, played)
