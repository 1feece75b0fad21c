"""What a pick writes in a skirmish."""

from kriegsspiel_server.views.picking.pick import MapPick, NewLine, after_verb


def after_pick(pick: MapPick) -> NewLine:
    """If the line names nobody, the order is for the player's own man."""
    friends, foe = pick.friends, pick.foe
    if foe and pick.ends_with("at|charge|attack|shoot"):
        return pick.followed_by(foe.id)
    neediest = max(friends, key=lambda man: man.wants_aid, default=None)
    if finished := after_verb(pick, pick.place, neediest):
        return finished
    address = pick.line.partition(":")[0].strip() if ":" in pick.line else ""
    opening = f"{address or 'me'}: "
    named = (u for u in pick.picture.units if f"{u.address}: ".lower() == opening.lower())
    actor = next(named, None)
    chosen = actor if address else None
    able = [man for man in friends if man.address and man.is_up]
    for man in sorted((man for man in friends if man.wants_aid), key=lambda man: man.is_up):
        aid = pick.with_task(opening, f"give first aid to {man.address or man.name}")
        if man is not chosen and (not able or (address and aid[0] != pick.line)):
            return aid
    if able and not (foe and address) and not pick.ends_with("then"):
        after = able.index(chosen) + 1 if chosen in able else 0
        return f"{able[after % len(able)].address}: ", False
    if foe:
        armed = actor is None or (actor.person and actor.person.weapon)
        return pick.with_task(opening, f"{'fire at' if armed else 'charge'} {foe.id}")
    if pick.theatre.ground.at(pick.spot).passable:
        return pick.with_task(opening, f"run to {pick.place}")
    return pick.line or opening, False
