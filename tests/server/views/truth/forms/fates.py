"""What befell a unit or a general, and how the troops were fed."""

from kriegsspiel_server.model import events, news
from kriegsspiel_server.model.news import Fate
from kriegsspiel_shared.geometry.hexes import distance
from tests.server.views.truth import words
from tests.server.views.truth.forms.table import EVERY_SCALE, form

_FATES = {
    "entered": "{who} came onto the field {place}",
    "queued": "{who} queued to file over {crossing:text}",
    "halted": "{who} ran into the enemy, and halted {place}",
    "at radius": "{who} could go no further without leaving {leader:names} behind",
    "holds back": "The march is held up: {who} stayed {place}, and cannot be left behind",
    "no way": "{who} could find no way forward, and stopped {place}",
    "stood off": "{who} stood off, waiting for a better opening or the order to charge",
    "fell out": "{who} drew out of the attack, to steady the ranks and draw ammunition",
    "kept clear": "{who} kept clear of the enemy, as ordered, and could get no further",
    "kept back": "{who} halted {place}, being forbidden to go further",
    "detached": "{who} took up a separate command {place}",
    "froze": "{who} froze as the fight came upon them, and did nothing",
    "stood": "In the noise and press, {who} could not be got to act",
    "kept firing": "{who} went on firing, deaf to orders",
    "kept marching": "{who} marched on under fire, deaf to orders",
    "kept reloading": "{who} went on fumbling to reload, deaf to orders",
    "hit friends": "{who} fired into our own men",
    "formed square": "{who} formed square in time",
    "no square": "{who} could not be got into square",
    "faltered": "{who} faltered under fire, and did not charge home",
    "carried away": "{who} could not be reined in, and rode on out of hand",
    "no ammunition": "{who} ran out of ammunition",
    "shaken": "{who} began to waver(?: (?P<why>(?:under|before|after|on seeing) .+))?",
    "broke": "{who} broke {place}(?: (?P<why>(?:under|before|after|on seeing) .+))?",
    "rallied": "{who} rallied {place}",
    "steadied": "{who} grew steady again",
    "destroyed": "{who} ceased to exist {place}",
    "taken": "{who} fell into the enemy's hands {place}",
    "left field": "{who} fled the field, and will not be back",
    "attached": "{who} joined {leader:names} {place}",
    "merged": "{who} ceased to be a separate body, and the men went to another",
    "late": "{who} could not be there by the time that was set",
    "wounded": "{who} took a wound {place}, and stayed in the saddle",
    "spent": "{who} had dared all that one man can in this turn, and could do no more",
    "road full": "{who} had to wait, the road being full",
    "sacked": "{who} burned an enemy depot {place}",
    "kept out": "{who} found the enemy barring the way onto the field, and had to wait",
    "turned aside": "{who} had to come round by another way, to keep clear of the enemy",
    "got away": "{who} got away from the field",
    "driven off": "{who} had to ride clear of the enemy",
}
_LASTING = ("no way", "at radius", "holds back", "stood off", "kept clear", "kept back")
_OF_STAFF = {
    "rearguard": "{who} took the rearguard, to cover the retreat",
    "unpaid": "There were no points for {who}, who could only stand on the defensive",
    "out of reach": "The aide sent to {who} did not find him within reach",
}


def has_cause(step, unit, why):
    firers = [step.states(shot.unit)[0] for shot in step.hits_on(unit)]
    theatre, me = step.game.theatre, step.units[unit]
    foes = [each for each in firers if each.side not in theatre.camps[me.side]]
    charges = step.charges(unit)
    return {
        "under bombardment": any(theatre.rules.kinds[each.kind].serves_guns for each in foes),
        "under the enemy's fire": foes,
        "under fire from the flank": firers,
        "under our own fire": len(foes) < len(firers),
        "before a charge": any(each.target == unit for each in charges),
        "after a failed charge": any(c.unit == unit and c.margin <= 0 for c in charges),
        "on seeing others run": any(
            other != unit and step.units[other].side in theatre.camps[me.side]
            for other in (each.unit for each in step.of(news.Befell) if each.fate is Fate.BROKE)
        ),
    }.get(why)


