"""How a heroic deed stands, by what one leader knows; and when a bold one tries it unasked."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Friend, Presence
from kriegsspiel_server.model.orders import Feat
from kriegsspiel_server.rules import heroism
from kriegsspiel_server.rules.combat import Factors
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.rulebook.hazards import HeroismRules

ZEAL = frozenset({"fanatic", "impetuous"})
_UNASKED = {
    False: (
        "seize the nearest colours and ride in among the men",
        "dismount, and walk along the front under fire",
        "ride into the thick of the fugitives and turn them",
    ),
    True: ("stand up in full view and shout the others on", "make light of the fire, in the open"),
}


def heroism_rules(outlook: Outlook) -> HeroismRules:
    assert outlook.rules.heroism
    return outlook.rules.heroism


def _present(outlook: Outlook) -> list[Friend]:
    return [f for f in outlook.friends.values() if f.presence is Presence.PRESENT and not f.ally]


def _at_the_front(outlook: Outlook, unit: Friend) -> bool:
    near = heroism_rules(outlook).front_metres
    return unit.fighting or any(
        outlook.ground.metres(unit.at, c.at) <= near for c in outlook.threats
    )


def about_him(outlook: Outlook, hero: Friend) -> list[Friend]:
    """His own troops in his radius; for a person, those in reach of his voice."""
    if persons := outlook.rules.skirmish:
        near = (f for f in _present(outlook) if f.id != hero.id)
        return [f for f in near if outlook.ground.metres(f.at, hero.at) <= persons.voice.metres]
    his = (f for f in _present(outlook) if outlook.is_under(f, hero.id) and outlook.kind(f).troops)
    return [f for f in his if distance(f.at, hero.at) <= outlook.radius(hero)]


def scope_of(outlook: Outlook, hero: Friend) -> str:
    """A commander sways the battle if he can command any who are at the front. Anyone else sways
    a part, if he is there himself with his men. Otherwise it is only by chance."""
    if hero.leader is None:
        rules, persons = outlook.rules.command, outlook.rules.skirmish
        reach = persons.voice.metres if persons else 2 * rules.commander_radius_metres[hero.rating]
        near = (f for f in _present(outlook) if outlook.ground.metres(f.at, hero.at) <= reach)
        if any(_at_the_front(outlook, each) for each in near):
            return "battle"
    return "part" if _at_the_front(outlook, hero) and about_him(outlook, hero) else "indirect"


def factors_of(outlook: Outlook, hero: Friend, feat: Feat) -> Factors:
    rules = heroism_rules(outlook)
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
    ideas = _UNASKED[hero.person is not None]
    return Feat(ideas[(turn + len(hero.name)) % len(ideas)], risk)
