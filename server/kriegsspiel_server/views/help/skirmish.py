"""Help for a skirmish."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar.skirmish import team
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.views.help.rules import (
    Rows,
    friction_in_brief,
    pool_in_brief,
    two_columns,
    verb_rows,
)
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.rulebook import Rulebook


def _examples(outlook: Outlook) -> tuple[str, str]:
    goal = outlook.theatre.goals.get(outlook.muster.side)
    men = [man for man in team(outlook, outlook.me) if man.id != outlook.figure.id]
    places = sorted(outlook.ground.places, key=lambda place: -place.points)
    place = goal.place if goal else places[0].name if places else str(outlook.figure.at)
    return names_in(outlook).address(men[0]) if men else "me", place


def first_orders(outlook: Outlook) -> tuple[str, ...]:
    if outlook.clock or not team(outlook, outlook.me):
        return ()
    name, place = _examples(outlook)
    verb = "move to" if outlook.muster.side in outlook.theatre.goals else "cover"
    return f"{'me' if name == 'me' else 'all'}: {verb} {place}", f"{name}: take cover"


def example_lines(outlook: Outlook) -> Rows:
    name, place = _examples(outlook)
    return [(f"{name}: run to {place}", "an order"), ("me: go prone", "your own, which is free")]


def _orders(outlook: Outlook) -> str:
    name, place = _examples(outlook)
    thrown = outlook.rules.for_skirmish.grenade.bands[-1].metres
    rows = verb_rows(outlook, {"goal": place, "heading": place, "aim": "E1", "comrade": "NAME"})
    return (
        "An order is 'NAME: what to do'. NAME is a man, several, his team, 'all' or 'me'.\n"
        f"{two_columns(rows)}\n"
        "A place is a name, a hex such as 12,10, or '10 m north'. He can also 'face east', "
        f"'shut the door', 'climb down' or 'jump off'. A grenade carries {thrown} m.\n"
        f"Join steps with 'then':\n  {name}: run to {place}, then go prone, then cover north"
    )


def pages(outlook: Outlook) -> dict[str, str]:
    rules = outlook.rules
    voice, friction = rules.for_skirmish.voice, friction_in_brief(rules)
    return {
        "orders": _orders(outlook),
        "points": (
            "A point changes one man's order. Going on with it, fighting back and your own moves "
            f"are free. {pool_in_brief(outlook, 'man')}\n"
            f"A voice carries {voice.metres} m. A radio carries {voice.radio_metres:,} m to all "
            "who are near another, but is sometimes dead. You know only what is seen by those who "
            "can call out to you. An order that is not heard is repeated until it is."
        ),
        "turns": (
            f"A pulse is {rules.pulse_seconds} seconds. Each side acts in turn, and the other's "
            "men react. The higher of 2d6 plus the secret bid goes first or last.\n"
            "A turn has one to five pulses, and points left at its end are lost. While you see no "
            "enemy, 'ready' lets pulses run on until there is news."
        ),
        "fighting": (
            f"A man who sees the enemy, or is under fire, tests his Cool each pulse. {friction}\n"
            "When men can fire on one another, the quickest acts first, and again if he is much "
            "the quicker. So a runner may be over a gap before the watcher fires.\n"
            "A man sees only what is ahead of him. Windows, low walls and rubble give cover, and "
            "one who is prone behind a wall or window neither sees nor is seen. Fire that misses "
            "pins men down, and may hit anyone in its line."
        ),
        "wounds": (
            "WIA is hindered, INC is out of action, and KIA is dying: without first aid he has "
            "little time. A man whose blood is up may not feel a light wound until later.\n"
            "Anyone can give first aid, and a medic is better at it. When the fight is over you "
            "are told who lived. The beaten wait longer for help, unless they are carried."
        ),
    }


def terrain_facts(rules: Rulebook, terrain: Terrain) -> dict[str, object]:
    cover = rules.for_skirmish.shots.cover
    return {
        "slow": terrain.difficult,
        "blocks sight": terrain.obstacle and not terrain.aperture,
        "conceals": terrain.conceals,
        f"a hazard: {terrain.hazard}": terrain.hazard,
        "reached only by a ladder": terrain.levels,
        f"lights {terrain.light_metres} m": terrain.light_metres,
        f"{cover[terrain.cover]:+} to hit one in it": terrain.cover,
        f"{cover[terrain.shelter]:+} to hit one behind it": terrain.shelter,
    }
