"""Writing one step, manner or ban of a battle's order as exact text."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import verbs
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.drafts import Choices, Piece, joined
from kriegsspiel_server.language.proposer.plans import Step
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

HOSTILE = ("attack", "charge", "bombard", "pursue")
FORMS = {"square": "square", "line": "line", "column": "column", "skirmish": "skirmish order"}
FORMS |= {"form": "line"}
_ROWS = {verb.word: verb for verb in verbs.BATTLE}
_PLAIN = {"take": "attack", "outflank": "attack", "post": "defend", "quit": "withdraw"}
_PLAIN |= {"await": "hold"}
_PLAIN |= dict.fromkeys(("force", "send", "feint", "push", ""), "march")
_DEEDS = {"attack": "attack", "occupy": "attack", "charge": "charge", "bombard": "fire"}


def plain_verb(outlook: Outlook, who: Friend | None, step: Step) -> str:
    """The verb of the grammar that a cue comes to, with what is said of it."""
    verb, roles = _PLAIN.get(step.verb, step.verb), step.roles
    friend, goal = roles.first("friend"), step.goal
    aimless = not (goal or roles.first("bearing"))
    match verb:
        case "march" | "attack" if goal.tense == "back" and step.verb in ("", "send", "take"):
            return "withdraw"
        case "attack" if step.verb == "take" and goal.tense == "to":
            return "march"
        case "march" if goal and (goal.tense == "against" or roles.first("noun").value == "attack"):
            return "attack"
        case "march" if step.verb == "push" and goal and not goal.tense:
            return "attack"
        case "march" if step.verb == "" and goal.tense == "at":
            return "defend"
        case "march" | "hold" | "defend" if aimless and roles.first("formation"):
            return "form"
        case "march" if aimless and friend:
            return "support" if friend.tense == "with" else "join"
        case "march" if roles.first("foe").tense in ("on", "to", "against") and aimless:
            return "attack"
        case "occupy":
            holding = outlook.knowledge.holdings.get(goal.value if goal.kind == "place" else "")
            return "defend" if holding and outlook.is_ours(holding.side) else "attack"
        case "hold" | "form" if goal or (verb == "hold" and roles.first("it")):
            return "defend"
        case "defend" if step.verb == "post" and not step.has_object and not roles.first("it"):
            return "hold"
        case "defend" | "screen" | "observe" if friend and not goal:
            return "support"
        case "support" if not friend and roles.first("foe"):
            return "pursue"
        case "support" if goal.kind == "place" and (not friend or goal.tense == "to"):
            return "march" if friend else "defend"
        case "join" if goal:
            return "march"
        case "attack" | "screen" if _is_a_battery(outlook, who):
            return "bombard"
        case "march" if not (step.verb or goal.tense) and _is_a_battery(outlook, who):
            return "bombard"
        case _:
            return verb


def _is_a_battery(outlook: Outlook, who: Friend | None) -> bool:
    kinds = [outlook.kind(unit) for unit in outlook.units_of(who)] if who else []
    return bool(kinds) and all(kind.serves_guns for kind in kinds)


def _place(outlook: Outlook, tag: Tag) -> Piece | None:
    if tag.kind == "beside":
        return Piece(tag.value[1], (tag,))
    side = f"{outlook.muster.retreat} of " if tag.tense == "behind" else ""
    return Piece(side + tag.value, (tag,)) if tag else None


def _hostile(outlook: Outlook, verb: str, step: Step) -> list[Piece]:
    kinds, foe = outlook.rules.kinds, step.roles.first("foe", "arm")
    noun = kinds[foe.value].noun if foe.kind == "arm" and foe.value in kinds else foe.value
    is_a_contact = bool(noun) and all(kind.noun != noun for kind in kinds.values())
    goal, troops = _place(outlook, step.goal), Piece(noun or "", (foe,))
    aims = [troops] if is_a_contact else []
    if verb != "pursue":
        aims += [joined(goal, Piece("", (foe,)))] if goal else [troops] if noun else []
    words = {"bombard": ("bombard", "fire on"), "charge": ("charge", "attack")}.get(verb, (verb,))
    if verb == "attack" and goal and step.until and step.verb in ("occupy", "attack"):
        words = ("occupy", *words) if step.verb == "occupy" or step.tags[2:] else words
    found = [joined(Piece(word), aim) for aim in aims for word in words]
    return found or [Piece(word.removesuffix(" on"), (foe,)) for word in words]


def _actions(outlook: Outlook, verb: str, step: Step, onward: str) -> list[Piece]:
    """The verb with each thing that could be its object, the likeliest first."""
    roles, goal = step.roles, _place(outlook, step.goal)
    friend = roles.first("friend") or step.goal
    name = (
        Piece(names_in(outlook).address(friend.value[0]), (friend,))
        if friend.kind in ("units", "beside")
        else None
    )
    far, bearing = roles.piece("distance"), roles.piece("bearing")
    if verb in HOSTILE:
        return _hostile(outlook, verb, step)
    if verb in FORMS:
        return [roles.piece("formation", "form {}") or Piece(f"form {FORMS[verb]}")]
    match verb:
        case "support" | "join":
            return (
                [joined(Piece(verb), name)]
                if name
                else [Piece("join me")]
                if verb == "join"
                else []
            )
        case "guns":
            return [Piece("march to the sound of the guns")]
        case "cross":
            return [
                joined(
                    Piece("cross", tuple(roles.all("river"))),
                    goal or roles.piece("via") or Piece("the river"),
                )
            ]
        case "defend" if goal and onward in HOSTILE and not step.until:
            return [joined(Piece("deploy at"), goal)]
        case "withdraw" if name and not goal:
            return [joined(Piece("join" if name.text == "me" else "withdraw to behind"), name)]
        case _ if goal:
            return [joined(Piece(_ROWS[verb].phrase if verb in _ROWS else verb), goal)]
        case "withdraw" if far or bearing:
            return [joined(Piece(verb), far, bearing or Piece(outlook.muster.retreat))]
        case "march" if step.verb in ("send", "") and not (far or bearing):
            return []
        case "march" | "scout" | "observe" | "screen":
            far = far or (Piece("2 hexes") if verb == "screen" else None)
            word = "scout" if verb == "observe" else verb
            return [joined(Piece(word), far, bearing or Piece(outlook.muster.front))]
        case _:
            return [Piece(verb)]


def step_choices(outlook: Outlook, who: Friend | None, step: Step, onward: str) -> Choices:
    """With all that is said of it, and then with less. `onward` is the next step's verb."""
    verb, roles = plain_verb(outlook, who, step), step.roles
    ways = [tag for tag in roles.all("via") if tag.kind == "place" and tag.value != step.goal.value]
    via = (
        Piece("via " + " and ".join(tag.value for tag in ways), tuple(ways))
        if ways and verb != "cross"
        else None
    )
    side = roles.piece("side", "facing {}" if verb in ("defend", "hold") else "from the {}")
    formation = roles.piece("formation", "in {}") if verb not in FORMS else None
    starts = step.starts or roles.piece("delay", "in {}") or _time(roles.first("time"), "at")
    until = step.until or roles.piece("span", "for {}")
    said = Piece("", tuple(step.tags))
    details = ((via, side, formation, until, starts), (via, side, until), (until, starts), ())
    actions = _actions(outlook, verb, step, onward)
    return [joined(said, action, *parts) for action in actions for parts in details]


