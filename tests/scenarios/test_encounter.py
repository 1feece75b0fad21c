from itertools import combinations, pairwise

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_shared.geometry.routes import PULSE, find_route, step_ticks
from tests.support.battle import Battle

COLUMNS = {"valmont": ("sorel", "tessier", "aubanel"), "arnstein": ("dorn", "kalnitz", "wessel")}


def encounter():
    return Battle(read_source("encounter"), seed="club")


def pulses(game, pace, start, goal):
    ground = game.game.theatre.ground
    way = [start, *find_route(ground, pace, start, goal)]
    return sum(step_ticks(ground, pace, *step) for step in pairwise(way)) / PULSE


def test_eight_seats_start_blind_with_equal_armies_and_nothing_held():
    game = encounter()
    seats = game.game.setup.seats
    assert len({seat.briefing for seat in seats.values()}) == 8
    assert not any(game.contacts(seat) for seat in seats)
    assert not game.world.holders
    for kind in ("infantry", "cavalry", "artillery"):
        units = [unit for unit in game.world.units.values() if unit.kind == kind]
        assert sum(u.strength if u.side == "blue" else -u.strength for u in units) == 0
        assert {u.leader for u in units} >= {each for side in COLUMNS.values() for each in side}


def test_the_columns_are_far_apart_and_each_army_is_as_near_to_the_points():
    game = encounter()
    rules, marches = game.game.theatre.rules, []
    for leaders in COLUMNS.values():
        columns = [game[each] for each in leaders]
        for one, other in combinations(columns, 2):
            assert pulses(game, rules.post.courier, one.at, other.at) > 1.5
        foot = rules.kinds["infantry"].marching
        marches.append(
            sum(
                place.points
                * min(c.arrives / 1200 + pulses(game, foot, c.at, place.at) for c in columns)
                for place in game.game.theatre.ground.objectives
            )
        )
    assert max(marches) < 1.03 * min(marches)


def test_columns_that_make_for_the_points_meet_within_two_hours():
    game = encounter()
    goals = {"tessier": "Sankt Veit", "kalnitz": "Sankt Veit", "aubanel": "Eschen"}
    goals |= {"wessel": "Eschen"}
    game.play(3)
    for leader, place in goals.items():
        game.write("umpire", f"impose {leader}: attack {place}")
    game.play(3)
    assert all(game.contacts(leader) for leader in goals)
