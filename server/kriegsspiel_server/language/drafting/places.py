"""The clauses that say where: at or to what place."""

from typing import Any

from attrs import evolve
from lark import Token, Tree

from kriegsspiel_server.language.drafting.clerk import SAME_PLACE, STAYS, STEPS, Clerk, refuse
from kriegsspiel_server.language.drafting.lending import as_troops, check_not_a_target, units_meant
from kriegsspiel_server.language.drafting.senses import (
    check_bound_for,
    goes_with_a_friend,
    is_bound_for,
    is_water,
)
from kriegsspiel_server.language.drafting.steps import Step, relief_refused
from kriegsspiel_server.language.pointing.marks import lying
from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.language.pointing.sites import bank_of, edge
from kriegsspiel_server.language.vocabulary import HOSTILE
from kriegsspiel_server.model.conditions import Arrives
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import bearing, distance
from kriegsspiel_shared.protocol.answer_codes import Code

_GOING = ("MARCH", "WITHDRAW", "RETURN", "SCOUT")
_GOES_WITH = ("go ", "ride ", "march ", "move ")
_ESCORTS = ("follow", "escort", "accompan", *_GOES_WITH)
_GO_OR_WAIT = (
    "Is he to go there, or to wait until he sees them there? Write 'attack the enemy at PLACE', "
    "or 'if you see the enemy at PLACE, attack'."
)


def _fill(clerk: Clerk, tree: Any, *, locating: bool = False) -> Site | None:
    """Give a place to the last step, if it still wants one. Otherwise returns the place."""
    last = clerk.last
    site: Site = clerk.read(tree, last.verb if last else "MARCH")
    if last is None or clerk.joint not in (None, "COMMA") or (last.forbidden and clerk.joint):
        return site
    had = last.site
    if had and had.when and had.enemy and not had.enemy.near:
        raise refuse(_GO_OR_WAIT)
    aims = last.verb in HOSTILE or last.verb in ("SCOUT", "SCREEN", "HOLD", "HALT", "DEFEND")
    if had and had.feature == "river" and site.spot and last.words.lower() in ("pass", "force"):
        last.verb = "CROSS"
    if (
        had is None
        or had.feature in ("here", "road")
        or (had.feature == "river" and last.verb == "CROSS")
    ):
        if last.words.lower() in ("cut", "block") and site.close_by and site.limit:
            raise refuse("Behind it for him, or for the enemy? Give the side by the compass.")
        if last.words.lower() == "pass" and site.limit and not last.forbidden:
            raise refuse("Say where he is to go, and give the way with 'via'.")
        clerk.aim(last, site)
        goes_with_a_friend(clerk, last, site, abreast=locating)
    elif had.beside_river and locating and site.feature != "river" and is_water(clerk, site):
        side = Token("BEARING", had.beside_river)  # 'On the west bank at the ford'.
        clerk.aim(last, edge(clerk.pointer, side, site))
    elif had.beside_river and not had.spot and (bank := _bank_near(clerk, had, site)):
        clerk.aim(last, bank)  # 'On the west bank opposite the mill'.
    elif had.enemy and site.limit and last.verb == "PURSUE" and last.forbidden:
        last.limit = site
    elif had.enemy and aims and not (had.spot or had.enemy.near or site.is_a_way):
        last.site = evolve(had, enemy=evolve(had.enemy, near=site.place()))
        clerk.pointer.named.append(last.site)
    elif had.feature and site.limit and (found := lying(clerk.pointer, had, site)):
        clerk.aim(last, found)
    elif had.is_a_way and site.is_a_way and not (had.bearing and site.bearing):
        last.site = Site(bearing=had.bearing or site.bearing, metres=had.metres or site.metres)
    elif had.metres and not had.bearing and site.limit:
        raise refuse("Give a distance from a place as in '1 km north of the mill'.")
    elif had.metres and not had.bearing and site.spot:
        last.site = evolve(had, bearing=bearing(clerk.pointer.here, site.spot.at))
    elif had.friend and site.feature == "there":
        # In 'wait for him there', it is not where he is now.
        if clerk.came_from and last.verb != "SUPPORT":
            with_friend_at(clerk, last, had.friend, Site(clerk.came_from))
    elif had.friend and not site.is_a_way:
        with_friend_at(clerk, last, had.friend, site)
    elif had.bearing and not had.metres and site.spot and last.verb in STAYS:
        clerk.aim(last, edge(clerk.pointer, Token("BEARING", had.bearing), site))
    elif (had.is_a_way and not site.is_a_way) or _says_more(clerk, had, site):
        clerk.aim(last, site)
    elif not _only_locates(clerk, had, site, locating=locating):
        return site
    return None