def _time(tag: Tag, word: str) -> Piece | None:
    hour = "dawn " if tag.kind == "day" else ""
    return Piece(f"{word} {hour}{tag.value}", (tag,)) if tag else None


def manner_choices(outlook: Outlook, roles: Roles) -> list[Choices]:
    """What is said with a step, but holds for the whole order."""
    found = [Piece(tag.value, (tag,)) for tag in roles.all("manner")]
    found += [Piece(f"avoiding {tag.value}", (tag,)) for tag in roles.all("avoid")]
    found += [Piece(f"do not go beyond {tag.value}", (tag,)) for tag in roles.all("limit")]
    ways = [tag for tag in roles.all("road") if tag.tense in ("via", "") and roles.first("goal")]
    found += [Piece("by road", tuple(ways))] if ways else []
    found += [Piece(f"facing {outlook.muster.front}", (tag,)) for tag in roles.all("facing_river")]
    others = (
        roles.piece("facing", "facing {}"),
        _time(roles.first("due"), "by") if roles.first("goal") else None,
    )
    return [[piece] for piece in (*found, *others) if piece]


def ban_choices(outlook: Outlook, step: Step) -> Choices:
    """For a step that is forbidden."""
    roles, verb = step.roles, _PLAIN.get(step.verb, step.verb)
    goal, way = _place(outlook, step.goal), roles.piece("via")
    river = Piece("", tuple(roles.all("river")))
    deeds: list[Piece] = []
    if verb in ("march", "pursue", "cross") and roles.first("beyond"):
        deeds = [joined(Piece("go beyond"), roles.piece("beyond"))]
    elif verb in _DEEDS:
        aim = goal or roles.piece("arm", "any {}")
        deeds = [joined(Piece(_DEEDS[verb]), aim), Piece(_DEEDS[verb])]
    elif verb == "cross" or roles.first("river"):
        deeds = [joined(Piece("cross"), goal or way, river), joined(Piece("cross"), river)]
    elif verb == "march" and (goal or way):
        deeds = [joined(Piece(word), goal or way) for word in ("cross", "enter")]
    elif verb in ("withdraw", "pursue", "support") or step.verb == "post":
        deeds = [Piece("pursue" if verb in ("pursue", "support") else "retreat")]
    until = step.until or roles.piece("span", "for {}") or _time(roles.first("due"), "until")
    if verb == "march" and (goal or way) and not until and not roles.first("river", "beyond"):
        return [joined(Piece("avoiding", tuple(step.tags)), goal or way)]
    return [joined(Piece("do not", tuple(step.tags)), deed, until) for deed in deeds]
