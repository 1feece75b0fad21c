"""Small skirmishes for tests. Blue faces east and Red west, unless told otherwise."""

import re

from kriegsspiel_server.model import events
from tests.support.battle import Battle, open_ground, scenario_text, unit

HIT, MISS = 3, 18
HEAD, TORSO, ARM, LEG = 1, 22, 43, 72
KIA, WIA = 1, 100
INC = {HEAD: 51, TORSO: 46, ARM: 4, LEG: 4}

# With these nobody is hit, and whatever else is tried comes off.
CALM = {
    "shot": MISS,
    "blow": MISS,
    "stray": MISS,
    "blast": MISS,
    "throw": HIT,
    "scatter": 1,
    "armour": 6,
    "wound's place": TORSO,
    "wound's kind": KIA,
    "wound's clock": 100,
    "care": HIT,
    "reloading": HIT,
    "staying awake": MISS,
}

# From 7,1 only the hex 7,7 of the back street can be seen.
GAP = """
. . . . . . . . . . . . . .
 . . . . . . . . . . . . . .
. . . . . . . . . . . . . .
 . . . . . . . . . . . . . .
# # # # # # . # # # # # # #
 # # # # # . . # # # # # # #
. . . . . . . . . . . . . .
"""


def man(id, at, kind="rifleman", **more):
    return unit(kind, id, at, **more)


def skirmish_text(terrain=None, *, hour="12:00", top="", goal=None, **rest):
    """Each side's first man leads it, and has the side's id. So that no side collapses by the
    way, each has men who are yet to come, unless it is given `reserves=False`."""
    reserves = rest.pop("reserves", True)
    for side in ("blue", "red"):
        first, *others = rest[side]
        late = [man(f"{side}{n}", first["at"], arrives="23:59") for n in range(9)]
        rest[side] = [first | {"id": side}, *others, *late * reserves]
    text = scenario_text(terrain or open_ground(20, 7), top=top, **rest)
    text = text.replace('"battle"', '"skirmish"', 1).replace(
        "1809-05-03T07:00", f"1944-06-06T{hour}"
    )
    return text.replace('retreat = "west"', f'retreat = "west"\ngoal = {goal}') if goal else text


class Skirmish(Battle):
    def story(self, seat="blue"):
        """What a seat was told in the last pulse, but for the turns, the pool and the digest."""
        view = self.view(seat)
        lines = [x.text for x in view.log if x.clock == view.status.clock and not x.digest]
        return [x for x in lines if not re.match("Turn|Your pool|You act", x)]

    def shots(self, unit=None):
        return self.events(events.Fired, **{"unit": unit} if unit else {})

    def health(self, unit):
        return [(each.location, each.grade) for each in self[unit].man.wounds]

    def stance(self, unit):
        return self[unit].body.posture


def skirmish(terrain=None, *, dice=None, seed=None, **rest):
    return Skirmish(skirmish_text(terrain, **rest), CALM | (dice or {}), seed=seed)
