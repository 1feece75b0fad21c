"""The place, the way and the target of one step, from wherever the steps before it end."""

from kriegsspiel_server.language.drafting.steps import Step
from kriegsspiel_server.language.pointing import landscape
from kriegsspiel_server.language.pointing.marks import crossing_from, which_crossing
from kriegsspiel_server.language.pointing.pointer import Pointer
from kriegsspiel_server.language.pointing.site import Enemy, Site
from kriegsspiel_server.language.tasking.tasker import Tasker
from kriegsspiel_server.model.conditions import Arrives
from kriegsspiel_server.model.orders import Foe, Manner, Shift, Spot, Target
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex, along, distance, turned
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.text import listed

_A_WAY_METRES = 1000
_APPROACH_HEXES = 3
NEAR_A_PLACE = 2


def spot_for(tasker: Tasker, site: Site | None, bearing: str, metres: int = _A_WAY_METRES) -> Spot:
    """With no place, it is some way in a direction."""
    if site and not site.is_a_way:
        return site.leads_to or ground_of(tasker, site)
    shift = Shift((site and site.metres) or metres, (site and site.bearing) or bearing)
    return Spot(shift.end(tasker.ground, tasker.here), f"{shift.metres} m {shift.bearing}", shift)


def own_goal(tasker: Tasker, step: Step, site: Site | None) -> Spot | None:
    """'Go north until you reach the mill' is a march to the mill."""
    end, aimless = step.until, site is None or (site.bearing and not site.metres)
    own = isinstance(end, Arrives) and end.unit == tasker.who.id
    return (
        Spot(end.at, end.name) if aimless and own and isinstance(end, Arrives) and end.at else None
    )


def as_far_as_needed(tasker: Tasker, step: Step, site: Site | None, front: str) -> Spot | None:
    """One who is to go on until something happens does not stop after the usual way."""
    if step.until is None or (site and (site.metres or not site.bearing)):
        return None
    point, hexes = (site and site.bearing) or front, 1
    while along(tasker.here, point, hexes + 1) in tasker.ground:
        hexes += 1
    return own_goal(tasker, step, site) or spot_for(
        tasker, site, point, hexes * tasker.ground.hex_metres
    )


def ground_of(tasker: Tasker, site: Site) -> Spot:
    if site.enemy and not site.friend:
        foe = _foe(tasker, site.enemy)
        return site.enemy.near or (Spot(foe.at) if foe.at else site.place())
    return site.place()


def way_for(tasker: Tasker, step: Step, goal: Hex | None) -> tuple[Spot, ...]:
    """He finds his own way over a river or along a road that is not named."""
    tasker.by_a_way = True
    if any(site.is_a_way for site in step.via):
        raise RefusalError(Code.CANNOT, "Give the way by places, not by a direction alone.")
    unnamed = ("river", "road")
    if any(site.leads_to or site.feature == "road" for site in step.via):
        tasker.manner = tasker.manner.amended(Manner(shunning=("open",)))
    if goal:
        # A road may be named for where it comes from, and he does not go back along it.
        far = distance(tasker.here, goal)
        step.via = [s for s in step.via if not (s.leads_to and _is_back(tasker, s, goal, far))]
    via = [
        s.place()
        for s in step.via
        if (s.beside_river or s.feature not in unnamed) and (s.spot or not _is_crossing(s))
    ]
    if step.round and goal:
        via.insert(0, Spot(landscape.round_by(tasker.ground, tasker.here, goal, step.round)))
    return tuple(via)


def _is_back(tasker: Tasker, road: Site, goal: Hex, far: int) -> bool:
    return tasker.ground.at(tasker.here).road and distance(road.place().at, goal) > far


def crossing_meant(tasker: Tasker, site: Site | None) -> Spot:
    """The one that is named, or else the only one that can be meant."""
    if site and site.feature != "river":
        return site.place()
    pointer = Pointer(tasker.outlook, tasker.who)
    if (spot := crossing_from(pointer, tasker.here)) is None:
        raise which_crossing(pointer)
    return spot


