"""Twin campaigns. The fighting in the west is the same in both. They differ in the east, out of
earshot, and in what stands behind a screen of horse."""

from random import Random

import pytest

from kriegsspiel_server.referee.campaign.patrols import Patrols
from kriegsspiel_server.table.output import updates
from kriegsspiel_server.table.records import Addressed
from kriegsspiel_server.table.timing.notices import EVERYONE
from kriegsspiel_server.table.timing.timetable import Timetable
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import Battle, foot, general, horse, scenario_text
from tests.support.campaign import corps, highway, wagons
from tests.support.seeds import seeds
from tests.support.twins import loose_lines, readings

WINDOWS = 9


def source(rng):
    blue = [
        general("blue", "5,5"),
        *corps(orders="attack 14,5"),
        horse("eyes", "10,19", commands="Outpost"),
        foot("picket", "10,20", 100, leader="eyes"),
    ]
    red = [
        general("red", "60,5", rating=rng.choice(["good", "poor"])),
        foot("mack", "14,5", 15_000),
        foot("mack1", "15,5", 9000, leader="mack"),
        horse("curtain", "13,19"),
        foot("hidden", rng.choice(["14,19", "16,19"]), rng.randint(1, 9) * 1000, leader="curtain"),
        general("far", "55,5"),
        *(foot(f"far{n}", f"{54 + n},5", rng.randint(1, 9) * 1000, leader="far") for n in range(3)),
        wagons("train", "55,5", leader="far"),
        foot("levy", "60,1", 90_000, arrives="1809-06-01T00:00:00"),
    ]
    blue.append(foot("depot", "1,1", 90_000, arrives="1809-06-01T00:00:00"))
    depots = {"red": ["20,5", f"{rng.randint(50, 60)},5"]}
    return scenario_text(highway(60, 22), scale="campaign", depots=depots, blue=blue, red=red)


def sent_to_blue(seed, twin):
    rng = Random(f"{seed} {twin}")
    game = Battle(source(rng), seed=f"twins {seed}", computer=("red",), timetable=Timetable(3600))
    running, shown, sent = game.running, updates.Shown("blue"), []
    running.file.commit(Addressed(each, "json://127.0.0.1/", True) for each in ("blue", EVERYONE))
    for window in range(WINDOWS):
        forced = rng.choice(["", " by forced marches"])
        game.say(
            "red",
            f"far: march to {rng.randint(45, 60)},{rng.randint(1, 22)}{forced}",
            by_computer=True,
        )
        game.write("umpire", f"set far{rng.randrange(3)} food {rng.randint(0, 3)}")
        if window in (0, 1, 7):
            for n, line in enumerate(("ney: attack 14,5", "help supply", "ask about Outpost")):
                sent.append(game.say("blue", line, id=f"{window}.{n}"))
            for enemy in ("hidden", "far1", "E2"):
                lines = loose_lines("ney1", "support ney2", "attack", enemy)
                sent += readings(game, "blue", lines, f"{window} {enemy}")
        game.wait_until(game.now + 3600)
        update, shown = updates.news(running.table, running.file, shown)
        sent += [update, [(each.title, each.body) for each in running.file.take_notices(game.now)]]
    return game, [pack(each) for each in sent]


@pytest.mark.parametrize("seed", seeds(3, quick=[0]))
def test_a_seat_and_its_notices_are_the_same_in_both(seed):
    (one, ours), (other, theirs) = (sent_to_blue(seed, twin) for twin in range(2))
    assert ours == theirs and any(b"proposed" in frame for frame in ours)
    assert one["far1"] != other["far1"] and one["hidden"] != other["hidden"]
    assert one.lost("mack") and one.world.clock > 86_400 and "You have missed" in one.news("blue")


def test_patrols_that_see_through_a_screen_are_caught(monkeypatch):
    def gets_to(self, horse, spot):
        return self._pulse.ground.metres(horse.at, spot) <= 14_000

    monkeypatch.setattr(Patrols, "_gets_to", gets_to)
    assert sent_to_blue(0, 0)[1] != sent_to_blue(0, 1)[1]