def _bank_near(clerk: Clerk, side: Site, site: Site) -> Site | None:
    if not (side.beside_river and site.spot):
        return None
    bank = bank_of(clerk.pointer, side.beside_river, site.spot.at)
    return bank if bank.spot and distance(bank.spot.at, site.spot.at) <= SAME_PLACE else None


def _only_locates(clerk: Clerk, had: Site, site: Site, *, locating: bool) -> bool:
    """A second place may be left out if it says where the first is, and is no other goal."""
    if not (had.spot and site.spot) or distance(had.spot.at, site.spot.at) > SAME_PLACE:
        return False
    names = {place.name for place in clerk.outlook.ground.places}
    two = had.spot != site.spot and {had.spot.name, site.spot.name} <= names
    return not two or (is_water(clerk, had) and locating)


def _says_more(clerk: Clerk, had: Site, site: Site) -> bool:
    """'The river at the ford', 'the ford on the west bank'."""
    if had.feature == "river" and not had.beside_river and not had.limit:
        return site.feature != "river" and is_water(clerk, site)
    return bool(site.beside_river and had.feature != "river" and is_water(clerk, had))


def with_friend_at(clerk: Clerk, step: Step, friend: Friend, site: Site) -> None:
    """'Follow him to the mill', 'join him at the mill', 'wait for him at the mill'."""
    spot = site.place()
    there = Arrives(friend.id, spot.at, spot.name)
    if step.forbidden or step.until:
        raise refuse(f"'{step.words}' names both {friend.name} and a place. Give one.")
    if friend.id == clerk.draft.addressee.id:
        clerk.aim(step, site)
    elif step.verb == "SUPPORT" and step.words.lower().startswith(_ESCORTS):
        _escort(clerk, step, friend, site)
    elif step.verb in ("JOIN", "MARCH", "AWAIT") or step.words.lower() == "wait":
        step.verb = "MARCH"
        clerk.aim(step, site)
        if friend.id != clerk.outlook.me.id or distance(friend.at, spot.at) > SAME_PLACE:
            clerk.add(Step("AWAIT", words="wait for", implied=True)).until = there
    elif step.verb == "RELIEVE":
        raise relief_refused(friend.name)
    elif step.verb in ("WITHDRAW", "RETURN"):
        clerk.aim(step, site)
    else:
        check_bound_for(clerk, friend, site)


def _escort(clerk: Clerk, step: Step, friend: Friend, site: Site) -> None:
    """One who is to go there with a friend goes, even if the friend has not been sent."""
    spot = site.place()
    sent = is_bound_for(clerk, friend, spot)
    his = clerk.outlook.is_under(friend, clerk.draft.addressee.id) and not friend.leads
    if his and not sent:
        place = spot.name or spot.at
        raise refuse(f"Who is to go? Write 'march to {place}', or 'send {friend.name} to' it.")
    if not (sent or step.words.lower().startswith(_GOES_WITH)):
        check_bound_for(clerk, friend, site)
    if sent:
        step.until = Arrives(friend.id, spot.at, spot.name)
    else:
        step.verb = "MARCH"
        clerk.aim(step, site)


def along(clerk: Clerk, tree: Any) -> None:
    last = clerk.last
    if last is None or last.verb in (*STAYS, "FORM"):
        at(clerk, tree)
    elif (
        last.site is None
        and clerk.next_kind() == "toward"
        and clerk.glance(tree).feature == "river"
    ):
        clerk.add(Step("CROSS", forbidden=True, negated=True))
        clerk.branch.steps.append(clerk.branch.steps.pop(-2))
    elif last.site and not last.site.is_a_way:
        raise refuse("He cannot follow that. Give the way by places: 'via the mill'.")
    else:
        raise refuse("'Along' gives no end to the way. Say where he is to go.")


def _check_not_a_side(clerk: Clerk, tree: Any) -> None:
    """'Skirt the wood to the south' does not say how widely."""
    if clerk.previous == "avoid" and not clerk.joint and tree.data == "onward":
        raise refuse("To pass it on one side, give a place to go by: 'via 12,10'.")


def no_further(clerk: Clerk, _: Token, point: Token | None) -> None:
    last = clerk.last
    if last is None or last.forbidden or last.site is None or last.site.spot is None:
        raise refuse("No further than what? Write 'do not go beyond PLACE'.")
    bound = Site(last.site.spot, limit=(last.site.spot, point.value) if point else None)
    clerk.add(Step("MARCH", forbidden=True, negated=True)).limit = bound


