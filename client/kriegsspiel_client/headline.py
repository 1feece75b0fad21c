"""What has changed from one view to the next, in a sentence or two, the gravest first."""

from kriegsspiel_shared.text import listed
from kriegsspiel_shared.view import Briefing, View

_CHANGES = (
    ("gone", "Lost: {}."),
    ("broken", "Broken: {}."),
    ("shaken", "Shaken: {}."),
)


def headlines(briefing: Briefing, before: View, now: View) -> list[str]:
    held = {objective.name: objective.holder for objective in before.picture.objectives}
    found = []
    for objective in now.picture.objectives:
        if objective.holder and objective.holder != held.get(objective.name):
            holder = "The enemy holds" if briefing.side else f"{objective.holder.title()} holds"
            ours = objective.holder == briefing.side
            found.append(f"{objective.name} is ours." if ours else f"{holder} {objective.name}.")
    was = {unit.id: unit for unit in before.picture.units}
    units = [(was[unit.id], unit) for unit in now.picture.units if unit.id in was]
    for state, sentence in _CHANGES:
        names = [
            new.name
            for old, new in units
            if new.state == state and old.state not in (state, "broken" * (state == "shaken"))
        ]
        found += [sentence.format(listed(names))] * bool(names)
    if lost := sum(max(0, old.strength - new.strength) for old, new in units):
        found.append(f"{lost:,} men lost.")
    if now.picture.contacts and not before.picture.contacts:
        found.append("The enemy has been sighted.")
    if now.desk.to_comply_with > 0:
        found.append("You have orders: 'comply' carries them out.")
    return found


def score(briefing: Briefing, view: View) -> str | None:
    """The points that he believes each side to hold, his own first."""
    objectives = view.picture.objectives
    own = next((unit.side for unit in view.picture.units if unit.id == view.seat), None)
    points = {
        side: sum(o.points for o in objectives if o.holder == side) for side in briefing.sides
    }
    if not objectives:
        return None
    if own is None:
        return ", ".join(f"{side} {each}" for side, each in points.items())
    return f"{points.pop(own)} to {max(points.values())}"
