"""All that one leader may act on: the public facts, his side's muster and his knowledge."""

from datetime import datetime, timedelta
from functools import cached_property, lru_cache

from attrs import field, frozen

from kriegsspiel_server.knowledge.scales import BattleHooks, hooks_for
from kriegsspiel_server.knowledge.state import Knowledge
from kriegsspiel_server.model.ids import SideId, Time, UnitId
from kriegsspiel_server.model.news import Contact, Friend, Presence
from kriegsspiel_server.rules.pool import command_price
from kriegsspiel_server.rules.voice import hears, voices
from kriegsspiel_shared.geometry.hexes import Hex, turned
from kriegsspiel_shared.ground import Ground, Place
from kriegsspiel_shared.rulebook.battle import Kind, Morale, PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import ordinal
from kriegsspiel_shared.view import Goal


@lru_cache(maxsize=1 << 12)
def _iso(start: str, time: Time) -> str:
    return (datetime.fromisoformat(start) + timedelta(seconds=time)).isoformat()


@frozen(eq=False)
class Theatre:
    """What everyone knows from the start."""

    title: str
    situation: str
    start: str
    """ISO 8601."""
    ends: Time | None
    sides: dict[SideId, str]
    ground: Ground
    rules: Rulebook
    shared_sight: bool = False
    """Whether what one leader sees is known at once to all his side."""
    council: bool = True
    """Whether each side's players may talk freely in the first window."""
    alliances: tuple[tuple[SideId, ...], ...] = ()
    goals: dict[SideId, Goal] = field(factory=dict)
    house_rules: tuple[str, ...] = ()
    """Each figure that the scenario has changed, in words."""
    underlay: str | None = None
    """The name of a picture of the ground, among the files that the game keeps."""
    named: tuple[Place, ...] = ()
    """The places of the ground that the umpire has named."""

    @cached_property
    def hooks(self) -> BattleHooks:
        return hooks_for(self.rules)

    @cached_property
    def camps(self) -> dict[SideId, tuple[SideId, ...]]:
        """For each side, itself and its allies."""
        alone = {side: (side,) for side in self.sides}
        return alone | {side: alliance for alliance in self.alliances for side in alliance}

    def sole_enemy(self, side: SideId) -> SideId | None:
        others = [other for other in self.sides if other not in self.camps[side]]
        return others[0] if len(others) == 1 else None

    def moment(self, time: Time) -> datetime:
        return datetime.fromisoformat(self.start) + timedelta(seconds=time)

    def iso(self, time: Time) -> str:
        return _iso(self.start, time)

    def hour(self, time: Time) -> str:
        """'09:40'; on campaign, '09:40 on the 16th'."""
        moment = self.moment(time)
        hour = moment.strftime("%H:%M:%S" if self.rules.pulse_seconds % 60 else "%H:%M")
        return f"{hour} on the {ordinal(moment.day)}" if self.hooks.names_the_day else hour

    def dated(self, time: Time, now: Time) -> str:
        """With the day and month, unless it is a battle's hour on the same day as `now`."""
        moment = self.moment(time)
        if self.hooks.names_the_day:
            return f"{moment:%H:%M} on {moment.day} {moment:%B}"
        today = moment.date() == self.moment(now).date()
        return self.hour(time) if today else f"{self.hour(time)} on {moment.day} {moment:%B}"

    def is_dark(self, time: Time) -> bool:
        return self.rules.sight.is_dark(self.moment(time).hour)

    def due(self, friend: Friend) -> str:
        latest = f" to {self.hour(friend.arrives_by)}" if friend.arrives_by else ""
        return f"due {self.hour(friend.arrives)}{latest}"


@frozen(eq=False)
class Muster:
    """What every leader of one side knows from the start."""

    side: SideId
    commander: UnitId
    briefing: str
    retreat: str
    units: dict[UnitId, Friend]
    allied: dict[UnitId, Friend] = field(factory=dict)
    """Allies have told one another what troops they have and where, but not their orders."""
    depots: tuple[Hex, ...] = ()
    """Its own and its allies'. With none, food comes by the roads from its own edge of the map."""

    @property
    def front(self) -> str:
        """The way that the army faces: away from its own edge of the map."""
        return turned(self.retreat, 2)

    @cached_property
    def friends(self) -> dict[UnitId, Friend]:
        return self.units | self.allied


