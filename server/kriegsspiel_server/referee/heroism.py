"""Heroic deeds: those that were ordered, and those of the bold in a crisis."""

from kriegsspiel_server.conduct import heroism as conduct
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.model.news import Dared, Fate
from kriegsspiel_server.model.orders import Feat
from kriegsspiel_server.model.wounds import Blow
from kriegsspiel_server.referee.casualties import hazards
from kriegsspiel_server.referee.dice import rolling
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.heroism import sway
from kriegsspiel_server.world.game import Sway
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.rulebook.wounds import Harm


def deeds_are_dared(pulse: Pulse, side: SideId) -> None:
    """It is done after commands have arrived. The effect of the side's last deeds then ends."""
    if pulse.world.sways:
        others = tuple(each for each in pulse.world.sways if each.side != side)
        pulse.world = evolve(pulse.world, sways=others)
    for hero in pulse.on_field(side):
        if hero.down or not hazards.is_one_man(pulse, hero):
            continue
        fresh = hero.man.dared != pulse.world.turn
        if feat := hero.man.feat:
            hero = pulse.put(pulse.units[hero.id].with_man(feat=None))
            if fresh:
                _dare(pulse, hero, feat, unasked=False)
            else:
                pulse.befall(hero, Fate.SPENT)
        elif fresh and (feat := _impulse(pulse, hero)):
            _dare(pulse, hero, feat, unasked=True)


def _impulse(pulse: Pulse, hero: Unit) -> Feat | None:
    impulse = pulse.rules.heroism.unasked.get(hero.command.temper)
    if impulse is None or hero.leader is None or pulse.is_players_own(hero):
        return None
    if not pulse.in_radius(hero) or hero.command.takes_over > pulse.world.clock:
        return None
    himself = pulse.as_friend(hero)
    if not conduct.in_a_crisis(pulse.outlook(pulse.leader_of(hero).id), himself):
        return None
    die = rolling.roll(pulse, "impulse", hero.id, 1, factors={"tries on": impulse.up_to})
    tries = die <= impulse.up_to
    return conduct.own_idea(himself, impulse.risk, pulse.world.turn) if tries else None


def _dare(pulse: Pulse, hero: Unit, feat: Feat, *, unasked: bool) -> None:
    rules, outlook = pulse.rules.heroism, pulse.outlook(pulse.leader_of(hero).id)
    hero = pulse.put(pulse.units[hero.id].with_man(dared=pulse.world.turn))
    himself = pulse.as_friend(hero)
    scope = feat.scope or conduct.scope_of(outlook, himself)
    factors = conduct.factors_of(outlook, himself, feat)
    roll = rolling.roll(pulse, "heroism", hero.id, 3, factors=factors)
    modifier = sway(rules, pulse.rules.friction, roll, sum(factors.values()))
    swayed = conduct.about_him(outlook, himself) if scope == "part" else pulse.on_field(hero.side)
    given = Sway(hero.side, (hero.id, *(each.id for each in swayed)), modifier)
    pulse.world = evolve(pulse.world, sways=(*pulse.world.sways, given))
    most = rules.danger + feat.risk
    hurt = rolling.roll(pulse, "danger", hero.id, 3, factors={"hit on": most}) <= most
    pulse.note(hero, Dared(hero.id, hero.at, feat.words, feat.risk, scope, modifier, hurt, unasked))
    if hurt:
        hazards.hurt(pulse, hero, [Blow(Harm.BULLET)])
