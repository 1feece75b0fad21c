"""How a command or an army stands. These are judged by the speaker's own knowledge."""

from kriegsspiel_shared.geometry.hexes import compass, distance, position
from tests.server.views.truth import words
from tests.server.views.truth.forms.table import each_matches, form

_NEAR_METRES = 750
_MEN_TO_A_GUN = 50
_LEAST_ODDS = 1.5
"""At which even a timid leader may call himself outnumbered."""


class Command:
    """Some troops and the enemy near them, as one leader knows them."""

    def __init__(self, outlook, leader, friends=(), *, direct=False):
        known, self.kinds = outlook.friends | {e.id: e for e in friends}, outlook.rules.kinds

        def is_his(unit):
            under = not unit.leads and unit.leader == leader
            return unit.id == leader or (under if direct else outlook.is_under(unit, leader))

        come = (unit for unit in known.values() if unit.presence != "expected" and is_his(unit))
        fighters = (u for u in come if self.kinds[u.kind].troops and not self.kinds[u.kind].load)
        self.troops = [unit for unit in fighters if unit.full_strength]
        self.present = [unit for unit in self.troops if unit.present]
        self.standing = [unit for unit in self.present if not unit.broken]
        reach, stale = max(1, outlook.ground.hexes(_NEAR_METRES)), 2 * outlook.rules.pulse_seconds
        near = [
            each
            for each in outlook.enemies
            if any(
                distance(each.at, u.at) <= reach and each.as_of + stale >= u.as_of
                for u in self.present
            )
        ]
        self.enemies = [each.looks for each in near]
        others = (u for u in known.values() if u.present and u.strength and not is_his(u))
        self.is_alone = all(distance(u.at, each.at) > reach for u in others for each in near)

    def is_half_gone(self):
        in_order = sum(unit.on_the_rolls for unit in self.standing)
        return self.troops and 2 * in_order <= sum(unit.full_strength for unit in self.troops)

    def is_unsteady(self):
        steady = [unit for unit in self.present if unit.morale == "steady"]
        men = sum(unit.full_strength for unit in self.troops)
        few = 3 * sum(unit.on_the_rolls for unit in steady) <= 2 * men
        return self.enemies and steady != self.present and few

    def odds(self):
        def worth(kind, size):
            return size * (
                _MEN_TO_A_GUN if self.kinds[kind].serves_guns else self.kinds[kind].weight
            )

        own = sum(worth(unit.kind, unit.guns or unit.strength) for unit in self.standing) or 1
        unknown = sum(unit.full_strength for unit in self.troops) / max(1, len(self.troops))
        firm = (each for each in self.enemies if each.morale != "broken")
        return sum(worth(each.kind, each.size) if each.size else unknown for each in firm) / own

    def is_outnumbered(self):
        return self.odds() >= _LEAST_ODDS

    def is_gaining(self):
        return any(each.morale in ("shaken", "broken") for each in self.enemies)

    def is_holding(self):
        overwhelmed = self.is_alone and self.odds() >= 2.7
        return self.enemies and not self.is_half_gone() and not overwhelmed


def _own(told):
    return Command(told.outlook, told.writer, told.letter.body.friends)


@form(
    "The enemy before me wavers(?:, and one push will finish him)?",
    "The enemy before me seems to waver, but I do not trust it",
    test=Command.is_gaining,
)
@form(
    "I can hold(?: for the present| here all day)?",
    "The enemy stands firm, (?:but so do we|and I doubt that I can move him|but I shall move him)",
    test=Command.is_holding,
)
@form("I am outnumbered(?:, and fear the worst|, but not yet beaten)?", test=Command.is_outnumbered)
@form(
    "I am hard pressed(?:, and cannot answer for my men|, but mean to fight it out)?",
    test=Command.is_unsteady,
)
@form(
    "My command is giving way(?:, and all is lost here|, do what I will)?",
    "My command is spent(?:, and must not be used again|, though I would try once more)?",
    test=Command.is_half_gone,
)
def judged(told, test):
    return told.letter and test(_own(told))


@form("I need help")
def needs_help(told):
    his = told.letter and _own(told)
    return his and his.enemies


@form("My (?P<hand>left|right) is in the air")
def flank_is_open(told, hand):
    """He sees an enemy further out on that hand than any of his line."""
    duty = next(each for each in told.letter.body.friends if each.id == told.writer).duty
    line = [unit for unit in _own(told).standing if told.history.kind(unit).fills_hex]
    if not (duty and duty.front and line):
        return False
    side, right = 1 if hand == "right" else -1, duty.front.frame.right
    end = max(side * right(unit.at) for unit in line)
    return any(each.in_sight and side * right(each.at) > end for each in told.outlook.threats)


