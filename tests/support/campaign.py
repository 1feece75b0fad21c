"""Small campaigns for tests. The day is from 06:00 to 18:00, so it has three windows."""

from tests.support.battle import (
    Battle,
    foot,
    general,
    guns,
    horse,
    open_ground,
    scenario_text,
    unit,
)

FAIR = {"weather": 6, "wound's clock": 1}


def highway(columns=60, rows=9, row=5):
    """Open ground, with one road from west to east."""
    lines = open_ground(columns, rows).split("\n")
    lines[row - 1] = " ".join("+" * columns)
    return "\n".join(lines)


def corps(name="ney", column=6, divisions=4, **more):
    """On the road, with its head at that column, and a day's march in no more than its radius."""
    under = {"leader": name}
    return [
        general(name, f"{column - 1},5", **more),
        *(foot(f"{name}{n + 1}", f"{column - n},5", 5000, **under) for n in range(divisions)),
        guns(f"{name}-guns", f"{column - 1},5", **under),
    ]


def wagons(id, at, strength=200, **more):
    return unit("wagons", id, at, strength=strength, **more)


class Campaign(Battle):
    def days(self, count=1, dice=None):
        """Up to a dawn."""
        end = (self.world.clock // 86_400 + count) * 86_400
        seen = len(self.running.file.events())
        while self.world.clock < end:
            self.play(dice=dice)
        self._seen = seen
        return self

    @property
    def hour(self):
        return self.view("umpire").status.clock[11:16]

    def men(self, leader):
        return sum(each.strength for each in self.world.units.values() if each.leader == leader)


def campaign(terrain=None, *, dice=None, red=None, **rest):
    red = red or [horse("far", "60,1")]
    text = scenario_text(terrain or highway(), scale="campaign", **rest, red=red)
    return Campaign(text, FAIR | (dice or {}))
