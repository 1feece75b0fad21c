"""From the clauses that are for one man to his order, in a skirmish."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.drafts import Branch, Choices, Piece, filled, joined
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

_FRIEND, _AIM = {"units": "friend"}, {"place": "goal", "foe": "foe"}
"""The role that an earlier name takes, where he says 'him' or 'it'."""


def branches_of(
    outlook: Outlook, who: Friend | None, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """A spoken order has no conditions, so they are left out."""
    steps: list[Choices] = []
    templates, last = table("templates")["skirmish"], ""
    for clause in clauses:
        verb, roles = clause.verb.value or "move", Roles().read(clause.after)
        if roles.first("it", "them") and not roles.first("foe", "friend"):
            wanted = _FRIEND if verb in ("follow", "give first aid", "carry") else _AIM
            earlier = [t for t in mentions if t.start < clause.verb.start and t.value != (who,)]
            for tag in [tag for tag in earlier if tag.kind in wanted][-1:]:
                roles.add(wanted[tag.kind], tag)
        fields = roles.fields(outlook) | {"self": Piece(who.id if who else "me")}
        for tag in clause.after:
            if tag.kind == "condition" and " within " in (text := tag.value[1] or ""):
                fields["range"] = Piece(text.partition(" within ")[2], (tag,))
        turn = "then" if steps and clause.joint == "then" else ""
        said = Piece(turn, (clause.verb, clause.negation))
        if verb == last == "carry" and steps[-1]:
            said = Piece("", (*said.tags, *steps.pop()[0].tags))  # 'Pick him up and carry him'.
        if clause.verb and not (roles.first("stranger") and not roles.first("goal", "friend")):
            ways = templates["bans" if clause.negation else "steps"]
            own, last = ways.get(verb, [] if clause.negation else [verb]), verb
            steps.append([joined(said, each) for each in filled(own, fields)])
        facing = filled(["face {facing}"], Roles().read(clause.tags).fields(outlook))
        steps += [facing] if facing else []
    return [Branch(None, steps, [], joint="; ")]
