"""Food, stragglers and the day's march, in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Fare, Fed, Friend, Incident, Tallied, Traffic
from kriegsspiel_server.model.orders import Order
from kriegsspiel_server.rules.watches import HOUR, seconds_until
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import PULSE, step_ticks
from kriegsspiel_shared.states import UnitNote
from kriegsspiel_shared.text import counted, duration, listed

_FARES = {
    Fare.DEPOT: "Food from the depots has reached {who} again.",
    Fare.WAGONS: "No depot can reach {who}, who ate from the wagons.",
    Fare.FORAGE: "No depot can reach {who}, who had to forage, with {left}.",
    Fare.KNAPSACKS: "No depot can reach {who}, who got nothing from the land, with {left}.",
    Fare.NOTHING: "{who} went hungry: there is no food left, and no open road to a depot.",
}
_TRAFFIC = {
    Traffic.FELL_OUT: "Hard marching has left {men:,} behind on the road.",
    Traffic.CAME_UP: "Of the stragglers, {men:,} came up in the night.",
    Traffic.MENDED: "Of the wounded, {men:,} came back to the ranks.",
}
_MOST_NAMES = 3
_WORTH_TELLING = 50


def _left(days: int) -> str:
    return f"food in hand for {counted(days, 'day')}" if days else "next to no food in hand"


def _several(names: Sequence[str]) -> str:
    others = [f"{len(names) - _MOST_NAMES + 1} others"]
    return listed(names if len(names) <= _MOST_NAMES else [*names[: _MOST_NAMES - 1], *others])


def _latest_meals(incidents: Iterable[Incident]) -> list[Fed]:
    return list({each.unit: each for each in incidents if isinstance(each, Fed)}.values())


def upkeep(
    name: Callable[[UnitId], str], incidents: Sequence[Incident]
) -> Iterator[tuple[str, Hex]]:
    """Troops who are fed alike share a sentence. It gives the smallest store of food."""
    alike: dict[Fare, list[Fed]] = {}
    for meal in _latest_meals(incidents):
        alike.setdefault(meal.fare, []).append(meal)
    if Fare.FORAGE in alike:
        alike[Fare.FORAGE] += alike.pop(Fare.KNAPSACKS, ())
    for fare, meals in alike.items():
        who, days = _several([name(m.unit) for m in meals]), min(meal.days for meal in meals)
        yield _FARES[fare].format(who=who, left=_left(days)), meals[0].at
    tallies = [each for each in incidents if isinstance(each, Tallied)]
    men: Counter[Traffic] = Counter()
    for tally in tallies:
        men[tally.traffic] += tally.men
    for traffic, count in men.items():
        if count >= _WORTH_TELLING:
            yield _TRAFFIC[traffic].format(men=count), tallies[-1].at


def want_in_brief(now: Outlook, incidents: Iterable[Incident]) -> Iterator[str]:
    meals = [meal for meal in _latest_meals(incidents) if meal.fare is not Fare.DEPOT]
    if starving := [now.friends[meal.unit].name for meal in meals if meal.fare is Fare.NOTHING]:
        yield f"Starving: {_several(starving)}."
    if short := [meal for meal in meals if meal.fare is not Fare.NOTHING]:
        names = _several([now.friends[meal.unit].name for meal in short])
        yield f"Cut off from the depots: {names}, with {_left(min(meal.days for meal in short))}."


def notes_on_campaign(friend: Friend) -> dict[UnitNote, str]:
    if (returns := friend.returns) is None:
        return {}
    food, stragglers = counted(returns.food_days, "day"), returns.stragglers
    notes = (
        (returns.hungry, UnitNote.STARVING, "starving"),
        (returns.cut_off and not returns.hungry, UnitNote.CUT_OFF, f"cut off, food for {food}"),
        (returns.rations, UnitNote.RATIONS, f"{returns.rations:,} rations"),
        (stragglers >= _WORTH_TELLING, UnitNote.STRAGGLERS, f"{stragglers:,} stragglers"),
        (returns.mending, UnitNote.IN_HOSPITAL, f"{returns.mending:,} in hospital"),
        (returns.marched_out, UnitNote.MARCH_DONE, "day's march done"),
    )
    return {note: words for holds, note, words in notes if holds}


def as_of_today(outlook: Outlook, friend: Friend) -> Friend:
    """Forgets that the day's march was done, if a dawn has come since."""
    if not (friend.returns and friend.returns.marched_out):
        return friend
    then, dawn = outlook.theatre.moment(friend.reported), outlook.rules.sight.dawn_hour * HOUR
    rested = friend.reported + seconds_until(then, dawn) <= outlook.clock
    return evolve(friend, returns=evolve(friend.returns, marched_out=not rested))


def is_halted(troops: Iterable[Friend]) -> bool:
    return any(unit.returns and unit.returns.marched_out for unit in troops)


def march_in_prospect(outlook: Outlook, order: Order, route: Sequence[Hex]) -> list[str]:
    """For a read-back. `route` begins where the addressee stands."""
    addressee, rules, ground = outlook.friends[order.to], outlook.rules, outlook.ground
    troops = [unit for unit in outlook.units_of(addressee) if not unit.garrison]
    if not route[1:] or not troops:
        return []
    pace = min((outlook.kind(unit).marching for unit in troops), key=lambda pace: pace.road)
    ticks = sum(step_ticks(ground, pace, *step) or PULSE for step in pairwise(route))
    seconds, march = ticks * rules.pulse_seconds // PULSE, rules.for_campaign.march
    day = march.forced_seconds if order.manner.forced else march.usual_seconds
    halves, hours = round(2 * seconds / day), max(1, round(seconds / 3600))
    time = f"{halves / 2:g} days" if halves > 2 else duration(hours * 3600)
    found = [f"That is about {time} of marching."]
    if order.manner.forced:
        return [*found, "Men will fall out."]
    dark = outlook.theatre.is_dark(outlook.clock)
    waits = dark or is_halted(as_of_today(outlook, unit) for unit in troops)
    later = "They will not stir before dawn, unless you add 'by forced marches'."
    return [*found, later] if waits and order.starts is None else found