def toward(clerk: Clerk, tree: Any) -> None:
    last = clerk.last
    _check_not_a_side(clerk, tree)
    if last and last.forbidden and last.site and clerk.joint == "OR":
        likewise(clerk, tree)  # 'Do not go into the wood or onto the hill'.
        return
    if last and last.verb == "DENY" and not clerk.joint and tree.data == "enemy":
        return  # 'Deny the ford to the enemy'.
    if clerk.previous == "face" and clerk.joint != "THEN" and not (last and last.verb == "MARCH"):
        raise refuse("Is he to face that way, or to go there? Give one front, or 'march to'.")
    if last and last.forbidden and last.verb == "FIGHT" and not clerk.joint:
        raise refuse("Say first where he is to go: 'march to the mill; avoid combat'.")
    if last and last.verb == "OUTFLANK" and last.site is None and not clerk.joint:
        raise refuse(f"Is he to 'march to' it, or to '{last.words}' the enemy there?")
    if last and last.verb == "PURSUE" and not clerk.joint:
        last.limit = clerk.read(tree)
    elif last and last.verb == "TURN" and last.site and last.site.bearing and not clerk.joint:
        last.verb = "MARCH"  # 'Turn north to the mill'.
        clerk.aim(last, clerk.read(tree, "MARCH"))
    elif last and last.verb in ("FORM", "CROSS", "QUIT") and not last.forbidden:
        site = clerk.read(tree, "MARCH")
        if last.verb == "QUIT" and site.friend and not clerk.joint:
            raise refuse("Say what he is to do instead, and give the other his own order.")
        placed = last.verb == "FORM" and site.limit and not last.site and not clerk.joint
        clerk.aim(last if placed else clerk.add(Step("MARCH")), site)
    elif site := _fill(clerk, tree):
        if last and not clerk.joint and last.verb not in ("MARCH", "SCOUT", "WITHDRAW"):
            raise refuse(f"'{last.words}' has two places. Join steps with 'then'.")
        if last and last.site and not clerk.joint:
            last.via.append(last.site)
            clerk.aim(last, site)
        else:
            goes_on = last is None or clerk.joint == "THEN" or last.verb in _GOING
            if last and site.enemy and not site.friend:
                raise refuse("The enemy is named there with no verb. Say what he is to do.")
            if not goes_on and site.is_a_way:
                raise refuse("Is he to 'face' that way, or to 'march' there afterwards?")
            again = last and clerk.joint == "THEN" and last.verb in ("SCOUT", "WITHDRAW")
            clerk.aim(clerk.add(Step(last.verb if last and again else "MARCH")), site)


def objective(clerk: Clerk, tree: Any) -> None:
    """It is where a step that has only a route leads. Otherwise it is to be taken."""
    steps = (s for s in reversed(clerk.branch.steps) if not s.forbidden and s.verb != "FORM")
    step = next(steps, None)
    if step is None or clerk.joint == "THEN" or step.verb == "CROSS":
        step = clerk.add(Step("OCCUPY", words="take"))
    elif step.verb not in ("MARCH", *HOSTILE) or (step.site and not step.site.bearing):
        raise refuse("That gives two places for one step. Join steps with 'then'.")
    elif not step.words:
        step.verb = "OCCUPY"
    clerk.aim(step, clerk.read(tree, step.verb))


def bound(clerk: Clerk, tree: Any) -> None:
    clerk.add(Step("MARCH", forbidden=True, negated=True)).limit = clerk.glance(tree)


def bound_for(clerk: Clerk, name: Token) -> None:
    """'Set out at nine for the mill', 'wait at the mill for Ney'."""
    tree = Tree("mark", [name])
    last, site = clerk.last, clerk.glance(tree)
    if last is None or last.forbidden or last.until or clerk.joint:
        raise refuse("'For' goes with 'set out' or 'wait', or with a span of time.")
    if site.friend and last.site and last.words.lower() == "wait":
        spot = last.site.place()
        last.until = Arrives(site.friend.id, spot.at, spot.name)
    elif last.verb == "QUIT" and not (site.friend or site.enemy):
        toward(clerk, tree)
    elif last.verb == "MARCH" and last.site is None and not (site.friend or site.enemy):
        clerk.aim(last, clerk.read(tree, "MARCH"))
    else:
        raise refuse("'For' goes with 'set out' or 'wait', or with a span of time.")


