"""What must hold of every scenario that ships."""

from functools import cache

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.orders import goals_of
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.referee.victory import points_held
from kriegsspiel_server.scenario.formats.source import read_source, shipped_names
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex, distance
from tests.support.battle import GivenDice
from tests.support.skirmish import CALM, Skirmish

every_scenario = pytest.mark.parametrize("name", shipped_names())
the_historical = pytest.mark.parametrize("name", ["marengo", "waterloo"])


@cache
def shipped(name):
    return load(read_source(name))


def commanders(game):
    return [game.outlook(muster.commander) for muster in game.setup.musters.values()]


@every_scenario
def test_every_leader_and_unit_can_be_ordered_by_name(name):
    for outlook in commanders(shipped(name).game):
        for unit in outlook.muster.units.values():
            for called in filter(None, (unit.name, unit.commands, unit.id)):
                line = parse(outlook, f"{called}: hold")
                # The name of a team of persons is an order to each of them.
                assert unit.id in [give.order.to for give in getattr(line, "gives", [line])]


@every_scenario
def test_every_friend_can_be_named_within_a_line(name):
    for outlook in commanders(shipped(name).game):
        for unit in outlook.friends.values():
            if unit.id != outlook.me.id:
                assert parse(outlook, f"ask about {unit.name}").unit == unit.id
                by_name, by_id = (parse(outlook, f"me: join {x}") for x in (unit.name, unit.id))
                assert by_name == by_id


@every_scenario
def test_every_place_can_be_named(name):
    for outlook in commanders(shipped(name).game):
        for place in outlook.ground.places:
            for verb in ("move to", "run to" if outlook.rules.scale == "skirmish" else "defend"):
                (goal,) = goals_of(parse(outlook, f"me: {verb} {place.name}").order.tasks)
                if place.kind == "river":
                    assert 0 < min(distance(goal, spot) for spot in place.course) <= 3
                elif place.kind == "road":
                    assert min(distance(goal, spot) for spot in place.course) <= 1
                else:
                    assert distance(goal, place.at) <= outlook.ground.at(place.at).crossing


@every_scenario
def test_an_opening_front_is_within_its_leaders_radius_and_near_his_troops(name):
    for outlook in commanders(shipped(name).game):
        for leader in outlook.muster.units.values():
            spot = leader.duty and getattr(leader.duty.task, "to", None)
            if spot and spot.line:
                front = traced(spot.line)
                assert len(front) <= 2 * outlook.radius(leader) + 1, leader.id
                for unit in outlook.units_of(leader):
                    assert unit.garrison or min(distance(unit.at, s) for s in front) <= 3, unit.id


def test_waterloo_has_its_ridges_and_opens_with_wellington_in_line():
    game = shipped("waterloo").game
    ground = game.theatre.ground
    for name, farm in (("Allied Ridge", "Crossroads"), ("French Ridge", "La Belle Alliance")):
        crest = ground.course(ground.by_name[name])
        assert ground.by_name[farm].at in crest
        assert {ground.level(spot) for spot in crest} == {2}
    assert all(game.world.units[each].duty.task.to.line for each in ("hill", "orange", "picton"))


@every_scenario
def test_every_unit_starts_where_it_is_put_and_in_its_leaders_radius(name):
    assert shipped(name).warnings == ()
    for outlook in commanders(shipped(name).game):
        for unit in outlook.muster.units.values():
            leader = outlook.leader_for(unit)
            if not unit.garrison and leader.rating != "random":
                assert distance(unit.at, leader.at) <= outlook.radius(leader), unit.id


@the_historical
def test_the_roads_are_all_one(name):
    ground = shipped(name).game.theatre.ground
    spots = ((col, row) for col in range(ground.columns) for row in range(ground.rows))
    roads = {at for col, row in spots if ground.symbol(at := Hex(col + 1, row + 1)) in "+="}
    reached = [min(roads)]
    for spot in reached:
        for near in ground.around(spot):
            if near not in reached and (ground.at(near).road or ground.at(near).stronghold):
                reached.append(near)
    assert roads <= set(reached)


@the_historical
def test_there_are_eight_seats_and_each_is_briefed(name):
    setup = shipped(name).game.setup
    assert len(setup.seats) >= 8
    assert all(each.briefing for each in (*setup.seats.values(), *setup.musters.values()))


@pytest.mark.parametrize(
    ("name", "attacker", "defender", "empty"),
    [
        ("marengo", "austrian", "french", "Castel Ceriolo"),
        ("waterloo", "french", "allied", "Plancenoit"),
    ],
)
def test_the_attacker_cannot_win_by_taking_what_is_empty(name, attacker, defender, empty):
    game = begin(shipped(name).game, GivenDice()).game
    (free,) = (p for p in game.theatre.ground.objectives if p.name not in game.world.holders)
    assert free.name == empty
    assert points_held(game, [attacker]) + free.points < points_held(game, [defender])


def test_napoleon_has_seven_leaders_and_the_prussians_are_wellingtons_allies():
    setup = shipped("waterloo").game.setup
    assert setup.leaders_under["napoleon"] == 7
    assert setup.theatre.alliances == (("allied", "prussian"),)


def test_a_rooftop_in_the_street_can_be_climbed_and_fallen_from():
    game = Skirmish(read_source("street-crossing"), CALM | {("initiative", "hale"): 12})
    game.write("umpire", "move hale to 23,12")
    game.write("hale", "me: hold fire, then climb to the Coach House")
    assert "Hale is in position on the Coach House." in game.play(3).news("hale")
    assert game.game.theatre.ground.level(game["hale"].at) == 1
    assert "a fall of 3 m" in game.write("hale", "me: jump to 21,8").text
    assert (game.play().at("hale"), len(game.health("hale"))) == ("21,8", 1)
