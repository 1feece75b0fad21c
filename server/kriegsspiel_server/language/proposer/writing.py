"""Writing one step, manner or ban of a battle's order as exact text."""

from functools import cache

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.drafts import Choices, Piece, filled, joined
from kriegsspiel_server.language.proposer.plans import Step
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.verbs import BATTLE
from kriegsspiel_server.model.news import Friend

HOSTILE = ("attack", "charge", "bombard", "pursue", "pin")
_FORMS = {"square": "square", "line": "line", "column": "column", "skirmish": "skirmish order"}
_FLAG = Piece("")


@cache
def _meanings(verb: str) -> list[tuple[list[str], str]]:
    rules = ((key.split(), result) for key, result in table("templates")["meanings"].items())
    return [(needs, result) for (verbs, *needs), result in rules if verb in verbs.split("/")]


def plain_verb(outlook: Outlook, who: Friend | None, step: Step) -> str:
    """What a cue comes to, with what is said of it."""
    roles, goal = step.roles, step.goal
    kinds = [outlook.kind(unit) for unit in outlook.units_of(who)] if who else []
    holding = outlook.knowledge.holdings.get(goal.value)
    facts = {
        f"goal_{goal.form or 'bare'}": goal,
        "beside": goal.kind == "beside",
        "friend_with": roles.first("friend").form == "with",
        "foe_led": roles.first("foe").form in ("on", "to", "against"),
        "attack_noun": roles.first("noun").value == "attack",
        "battery": kinds and all(kind.serves_guns for kind in kinds),
        "worthless": goal and all(each.name != goal.value for each in outlook.ground.objectives),
        "ours": holding and outlook.is_ours(holding.side),
    }
    said = {name for name, so in (roles | facts).items() if so}
    for needs, result in _meanings(step.verb or "_"):
        if all(need[1:] not in said if need[0] == "!" else need in said for need in needs):
            return result
    return step.verb


def _said(fields: dict[str, Piece], *templates: str) -> Piece | None:
    return next(iter(filled(templates, fields)), None)


def _fields(outlook: Outlook, roles: Roles) -> dict[str, Piece]:
    fields = roles.fields(outlook)
    for role in ("time", "due"):
        if (day := roles.first(role)).kind == "day":
            fields[role] = Piece(f"dawn {day.value}", (day,))
    return fields


def step_choices(outlook: Outlook, step: Step, verb: str, onward: str, alone: bool) -> Choices:
    """With all that is said of it, and then with less. `onward` is the next step's verb."""
    fields = _fields(outlook, step.roles)
    aimed = step.has_object or "foe" in fields or verb in ("form", "hold")
    if "stranger" in fields and not aimed:
        return []
    starts_from = step.roles.get("source", ()) if verb in HOSTILE[:2] else ()
    ways = [*step.roles.get("via", ()), *starts_from]
    ways = [tag for tag in ways if tag.kind == "place" and tag.value != step.goal.value]
    ways.sort(key=lambda tag: tag.start)
    flags = {
        "alone": step.verb not in ("send", "") and alone,
        "kept": step.until and (step.verb == "occupy" or len(step.tags) > 2),
        "fights_next": onward in HOSTILE and not step.until,
        "direct": not ways,
        "me": fields.get("friend", _FLAG).text == "me",
    }
    fields |= {name: _FLAG for name, so in flags.items() if so}
    if road := next((tag for tag in ways if _is_a_road(outlook, tag.value)), None):
        fields["lengthwise"] = Piece(road.value, (road,))
    fields |= {"formation": Piece(_FORMS[step.verb])} if step.verb in _FORMS else {}
    way = Piece("via " + " and ".join(dict.fromkeys(tag.value for tag in ways)), tuple(ways))
    via = way if ways and verb != "cross" else None
    side = _said(fields, "facing {side}" if verb in ("defend", "hold") else "from the {side}")
    formation = _said(fields, "in {formation}") if verb != "form" else None
    starts = step.starts or _said(fields, "in {delay}", "at {time}")
    until = step.until or _said(fields, "for {span}")
    details = ((via, side, formation, until, starts), (via, side, until), (until, starts), ())
    # A verb of the grammar that has no templates takes what its row says.
    usual = [
        f"{row.phrase} {{{role}}}"
        for row in BATTLE
        if row.word == verb
        for role in ("goal", "friend")
    ]
    actions = filled(table("templates")["battle"]["steps"].get(verb, [*usual, verb]), fields)
    said = Piece("", tuple(step.tags))
    return [joined(said, action, *parts) for action in actions[:3] for parts in details]


def _is_a_road(outlook: Outlook, name: str) -> bool:
    ground = outlook.ground
    course = [at for place in ground.places if place.name == name for at in ground.course(place)]
    return 2 * sum(ground.at(at).road for at in course) > len(course)


def manner_choices(outlook: Outlook, roles: Roles, *, goes: bool) -> list[Choices]:
    """What is said with a step, but holds for the whole order."""
    found = [Piece(tag.value, (tag,)) for tag in roles.get("manner", ())]
    found += [Piece(f"avoiding {tag.value}", (tag,)) for tag in roles.get("avoid", ())]
    templates = ["do not go beyond {limit}", "facing {facing}", "facing {front}{facing_river?}"]
    templates += ["{shelter}"]
    templates += ["by {due}"] if goes and roles.goal else []
    templates += ["by road{road?}"] if goes and roles.first("road").form in ("via", "") else []
    return [[piece] for piece in (*found, *filled(templates, _fields(outlook, roles)))]


def ban_choices(outlook: Outlook, step: Step, verb: str) -> Choices:
    """For a step that is forbidden."""
    fields, bans = _fields(outlook, step.roles), table("templates")["battle"]["bans"]
    if until := step.until or _said(fields, "for {span}", "until {due}"):
        fields["until"] = _FLAG
    deeds = filled(bans.get(step.verb) or bans.get(verb, ()), fields)
    return [joined(Piece("", tuple(step.tags)), deed, until) for deed in deeds]
