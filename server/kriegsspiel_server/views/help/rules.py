"""The pages of `help` that every scale has. Every figure is from the game's own rulebook."""

from collections.abc import Callable

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.rules.friction import chance_to_pass
from kriegsspiel_shared.ground import Terrain
from kriegsspiel_shared.rulebook.battle import Kind, PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import counted, listed

_REGULAR = 10

Rows = list[tuple[str, str]]


def two_columns(rows: Rows) -> str:
    width = max(len(line) for line, _ in rows)
    return "\n".join(f"  {line:{width}}  {meaning}".rstrip() for line, meaning in rows)


def common_pages(
    outlook: Outlook, facts: Callable[[Rulebook, Terrain], dict[str, object]]
) -> dict[str, str]:
    rules, ground = outlook.rules, outlook.ground
    on_the_map = {symbol for row in ground.terrain for symbol in set(row)}
    terrain = [each for symbol, each in ground.legend.items() if symbol in on_the_map]
    pages = {
        "kinds": two_columns([(kind.noun, _kind(rules, kind)) for kind in rules.kinds.values()]),
        "ground": two_columns(
            [(each.name, _terrain(each, facts(rules, each))) for each in terrain]
        ),
        "heroism": _heroism(outlook),
    }
    if changes := outlook.theatre.house_rules:
        pages["house rules"] = "\n  ".join(("This game has figures of its own:", *changes))
    return pages


def friction_in_brief(rules: Rulebook) -> str:
    friction = rules.friction
    regular = f"{float(chance_to_pass(friction, _REGULAR)):.0%}"
    text = f"On {friction.dice}, Cool {_REGULAR} passes {regular} of the time. "
    if friction.simple:
        return text + "A pass earns an extra action, or two, before the count begins."
    mercy = " Your own never fails twice running." if friction.mercy else ""
    return (
        f"{text}A failure freezes those who are new to the fight, and others repeat what they last "
        f"did, whatever you have told them since.{mercy}"
    )


def pool_in_brief(outlook: Outlook, noun: str) -> str:
    rules, rating = outlook.rules.command, outlook.me.rating
    if rules.pool is PoolKind.FLAT:
        chart = f"a d6 gives {listed([str(n) for n in rules.flat_points[rating]], 'or')} points"
    else:
        times = listed([f"{each / 10:g}" for each in rules.pool_tenths[rating]], "or")
        chart = f"a d6 gives {times} points for each {noun}"
    return f"The pool is filled at the start of each turn, for all its pulses: {chart}."


def _kind(rules: Rulebook, kind: Kind) -> str:
    pace = kind.marching
    if kind.body:
        weapon = rules.for_skirmish.weapons.get(kind.body.weapon or "")
        facts = [f"walks {pace.open} m a pulse, runs {kind.body.run_metres}"]
        facts += [f"{kind.body.weapon} to {weapon.bands[-1].metres} m"] if weapon else []
        facts += [counted(kind.body.grenades, "grenade")] if kind.body.grenades else []
        facts += [f"sees {kind.body.night_metres} m at night"] if kind.body.night_metres else []
    else:
        facts = [f"{pace.open:,} m a pulse, {pace.road:,} by road"]
        facts += [f"strikes out to {kind.fire[-1].metres:,} m"] if kind.fire else []
        facts += [f"charges {kind.charge_metres:,} m"] if kind.charge_metres else []
        facts += [f"one counts as {kind.weight}"] if kind.weight > 1 else []
        facts += [f"{kind.load:,} rations to a man"] if kind.load else []
        facts += ["no difficult ground"] if not pace.hindrance else []
    return "; ".join(facts + [f"{s.replace('_', ' ')} {n}" for s, n in kind.skills.items()])


def _terrain(terrain: Terrain, facts: dict[str, object]) -> str:
    if not terrain.passable:
        return "nobody can enter it; blocks sight" if terrain.obstacle else "nobody can enter it"
    return "; ".join(fact for fact, holds in facts.items() if holds) or "plain going"


def _heroism(outlook: Outlook) -> str:
    rules = outlook.rules.heroism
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


def verb_rows(outlook: Outlook, objects: dict[str, str]) -> Rows:
    """Each verb of the scale that has help, with an example of what it takes."""
    verbs = (verb for verb in dialect(outlook.rules).verbs if verb.help)
    return [(f"{verb.phrase} {objects.get(verb.takes, '')}".strip(), verb.help) for verb in verbs]
