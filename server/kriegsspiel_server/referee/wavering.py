"""A commander learns that his army is near to breaking, from what he knows of his troops."""

from kriegsspiel_server.knowledge.reckoning import reckoning
from kriegsspiel_server.knowledge.state import Reckoned, Witnessed
from kriegsspiel_server.model.news import Befell, Fate
from kriegsspiel_server.referee.perception.observation import reflect
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.victory import commanders
from kriegsspiel_server.rules.turns import army_wavers


def commanders_take_stock(pulse: Pulse) -> None:
    """After the pulse's reports are in. He is told once, and again only if it has steadied."""
    if pulse.world.verdict or pulse.world.decision:
        return
    for commander in commanders(pulse).values():
        outlook = pulse.outlook(commander)
        army, already = reckoning(outlook), outlook.knowledge.army_wavers
        wavers = army_wavers(pulse.rules.end, army.men, army.out, already=already)
        if wavers != already:
            fate = Fate.ARMY_WAVERS if wavers else Fate.ARMY_STEADIES
            pulse.teach(commander, Reckoned(wavers))
            pulse.teach(commander, Witnessed(Befell(commander, fate, outlook.me.at)))
            reflect(pulse, commander)
