"""What a digest says has changed since the window opened, and what has come by the post."""

from kriegsspiel_server.model import events, letters, news
from tests.server.views.truth import words
from tests.server.views.truth.forms.duties import departed
from tests.server.views.truth.forms.judgements import army_stands
from tests.server.views.truth.forms.table import EVERY_SCALE, each_matches, form


def _then(told, time):
    """The pulses in which something that is dated so could have been seen."""
    steps = told.history.steps[: told.step.number + 1]
    return [step for step in steps if time in (step.clock, step.before.world.clock)]


def _all_named(who, names):
    """Whether a list, which may end in 'and 3 others', is of some of these."""
    named, count = words.some_of(who)
    return set(named) <= set(names) and count <= len(set(names))


@form(
    "{number} m[ae]n lost(?:, the most by {who})?(?:; {out:number}% of the army is lost or "
    "broken, and it breaks at {limit:number}%)?"
)
def men_lost(told, number, who, out, limit):
    """By the returns that he has had, each of which must have been true at its date."""
    lost = {}
    for now in told.outlook.friends.values():
        was = told.earlier.friends.get(now.id, now)
        if was.on_the_rolls > now.on_the_rolls:
            lost[now.id] = was.on_the_rolls - now.on_the_rolls
            true = [s.strength for step in _then(told, now.reported) for s in step.states(now.id)]
            if not min(true) <= now.strength <= max(true):
                return False
    return (
        words.number(number) == sum(lost.values())
        and (not who or any(lost.get(unit) == max(lost.values()) for unit in told.units(who)))
        and (not out or army_stands(told, out, limit))
    )


@form("(?P<text>(?:Lost|Broken|Shaken|Off the field): .+)")
def worse_off(told, text):
    def is_so(state, friend):
        was = told.earlier.friends.get(friend.id, friend)
        if (was.morale, was.gone) == (friend.morale, friend.gone):
            return False
        steps, true = _then(told, friend.as_of), told.step.units[friend.id]
        if state in ("broken", "shaken"):
            return friend.morale == state and any(s.was_ever(friend.id, state) for s in steps)
        return friend.gone and true.gone and (state == "lost") == true.broken

    def are_so(state, who):
        known = told.outlook.friends.values()
        return _all_named(who, [each.name for each in known if is_so(state.lower(), each)])

    return each_matches("{state:text}: {who}", text.split("; "), are_so)


@form("(?P<text>.+ (?:is|are) (?:lost|ours))")
def places_changed(told, text):
    clauses = text.split("; ")
    return each_matches(
        "{who} (?:is|are) (?P<state>lost|ours)", clauses, lambda **x: held(told, **x)
    )


def _seeming_holders(told, step, name):
    """While both sides are in a place, one may be hidden. From afar, broken troops look sound."""
    extent = set(told.ground.extent(told.ground.by_name[name]))
    troops = (u for u in step.units.values() if u.full_strength and step.on_field(u.id))
    inside = [unit for unit in troops if extent & step.trails[unit.id]]
    contested = len({unit.side in told.camp for unit in inside}) > 1
    return [
        u.side
        for u in inside
        if contested or (u.side not in told.camp and step.was_ever(u.id, "broken"))
    ]


@form("The enemy holds {who}", state="lost")
def held(told, who, state):
    """It is news to him, and it was so when it was seen, or it seemed so."""

    def is_so(name, holding):
        was, ours = told.earlier.knowledge.holdings.get(name), state == "ours"
        sides = {
            side
            for step in _then(told, holding.as_of)
            for side in (
                *(game.world.holders.get(name) for game in (step.before, step.game)),
                *(each.side for each in step.of(events.Captured) if each.place == name),
                *_seeming_holders(told, step, name),
            )
        }
        is_news = (holding.side in told.camp) == ours and (
            not was or (was.side in told.camp) != ours
        )
        return is_news and any(side and (side in told.camp) == ours for side in sides)

    holdings = told.outlook.knowledge.holdings
    return _all_named(who, [name for name, each in holdings.items() if is_so(name, each)])


@form("(?P<text>.+ (?:has|have) (?:fallen back|halted|attacked),?) without orders")
def departures(told, text):
    def did(who, deed):
        return all(departed(told, deed, who=name) for name in words.some_of(who)[0])

    clauses = text.removesuffix(",").split(", and ")
    return each_matches("{who} (?:has|have) (?P<deed>fallen back|halted|attacked)", clauses, did)


