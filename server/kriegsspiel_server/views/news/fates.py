"""What befell a unit, in a sentence."""

from collections.abc import Mapping

from kriegsspiel_server.model.news import Befell, Cause, Clashed, Fate, Incident
from kriegsspiel_server.views.news.teller import Sentence, Teller, Told
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.text import listed

# The past tense fits both singular and plural names: "Hussars", "1st Division".
_FATES = {
    Fate.ENTERED: "{who} came onto the field {where}.",
    Fate.QUEUED: "{who} queued to file over {crossing}.",
    Fate.HALTED: "{who} ran into the enemy, and halted {where}.",
    Fate.AT_RADIUS: "{who} could go no further without leaving {leader} behind.",
    Fate.HOLDS_BACK: "The march is held up: {who} stayed {where}, and cannot be left behind.",
    Fate.NO_WAY: "{who} could find no way forward, and stopped {where}.",
    Fate.STOOD_OFF: "{who} stood off, waiting for a better opening or the order to charge.",
    Fate.FELL_OUT: "{who} drew out of the attack, to steady the ranks and draw ammunition.",
    Fate.KEPT_CLEAR: "{who} kept clear of the enemy, as ordered, and could get no further.",
    Fate.KEPT_BACK: "{who} halted {where}, being forbidden to go further.",
    Fate.DETACHED: "{who} took up a separate command {where}.",
    Fate.FROZE: "{who} froze as the fight came upon them, and did nothing.",
    Fate.STOOD: "In the noise and press, {who} could not be got to act.",
    Fate.KEPT_FIRING: "{who} went on firing, deaf to orders.",
    Fate.KEPT_MARCHING: "{who} marched on under fire, deaf to orders.",
    Fate.KEPT_RELOADING: "{who} went on fumbling to reload, deaf to orders.",
    Fate.HIT_FRIENDS: "{who} fired into our own men.",
    Fate.FORMED_SQUARE: "{who} formed square in time.",
    Fate.NO_SQUARE: "{who} could not be got into square.",
    Fate.FALTERED: "{who} faltered under fire, and did not charge home.",
    Fate.CARRIED_AWAY: "{who} could not be reined in, and rode on out of hand.",
    Fate.NO_AMMUNITION: "{who} ran out of ammunition.",
    Fate.SHAKEN: "{who} began to waver{why}.",
    Fate.BROKE: "{who} broke {where}{why}.",
    Fate.RALLIED: "{who} rallied {where}.",
    Fate.STEADIED: "{who} grew steady again.",
    Fate.DESTROYED: "{who} ceased to exist {where}.",
    Fate.TAKEN: "{who} fell into the enemy's hands {where}.",
    Fate.LEFT_FIELD: "{who} fled the field, and will not be back.",
    Fate.WITHDRAWN: "{who} left the field, by higher authority.",
    Fate.ATTACHED: "{who} joined {leader} {where}.",
    Fate.TRANSFERRED: "{who} came under {leader}, by higher authority.",
    Fate.MERGED: "{who} ceased to be a separate body, and the men went to another.",
    Fate.LATE: "{who} could not be there by the time that was set.",
    Fate.WOUNDED: "{who} took a wound {where}, and stayed in the saddle.",
    Fate.UNPAID: "There were no points for {who}, who could only stand on the defensive.",
    Fate.SPENT: "{who} had dared all that one man can in this turn, and could do no more.",
    Fate.ROAD_FULL: "{who} had to wait, the road being full.",
    Fate.SACKED: "{who} burned an enemy depot {where}.",
    Fate.KEPT_OUT: "{who} found the enemy barring the way onto the field, and had to wait.",
    Fate.TURNED_ASIDE: "{who} had to come round by another way, to keep clear of the enemy.",
    Fate.ARMY_WAVERS: "The army is wavering, and will break if it loses much more.",
    Fate.ARMY_STEADIES: "The army is no longer wavering.",
    Fate.REARGUARD: "{who} took the rearguard, to cover the retreat.",
    Fate.GOT_AWAY: "{who} got away from the field.",
    Fate.DRIVEN_OFF: "{who} had to ride clear of the enemy.",
    Fate.OUT_OF_REACH: "The aide sent to {who} did not find him within reach. "
    "Any order goes on by courier.",
}
_WHY = {
    None: "",
    Cause.BOMBARDMENT: " under bombardment",
    Cause.FIRE: " under the enemy's fire",
    Cause.FLANK_FIRE: " under fire from the flank",
    Cause.OWN_FIRE: " under our own fire",
    Cause.CHARGE: " before a charge",
    Cause.REPULSE: " after a failed charge",
    Cause.PANIC: " on seeing others run",
}
_BEFORE_BREAKING = (Fate.SHAKEN, Fate.FELL_OUT, Fate.HALTED)
"""These are not worth telling of troops who went on to run."""
HELD_UP = (Fate.NO_WAY, Fate.AT_RADIUS, Fate.HOLDS_BACK, Fate.STOOD_OFF, Fate.KEPT_CLEAR)


def fates(teller: Teller, incidents: Mapping[int, Incident]) -> Told:
    """Units that met the same fate in the same place, for the same reason, share a sentence."""
    befell = {n: each for n, each in incidents.items() if isinstance(each, Befell)}
    broke = {each.unit: n for n, each in befell.items() if each.fate is Fate.BROKE}
    charged = {e.unit for e in incidents.values() if isinstance(e, Clashed) and e.charging}
    shared: dict[str, tuple[int, dict[str, Befell]]] = {}
    for number, each in befell.items():
        ran_later = each.fate in _BEFORE_BREAKING and broke.get(each.unit, -1) > number
        if not ran_later and not (each.fate is Fate.HALTED and each.unit in charged):
            name = teller.at_the_time(each).name(each.unit)
            shared.setdefault(_words(teller, each, ""), (number, {}))[1].setdefault(name, each)
    told = {}
    for number, named in shared.values():
        who = listed(sorted(named, key=lambda name: name == teller.self_word))
        told[number] = Sentence(_words(teller, befell[number], who), befell[number].at)
    return told


def _words(teller: Teller, befell: Befell, who: str) -> str:
    words, ground, at = _FATES[befell.fate], teller.theatre.ground, befell.at
    leader, crossing = teller.friends[befell.unit].leader, None
    if befell.fate is Fate.QUEUED:
        near = (p for p in ground.places if ground.at(p.at).crossing and distance(p.at, at) <= 3)
        crossing = min(near, key=lambda place: distance(place.at, at), default=None)
    return words.format(
        who=who,
        where=teller.where(at),
        why=_WHY[befell.cause],
        crossing=crossing.name if crossing else "the crossing",
        leader=teller.whom(leader) if leader and "{leader}" in words else "",
    )
