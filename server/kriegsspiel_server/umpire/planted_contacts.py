"""Word of the enemy, false or true. A leader cannot tell the one from the other."""

from kriegsspiel_server.knowledge.state import Mustered, Rumoured
from kriegsspiel_server.model.news import Appearance
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.perception.recognition import glimpse, introduced
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.rules.estimates import estimate
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_server.umpire.troops import on_the_field
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.answer_codes import Code

_NO_ERROR = 7


def plant(pulse: Pulse, size: str | None, sort: str, place: str, to: str) -> str:
    spot, hearers = name_lookup.spot(pulse, place), name_lookup.audience(pulse, to)
    kind = None if sort.lower() == "troops" else name_lookup.kind(pulse, sort)
    if size and kind is None:
        raise RefusalError(Code.CANNOT, "A number needs an arm: 'plant 3000 infantry ...'.")
    arm = pulse.rules.kinds[kind] if kind else None
    if arm and arm.body and size:
        raise RefusalError(Code.BAD_VALUE, "Each is one alone. Give no number.")
    if arm and not arm.body and arm.troops == (size is None):
        raise RefusalError(Code.BAD_VALUE, "Give a number for troops, and none for a general.")
    count = name_lookup.number("The number", size, 1, limits.MEN) if size else 0
    for hearer in hearers:
        _tell(pulse, hearer, spot, kind, count)
    told = name_lookup.in_brief(hearers)
    return f"{told} heard of the enemy at {spot}. It fades when the hex is seen."


def reveal(pulse: Pulse, name: str, to: str) -> str:
    unit, hearers = on_the_field(pulse, name), name_lookup.audience(pulse, to)
    size = unit.guns if pulse.kind(unit).serves_guns else unit.strength
    for hearer in hearers:
        if pulse.are_friends(hearer, unit):
            met = introduced(pulse, hearer, unit, pulse.outlook(hearer.id).friends)
            pulse.teach(hearer.id, Mustered(tuple(met)))
            known = pulse.outlook(hearer.id).friends[unit.id]
            pulse.teach(hearer.id, Mustered((glimpse(known, unit, pulse.world.clock),)))
        else:
            _tell(pulse, hearer, unit.at, unit.kind, size)
    return f"{name_lookup.in_brief(hearers)} learned where {unit.name} stands."


def _tell(pulse: Pulse, hearer: Unit, at: Hex, kind: str | None, size: int) -> None:
    rough = estimate(pulse.rules.sight, size, _NO_ERROR, close=False) if size > 1 else None
    looks = Appearance(pulse.setup.theatre.sole_enemy(hearer.side), kind, rough)
    pulse.teach(hearer.id, Rumoured(pulse.world.clock, at, looks))