def up_to(clerk: Clerk, place: Token) -> None:
    """'March until the mill'."""
    last, ends = clerk.last, not clerk.rest or isinstance(clerk.rest[0], Token)
    goes = last and last.verb in ("MARCH", "WITHDRAW", "SCOUT", "PURSUE") and not last.forbidden
    if not goes or clerk.joint or not (ends or clerk.next_kind() in ("via", "by_road", "proviso")):
        raise refuse(f"Until {place} is what? Write 'is ours', 'is lost' or 'is clear'.")
    toward(clerk, Tree("mark", [place]))


def at(clerk: Clerk, tree: Any) -> None:
    if clerk.previous == "report" and not clerk.joint and not (clerk.last and clerk.last.site):
        raise refuse("Is he to go there? Write 'scout PLACE and report', or just 'report'.")
    way = clerk.last.via if clerk.last and clerk.previous == "via" and not clerk.joint else []
    if way and way[-1].feature == "river" and is_water(clerk, crossing := clerk.glance(tree)):
        way[-1] = crossing  # 'Crossing the river at the ford'.
        return
    if site := _fill(clerk, tree, locating=True):
        if clerk.last:
            raise refuse("That gives two places for one step. Join steps with 'then'.")
        hour = site.spot and not site.spot.name and site.spot.at.row in (15, 30, 45)
        if hour and clerk.next_kind("COMMA") in STEPS:
            raise refuse("Write a time as in 09:15, or give that hex a verb.")
        if clerk.waits_for:
            raise refuse("That gives a time and a place, but no verb. Say what he is to do.")
        hunts = clerk.previous == "stance" and not clerk.joint and clerk.fights_whom
        if hunts and not any(word in clerk.fights_whom for word in ("find", "meet", "encount")):
            raise refuse(_GO_OR_WAIT)
        clerk.aim(clerk.add(Step("MARCH" if hunts else "DEFEND")), site)
    if last := clerk.last:
        last.placed = True
        if last.verb in _GOING[:2] and last.site and last.site.enemy and last.site.friend:
            raise refuse("Whose are those? Write 'charge' them, or 'join' your own.")


def likewise(clerk: Clerk, tree: Any) -> None:
    """'With the infantry and the guns'."""
    troops = as_troops(tree)
    listed = clerk.previous == "with_troops" and clerk.joint == "AND"
    if troops and listed and clerk.next_kind() != "with_troops":
        clerk.draft.others += units_meant(clerk, troops)
    else:
        alone = clerk.last is None and not clerk.rest
        _another_place(clerk, tree)
        if alone:
            check_not_a_target(clerk)


def _another_place(clerk: Clerk, tree: Any) -> None:
    """A place alone goes on with what came before it."""
    last, listing = clerk.last, clerk.joint in ("AND", "COMMA", "OR")
    named = [getattr(each, "value", None) for each in tree.children]
    hailed = named == [clerk.chief]
    _check_not_a_side(clerk, tree)
    if hailed and clerk.paused and not clerk.rest:
        return
    ends_it = clerk.paused and not clerk.rest and isinstance(named[0], Friend) and not named[1:]
    if ends_it and last and last.site and not last.site.friend:
        raise refuse("A name stands there with no verb. Say what he is to do.")
    side = next((c for c in tree.children if getattr(c, "type", "") == "SIDE_OF"), "")
    if last is None and side.lower() == "close to":
        tree = tree.children[-1]  # With no other verb, that is one.
    if clerk.previous in ("avoid", "via") and listing:
        if clerk.previous == "avoid" or clerk.shuns_the_way:
            avoid(clerk, tree)
        else:
            _go_on_by(clerk, clerk.glance(tree))
    elif clerk.previous in ("from_", "from_flank", "face") and tree.data == "onward":
        raise refuse("Give one direction for each step or unit.")
    elif last and _says_it_again(clerk, last, tree):
        pass
    elif last and last.site and tree.data == "so_far" and clerk.joint:
        if clerk.joint != "COMMA" or not last.site.bearing or last.site.metres:
            raise refuse("Say which way he is to go: '1 km north'.")
        _fill(clerk, tree)
    elif last and clerk.joint and last.site:
        if clerk.joint == "BUT" or (not listing if last.forbidden else clerk.joint == "OR"):
            raise refuse("A name stands there with no verb. Say what he is to do.")
        another = clerk.joint == "THEN" or clerk.next_kind() == "with_troops"
        if last.verb in STAYS and not last.forbidden and not another:
            raise refuse(f"He can {last.words} only one thing at a time.")
        site = clerk.read(tree, last.verb)
        if site.enemy and last.verb not in HOSTILE:
            raise refuse("A name stands there with no verb. Say what he is to do.")
        goes_on = last.verb in ("CROSS", "QUIT") and not last.forbidden
        if goes_on and clerk.joint != "THEN":
            raise refuse("A name stands there with no verb. Say what he is to do.")
        waited = last.words.lower() == "wait" and not (last.forbidden or site.friend)
        verb = "MARCH" if waited or (goes_on and not is_water(clerk, site)) else last.verb
        step = Step(verb, words=last.words, forbidden=last.forbidden)
        step.listed = clerk.joint != "THEN" and not (last.until or last.waits_for)
        clerk.aim(clerk.add(step), site)
    elif clerk.previous in ("about_face", "face", "stance") and not (clerk.joint or last):
        raise refuse("A name stands there with no verb. Say what he is to do.")
    elif site := _fill(clerk, tree):
        if last or site.enemy or site.friend:
            raise refuse("A name stands there with no verb. Say what he is to do.")
        clerk.aim(clerk.add(Step("MARCH")), site)


