"""The flat chart: a unit needs a point to do anything in a pulse but defend itself."""

from kriegsspiel_server.conduct.battle.flat_chart import claims
from kriegsspiel_server.knowledge.state import Funded, Witnessed
from kriegsspiel_server.model.events import Paid
from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_server.model.news import Befell, Fate
from kriegsspiel_server.model.player_lines import Give, attended
from kriegsspiel_server.referee.pulse import Desks, Pulse


def units_are_paid(pulse: Pulse, side: SideId, desks: Desks) -> list[UnitId]:
    """Returns the leaders of the units that are paid for. A retreat costs nothing."""
    if side in pulse.world.beaten:
        return []
    commander = pulse.setup.musters[side].commander
    outlook, desk = pulse.outlook(commander), desks.get(commander, ())
    orders = (entry.note.order for entry in desk if isinstance(entry.note, Give))
    wanting = claims(outlook, orders, attended(outlook.knowledge.attending, desk), pulse.played)
    points = outlook.knowledge.points
    paid = {unit.id for unit in wanting[:points]}
    pulse.teach(commander, Funded(points - len(paid)))
    pulse.events.append(Paid(commander, len(paid)))
    for unit in wanting[points:]:
        pulse.teach(commander, Witnessed(Befell(unit.id, Fate.UNPAID, unit.at)))
    troops = (unit for unit in pulse.on_field(side) if pulse.kind(unit).troops)
    pulse.unpaid |= {unit.id for unit in troops} - paid
    return list(dict.fromkeys(outlook.leader_for(unit).id for unit in wanting[:points]))
