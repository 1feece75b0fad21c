"""How a commander's own army stands, and how the enemy's seems to, by what he knows."""

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.news import Rout, Shook
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.rulebook.battle import Morale

_SAME_FLIGHT_PULSES = 2
_RUNS = 3
"""In one pulse, troops may run as they break, when their side acts, and when they are caught."""


@frozen
class Reckoning:
    men: int
    out: int
    """Of those men, the lost and the broken."""
    enemy_routed: int
    """By his officers' estimates. Some may have rallied out of sight."""

    @property
    def percent_out(self) -> int:
        return 100 * self.out // max(1, self.men)


def reckoning(outlook: Outlook) -> Reckoning:
    own = [friend for friend in outlook.friends.values() if not friend.ally]
    men = sum(friend.full_strength for friend in own)
    standing = sum(each.on_the_rolls for each in own if each.morale is not Morale.BROKEN)
    return Reckoning(men, men - standing, sum(r.seen.looks.size or 0 for r in _routed(outlook)))


def _routed(outlook: Outlook) -> list[Rout]:
    """Each body of men once, less those that he has since seen back in the ranks."""
    kinds, counted = outlook.rules.kinds, list[Rout]()
    for rout in sorted(outlook.knowledge.routs, key=lambda each: each.time):
        # A man may be seen to fall by those who are too excited to make him out.
        if (kind := rout.seen.looks.kind) and not kinds[kind].serves_guns:
            same = [each for each in counted if _are_one(outlook, each, rout)]
            if not same:
                counted.append(rout)
            elif rout.seen.looks.name:
                counted[counted.index(same[0])] = rout
    # A name is remembered from afar, but how steady they are is not.
    close = (c for c in outlook.threats if c.looks.name and c.looks.morale)
    back = {contact.looks.name: contact.as_of for contact in close}
    return [each for each in counted if back.get(each.seen.looks.name, 0) <= each.time]


def _are_one(outlook: Outlook, earlier: Rout, later: Rout) -> bool:
    one, other, rules = earlier.seen, later.seen, outlook.rules
    if one.looks.name and other.looks.name:
        return one.looks.name == other.looks.name
    pulses = (later.time - earlier.time) // rules.pulse_seconds
    run = max(1, outlook.ground.hexes(rules.morale.flight_metres)) * _RUNS * (pulses + 1)
    # Troops who are seen in the act of breaking have not yet run anywhere.
    if isinstance(one, Shook) and isinstance(other, Shook):
        near = one.at == other.at and pulses <= _SAME_FLIGHT_PULSES
    else:
        # Fugitives may be met again long afterwards, and reports do not come in order.
        near = distance(one.at, other.at) <= run
    return near and one.looks.kind == other.looks.kind
