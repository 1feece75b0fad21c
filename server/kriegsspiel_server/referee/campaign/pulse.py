"""The pulse of a campaign: a battle's, with the hours at which troops are fed, rest and report."""

from datetime import datetime

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.knowledge.state import Looked
from kriegsspiel_server.model.ids import Time, UnitId
from kriegsspiel_server.referee.battle.observation import look
from kriegsspiel_server.referee.battle.pulse import BattlePulse
from kriegsspiel_server.referee.campaign import marches, reports, supply, surgeons, weather
from kriegsspiel_server.referee.campaign.patrols import Patrols
from kriegsspiel_server.referee.perception.eyesight import Eyesight, is_dark
from kriegsspiel_server.referee.post.reports import reports_are_written
from kriegsspiel_server.rules import watches
from kriegsspiel_server.world.game import Tracking


class CampaignPulse(BattlePulse):
    @staticmethod
    def window_seconds(theatre: Theatre, clock: Time) -> int:
        return watches.left_of_watch(theatre.rules, theatre.moment(clock))

    @property
    def truce(self) -> bool:
        return is_dark(self)

    def march_limits(self) -> marches.DaysMarchLimits:
        return marches.DaysMarchLimits(self)

    def hours_pass(self) -> None:
        rules, began = self.rules, self._began()
        supply.depots_are_sacked(self)
        if self._watch_has_ended():
            weather.troops_are_exposed(self)
            weather.weather_changes(self)
        if watches.strikes(rules, began, rules.sight.dusk_hour):
            supply.troops_are_fed(self)
            surgeons.surgeons_make_their_round(self)
        if watches.strikes(rules, began, rules.sight.dawn_hour):
            marches.a_new_day(self)

    def leaders_take_stock(self) -> None:
        reports.followers_keep_touch(self)
        super().leaders_take_stock()
        reports.battles_are_noted(self)

    def leaders_report(self) -> None:
        ended = self._watch_has_ended()
        reports_are_written(self, lambda writer: ended or reports.is_urgent(self.knowledge[writer]))

    def look(self, owner: UnitId, eyesight: Eyesight) -> tuple[Looked, Tracking]:
        return look(self, eyesight, owner, Patrols(self, self.party(owner)))

    def _began(self) -> datetime:
        """When this pulse began. It is asked only after the clock has moved on."""
        return self.setup.theatre.moment(self.world.clock - self.rules.pulse_seconds)

    def _watch_has_ended(self) -> bool:
        return watches.left_of_watch(self.rules, self._began()) == self.rules.pulse_seconds
