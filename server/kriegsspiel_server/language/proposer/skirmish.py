"""From the clauses that are for one man to his order, in a skirmish."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.drafts import Branch, Piece, facts, fitting, joined
from kriegsspiel_server.language.proposer.plans import Roles
from kriegsspiel_server.language.proposer.tags import Tag
from kriegsspiel_server.model.news import Friend

_FOR_A_FRIEND = ("follow", "give first aid", "carry")
_GAITS = ("move", "run", "crawl")
_GOING_IN = (*_GAITS, "throw a grenade")
_FRIEND, _AIM = {"units": "friend"}, {"place": "goal", "foe": "foe"}
"""The role that an earlier name takes, where he says 'him' or 'it'."""


def branches_of(
    outlook: Outlook, who: Friend, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """A spoken order has no conditions, so they are left out, as is a second plan for a case."""
    steps: list[list[Piece]] = []
    done: list[str] = []
    supposed = None
    for clause in clauses:
        verb = clause.verb.value or next((v for v in reversed(done) if v in _GAITS), "move")
        if steps and any(tag.form == "if" for tag in clause.before):
            supposed = clause.sentence
        if clause.sentence == supposed:
            continue
        earlier = [t for t in mentions if t.start < clause.verb.start and t.value != (who,)]
        roles = _roles(clause, verb, earlier)
        last = done[-1] if done else ""
        if last == "not" and not clause.joint:
            continue  # 'Do not stop to shoot.'
        fields = roles.fields(outlook) | {"self": Piece(who.id)}
        aimed = {"fire", "cover", "cease fire"} & set(done)
        fields |= facts(verb, alone=not done, unaimed=not aimed)
        fields |= facts(banned=clause.negation) | {"verb": Piece(verb)}
        for tag in clause.after:
            if tag.kind == "condition" and " within " in tag.value:
                fields["range"] = Piece(tag.value.partition(" within ")[2], (tag,))
        if clause.verb and [piece.text for each in steps[-1:] for piece in each] == ["hold"]:
            steps.pop()  # 'Stay and cover the street.'
        turn = "then" if steps and clause.joint == "then" else ""
        said = Piece(turn, (clause.verb, clause.negation))
        if verb == last == "carry" and steps and steps[-1]:
            said = Piece("", (*said.tags, *steps.pop()[0].tags))  # 'Pick him up and carry him'.
        acts = clause.verb or (done and "goal_to" in fields)
        if acts and (not roles.first("stranger") or roles.first("goal", "friend")):
            choices = [joined(said, each) for each in fitting("acts", fields)]
            # He is to keep quiet from the start, and not only once he is there.
            first = choices and choices[0].text == "cease fire" and not aimed
            steps.insert(0 if first else len(steps), choices)
            done.append("not" if clause.negation else verb)
        if verb not in ("cover", "set up") and "facing" in fields:
            steps.append([joined(Piece("face"), fields["facing"])])
    return [Branch(None, steps, [], joint="; ")]


def _roles(clause: Clause, verb: str, earlier: list[Tag]) -> Roles:
    roles = Roles().read(clause.after if clause.verb else clause.tags)
    goes_in = verb in _GOING_IN and any(tag.means("prep", "at") for tag in clause.after[:1])
    goes_in = goes_in or (verb == "carry" and clause.verb.form == "again")
    if (roles.first("it", "them") or goes_in) and not roles.first("foe", "friend"):
        wanted = _FRIEND if verb in _FOR_A_FRIEND else _AIM
        for tag in [tag for tag in earlier if tag.kind in wanted][-1:]:
            roles.add(wanted[tag.kind], tag)
    # A door or a ladder is only on the way to a named place, and so is the lane that he crosses.
    goals = roles.get("goal", [])
    roles["goal"] = [t for t in goals if not t.value.split(" of ")[0].islower()][-1:] or goals
    if roles.goal and verb != "crawl":
        roles["via"] = [t for t in roles.get("via", ()) if t.start > roles.goal.start]
    return roles