@form("{who} has done as ordered, {place}", "Your troops have done as ordered, {place}")
def done_as_ordered(told, place, who="you"):
    return any(
        told.fits(place, *step.trails[fact.unit])
        for fact in told.facts(news.Finished, who)
        for step in _then(told, told.outlook.friends[fact.unit].as_of)
    )


@form("Held up: {who}")
def held_up(told, who):
    snags = ("no way", "at radius", "holds back", "stood off", "kept clear")
    return _all_named(who, [e.name for e in told.facts(news.Befell) if e.what.fate in snags])


@form("No points for {who}")
def unpaid(told, who):
    units = (each.unit for each in told.noticed(news.Befell) if each.fate == "unpaid")
    return _all_named(who, [told.step.units[unit].name for unit in units])


def _signed(told, letter):
    """The name of him who wrote it."""
    steps = _then(told, letter.written)
    names = {each.name for step in steps for each in step.states(letter.sender)}
    return [letter.body.writer] if isinstance(letter.body, letters.Advice) else names


@form("Word from {who}, and nothing urgent", body=letters.Report)
@form("A note from {who}", scales=EVERY_SCALE, body=letters.Advice)
@form("A letter from {who}", scales=EVERY_SCALE, body=letters.Prose)
@form("An enemy's letter has been taken", scales=EVERY_SCALE, body=letters.Intercept)
@form("A letter has come under a flag of truce", scales=EVERY_SCALE, body=letters.Parley)
@form(
    "Orders from {who}: 'comply' carries them out",
    scales=EVERY_SCALE,
    body=letters.Instruction,
)
def has_come(told, body, who=None):
    names = [name for x in told.post if isinstance(x.body, body) for name in _signed(told, x)]
    return _all_named(who, names) if who else names


@form(r"{who} orders you: {text} \('comply' carries it out\)", scales=EVERY_SCALE)
def order_has_come(told, who, text):
    """In the words of the letter itself."""
    sent = {told.history.theatre.iso(each.written) for each in told.post}
    post = (x for x in told.history.file.letters(told.writer, 0, None) if x.written in sent)
    same = any(each.kind == "order" and each.text.endswith(f": {text}") for each in post)
    return same and has_come(told, letters.Instruction, who)


@form("(?P<text>.+ asks? for (?:help|orders))")
def requests(told, text):
    def ask(who, need):
        reports = (x for x in told.post if isinstance(x.body, letters.Report) and x.body.judgement)
        asking = (x for x in reports if x.body.judgement.need == need)
        return _all_named(who, [name for letter in asking for name in _signed(told, letter)])

    return each_matches("{who} asks? for (?P<need>help|orders)", text.split("; "), ask)


@form("No report from {who} since {hour}")
def silent(told, who, hour):
    """The hour is that of the last report that he has had, or at which the leader was due."""
    sent = {
        (e.what.letter.sender, e.what.letter.number): e.what.letter
        for e in told.history.facts[events.Sent]
    }
    got = (
        e.what for e in told.history.facts[events.Delivered] if e.step.number <= told.step.number
    )
    post = [sent[each.sender, each.number] for each in got if each.to == told.writer]
    for unit in told.units(who):
        times = [x.written for x in post if x.sender == unit and isinstance(x.body, letters.Report)]
        if told.is_hour(hour, max([*times, told.outlook.friends[unit].due_by])):
            return True
    return False


@form("Nothing new", "All is quiet", scales=EVERY_SCALE)
def nothing_happened(told):
    units = told.outlook.friends.values()
    return all(told.earlier.friends.get(u.id, u).on_the_rolls <= u.on_the_rolls for u in units)


@form(
    "Nothing urgent",
    "What are your orders",
    "'wait' runs on until there is news",
    scales=EVERY_SCALE,
)
def claims_nothing(told):
    return True


@form("{heir:names} now commands in place of {who}")
def new_leader(told, heir, who):
    before = told.earlier.friends
    return any(
        (before[unit].name, now.name) == (who, heir) and told.step.units[unit].command.predecessors
        for unit, now in told.outlook.friends.items()
        if unit in before
    )
