"""What persons were seen to do. A count's number, such as '(2)', only orders the sentences."""

import re

from kriegsspiel_server.model import events, news
from kriegsspiel_server.model.scenes import Doing, Scene
from kriegsspiel_shared.geometry.hexes import bearing
from tests.server.views.truth import words
from tests.server.views.truth.forms.enemy import seen_at
from tests.server.views.truth.forms.table import compiled, each_matches, form

_UNSEEN = compiled("(?:someone|(?P<ours>one of our men|our {noun}),) unseen to the {point},?")
_CONTACT = compiled(r"(?:{noun} )?E{number}")
_AT_WHOM = "(?: at {whom:text})?"
_HIT = "(?:is|are) hit(?: in the {part:noun})?(?: by {whom:text}'s fire)?, "
_DEEDS = {
    Doing.FIRES: f"(?:fires?{_AT_WHOM}|loses his head, and fires again at the same spot)",
    Doing.STRIKES: f"(?:strikes{_AT_WHOM}|lashes out again at the same spot)",
    Doing.THROWS: "throws a grenade" + _AT_WHOM,
    Doing.DASHES: "(?:makes? a dash|(?P<gait>walk|crawl)s? on)",
    Doing.DIVES: "dives? for cover",
    Doing.DROPS: "drops? flat",
    Doing.RELOADS: "starts? to reload",
    Doing.LETS_GO: "is reloading, and has to let {whom:text} go",
    Doing.FALLS: _HIT + "and goes down",
    Doing.HURT: _HIT + "but keeps going",
    Doing.SAVED: _HIT + "and saved by armour",
    Doing.TUMBLES: r"falls (?:from a height|(?P<detail>\d+ m))",
    Doing.SUCCUMBS: "(?:(?P<detail>(?:is|has|takes|sickens)[a-z ]*), and )?goes down",
    Doing.SUFFERS: "(?P<detail>(?:is|has|takes|sickens)[a-z ]*)",
    Doing.LIFTS: "picks up {whom:text}",
    Doing.PUTS_DOWN: "puts {whom:text} down",
    Doing.TENDS: "sees to {whom:text}",
    Doing.CLICKS: "pulls the trigger again and again on an empty gun",
    Doing.TURNS: "turns? to the danger",
    Doing.RISES: "gets up to look",
    Doing.AIMS: "takes aim",
    Doing.FREEZES: "freezes?",
    Doing.STAYS: "(?:is|are) too rattled to act",
    Doing.GOES_ON: "go(?:es)? blindly on",
    Doing.FUMBLES: "(?:is|are) still fumbling to reload",
    Doing.NOTICES: "feels only now a wound(?: in the {part:noun})?",
    Doing.WORSENS: "collapses from loss of blood",
    Doing.DIES: "has died",
    Doing.TENDED: "has done what can be done for {whom:text}",
    Doing.BOTCHES: "cannot stop the bleeding, and tries again",
    Doing.DONE: "(?:is|are) in position {place}",
    Doing.CANNOT: "(?P<detail>(?:can|has|finds|is|sees|does)\\w* .+)",
    Doing.LAST_ROUND: "has no more ammunition",
    Doing.UNHEARD: "do(?:es)? not answer, so you will keep calling",
    Doing.HEARS: "ha(?:s|ve) your order now",
}


def person(*patterns, **fixed):
    return form(*(rf"(?:\(\d+\) )?{each}" for each in patterns), scales=("persons",), **fixed)


def _marks(told, number):
    """The hexes at which he has had a contact marked. The number itself is only a label."""
    known = (game.knowledge[told.writer] for game in (told.since, told.step.game))
    spots = {c.at for each in known for c in each.contacts if c.number == number}
    spots |= {each.at for each in told.noticed(news.Sighted) if each.contact == number}
    glimpses = (g for scene in told.noticed(Scene) for m in scene.moments for g in m.glimpses)
    figures = (figure for each in glimpses for figure in (each.who, each.whom) if figure)
    return spots | {each.at for each in figures if each.contact == number}


def is_called(told, step, word, figure):
    """Whether some words fit a man, and his leader could tell as much of him."""
    unit, plain = step.units[figure.friend], word[0].lower() + word[1:]
    friendly, noun = unit.side in told.camp, told.history.kind(unit).noun
    if unseen := _UNSEEN.fullmatch(plain):
        ears = {at for man in told.sight.party(told.writer, step) for at in _trail(told, step, man)}
        return (
            friendly == bool(unseen["ours"])
            and unseen["noun"] in (None, noun)
            and any(bearing(ear, figure.at) == unseen["point"] for ear in ears)
        )
    if friendly or word == "someone":
        return plain == "someone" or word.lower() == unit.name.lower()
    if told.sight.metres(told.writer, step, figure.at) is None:
        return False
    if contact := _CONTACT.fullmatch(word) or _CONTACT.fullmatch(plain):
        return contact["noun"] in (None, noun) and figure.at in _marks(told, int(contact["number"]))
    return told.history.kind(unit).beast and word.lower() == unit.name.lower()


def _trail(told, step, man):
    """Where he stood, if he is the leader or the man who has taken the leader's place."""
    figures = {each.command.figure or each.id for each in step.states(told.writer)}
    return step.trails[man] if man in figures else ()


def _glimpses(told, *doings):
    return [(step, g) for _, step in told.watches for g in step.glimpses if g.doing in doings]


