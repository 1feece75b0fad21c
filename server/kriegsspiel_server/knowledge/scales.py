"""What differs by scale in a leader's outlook. No other part of his knowledge or conduct asks."""

from typing import TYPE_CHECKING

from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale

if TYPE_CHECKING:
    from kriegsspiel_server.knowledge.outlook import Outlook


class BattleHooks:
    names_the_day = False
    """Whether every time is given with its day."""

    def can_talk_to(self, outlook: "Outlook", leader: Friend) -> bool:
        beside = leader.as_of == outlook.clock and distance(leader.at, outlook.me.at) <= 1
        return beside and leader.presence is outlook.me.presence is Presence.PRESENT

    def is_swayed_by(self, outlook: "Outlook", friend: Friend, hero: Friend) -> bool:
        his = outlook.is_under(friend, hero.id) and outlook.kind(friend).troops
        return his and distance(friend.at, hero.at) <= outlook.radius(hero)

    def command_metres(self, rules: Rulebook, commander: Friend) -> int:
        """How far his commands can reach."""
        return 2 * rules.command.commander_radius_metres[commander.rating]


class CampaignHooks(BattleHooks):
    names_the_day = True


class SkirmishHooks(BattleHooks):
    def can_talk_to(self, outlook: "Outlook", leader: Friend) -> bool:
        answers = leader.reported == outlook.clock and leader.morale is not Morale.BROKEN
        here = leader.presence is Presence.PRESENT and not leader.ally
        return answers and here and outlook.in_reach(leader)

    def is_swayed_by(self, outlook: "Outlook", friend: Friend, hero: Friend) -> bool:
        metres = outlook.ground.metres(friend.at, hero.at)
        return friend.id != hero.id and metres <= outlook.rules.for_skirmish.voice.metres

    def command_metres(self, rules: Rulebook, commander: Friend) -> int:
        return rules.for_skirmish.voice.metres


def hooks_for(rules: Rulebook) -> BattleHooks:
    others = {Scale.CAMPAIGN: CampaignHooks, Scale.SKIRMISH: SkirmishHooks}
    return others.get(rules.scale, BattleHooks)()
