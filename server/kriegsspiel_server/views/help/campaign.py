"""A campaign's rules as `help` tells them. Every figure is from the game's own rulebook."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_shared.text import counted, duration, listed


def campaign_pages(outlook: Outlook) -> dict[str, str]:
    pages = {"marches": _marches, "scouting": _scouting, "supply": _supply, "weather": _weather}
    return {topic: page(outlook) for topic, page in pages.items()}


def _km(metres: int) -> str:
    return f"{round(metres / 1000)} km"


def _marches(outlook: Outlook) -> str:
    rules, campaign = outlook.rules, outlook.rules.for_campaign
    march, sight = campaign.march, rules.sight
    bodies = [kind for kind in rules.kinds.values() if kind.fills_hex]
    days = [
        f"{_km(kind.marching.road * march.usual_seconds // rules.pulse_seconds)} for {kind.noun}"
        for kind in bodies
    ]
    return (
        f"A window covers {duration(campaign.watch_seconds)} of the day, or the whole night, from "
        f"{sight.dusk_hour:02}:00 to {sight.dawn_hour:02}:00. It is cut short when a player first "
        "learns of the enemy, or of a new battle. Your bid and 'attend' stand for all its pulses.\n"
        f"A day's march by road is {listed(days)}, and much less across country. Then the men "
        f"rest until dawn, unless they are attacking or retiring within "
        f"{_km(march.pressed_metres)} of the enemy. Nobody fights at night. One road passes only "
        "so many in a pulse.\n"
        f"Add 'by forced marches', and they go on for {duration(march.forced_seconds)} a day, dark "
        f"or light. Each hour too many leaves {march.stragglers_per_thousand / 10:g}% behind. "
        f"After an easy day, {march.rejoin_share}% of the stragglers come up.\n"
        "A time may have its day: 'at dawn tomorrow', 'until 14:00 on the 17th'."
    )


def _scouting(outlook: Outlook) -> str:
    rules, patrols = outlook.rules, outlook.rules.for_campaign.patrols
    return (
        f"Troops see {_km(rules.sight.troops_metres)} by day. Horse sends out patrols, which find "
        f"the enemy within {_km(patrols.metres)}, or {_km(patrols.scouting_metres)} if it is "
        "told to 'scout'. They count what they find, in woods and towns too.\n"
        "Enemy horse in their way turns them back, so that they see nothing behind it. Horse that "
        "is told to 'screen' bars a much wider front.\n"
        f"Cannon are heard at {_km(rules.sight.guns_heard_metres)}."
    )


def _supply(outlook: Outlook) -> str:
    supply, ground = outlook.rules.for_campaign.supply, outlook.ground
    named = [
        ground.named[at].name if at in ground.named else str(at) for at in outlook.muster.depots
    ]
    edge = f"the roads at the {outlook.muster.retreat} edge of the map"
    source = f"your depots at {listed(named)}" if named else edge
    return (
        f"Your staff feeds the troops at dusk, from {source}. Food goes "
        f"{_km(supply.depot_metres)} by road and {_km(supply.off_road_metres)} off it, but not "
        "past enemy troops. An enemy who stands in a depot burns it.\n"
        f"Troops who are cut off draw on wagons within {_km(supply.wagon_metres)}, then forage the "
        f"hexes about them bare, and then eat what they carry, which lasts "
        f"{counted(supply.carried_days, 'day')}. They get no ammunition, and no surgeon. With "
        f"nothing left they lose men, cannot rest, and have {supply.morale:+} on morale for each "
        "day of it.\n"
        "The wounded of troops who are supplied, and have not run, come back in some weeks."
    )


def _weather(outlook: Outlook) -> str:
    rules, lines = outlook.rules, ["The weather may change with each watch."]
    for name, weather in rules.for_campaign.weathers.items():
        sight = rules.sight.weather_metres.get(name, rules.sight.troops_metres)
        facts = [f"marching at {weather.pace}%"] if weather.pace < 100 else []
        facts += [f"sight {_km(sight)}"] if sight < rules.sight.troops_metres else []
        facts += [f"{weather.hazard} costs men, away from a town"] if weather.hazard else []
        lines += [f"  {name}: {'; '.join(facts)}"] if facts else []
    return "\n".join(lines)
