"""What has been named so far in a line, and where the order has brought its addressee."""

from typing import Any

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Spot
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.answer_codes import Code


class Pointer:
    """A line is read from left to right, so 'it' can be the last thing that was named."""

    def __init__(self, outlook: Outlook, who: Friend) -> None:
        self.outlook, self.terrain, self.who = outlook, outlook.ground, who
        self.here = who.at
        """Where the order has brought him so far."""
        self.arrived: Spot | None = None
        self.verb = ""
        """What is to be done to what is being read."""
        self.to_be_taken: set[Hex] = set()
        self.to_be_held: set[Hex] = set()
        self.named: list[Site] = []
        self.by_the_river = False
        self.elsewhere: set[Hex] = set()
        """Places that he is to leave or avoid, so that 'the town' may well be another."""
        self.watched: set[Hex] = set()
        """Places that were named in a condition."""
        self.won: set[Hex] = set()
        self.either_friend = False
        """The last condition named two friends, and 'him' might be either."""
        self.rival: str | None = None
        """The verb of a step whose place is not the last that was named, but may be 'it'."""
        self.falls_to_us = False
        """A place was said to fall, and only the state of the field says that it is to us."""

    @property
    def hostile(self) -> bool:
        return self.verb in HOSTILE

    def note(self, site: Site) -> Site:
        self.named.append(site)
        return site

    def note_at(self, at: Hex, name: str | None = None, **more: Any) -> Site:
        if not self.verb:
            self.watched.add(at)
        return self.note(Site(Spot(at, name), **more))

    def last_place(self, feature: str | None = None) -> Spot | None:
        spots = (site.spot for site in reversed(self.named) if site.spot and not site.friend)
        fits = (
            s for s in spots if not feature or landscape.is_a(self.terrain, s.at, s.name, feature)
        )
        return next(fits, None)

    def last_friend(self) -> Friend | None:
        if self.either_friend:
            raise RefusalError(Code.AMBIGUOUS_NAME, "Which of the two is meant? Name him.")
        return next((site.friend for site in reversed(self.named) if site.friend), None)

    def of_friend(self, friend: Friend) -> Site:
        place = self.terrain.named.get(friend.at)
        return self.note_at(
            friend.at, place.name if place and place.at == friend.at else None, friend=friend
        )
