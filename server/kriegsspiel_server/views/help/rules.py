"""The rules as `help` tells them. Every figure is from the game's own rulebook."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.rules.friction import chance_to_pass
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import Formation, Kind, Rulebook
from kriegsspiel_shared.text import counted, duration, listed

_REGULAR = 10


def two_columns(rows: list[tuple[str, str]]) -> str:
    width = max(len(line) for line, _ in rows)
    return "\n".join(f"  {line:{width}}  {meaning}".rstrip() for line, meaning in rows)


def battle_pages(outlook: Outlook) -> dict[str, str]:
    return {"points": _points(outlook), "turns": _turns(outlook), "fighting": _fighting(outlook)}


def common_pages(outlook: Outlook) -> dict[str, str]:
    rules, ground = outlook.rules, outlook.ground
    on_the_map = {symbol for row in ground.terrain for symbol in set(row)}
    terrain = [each for symbol, each in ground.legend.items() if symbol in on_the_map]
    pages = {
        "kinds": two_columns([(kind.noun, _kind(rules, kind)) for kind in rules.kinds.values()]),
        "ground": two_columns([(each.name, _terrain(rules, each)) for each in terrain]),
    }
    pages |= {"heroism": _heroism(outlook)} if rules.heroism else {}
    if changes := outlook.theatre.house_rules:
        pages["house rules"] = "\n  ".join(("This game has figures of its own:", *changes))
    return pages


def friction_in_brief(rules: Rulebook) -> str:
    friction = rules.friction
    regular = f"{float(chance_to_pass(friction, _REGULAR)):.0%}"
    text = f"On {friction.dice}, Cool {_REGULAR} passes {regular} of the time. "
    if friction.simple:
        return text + "A pass earns an extra action, or two, before the count begins."
    return text + (
        "A failure freezes those who are new to the fight, and others repeat what they last did, "
        "whatever you have told them since."
        + " Your own never fails twice running."
        * friction.mercy
    )


def pool_in_brief(outlook: Outlook) -> str:
    rules, rating = outlook.rules.command, outlook.me.rating
    if rules.pool == "flat":
        chart = (
            f"a d6 gives {listed([str(each) for each in rules.flat_points[rating]], 'or')} points"
        )
    else:
        times = listed([f"{each / 10:g}" for each in rules.pool_tenths[rating]], "or")
        chart = (
            f"a d6 gives {times} points for each {'man' if outlook.rules.skirmish else 'leader'}"
        )
    return f"The pool is filled at the start of each turn, for all its pulses: {chart}."


def _points(outlook: Outlook) -> str:
    rules = outlook.rules
    radius = rules.command.commander_radius_metres[outlook.me.rating]
    if rules.command.pool == "flat":
        price = (
            "Each unit needs a point to do anything in a pulse but defend itself. The commander's "
            "points go to the units that he has just ordered, then those that he attends, and then "
            "all that have work to do, those in danger first. 'hold' saves them.\n"
            f"An order reaches a leader at once within {2 * radius:,} m of you, and beyond that by "
            "courier. One who is so near, and whose units are paid for, does just as he is told, "
            "and his report comes straight back.\n"
        )
    else:
        price = (
            f"Commanding a leader costs 1 point within {radius:,} m of you, and 2 within "
            f"{2 * radius:,} m. For that pulse he does just as he is told, and his report comes "
            f"straight back. His troops have {rules.morale.commanded:+} against being shaken. One "
            "price covers all his units.\n"
            "Beyond that, or with no points left, an order goes by courier: free, but slow.\n"
        )
    return (
        f"{pool_in_brief(outlook)}\n{price}"
        "A leader who is near the enemy and is not commanded may hold, fall back or attack as "
        "his temper takes him. 'attend' keeps commanding him while points last."
    )


def _turns(outlook: Outlook) -> str:
    return (
        f"A pulse is {duration(outlook.rules.pulse_seconds)}. Everyone writes at once, and "
        "then each side acts in turn. The higher of 2d6 plus the secret bid chooses to go first "
        "or last.\n"
        "A turn has one to five pulses, usually two, and nobody knows which will be its last. "
        "Points left at its end are lost."
    )


def _fighting(outlook: Outlook) -> str:
    rules = outlook.rules
    square, crest = rules.formations[Formation.SQUARE], rules.cover[rules.crest_cover]
    squares = any(Formation.SQUARE in kind.paces for kind in rules.kinds.values())
    drill = listed(["deploy", "face the enemy", *["form square"] * squares])
    return (
        f"Officers {drill} without being told. "
        "'help kinds' and 'help ground' give speeds, ranges and cover.\n"
        f"A charge has {rules.charge.flank:+} on 2d6 into a flank, and {rules.charge.rear:+} into "
        f"the rear. Those on a crest count for {crest.weight}% of their number. "
        + (
            f"A square takes {square.against_horse} from a mounted charge, and suffers "
            f"{square.under_guns}% from guns. "
        )
        * squares
        + f"A bridge passes {rules.march.crossing_men:,} men a pulse.\n"
        f"Troops in combat test their Cool each pulse. {friction_in_brief(rules)}\n"
        "Losses shake a unit and then break it; broken units run, and may rally near their leader "
        "at a turn's start."
    )


def _kind(rules: Rulebook, kind: Kind) -> str:
    pace = kind.marching
    if kind.body:
        weapon = rules.for_skirmish.weapons.get(kind.body.weapon or "")
        facts = [f"walks {pace.open} m a pulse, runs {kind.body.run_metres}"]
        facts += [f"{kind.body.weapon} to {weapon.bands[-1].metres} m"] if weapon else []
        facts += [counted(kind.body.grenades, "grenade")] * bool(kind.body.grenades)
        facts += [f"sees {kind.body.night_metres} m at night"] * bool(kind.body.night_metres)
    else:
        facts = [f"{pace.open:,} m a pulse, {pace.road:,} by road"]
        facts += [f"strikes out to {kind.fire[-1].metres:,} m"] if kind.fire else []
        facts += [f"charges {kind.charge_metres:,} m"] * bool(kind.charge_metres)
        facts += [f"one counts as {kind.weight}"] * (kind.weight > 1)
        facts += [f"{kind.load:,} rations to a man"] * bool(kind.load)
        facts += ["no difficult ground"] * (not pace.hindrance)
    return "; ".join(facts + [f"{s.replace('_', ' ')} {n}" for s, n in kind.skills.items()])


def _terrain(rules: Rulebook, terrain: Terrain) -> str:
    if not terrain.passable:
        return "nobody can enter it" + "; blocks sight" * bool(terrain.obstacle)
    facts = {
        "slow": terrain.difficult,
        "quick": terrain.road and not rules.skirmish,
        "blocks sight": terrain.obstacle and not terrain.aperture,
        "conceals": terrain.conceals,
        f"a hazard: {terrain.hazard}{_toll(rules, terrain)}": terrain.hazard,
        f"passes {rules.march.crossing_men:,} men a pulse": terrain.crossing and not rules.skirmish,
        "reached only by a ladder": terrain.levels,
        f"lights {terrain.light_metres} m": terrain.light_metres,
    }
    if rules.skirmish:
        cover = rules.skirmish.shots.cover
        facts |= {f"{cover[terrain.cover]:+} to hit one in it": terrain.cover}
        facts |= {f"{cover[terrain.shelter]:+} to hit one behind it": terrain.shelter}
    elif terrain.cover:
        degree = rules.cover[terrain.cover]
        facts[f"lets {degree.fire}% of fire through; defenders count {degree.weight}%"] = True
    return "; ".join(fact for fact, holds in facts.items() if holds) or "plain going"


def _toll(rules: Rulebook, terrain: Terrain) -> str:
    if rules.skirmish or not (rules.hazards and terrain.hazard):
        return ""
    hazard = rules.hazards.hazards[terrain.hazard]
    every = duration(max(hazard.every_seconds, rules.pulse_seconds))
    return f", which takes {hazard.per_thousand / 10:g}% of troops who stay {every}"


def _heroism(outlook: Outlook) -> str:
    rules = outlook.rules.heroism
    assert rules
    scopes = rules.scopes
    needs = (
        f"his skill and the risk, and {scopes['battle']:+} for a commander who can sway the "
        f"whole fight, {scopes['part']:+} for one at the front with his men, or "
        f"{scopes['indirect']:+} for one who is elsewhere"
    )
    if rules.classic:
        needs = (
            f"{rules.classic_base} and the risk, with +1 each for a skill of "
            f"{rules.classic_skill}, for the commander, and for the fanatic or impetuous, and "
            "-1 for one of a support unit where such friends are present"
        )
    return (
        "Once a turn, you or a named man under you may dare something. Say what in your own words, "
        f"with a risk from -{rules.most_risk} (a show) to +{rules.most_risk} (all but certain "
        "death), and one of his skills if you like:\n"
        "  me: stand up and shout them on, risk +2\n"
        f"On 3d6 he needs no more than {needs}. Those whom he sways have {rules.success:+} on "
        f"their Cool for a pulse, or {rules.triumph:+} for a triumph, or {rules.failure:+} if he "
        f"fails. He is wounded on {rules.danger} and the risk, or less."
    )
