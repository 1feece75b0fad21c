"""Writing a spoken order by pointing."""

import re

from kriegsspiel_client.presentation import skirmish, wording
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.view import Briefing, ContactView, UnitView, View

_WANTS_A_FRIEND = re.compile(r"\b(aid(\s+to)?|carry|follow|join)\s*$", re.I)
_WANTS_A_FOE = re.compile(r"\b(at|charge|attack|shoot)\s*$", re.I)
_WANTS_A_PLACE = re.compile(r"\b(to|via|at|cover|face|charge|attack|shoot)\s*$", re.I)
_GAIT = re.compile(r"\b(run|crawl|walk|move|go|carry\s+\S+)\s*$", re.I)
_NO_ORDER = re.compile(r"\s*(write|tell|parley|ask)\b", re.I)


def after_pick(briefing: Briefing, view: View, line: str, spot: Hex) -> tuple[str, bool]:
    """The line once a hex is picked, and whether it is now a whole order. With nobody named, the
    order is for the player's own man."""
    if _NO_ORDER.match(line):
        return line, False
    friends = [man for man in view.picture.units if man.at == spot and man.state != "gone"]
    foes = [each for each in view.picture.contacts if each.at == spot and each.state != "down"]
    foe = max(foes, key=lambda each: (each.in_sight, each.as_of), default=None)
    if ending := _ending(briefing, line, spot, friends, foe):
        return f"{line.rstrip()} {ending}", True
    address, colon, _ = line.partition(":")
    address = address.strip() if colon else ""
    named = (man for man in view.picture.units if (man.address or "").lower() == address.lower())
    chosen = next(named, None) if address else None
    start = f"{line.rstrip()} " if re.search(r"\bthen\s*$", line, re.I) else f"{address or 'me'}: "
    able = [man for man in friends if man.address and skirmish.is_up(man)]
    for man in sorted(filter(skirmish.wants_aid, friends), key=skirmish.is_up):
        aid = f"{start}give first aid to {man.address or man.name}"
        if man is not chosen and (not able or (address and aid != line)):
            return aid, True
    if able and not (foe and address) and not start.lower().endswith("then "):
        after = able.index(chosen) + 1 if chosen in able else 0
        return f"{able[after % len(able)].address}: ", False
    task = _task(briefing, chosen if address else wording.me(view), spot, foe)
    return (start + task, True) if task else (line or start, False)


def _ending(
    briefing: Briefing, line: str, spot: Hex, friends: list[UnitView], foe: ContactView | None
) -> str | None:
    """What finishes a line whose verb is already written."""
    if friends and (wanted := _WANTS_A_FRIEND.search(line)):
        man = max(friends, key=skirmish.wants_aid)
        return "to " * (wanted[1].lower() == "aid") + (man.address or man.name)
    if foe and _WANTS_A_FOE.search(line):
        return foe.id
    if _WANTS_A_PLACE.search(line):
        return _place(briefing, spot)
    return f"to {_place(briefing, spot)}" if _GAIT.search(line) else None


def _place(briefing: Briefing, spot: Hex) -> str:
    place = briefing.ground.named.get(spot)
    return place.name if place and place.at == spot else str(spot)


def _task(
    briefing: Briefing, man: UnitView | None, spot: Hex, foe: ContactView | None
) -> str | None:
    """The likeliest thing to want: the player reads it, and may change the verb."""
    armed = man is None or bool(man.person and man.person.weapon)
    if foe and foe.state != "moved on":
        return f"{'fire at' if armed else 'charge'} {foe.id}"
    return f"run to {_place(briefing, spot)}" if briefing.ground.at(spot).passable else None
