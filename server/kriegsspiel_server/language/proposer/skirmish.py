"""From the clauses that are for one man to his order, in a skirmish."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language import verbs
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.drafts import Branch, Choices, Piece, joined
from kriegsspiel_server.language.proposer.roles import Roles, roles_of
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

_ROWS = {verb.word: verb for verb in verbs.SKIRMISH}
_GOES_FIRST = {
    "hold": "move to",
    "take cover": "run to",
    "go prone": "move to",
    "crouch": "move to",
}
"""'Take cover in the barn' is two steps."""


def branches_of(
    outlook: Outlook, who: Friend | None, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """A spoken order has no conditions, so they are left out."""
    steps: list[Choices] = []
    for clause in clauses:
        verb, roles = clause.verb.value or "move", roles_of(clause.after)
        said = Piece("", (clause.verb,))
        if nots := [tag for tag in clause.before if tag.kind == "not"]:
            instead = {"fire": "cease fire", "fire at will": "cease fire", "move": "hold"}.get(verb)
            steps += [[Piece(instead, (clause.verb, *nots))]] if instead else []
        elif clause.verb:
            earlier = [tag for tag in mentions if tag.start < clause.verb.start]
            if verb in _GOES_FIRST and (goal := roles.piece("goal")):
                steps.append([joined(Piece(_GOES_FIRST[verb]), goal)])
            found = _actions(outlook, "move" if verb == "send" else verb, roles, earlier, who)
            if verb == "carry" and steps and steps[-1] and steps[-1][0].text.startswith("carry"):
                said = joined(said, Piece("", steps.pop()[0].tags))  # 'Pick him up and carry him'.
            steps.append([joined(said, each) for each in found])
        if facing := roles_of(clause.tags).piece("facing", "face {}"):
            steps.append([facing])
    return [Branch(None, steps)]


def _actions(
    outlook: Outlook, verb: str, roles: Roles, earlier: Sequence[Tag], who: Friend | None
) -> list[Piece]:
    row, far, bearing = _ROWS.get(verb), roles.piece("distance"), roles.piece("bearing")
    if row is None or not row.takes:
        return [Piece(verb)]
    foe, friend = roles.first("foe", "arm"), roles.first("friend")
    kinds = ("units",) if row.takes == "comrade" else ("place", "foe")
    if roles.first("it", "them") and not roles.first("goal", "foe", "friend"):
        meant = next((t for t in reversed(earlier) if t.kind in kinds and t.value != (who,)), None)
        roles.add(
            {"units": "friend", "place": "goal"}.get(meant.kind, "foe"), meant
        ) if meant else None
        foe, friend = roles.first("foe", "arm"), roles.first("friend")
    goal = roles.piece("goal") or roles.piece("via")
    name = Piece(names_in(outlook).address(friend.value[0]), (friend,)) if friend else None
    enemy = Piece(foe.value or "the enemy", (foe,)) if foe else None
    way = (
        joined(far or Piece("" if row.takes == "heading" else "10 m"), bearing) if bearing else None
    )
    objects = {
        "goal": (goal, way, name, enemy),
        "aim": (enemy if foe.value else None, goal, enemy, way),
        "heading": (goal, way, enemy, name),
        "comrade": (joined(name, Piece("to"), goal) if name and goal else None, name),
        "door": (goal,),
    }[row.takes]
    found = [joined(Piece(row.phrase), each) for each in objects if each]
    return [*found, Piece(verb)] if row.alone or row.takes == "door" else found