def _foe(tasker: Tasker, enemy: Enemy) -> Foe:
    """'The guns' are those that the writer knows of. If he knows of none, any will do."""
    rules, kind = tasker.outlook.rules, enemy.kind
    if contact := enemy.contact:
        if contact.looks.kind and not rules.kinds[contact.looks.kind].troops:
            raise RefusalError(
                Code.CANNOT, "Those are only officers, who will not wait to be caught."
            )
        return Foe(contact.at, contact.looks.kind)
    known = [c.at for c in tasker.outlook.enemies if kind in (None, c.looks.kind)]
    if spot := enemy.near:
        near = [at for at in known if spot.name and distance(at, spot.at) <= NEAR_A_PLACE]
        return Foe(min(near, key=lambda at: distance(at, spot.at), default=spot.at), kind)
    if kind is None or enemy.sorts or not known:
        return Foe(None, kind)
    if len(known) > 1:
        noun = rules.kinds[kind].noun
        choices = [*(f"'the {noun} at {at}'" for at in known[:6]), f"'the nearest {noun}'"]
        raise RefusalError(Code.AMBIGUOUS_NAME, f"Which do you mean: {listed(choices, 'or')}?")
    return Foe(known[0], kind)


def _target(tasker: Tasker, site: Site | None) -> Target:
    if site is None:
        return Foe()
    if site.enemy:
        return _foe(tasker, site.enemy)
    if site.friend:
        raise RefusalError(Code.OWN_SIDE, f"{site.friend.name} is of your own side.")
    if site.feature == "river" and not (site.beside_river or site.limit):
        raise RefusalError(Code.CANNOT, "The river is no target. Name a bridge, ford or place.")
    if site.bearing:
        return Spot(spot_for(tasker, site, tasker.outlook.muster.front).at)
    return site.place()


def assault(tasker: Tasker, step: Step, site: Site | None) -> tuple[Target, tuple[Spot, ...]]:
    target, front, source = _target(tasker, site), tasker.outlook.muster.front, step.source
    via = way_for(tasker, step, target.at)
    rim = source and source.spot and target.at and distance(source.spot.at, target.at) <= 1
    if rim and source and source.limit and not tasker.ground.at(source.limit[0].at).crossing:
        source = Site(bearing=source.limit[1])  # 'From its south side'.
    if source and not source.is_a_way:
        return target, (*via, source.place())
    if source or step.flank:
        if target.at is None:
            raise RefusalError(Code.CANNOT, "To come at the enemy from one side, say where he is.")
        side = (
            front if step.flank == "rear" else landscape.nearer_flank(target.at, front, tasker.here)
        )
        point = (source.bearing if source else None) or side
        if point is None:
            sides = f"'from the {turned(front, 3)}' or 'from the {turned(front, 1)}'"
            raise RefusalError(Code.AMBIGUOUS_NAME, f"On which flank? Write 'attack' it {sides}.")
        if (at := landscape.approach(tasker.ground, target.at, point, _APPROACH_HEXES)) is None:
            raise RefusalError(Code.CANNOT, f"There is no way to come at that from the {point}.")
        return target, (*via, _off(tasker, target, point, at))
    return target, via


def _off(tasker: Tasker, target: Target, point: str, at: Hex) -> Spot:
    """A hex on one side of a place, in those words if they give just that hex."""
    if isinstance(target, Spot) and target.name in [p.name for p in tasker.ground.places]:
        for hexes in range(1, 2 * _APPROACH_HEXES):
            if along(target.at, point, hexes) == at:
                return Spot(at, f"{hexes * tasker.ground.hex_metres} m {point} of {target.name}")
    return Spot(at)


def _is_crossing(site: Site) -> bool:
    return site.feature in ("bridge", "crossing")