def _is_borne_out(step, glimpse, part):
    """By the shots, the wounds and the man's state."""
    unit, doing = glimpse.who.friend, glimpse.doing
    now = step.units[unit]
    wounds = [each for each in step.of(events.Wounded) if each.unit == unit]
    if doing in (Doing.FALLS, Doing.HURT):
        hit = any(each.grade and part in (None, each.location) for each in wounds)
        return hit and now.man.wounds and (now.down or doing is Doing.HURT)
    return {
        Doing.FIRES: any((e.unit, e.at) == (unit, glimpse.at) for e in step.of(events.Fired)),
        Doing.NOTICES: any(part in (None, each.location) for each in now.man.wounds),
        Doing.SAVED: any(not each.grade for each in wounds),
        Doing.SUCCUMBS: now.down,
        Doing.WORSENS: now.down,
        Doing.DIES: any(each.grade.lower() == "dead" for each in now.man.wounds),
    }.get(doing, True)


def did(told, who, doing, whom=None, part=None, place=None, detail=None, gait=None):
    def is_aimed(step, glimpse):
        if whom == "his own wound":
            return glimpse.whom and glimpse.whom.friend == glimpse.who.friend
        spot = re.sub(r"the [a-z ]+ at (?=\d)", "", whom)
        at_a_place = glimpse.at and told.fits(f"at {spot}", glimpse.at)
        return at_a_place or (glimpse.whom and is_called(told, step, whom, glimpse.whom))

    def has_done(name):
        return any(
            is_called(told, step, name, glimpse.who)
            and (not whom or is_aimed(step, glimpse))
            and (not place or told.fits(place, *step.trails[glimpse.who.friend] & {glimpse.at}))
            and (detail or gait) in (None, glimpse.detail)
            and _is_borne_out(step, glimpse, part)
            for step, glimpse in _glimpses(told, doing)
        )

    return all(map(has_done, [who] if "unseen" in who else words.items(who)))


for _doing, _pattern in _DEEDS.items():
    person("{who} " + _pattern, doing=_doing)(did)


@person("A grenade bursts (?:somewhere to the {point}|{place})")
def burst(told, point, place):
    return any(
        told.fits(place, each.at)
        if place
        else any(
            bearing(ear, each.at) == point for man in step.units for ear in _trail(told, step, man)
        )
        for step, each in _glimpses(told, Doing.BURSTS)
    )


@person("{who} is out of the fight, and you go on as {heir:names}")
def took_over(told, who, heir):
    was, now = (game.world.units[told.writer] for game in (told.since, told.step.game))
    fallen, figure = (told.step.units[each.command.figure or each.id] for each in (was, now))
    return fallen.down and (who.lower(), heir) == (fallen.name.lower(), figure.name)


@person("The door {place} is (?P<state>open|shut)")
def door(told, place, state):
    grounds = [game.theatre.ground for game in (told.step.before, told.step.game)]
    doors = (at for at, _ in told.step.game.world.terrain if told.fits(place, at))
    return any(each.at(at).is_shut == (state == "shut") for at in doors for each in grounds)


@person(r"Enemy: {label:text} \(E{number}\) {place}(?:, and {more:number} more)?")
def man_seen(told, label, number, place, more=None):
    marks = _marks(told, int(number))
    new = told.outlook.knowledge.contacts_made - told.earlier.knowledge.contacts_made
    return (not more or int(more) < new) and any(
        seen.at in marks
        and label in ("someone", f"a {told.history.kind(seen.unit).noun}", seen.unit.name)
        for seen in seen_at(told, place)
    )


@person("In sight: {text}")
def men_seen(told, text):
    def are_there(who, place):
        men = words.items(who)
        enough = len(men) <= len({each.unit.id for each in seen_at(told, place)})
        pattern = r"{label:text} \(E{number}\)"
        return enough and each_matches(pattern, men, lambda **x: man_seen(told, place=place, **x))

    return each_matches(r"(?P<who>.+\)) {place}", text.split("; "), are_there)


@person("{who} (?:is|are) (?P<state>wounded|down|dying|dead)(?:, without first aid)?")
def is_hurt(told, who, state):
    """Of a friend, it was so when he was last seen or heard. An enemy is shown as down, too."""

    def is_so(man):
        grades = {wound.grade.lower() for wound in man.man.wounds}
        return {"wounded": grades, "down": man.down, "dying": "kia" in grades}.get(
            state, "dead" in grades
        )

    def is_friend(name):
        known = (u for u in told.outlook.friends.values() if u.name.lower() == name.lower())
        return any(is_so(man) for each in known for man in told.step.states(each.id))

    def is_enemy(name):
        number = re.search(r"E(\d+)$", name)
        contacts = told.outlook.knowledge.contacts
        his = [c for c in contacts if (c.number == int(number[1]) if number else c.looks.name)]
        fell = did(told, name, Doing.FALLS) or did(told, name, Doing.SUCCUMBS)
        return state == "down" and fell and any(each.looks.morale == "broken" for each in his)

    return all(is_friend(name) or is_enemy(name) for name in words.items(who))


@person("Someone unseen is firing, to the {text}")
def under_fire(told, text):
    return all(did(told, f"someone unseen to the {x}", Doing.FIRES) for x in words.items(text))


@person("Too rattled to do as told: {who}")
def rattled(told, who):
    glimpses = [(step, each) for step, each in _glimpses(told, *Doing) if each.repeating]
    return all(
        any(is_called(told, step, name, each.who) for step, each in glimpses)
        for name in words.items(who)
    )


@person("No word from {who}")
def out_of_earshot(told, who):
    friends = told.outlook.friends.values()
    return set(words.items(who)) <= {u.name for u in friends if u.reported < told.step.clock}


@person("Nobody is seen to be hit")
def nobody_hit(told):
    glimpses = (g for scene in told.noticed(Scene) for m in scene.moments for g in m.glimpses)
    return not any(each.doing in (Doing.FALLS, Doing.HURT) for each in glimpses)