@form(
    "My men are (?P<state>\\w+), and not engaged",
    "The troops are (?P<state>\\w+)",
    "We are not in action, and the men are (?P<state>\\w+)",
    "The enemy leaves us alone",
)
def is_idle(told, state=None):
    troops = (
        [u for u in told.letter.body.friends if u.strength and u.present] if told.letter else []
    )
    unsteady, tired = any(u.morale != "steady" for u in troops), any(u.weariness for u in troops)
    with_him = (u.id for u in troops if told.sight.is_surely_with(told.writer, told.step, u.id))
    return (
        troops
        and not any(map(told.step.lost_in_fighting, with_him))
        and state in (None, "unsteady" if unsteady else "tired" if tired else "fresh")
    )


_PLIGHTS = {
    "has given way": Command.is_half_gone,
    "is giving way": Command.is_half_gone,
    "is hard pressed": Command.is_unsteady,
    "is outnumbered": Command.is_outnumbered,
}
_TROUBLE = r"[Yy]our (?P<wing>\w+) (?P<plight>" + "|".join(_PLIGHTS) + r") {place} \({who}\)"


@form(r"(?P<text>Your (?:left|centre|right|front) (?:is|has) .+\))")
def wings_in_trouble(told, text):
    def command(outlook, unit):
        return Command(outlook, unit, direct=unit == told.writer)

    def is_so(wing, plight, place, who):
        names, _ = words.some_of(who)
        leaders = [[told.writer] if x == "your own troops" else told.units(x) for x in names]
        if not all(leaders):
            return False
        then = told.earlier if plight == "has given way" else told.outlook
        spots = [u.at for u in command(then, leaders[0][0]).present if told.fits(place, u.at)]
        return all(_PLIGHTS[plight](command(told.outlook, his[0])) for his in leaders) and any(
            wing in _wings(then, at) for at in spots
        )

    return told.kind == "digest" and each_matches(_TROUBLE, text.split("; "), is_so)


def _wings(outlook, at):
    """What a hex may be called, to one who stands with his back to his own edge of the map."""
    east, south = compass(outlook.muster.front)
    army = Command(outlook, outlook.me.id)

    def rightward(spot):
        return position(spot)[1] * east - position(spot)[0] * south

    line = [rightward(spot) for spot in (at, *(u.at for u in army.standing or army.present))]
    width = max(line) - min(line)
    share = (line[0] - min(line)) / (width or 1)
    fit = {
        "front": width < 5,
        "left": share < 0.4,
        "centre": 0.3 < share < 0.7,
        "right": share > 0.6,
    }
    return [wing for wing, fits in fit.items() if fits]


def percent_out(outlook):
    own = [each for each in outlook.friends.values() if not each.ally]
    men = sum(each.full_strength for each in own)
    return 100 * (men - sum(each.on_the_rolls for each in own if not each.broken)) // men


@form("{out:number}% of the army is lost or broken, and it breaks at {limit:number}%")
def army_stands(told, out, limit):
    return (int(out), int(limit)) == (percent_out(told.outlook), told.rules.end.army_breaks_at)


@form(
    "The army is wavering, and will break if it loses much more"
    "(?:: 'retreat' gives up the battle, to save it)?",
    wavers=True,
)
@form("The army is no longer wavering", wavers=False)
def army_wavers(told, wavers):
    outlooks = (step.game.outlook(leader) for leader, step in told.watches if leader == told.writer)
    return any((percent_out(each) >= told.rules.end.army_wavers_at) == wavers for each in outlooks)


@form(
    "The enemy (?P<seems>seems near to breaking|seems shaken|still seems firm): "
    "perhaps {number} have been seen to run"
)
def enemy_seems(told, seems, number):
    """The figure is a sum of estimates of bodies that have run, each counted once for each rout."""
    history, guesses = told.history, []
    minds = [u for u in told.step.game.knowledge if told.step.units[u].side in told.camp]
    steps = history.steps[: told.step.number + 1]
    for unit in told.step.units.values():
        if unit.side in told.camp or history.kind(unit).serves_guns:
            continue
        running = [s for s in steps if s.on_field(unit.id) and s.was_ever(unit.id, "broken")]
        for rout in running:
            if rout.states(unit.id)[0].broken and "broke" not in rout.fates(unit.id):
                continue
            since = [step for step in running if step.number >= rout.number]
            his = (told.sight.estimates(each, s, unit.id) for each in minds for s in since)
            guesses.append({0}.union(*his))
    own = sum(u.full_strength for u in told.outlook.friends.values() if not u.ally)
    routed = words.number(number)
    least = {"seems near to breaking": 35, "seems shaken": 12}.get(seems, 0)
    return routed in words.sums(guesses) and 100 * routed >= least * own