def _says_it_again(clerk: Clerk, step: Step, tree: Any) -> bool:
    """'The mill, north side' and 'the guns, on the hill' are each one place. Takes it down."""
    by_way = clerk.previous == "via" and step.via and not clerk.joint
    had = step.via[-1] if by_way else step.site
    if had is None or step.forbidden or not (by_way or clerk.joint == "COMMA"):
        return False
    if tree.data == "so_far" or clerk.next_kind() == "with_troops":
        return False
    site = clerk.glance(tree, step.verb)
    if site.spot and had.spot and site.spot.at == had.spot.at and not site.limit:
        return True
    if by_way:
        return False
    part = tree.data in ("edge", "bank", "half") and tree.children[-1] is None
    listed = clerk.next_kind("COMMA", "likewise") == "AND" or clerk.next_kind("COMMA") == "likewise"
    if part and had.spot and not listed:
        clerk.aim(step, clerk.read(tree, step.verb))
        return True
    vague = (had.enemy and not (had.spot or had.enemy.near)) or (had.bearing and not had.metres)
    if vague and site.spot and not site.enemy and not listed:
        return _fill(clerk, tree) is None
    by_water = step.verb in HOSTILE and site.spot and is_water(clerk, site)
    if not listed and (tree.data == "onward" or (site.enemy and not had.enemy) or by_water):
        raise refuse("A name stands there with no verb. Say what he is to do.")
    return False


def going_step(clerk: Clerk) -> Step:
    """The step that a way belongs to: the last, unless that is to stay or not to fight."""
    last = clerk.last
    if last and last.forbidden and not clerk.joint:
        return last
    steps = (s for s in reversed(clerk.branch.steps) if not s.forbidden and s.verb != "FORM")
    step = next(steps, None)
    leads = clerk.joint == "STOP" and clerk.next_kind("COMMA", "AND") in (*STEPS, "toward")
    fresh = leads or clerk.joint == "THEN"
    return step if step and not fresh else clerk.add(Step("MARCH"))


def _go_on_by(clerk: Clerk, site: Site) -> None:
    """An axis may begin behind him, and he does not go back to it."""
    way, here = going_step(clerk).via, clerk.draft.addressee.at
    first = way[0].spot if going_step(clerk).on_axis and len(way) == 1 else None
    if first and site.spot and distance(here, site.spot.at) < distance(first.at, site.spot.at):
        way.clear()
    way.append(site)


def avoid(clerk: Clerk, tree: Any) -> None:
    site = clerk.glance(tree)
    if site.enemy and site.enemy.kind:
        raise RefusalError(Code.CANNOT, "He can avoid all combat, or a place, but not one arm.")
    if site.is_a_way or site.friend:
        raise RefusalError(Code.CANNOT, "Name the ground that is to be avoided.")
    way = clerk.last.site if clerk.last and not clerk.joint else None
    if (
        clerk.previous == "step"
        and clerk.last
        and clerk.last.forbidden
        and not (clerk.joint or way)
    ):
        raise refuse("Is he to stay there, or to keep away? Write 'defend' it or 'avoid' it.")
    if way and way.metres and not way.bearing:
        raise refuse("Say which way he is to go: '1 km west'.")
    if site.spot:
        clerk.pointer.elsewhere.add(site.spot.at)
    step = Step("FIGHT") if site.enemy else Step("MARCH", site=site)
    step.forbidden, step.negated = True, clerk.previous != "avoid" or not clerk.joint
    if (
        clerk.next_kind() in ("until", "before", "unless", "for_span")
        or site.enemy
        or site.feature == "river"
    ):
        clerk.add(step)
    elif site.terrain:
        clerk.amend(Manner(shunning=(site.terrain,)))
    else:
        clerk.amend(Manner(avoiding=(site.place(),)))
