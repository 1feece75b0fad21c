"""How the computer judges time on campaign, where troops rest and orders travel for hours."""

from kriegsspiel_client.opponent.battle.assessment import Command, Goal, Situation

_DAY = 86_400
_PRESSED = 14_400
"""The seconds that troops may go on beyond the usual day's march, when the enemy is near."""
_TIME_TO_MARCH = 0.5
"""The share of the remaining time that a march may take."""


class CampaignSituation(Situation):
    @property
    def marching_share(self) -> float:
        return (self.rules.for_campaign.march.usual_seconds + _PRESSED) / _DAY

    @property
    def is_time_to_think(self) -> bool:
        return True

    @property
    def is_one_field(self) -> bool:
        return False

    def cost_of_new_orders(self, command: Command) -> float:
        """A new order takes hours to come, and wastes a march."""
        return 2 + self.ride(command.leader)

    def needs_forced_marches(self, command: Command, goal: Goal) -> bool:
        return self.arrival(command, goal.at) > max(1, self.pulses_left * _TIME_TO_MARCH)