@frozen(eq=False)
class Outlook:
    theatre: Theatre
    muster: Muster
    knowledge: Knowledge
    clock: Time

    @property
    def ground(self) -> Ground:
        return self.theatre.ground

    @property
    def rules(self) -> Rulebook:
        return self.theatre.rules

    @cached_property
    def friends(self) -> dict[UnitId, Friend]:
        return self.muster.friends | self.knowledge.friends

    @cached_property
    def newcomers(self) -> tuple[Friend, ...]:
        """The friends whom he knows of that have joined since the start."""
        mustered = self.muster.friends
        return tuple(each for each in self.knowledge.friends.values() if each.id not in mustered)

    @cached_property
    def roll(self) -> dict[UnitId, Friend]:
        """Every friend, those of the muster as they stood at the start."""
        return self.muster.friends | {each.id: each for each in self.newcomers}

    @property
    def me(self) -> Friend:
        return self.friends[self.knowledge.owner]

    @property
    def figure(self) -> Friend:
        """Whom `me` means: himself, or the person who has taken his place."""
        return self.friends[self.knowledge.figure or self.knowledge.owner]

    def is_ours(self, side: SideId | None) -> bool:
        """Whether it is his own side or an ally."""
        return side in self.theatre.camps[self.muster.side]

    def kind(self, friend: Friend) -> Kind:
        return self.theatre.rules.kinds[friend.kind]

    def skills(self, friend: Friend) -> dict[str, int]:
        return self.kind(friend).skills_with(friend.skills)

    @cached_property
    def threats(self) -> list[Contact]:
        """The enemy troops that he believes are still where they were seen, and able to fight."""
        return [c for c in self.enemies if c.looks.morale is not Morale.BROKEN]

    @cached_property
    def enemies(self) -> list[Contact]:
        """The same, with those that are running."""
        kinds = self.rules.kinds
        return [
            contact
            for contact in self.knowledge.contacts
            if not contact.vacated and (not contact.looks.kind or kinds[contact.looks.kind].troops)
        ]

    @property
    def in_contact(self) -> bool:
        """Whether he, or anyone who can call out to him, sees the enemy or is under fire."""
        heard = (each for each in self.knowledge.friends.values() if each.reported == self.clock)
        return any(c.in_sight for c in self.threats) or any(each.fighting for each in heard)

    def units_of(self, leader: Friend) -> list[Friend]:
        """The troops directly under a leader, himself included if he is a body of troops."""
        return [
            friend
            for friend in self._with_those_under(leader.id)
            if (friend.id == leader.id or not friend.leads) and self.kind(friend).troops
        ]

    def _with_those_under(self, leader: UnitId) -> list[Friend]:
        if leader not in self._commands:
            friends = self.friends.values()
            self._commands[leader] = [f for f in friends if f.leader == leader or f.id == leader]
        return self._commands[leader]

    @cached_property
    def _commands(self) -> dict[UnitId, list[Friend]]:
        return {}

    def leaders_under(self, leader: Friend) -> list[Friend]:
        return [f for f in self._with_those_under(leader.id) if f.leader == leader.id and f.leads]

    @cached_property
    def subordinates(self) -> list[Friend]:
        """All who are anywhere below him."""
        me, friends = self.knowledge.owner, self.friends
        leaders = {friend.leader for friend in friends.values()}
        his = {me, *(each for each in leaders if each and self.is_under(friends[each], me))}
        return [friend for friend in friends.values() if friend.leader in his]

    def is_under(self, friend: Friend, leader: UnitId) -> bool:
        """Whether a unit is anywhere below a leader in the chain of command."""
        above = friend.leader
        # After a change in the chain of command, old and new reports may together make a loop.
        for _ in self.friends:
            if above is None or above == leader:
                return above is not None
            above = self.friends[above].leader
        return False

    def leader_for(self, friend: Friend) -> Friend:
        """The leader through whom an order to this unit goes."""
        return friend if friend.leads or friend.leader is None else self.friends[friend.leader]

    def paid_for(self, friend: Friend) -> Friend:
        """Whom he must pay to command, so that an order reaches this unit."""
        return friend if self.rules.command.pool is PoolKind.UNITS else self.leader_for(friend)

    def radius(self, leader: Friend) -> int:
        """In hexes."""
        return self.rules.command.leader_radius_hexes(leader.rating, self.ground)

    def still_to_come(self, friend: Friend) -> bool:
        """He assumes that a friend has arrived once he is due. Of himself, he knows the truth."""
        awaited = friend.due_by > self.clock or friend.id == self.knowledge.owner
        return friend.presence is Presence.EXPECTED and awaited

    @property
    def taking_over(self) -> bool:
        """Whether he has succeeded a fallen general, and has not yet the command in hand."""
        return self.me.takes_over > self.clock

    def in_reach(self, person: Friend) -> bool:
        """Whether he believes that his voice, or a radio, would carry to one of his side."""
        rules, friends = self.rules.for_skirmish.voice, self.friends.values()
        radios = (f.at for f in friends if f.body.radio and f.presence is Presence.PRESENT)
        spoken_at = voices(rules, self.ground, self.figure.at, radios)
        return hears(rules, self.ground, spoken_at, person.at)

    def within_earshot(self, leader: Friend) -> bool:
        return self.theatre.hooks.can_talk_to(self, leader) or self.in_council_with(leader)

    def in_council_with(self, leader: Friend) -> bool:
        """Only those who are on the field at the start can sit in it."""
        sits = self.theatre.council and self.clock == 0
        mustered = (self.muster.units.get(each.id) for each in (self.me, leader))
        return sits and all(each and each.present for each in mustered)

    def price(self, leader: Friend) -> int | None:
        """What a command costs, by where he believes the leader to be. None if it is too far."""
        if self.rules.command.pool is PoolKind.UNITS:
            return None if leader.id == self.figure.id else 1
        if self.still_to_come(leader) or self.still_to_come(self.me) or self.taking_over:
            return None
        metres = self.ground.metres(self.me.at, leader.at)
        return command_price(self.rules.command, self.me.rating, metres)
