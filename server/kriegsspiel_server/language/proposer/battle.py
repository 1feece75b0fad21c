"""From one addressee's clauses to the branches of his order, in a battle or a campaign."""

from collections.abc import Sequence
from itertools import islice

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.grammar.landscape import places_like
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.proposer import drafts
from kriegsspiel_server.language.proposer.clauses import Clause
from kriegsspiel_server.language.proposer.drafts import Branch, Fields, Piece, facts, joined
from kriegsspiel_server.language.proposer.phrases import of_arm
from kriegsspiel_server.language.proposer.plans import Plan, Roles, Step, plans_of
from kriegsspiel_server.language.proposer.tags import NOTHING, Tag, text_of, troops
from kriegsspiel_server.language.verbs import BATTLE
from kriegsspiel_server.model.news import Friend
from kriegsspiel_shared.geometry.hexes import distance, extreme
from kriegsspiel_shared.ground import PlaceKind

_STANDS = ("do not retreat", "do not attack")
_OBJECTS = ("goal", "friend", "distance", "arm", "contact")
_PHRASES = {verb.word: verb.phrase for verb in BATTLE}
_LASTING = ("time", "manner", "avoid", "formation")
_MOST_ACTIONS = 3


def branches_of(
    outlook: Outlook, who: Friend, clauses: Sequence[Clause], mentions: Sequence[Tag]
) -> list[Branch]:
    """`mentions` are the names in the whole dispatch, for 'it' and 'him'."""
    writer = _Writer(outlook, who, mentions)
    main, *cases = plans_of(clauses, name := names_in(outlook).address(who))
    provided: dict[str, Plan] = {}
    for case in cases:
        known = writer.in_context(case.steps[0], []) if case.steps else {}
        said = {"said": Piece(case.condition.value)} if case.condition.value else {}
        said |= facts(his=case.condition.value.startswith((name, "you are repulsed")))
        text = drafts.decided("cases", known | said)
        if drafts.decided("losing", known):
            text = text.replace(" is taken", " is lost")
        into = provided.setdefault(text, Plan(case.condition)) if text else main
        into.steps += case.steps if text or not main.steps else []
        into.bans += case.bans
        into.manners += case.manners
    if main.steps[1:] and writer.merger(*main.steps[-2:]) == "last resort":
        provided.setdefault("you are repulsed", Plan(steps=[main.steps.pop()]))
    return [writer.branch(plan, text) for text, plan in (("", main), *provided.items())]