def is_borne_out(step, unit, fate):
    """By the state of the unit, or by the shots and moves."""
    (was, now), fates = step.states(unit), step.fates(unit)
    shots = [each for each in step.of(events.Fired) if each.unit == unit]
    return {
        "entered": now.present and not was.present,
        "shaken": now.morale != "steady" or "steadied" in fates or not now.strength,
        "broke": now.broken or "rallied" in fates or not now.strength,
        "rallied": was.broken or "broke" in fates,
        "steadied": now.morale == "steady" or bool({"shaken", "broke"} & fates),
        "destroyed": not now.strength,
        "taken": not now.strength,
        "left field": now.gone or not now.strength,
        "got away": now.gone,
        "wounded": any(each.unit == unit for each in step.of(events.Wounded)),
        "hit friends": any(s.target and step.units[s.target].side == now.side for s in shots),
        "no ammunition": bool(shots),
        "driven off": len(step.trails[unit]) > 1,
    }.get(fate, True)


def befell(told, who, fate, place=None, why=None, leader=None, crossing=None):
    def is_right(step, unit, at):
        his = step.states(unit)
        return (
            (not place or (told.fits(place, at) and at in step.trails[unit]))
            and (not why or has_cause(step, unit, why))
            and (not leader or any(each.leader in told.units(leader) for each in his))
            and (not crossing or _is_crossing_near(told.ground, crossing, at))
        )

    def happened(name):
        return any(
            fact.what.fate == fate
            and is_right(fact.step, fact.unit, fact.what.at)
            and is_borne_out(fact.step, fact.unit, fate)
            for fact in told.facts(news.Befell, name)
        )

    def lasts(name):
        return any(
            state.march.snag == fate and is_right(step, unit, state.at)
            for unit, step in last_heard_of(told, name)
            for state in step.states(unit)
        )

    still = fate in _LASTING and told.kind == "report"
    return all(happened(name) or (still and lasts(name)) for name in words.items(who))


def last_heard_of(told, name):
    """Each unit of that name, with the pulses in which he last had word of it."""
    for unit in told.units(name):
        time = told.outlook.friends[unit].reported
        yield from (
            (unit, s) for s in told.history.steps if time in (s.clock, s.before.world.clock)
        )


def _is_crossing_near(ground, name, at):
    if name == "the crossing":
        return any(terrain.crossing for terrain in ground.used.values())
    return name in ground.by_name and distance(ground.by_name[name].at, at) <= 3


def told_by_his_staff(told, who, fate):
    units = {each.unit for each in told.noticed(news.Befell) if each.fate == fate}
    return all(units.intersection(told.units(name)) for name in words.items(who))


for _fate, _pattern in _FATES.items():
    form(_pattern, fate=_fate, scales=EVERY_SCALE)(befell)
for _fate, _pattern in _OF_STAFF.items():
    form(_pattern, fate=_fate)(told_by_his_staff)
form("No opening yet for {who}", fate="stood off")(befell)


@form("Any order goes on by courier")
def aide_came_back(told):
    return any(each.fate is Fate.OUT_OF_REACH for each in told.noticed(news.Befell))


_FELL = "{who} has been (?P<fall>killed|carried off \\w+|taken prisoner) {place}"


@form(
    _FELL,
    _FELL + ", and {heir:names} commands in his place from {hour}",
    _FELL + ": you go on as {heir:names}, and will have the command in hand at {hour}",
)
def general_fell(told, who, fall, place, heir=None, hour=None):
    return any(
        fact.what.fall == fall
        and told.fits(place, *fact.step.trails[fact.unit] & {fact.what.at})
        and heir in (None, (now := fact.step.units[fact.unit]).name)
        and (not hour or told.is_hour(hour, now.command.takes_over))
        for fact in told.facts(news.Succeeded, who)
    )


@form("I am next in rank, and shall have the command in hand by {hour}")
def takes_over(told, hour):
    return told.me.command.predecessors and told.is_hour(hour, told.me.command.takes_over)


