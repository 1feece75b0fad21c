"""The odds of a heroic deed, by what one leader knows, and when a bold leader tries one unasked."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Feat
from kriegsspiel_server.rules import heroism
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_shared.rulebook.battle import Morale

ZEAL = frozenset({"fanatic", "impetuous"})
_GENERALS_IDEAS = (
    "seize the nearest colours and ride in among the men",
    "dismount, and walk along the front under fire",
    "ride into the thick of the fugitives and turn them",
)
_MENS_IDEAS = (
    "stand up in full view and shout the others on",
    "make light of the fire, in the open",
)


def _present(outlook: Outlook) -> list[Friend]:
    return [f for f in outlook.friends.values() if f.presence is Presence.PRESENT and not f.ally]


def _at_the_front(outlook: Outlook, unit: Friend) -> bool:
    near = outlook.rules.heroism.front_metres
    return unit.fighting or any(
        outlook.ground.metres(unit.at, c.at) <= near for c in outlook.threats
    )


def about_him(outlook: Outlook, hero: Friend) -> list[Friend]:
    """Those near him whom his deed would sway."""
    return [f for f in _present(outlook) if outlook.theatre.hooks.is_swayed_by(outlook, f, hero)]


def scope_of(outlook: Outlook, hero: Friend) -> str:
    """A commander sways the battle if he can command any who are at the front. Anyone else sways
    a part, if he is there himself with his men. Otherwise it is only by chance."""
    if hero.leader is None:
        reach = outlook.theatre.hooks.command_metres(outlook.rules, hero)
        near = (f for f in _present(outlook) if outlook.ground.metres(f.at, hero.at) <= reach)
        if any(_at_the_front(outlook, each) for each in near):
            return "battle"
    return "part" if _at_the_front(outlook, hero) and about_him(outlook, hero) else "indirect"


def factors_of(outlook: Outlook, hero: Friend, feat: Feat) -> Factors:
    rules = outlook.rules.heroism
    usual = hero.cool if hero.person else rules.skill[hero.rating]
    skill = outlook.skills(hero).get(feat.skill or "", usual)
    if not rules.classic:
        scope = feat.scope or scope_of(outlook, hero)
        return heroism.supporting(rules, skill, feat.context, feat.risk, scope)
    beside = (f for f in about_him(outlook, hero) if f.at == hero.at and not hero.person)
    marks = {mark for unit in (hero, *beside) for mark in unit.marks}
    rivals = any(ZEAL.intersection(f.marks) for f in _present(outlook))
    return {"context": feat.context} | heroism.classic(
        rules,
        skill,
        feat.risk,
        commander=hero.leader is None,
        zealous=bool(ZEAL & marks),
        outshone="support" in marks and rivals,
    )


def in_a_crisis(outlook: Outlook, hero: Friend) -> bool:
    """At the front, with some about him who are broken or down, or half who are shaken."""
    about = about_him(outlook, hero)
    unsteady = [each.morale for each in about if each.morale is not Morale.STEADY]
    grave = Morale.BROKEN in unsteady or 2 * len(unsteady) >= len(about)
    return bool(unsteady) and grave and _at_the_front(outlook, hero)


def own_idea(hero: Friend, risk: int, turn: int) -> Feat:
    ideas = _MENS_IDEAS if hero.person else _GENERALS_IDEAS
    return Feat(ideas[(turn + len(hero.name)) % len(ideas)], risk)