class _Writer:
    def __init__(self, outlook: Outlook, who: Friend, mentions: Sequence[Tag]) -> None:
        self.outlook, self.who, self.mentions = outlook, who, mentions
        kinds = [outlook.kind(unit) for unit in outlook.units_of(who)]
        self._his = facts(
            battery=kinds and all(kind.serves_guns for kind in kinds),
            fires=any(kind.serves_guns or kind.fire for kind in kinds),
        )
        ground, named = outlook.ground, [tag.value for tag in mentions if tag.kind == "place"]
        here = next((each.at for each in ground.places if each.name in named[:1]), who.at)
        rivers = (each for each in ground.places if each.kind is PlaceKind.RIVER)
        gaps = [(min(distance(here, at) for at in r.course[::4]), r.name) for r in rivers]
        self._his |= {"near_river": Piece(min(gaps)[1])} if gaps else {}
        held = {name for name, by in outlook.knowledge.holdings.items() if outlook.is_ours(by.side)}
        prizes = [p for p in places_like(ground, "town") if p.points and p.name not in held]
        prizes.sort(key=lambda each: (distance(who.at, each.at) + 2) ** 2 / each.points)
        self._his |= {"far_town": Piece(prizes[0].name)} if prizes else {}
        if ridges := {each.at: each.name for each in places_like(ground, "ridge")}:
            for name, way in (("far", outlook.muster.front), ("own", outlook.muster.retreat)):
                self._his[f"{name}_ridge"] = Piece(ridges[extreme(outlook.me.at, ridges, way)])

    def fields(self, step: Step) -> Fields:
        """With its cue as `cue_...`, and the plain verb that it comes to."""
        outlook, roles, goal = self.outlook, step.roles, step.roles.goal
        roles["friend"] = [tag for tag in roles.get("friend", ()) if tag.value != (self.who,)]
        fields = self._his | roles.fields(outlook)
        if "troop" in fields and (own := of_arm(outlook, outlook.me, roles.first("troop").value)):
            fields["own"] = Piece(text_of(outlook, troops(outlook, own[:1])), fields["troop"].tags)
        holding = outlook.knowledge.holdings.get(goal.value)
        verb_at = step.tags[0].start
        names = [t.kind for t in self.mentions if t.start < verb_at and t.kind != "place"]
        fields |= facts(
            f"joint_{step.joint}",
            *(f"tense_{step.tags[0].form}", f"written_{step.tags[0].text.split(' ')[0]}"),
            *(f"noun_{tag.value}" for tag in roles.get("noun", ())),
            object=fields.keys() & _OBJECTS,
            until=step.until or "span" in fields,
            starts=step.starts or fields.keys() & {"time", "wait"},
            me="friend" in fields and fields["friend"].text == "me",
            foe_known="foe" in names[-2:],
            described=goal and goal.value.startswith("the "),
            ridge=goal.value == "the ridge",
            town=goal.value == "the town",
            on_road=goal.kind == "road",
            ours=holding and outlook.is_ours(holding.side),
            theirs=holding and not outlook.is_ours(holding.side),
            prize=any(each.name == goal.value for each in outlook.ground.objectives),
        )
        cue = step.verb or "_"
        verb = drafts.decided("meanings", fields | facts(cue)) or cue
        fields |= {"verb": Piece(verb), "phrase": Piece(_PHRASES.get(verb, verb))}
        return fields | facts(verb, f"cue_{cue}")

    def merger(self, first: Step, then: Step) -> str:
        one, two = self.fields(first), self.fields(then)
        aims = (name for name in _OBJECTS if name in two)
        same = all(name in one and one[name].text == two[name].text for name in aims)
        both = facts(*(f">{name}" for name in two), same=same, alike=one["verb"] == two["verb"])
        return drafts.decided("mergers", one | both)

    def _merged(self, steps: list[Step]) -> list[Step]:
        """Verbs that speak of one journey or one fight become one step."""
        kept: list[Step] = []
        for step in steps:
            how = ""
            while kept and (how := self.merger(kept[-1], step)).startswith("second"):
                first = kept.pop()
                if how == "second by way of it":
                    first.roles.add("via", *first.roles.pop("goal", ()))
                    first.roles.pop("river", None)
                elif how == "second with the first verb":
                    step.verb = self.fields(first)["verb"].text
                    step.roles["goal"] = [t._replace(form="on") for t in step.roles.get("goal", ())]
                elif how == "second only":
                    first.roles = Roles({role: first.roles.get(role, []) for role in _LASTING})
                _absorb(step, first)
            if how == "both, to one place":
                kept[-1].roles["goal"] = [t._replace(form="to") for t in step.roles["goal"]]
            if how == "first":
                _absorb(kept[-1], step)
            elif how == "first only":
                kept[-1].until = kept[-1].until or step.until
            else:
                kept.append(step)
        return kept

    def in_context(self, step: Step, before: Sequence[Step]) -> Fields:
        """With what 'it' and 'him' could be: 'The enemy holds Aldenau. Drive him out.'"""
        start, outlook = (step.roles.first("them") or step.tags[0]).start, self.outlook
        earlier = [tag for tag in reversed(self.mentions) if tag.start < start]
        others = [t for t in self.mentions if t.kind == "units" and self.who not in t.value]
        friends = [tag for tag in reversed(others) if tag.start < start]
        friends.sort(key=lambda tag: outlook.leader_for(self.who) in tag.value)
        places = sorted((t for t in earlier if t.kind == "place"), key=lambda t: t.form == "passed")
        goals = [each.roles.goal.value for each in before]
        found = {
            "that_friend": next((t._replace(value=t.value[:1]) for t in friends), NOTHING),
            "first_friend": next((t._replace(value=t.value[:1]) for t in others), NOTHING),
            "that_place": next(iter(places), NOTHING),
            "that_target": next((t for t in places if not (t.form or t.value in goals)), NOTHING),
            "any_place": next((tag for tag in self.mentions if tag.kind == "place"), NOTHING),
            "last_goal": before[-1].roles.goal if before else NOTHING,
        }
        fields = {name: Piece(text_of(outlook, tag), (tag,)) for name, tag in found.items() if tag}
        return self.fields(step) | fields | facts(*(f"after_{each.verb}" for each in before[-1:]))

    def branch(self, plan: Plan, condition: str) -> Branch:
        steps = self._merged(plan.steps)
        known = [self.in_context(step, steps[:n]) for n, step in enumerate(steps)]
        whole = facts(
            alone=not (steps[1:] or condition or plan.bans),
            goes=any("goal" in each for each in known),
            quarry=any(word in condition for word in ("enemy", "attacked", "lost")),
            sighted=condition.startswith(("you see", "you meet")) and " at " not in condition,
            hears=condition == "you hear guns",
        )
        onward = [facts(f"before_{each['verb'].text}") for each in known[1:]]
        choices = [
            self._choices(step, fields | whole | then)
            for step, fields, then in zip(steps, known, [*onward, facts("last")], strict=False)
        ]
        whole |= facts(idle=not any(choices))
        banned = [self.in_context(ban, []) | whole for ban in plan.bans]
        stays = (next(drafts.fitting("stays", fields), None) for fields in banned)
        choices += [[piece] for piece in stays if piece][:1]
        said = [*plan.manners, *(step.roles for step in (*plan.steps, *plan.bans))]
        manners = [piece for roles in said for piece in self._manners(roles, whole)]
        manners += [piece for each in known for piece in drafts.fitting("implied", each | whole)]
        if any("withdraw" in each for each in known):
            manners = [piece for piece in manners if piece.text not in _STANDS]
        texts = {piece.text: [piece] for piece in reversed(manners)}
        bans = [_forbidden(*each) for each in zip(plan.bans, banned, strict=True)]
        when = Piece(condition, (plan.condition,)) if condition else None
        return Branch(when, choices, [*bans, *reversed(texts.values())])

    def _manners(self, roles: Roles, whole: Fields) -> list[Piece]:
        """What is said with a step, but holds for the whole order."""
        found = [Piece(tag.value, (tag,)) for tag in roles.get("manner", ())]
        found += [Piece(f"avoiding {tag.value}", (tag,)) for tag in roles.get("avoid", ())]
        more = drafts.fitting("manners", roles.fields(self.outlook) | whole) if roles else ()
        return [*found, *more]

    def _choices(self, step: Step, fields: Fields) -> list[Piece]:
        """With all that is said of it, and then with less."""
        ways = [tag for tag in step.roles.get("via", ()) if tag.value != step.roles.goal.value]
        ways.sort(key=lambda tag: tag.start)
        if ways:
            fields["ways"] = Piece(" and ".join(dict.fromkeys(t.value for t in ways)), tuple(ways))
        via, side, form, starts = (
            next(drafts.fitting("details", fields | facts(f"for_{detail}")), None)
            for detail in ("way", "side", "formation", "start")
        )
        starts, until = step.starts or starts, _until(step, fields)
        details = ((via, side, form, until, starts), (via, until, starts), (until, starts), ())
        actions = islice(drafts.fitting("steps", fields), _MOST_ACTIONS)
        said = Piece("", tuple(step.tags))
        return [
            joined(said, each, *(part for part in parts if part and part.tags != each.tags))
            for each in actions
            for parts in details
        ]


def _until(step: Step, fields: Fields) -> Piece | None:
    return step.until or next(drafts.fitting("details", fields | facts("for_end")), None)


def _forbidden(ban: Step, fields: Fields) -> list[Piece]:
    said, until = Piece("", tuple(ban.tags)), _until(ban, fields)
    return [joined(said, deed, until) for deed in drafts.fitting("bans", fields)]


def _absorb(step: Step, other: Step) -> None:
    for role, tags in other.roles.items():
        private = role in ("back", "noun") or (role == "source" and other.verb)
        if role == "goal":
            step.roles.add(role, *(t._replace(form="") if t.form == "to" else t for t in tags))
        elif role == "via" or not (private or step.roles.first(role)):
            step.roles.add(role, *tags)
    goal = step.roles.goal.value
    step.tags += other.tags + [t for t in other.roles.get("goal", ()) if t.value == goal]
    step.starts, step.until = step.starts or other.starts, step.until or other.until
