"""What a leader in a skirmish sees, and what those in earshot call out to him."""

from kriegsspiel_server.knowledge.state import Looked
from kriegsspiel_server.model.evolving import evolve
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.referee.perception.ground_seen import changes_seen, holdings_seen
from kriegsspiel_server.referee.perception.recognition import glimpse, introduced, tracked
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.skirmish.sight import Sight
from kriegsspiel_server.world.game import Tracking
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.skirmish import Posture


def look(pulse: Pulse, owner: UnitId) -> tuple[Looked, Tracking]:
    me, clock, sight = pulse.units[owner], pulse.world.clock, Sight(pulse)
    party, outlook = pulse.party(owner), pulse.outlook(owner)
    own, believed = {unit.id for unit in party}, dict(outlook.friends)
    friends = [unit.as_friend(pulse.rules, clock) for unit in party]
    in_view, enemies = list(party), []
    for other in pulse.on_field():
        if other.id in own or (metres := sight.best_look(party, other)) is None:
            continue
        in_view.append(other)
        if not pulse.are_friends(me, other):
            enemies.append((other, None, sight.appearance(party, other)))
            continue
        met = introduced(pulse, me, other, believed)
        believed |= {each.id: each for each in met}
        friends += [*met, _seen(pulse, believed[other.id], other, metres)]
    sightings, watch = tracked(pulse.watches.get(owner) or Tracking(), enemies)

    def open_to_view(spot: Hex, posture: Posture) -> bool:
        return any(sight.sees_into(eye, spot, posture) for eye in party)

    # A man who has ducked may still be there.
    contacts = outlook.knowledge.contacts
    empty = frozenset(each.at for each in contacts if open_to_view(each.at, Posture.PRONE))
    # To see the men in a place is enough to know who holds it.
    holdings = holdings_seen(pulse, in_view, lambda _: True)
    changes = sorted(pulse.world.terrain)
    terrain = changes_seen(pulse, owner, changes, lambda at: open_to_view(at, Posture.STANDING))
    eyes, facings = tuple(u.at for u in party), tuple(u.facing for u in party)
    looked = Looked(clock, eyes, sight.limit(party), tuple(friends), sightings, empty, holdings)
    return evolve(looked, terrain=terrain, facings=facings, figure=me.command.figure), watch


def _seen(pulse: Pulse, known: Friend, unit: Unit, metres: int) -> Friend:
    """From near enough, it can be seen how a fallen friend does."""
    clock = pulse.world.clock
    if unit.down and metres <= pulse.rules.for_skirmish.voice.metres and not known.ally:
        return unit.as_friend(pulse.rules, clock)
    seen = evolve(glimpse(known, unit, clock), strength=unit.strength)
    return evolve(seen, person=evolve(known.body, posture=unit.body.posture))