@form("{who} lost {number} m[ae]n to {noun} {place}", "The troops lost {number} m[ae]n to {noun}")
def lost_to_a_hazard(told, number, noun, who=None, place=None):
    harms = [each for each in told.facts(news.Suffered, who) if each.what.cause == noun]
    there = not place or told.fits(place, *(each.what.at for each in harms))
    return there and words.number(number) == sum(each.what.men for each in harms)


@form("{who} came to harm by {noun} {place}")
def came_to_harm(told, who, noun, place):
    harms = (each.what for each in told.facts(news.Suffered, who))
    return any(each.cause == noun and told.fits(place, each.at) for each in harms)


@form("Hard marching has left {number} behind on the road", traffic="fell out")
@form("Of the stragglers, {number} came up in the night", traffic="came up")
@form("Of the wounded, {number} came back to the ranks", traffic="mended")
def tallied(told, number, traffic):
    facts = [each for each in told.facts(news.Tallied) if each.what.traffic == traffic]
    return words.number(number) in totals(told, [(e.step, e.unit, e.what.men) for e in facts])


def totals(told, counts):
    """Of (step, unit, men). He may have missed those of troops at the edge of his reach."""

    def is_sure(step, unit):
        leaders = (leader for leader, when in told.watches if when is step)
        return any(told.sight.is_surely_with(leader, step, unit) for leader in leaders)

    return words.sums({men} if is_sure(step, unit) else {0, men} for step, unit, men in counts)


_LEFT = "(?:food in hand for {days:number} days?|next to no food in hand)"
_SHORT = ("forage", "knapsacks")


@form("Food from the depots has reached {who} again", fares=("depot",))
@form("No depot can reach {who}, who ate from the wagons", fares=("wagons",))
@form("No depot can reach {who}, who had to forage, with " + _LEFT, fares=_SHORT)
@form("No depot can reach {who}, who got nothing from the land, with " + _LEFT, fares=_SHORT[1:])
@form("Cut off from the depots: {who}, with " + _LEFT, fares=("wagons", *_SHORT))
@form("{who} went hungry: there is no food left, and no open road to a depot", fares=("nothing",))
@form("Starving: {who}", fares=("nothing",))
def fed(told, who, fares, days=""):
    meals = [each for each in told.facts(news.Fed) if each.what.fare in fares]
    names, count = words.some_of(who)
    stores = {each.step.units[each.unit].food_days(told.rules) for each in meals}
    return (
        all(any(told.calls(name, each.unit, each.name) for each in meals) for name in names)
        and count <= len({each.unit for each in meals})
        and (days == "" or int(days or 0) in stores)
    )


_DEED = ', {who} went forward [a-z ]+, to "{deed:text}"'


@form("With the men about to give way {place}" + _DEED, "{place:text}" + _DEED, scales=EVERY_SCALE)
def dared(told, place, who, deed):
    place, deeds = place[0].lower() + place[1:], told.facts(news.Dared, who)
    return any(each.what.words == deed and told.fits(place, each.what.at) for each in deeds)


_WHO_SAW = "(?:The whole \\w+|The men who saw it|The tale went round, and the \\w+)"


@form("It will be told for years|It was well done", scales=EVERY_SCALE, well=True)
@form(_WHO_SAW + " (?:took heart|would have followed anywhere)", scales=EVERY_SCALE, well=True)
@form("It went badly", _WHO_SAW + " lost heart", scales=EVERY_SCALE, well=False)
@form("(?:{who}'s|Your) daring has put heart into the men", scales=EVERY_SCALE, well=True)
@form("(?:{who}'s|Your) daring has dismayed the men", scales=EVERY_SCALE, well=False)
def deed_told(told, well, who=None):
    return any((each.what.sway > 0) == well for each in told.facts(news.Dared, who))


@form("It had its price", scales=EVERY_SCALE)
def deed_cost_a_wound(told):
    return any(each.what.hurt for each in told.facts(news.Dared))
