"""From the clauses that are for one man to his order, in a skirmish."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.cues import table
from kriegsspiel_server.language.proposer.drafts import Branch, Choices, Piece, filled, joined
from kriegsspiel_server.language.proposer.roles import Roles
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

_TAKE_A_FRIEND = ("follow", "give first aid", "carry")


def branches_of(
    outlook: Outlook, who: Friend | None, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """A spoken order has no conditions, so they are left out."""
    steps: list[Choices] = []
    templates, last = table("templates")["skirmish"], ""
    for clause in clauses:
        verb, roles = clause.verb.value or "move", Roles().read(clause.after)
        if roles.first("it", "them") and not roles.first("foe", "friend"):
            wanted = (
                {"units": "friend"} if verb in _TAKE_A_FRIEND else {"place": "goal", "foe": "foe"}
            )
            earlier = [t for t in mentions if t.start < clause.verb.start and t.value != (who,)]
            for tag in [tag for tag in earlier if tag.kind in wanted][-1:]:
                roles.add(wanted[tag.kind], tag)
        said, fields = Piece("", (clause.verb, clause.negation)), roles.fields(outlook)
        if verb == last == "carry":
            said = joined(said, *(Piece("", each.tags) for each in steps.pop()[:1]))
        if clause.verb:
            own = (
                templates["bans"].get(verb, [])
                if clause.negation
                else templates["steps"].get(verb, [verb])
            )
            steps.append([joined(said, each) for each in filled(own, fields)])
            last = verb
        steps += [
            [each] for each in filled(["face {facing}"], Roles().read(clause.tags).fields(outlook))
        ]
        last = last if steps and steps[-1] else ""
    return [Branch(None, steps, [])]
