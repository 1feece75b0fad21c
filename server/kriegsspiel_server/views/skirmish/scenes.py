"""What persons were seen to do, in sentences. An exchange is told count by count."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.scenes import Doing, Figure, Glimpse, Moment, Scene
from kriegsspiel_server.views.news.teller import Sentence
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.text import capital, listed

_DEEDS = {
    Doing.FIRES: "fires{at_whom}",
    Doing.STRIKES: "strikes{at_whom}",
    Doing.THROWS: "throws a grenade{at_whom}",
    Doing.DASHES: "makes a dash",
    Doing.DIVES: "dives for cover",
    Doing.DROPS: "drops flat",
    Doing.RELOADS: "starts to reload",
    Doing.LETS_GO: "is reloading, and has to let {whom} go",
    Doing.FALLS: "is hit{in_the}{by}, and goes down",
    Doing.TUMBLES: "falls {detail}",
    Doing.SUCCUMBS: "{detail}, and goes down",
    Doing.SUFFERS: "{detail}",
    Doing.LIFTS: "picks up {whom}",
    Doing.PUTS_DOWN: "puts {whom} down",
    Doing.TENDS: "sees to {whom}",
    Doing.CLICKS: "pulls the trigger again and again on an empty gun",
    Doing.TURNS: "turns to the danger",
    Doing.RISES: "gets up to look",
    Doing.AIMS: "takes aim",
    Doing.FREEZES: "freezes",
    Doing.STAYS: "is too rattled to act",
    Doing.GOES_ON: "goes blindly on",
    Doing.FUMBLES: "is still fumbling to reload",
    Doing.HURT: "is hit{in_the}{by}, but keeps going",
    Doing.SAVED: "is hit{by}, and saved by armour",
    Doing.NOTICES: "feels only now a wound{in_the}",
    Doing.WORSENS: "collapses from loss of blood",
    Doing.DIES: "has died",
    Doing.TENDED: "has done what can be done for {whom}",
    Doing.BOTCHES: "cannot stop the bleeding, and tries again",
    Doing.DONE: "is in position {where}",
    Doing.CANNOT: "{detail}",
    Doing.LAST_ROUND: "has no more ammunition",
    Doing.UNHEARD: "does not answer, so you will keep calling",
    Doing.HEARS: "has your order now",
}
_REPEATS = {
    Doing.FIRES: "loses his head, and fires again at the same spot",
    Doing.STRIKES: "lashes out again at the same spot",
}
_SLOW_DASHES = {"walk": "walks on", "crawl": "crawls on"}
_HITS = (Doing.FALLS, Doing.SUCCUMBS, Doing.HURT, Doing.SAVED)
_UNEXPLAINED = {Doing.TUMBLES: "falls from a height", Doing.SUCCUMBS: "goes down"}
_PLURALS = {"is": "are", "has": "have", "does": "do", "goes": "go"}
_SHARED = {
    *(Doing.FIRES, Doing.DASHES, Doing.DIVES, Doing.DROPS, Doing.RELOADS, Doing.TURNS, Doing.DONE),
    *(Doing.FREEZES, Doing.STAYS, Doing.GOES_ON, Doing.FUMBLES, Doing.UNHEARD, Doing.HEARS),
}


@frozen
class SceneTeller:
    theatre: Theatre
    friends: Mapping[UnitId, Friend]

    def lines(self, scene: Scene) -> Iterator[Sentence]:
        """The counts that were seen are numbered in the order in which they came. A line ends
        where someone is hit."""
        numbered, parts, counts = scene.exchange and len(scene.moments) > 1, [], []
        for number, moment in enumerate(scene.moments, start=1):
            heading = self._heading(moment, number if numbered else None)
            parts.append(heading + (text := " ".join(self.sentences(moment.glimpses))))
            if numbered and moment.count is None:
                counts.append((number, text))
            hit = next((each for each in moment.glimpses if each.doing in _HITS), None)
            if hit or number == len(scene.moments):
                about = hit or moment.glimpses[0]
                at = about.at or about.who.at
                yield Sentence(" ".join(parts), at, about.who.friend, tuple(counts))
                parts, counts = [], []

    def _heading(self, moment: Moment, number: int | None) -> str:
        if moment.count is not None:
            return "Extra action: " if moment.extra else f"Count {moment.count}: "
        return f"({number}) " if number else ""

    def sentences(self, glimpses: Iterable[Glimpse]) -> list[str]:
        """Those who do the same thing share a sentence."""
        subjects: dict[tuple[str, object], list[str]] = {}
        for each in glimpses:
            shared = each.doing in _SHARED and not each.who.bearing
            shared = shared and not (each.repeating and each.doing in _REPEATS)
            key = self._predicate(each), None if shared else each.who
            subjects.setdefault(key, []).append(self._subject(each))
        found = []
        for (predicate, _), names in subjects.items():
            if len(names := list(dict.fromkeys(names))) > 1:
                verb, space, rest = predicate.partition(" ")
                predicate = _PLURALS.get(verb, verb.removesuffix("s")) + space + rest
            found.append(capital(f"{listed(names)} {predicate}."))
        return found

    def name(self, figure: Figure) -> str:
        if figure.friend:
            return self.friends[figure.friend].name
        kinds = self.theatre.rules.kinds
        # The first kind in the rulebook is the ordinary one, so it is not named.
        noun = kinds[figure.kind].noun if figure.kind and figure.kind != next(iter(kinds)) else ""
        if figure.ours:
            return f"{f'our {noun}' if noun else 'one of our men'}, unseen to the {figure.bearing},"
        if figure.contact is None:
            return f"someone unseen to the {figure.bearing}" if figure.bearing else "someone"
        return figure.name or f"{noun} E{figure.contact}".lstrip()

    def _subject(self, glimpse: Glimpse) -> str:
        if glimpse.doing is Doing.TAKES_OVER and glimpse.whom:
            return self.name(glimpse.whom)
        return "a grenade" if glimpse.doing is Doing.BURSTS else self.name(glimpse.who)

    def _predicate(self, glimpse: Glimpse) -> str:
        doing, ground = glimpse.doing, self.theatre.ground
        place = where(ground, glimpse.at) if glimpse.at else ""
        if doing is Doing.BURSTS:
            return f"bursts {place or f'somewhere to the {glimpse.who.bearing}'}"
        if doing is Doing.TAKES_OVER:
            return f"is out of the fight, and you go on as {self.name(glimpse.who)}"
        if doing is Doing.DASHES and glimpse.detail in _SLOW_DASHES:
            return _SLOW_DASHES[glimpse.detail]
        whom = self.name(glimpse.whom) if glimpse.whom else "someone"
        if glimpse.whom and glimpse.whom.friend and glimpse.whom.friend == glimpse.who.friend:
            whom = "his own wound"
        at_a_place = f" at {self._spot(glimpse.at)}" if glimpse.at else ""
        if doing in _UNEXPLAINED and not glimpse.detail:
            return _UNEXPLAINED[doing]
        words = _REPEATS.get(doing) if glimpse.repeating else None
        return (words or _DEEDS[doing]).format(
            at_whom=f" at {whom}" if glimpse.whom else at_a_place,
            whom=whom,
            by=f" by {whom}'s fire" if glimpse.whom else "",
            in_the=f" in the {glimpse.detail}" if glimpse.detail else "",
            where=place,
            detail=glimpse.detail,
        )

    def _spot(self, spot: Hex) -> str:
        ground = self.theatre.ground
        if place := ground.named.get(spot):
            return place.name
        terrain = ground.at(spot)
        return (
            f"the {terrain.name} at {spot}" if terrain.aperture or terrain.swings_to else str(spot)
        )
