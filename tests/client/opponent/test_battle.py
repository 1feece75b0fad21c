"""The computer player, on ground that no scenario has."""

import pytest
from attrs import evolve

from kriegsspiel_cli.simulation.runner import Trial, play_out, windows_of
from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.opponent_levels import OPPONENTS
from kriegsspiel_shared.typed_orders import OrderView, Step, Verb
from tests.support.battle import (
    alde,
    battle,
    foot,
    general,
    guns,
    horse,
    open_ground,
    scenario_text,
)

WIDE = open_ground(40, 21)


def lines(game, seat="blue", how="normal", view=None):
    return write_orders(seat_views.briefing(game.running.table, seat), view or game.view(seat), how)


def orders(game, *arguments, **more):
    """By addressee. Each must be accepted."""
    written = lines(game, *arguments, **more)
    game.write(*arguments[:1] or ["blue"], *written, "help")
    return dict(line.split(": ", 1) for line in written if ": " in line)


def corps(name, at, men=4000, *more):
    return [general(name, at), foot(f"{name}1", at, men, leader=name), *more]


def place(name, at, points=1):
    return {"name": name, "at": at, "points": points}


def field(blue, red, places, **more):
    more.setdefault("top", 'ends = "17:00"')
    return battle(WIDE, blue=blue, red=red, places=places, **more)


def with_units(view, **changes):
    units = tuple(evolve(unit, **changes.get(unit.id, {})) for unit in view.picture.units)
    return evolve(view, picture=evolve(view.picture, units=units))


@pytest.mark.parametrize("how", [how for how in OPPONENTS if how != "idle"])
@pytest.mark.long
def test_every_line_that_it_writes_is_accepted_and_it_takes_objectives(how):
    game, held = alde(seed="opponent"), set()
    for _ in range(8):
        for seat in ("duval", "hohenberg"):
            game.write(seat, *lines(game, seat, how), "help")
        held |= set(game.play().world.holders.values())
    assert "blue" in held


@pytest.mark.parametrize("name", ["waterloo", "marengo", "encounter"])
def test_it_writes_nothing_that_cannot_be_read_in_the_large_battles(name):
    trial, read = Trial(read_source(name), "large", {}), 0
    for table in windows_of(trial):
        for seat in table.played():
            view = seat_views.view(table, NoPapers(), seat)
            for line in write_orders(seat_views.briefing(table, seat), view, "hard"):
                parse(table.game.outlook(seat), line)
                read += 1
        if table.game.world.pulses == 4:
            break
    assert read > 5


class NoPapers:
    def letters(self, *_):
        return ()

    log = letters


def test_idle_it_writes_nothing():
    assert lines(alde(), "duval", "idle") == []


def test_it_does_not_pay_to_repeat_an_order():
    game = field(
        [general("blue", "2,5"), *corps("ney", "3,5")], [foot("r", "40,1")], [place("Mill", "25,5")]
    )
    assert orders(game)["ney"] == "defend the line from 25,4 to 25,6"
    assert "ney" not in orders(game.play())


def test_it_sends_again_an_order_that_cannot_have_come():
    blue = [general("blue", "2,5"), *corps("ney", "20,20")]
    game = field(blue, [foot("r", "40,1")], [place("Mill", "35,20")])
    order = OrderView((Step(Verb.ATTACK, Hex(35, 20), "Mill"),), places=("Mill",))
    sent = {"told_data": order, "told_at": game.view("blue").status.clock}
    assert "ney: attack Mill" not in lines(game, view=with_units(game.view("blue"), ney=sent))
    for _ in range(8):
        game.play()
    assert "ney: attack Mill" in lines(game, view=with_units(game.view("blue"), ney=sent))


def test_with_no_objectives_it_seeks_out_the_enemy():
    source = scenario_text(blue=[foot("b", "1,1")], red=[foot("r", "30,9")])
    assert all(side.losses for side in play_out(Trial(source, "meeting")).sides.values())


def test_it_plans_on_the_ground_as_it_knows_it_to_be_now():
    places = [place("Mill", "9,5", 3), place("Inn", "25,5")]
    game = field([general("blue", "2,5"), *corps("ney", "3,5")], [foot("r", "40,1")], places)
    view = game.view("blue")
    flooded = evolve(view, picture=evolve(view.picture, terrain=((Hex(9, 5), "~"),)))
    assert "ney: defend the line from 9,4 to 9,6" in lines(game)
    assert "ney: defend the line from 25,4 to 25,6" in lines(game, view=flooded)


def test_its_horse_scouts_a_place_of_which_nothing_is_known():
    blue = [general("blue", "2,11"), general("murat", "3,11"), horse("h", "3,11", leader="murat")]
    game = field([*blue, *corps("ney", "3,13")], [foot("r", "40,1")], [place("Mill", "20,11")])
    assert orders(game)["murat"] == "scout towards Mill"


def two_held_places():
    blue = [general("blue", "9,11"), *corps("ney", "10,9"), *corps("soult", "10,13")]
    red = [general("red", "20,11"), foot("r1", "18,7", 4000), foot("r2", "18,15", 4000)]
    return field(blue, red, [place("Mill", "18,7", 3), place("Inn", "18,15", 2)])


def test_the_easy_one_sends_each_command_to_a_different_place():
    easy = orders(two_held_places(), "blue", "easy")
    assert (easy["ney"], easy["soult"]) == ("attack Mill", "attack Inn")


def test_it_pins_the_whole_front_and_assaults_the_place_that_it_needs_first():
    written = orders(two_held_places())
    north, south = "the line from 18,6 to 18,8", "the line from 18,14 to 18,16"
    assert written["ney"] == f"pin {north} until 10:20, then attack {north}"
    assert written["soult"] == f"pin {south} until 11:20, then attack {south}"


def four_against_a_mill():
    line = [corps(name, at) for name, at in (("a", "13,9"), ("b", "13,11"), ("c", "13,13"))]
    blue = [general("blue", "11,11"), *line[0], *line[1], *line[2], *corps("d", "9,11")]
    red = [general("red", "19,11"), foot("r", "17,11", 12_000)]
    return field(blue, red, [place("Mill", "17,11")])


def test_it_keeps_a_quarter_in_reserve_until_the_line_is_failing():
    game = four_against_a_mill()
    assert orders(game)["d"] == "stay in reserve behind b"
    assert "d" not in orders(game.play())
    assault = OrderView((Step(Verb.ATTACK, Hex(17, 11), "Mill"),), places=("Mill",))
    told = {name: {"order_data": assault, "told_data": assault} for name in "abc"}
    view = with_units(game.view("blue"), **told)
    assert not any(line.startswith("d: attack") for line in lines(game, view=view))
    failing = with_units(view, b1={"state": "shaken"})
    assert any(line.startswith("d: attack") for line in lines(game, view=failing))


def test_the_hard_one_sends_its_reserve_round_an_open_flank():
    game = four_against_a_mill()
    orders(game, "blue", "hard")
    assert orders(game.play(), "blue", "hard")["d"].startswith("attack 17,11 via ")


def meeting(*red):
    blue = [general("blue", "9,11")]
    blue += [unit for row in (7, 11, 15) for unit in corps(f"c{row}", f"10,{row}", 6000)]
    red = [general("red", "30,11"), foot("far", "30,11", 20_000), *red]
    return field(blue, red, [place("Mill", "13,11", 2), place("Inn", "30,2")])


def test_in_a_meeting_it_forms_one_line_on_the_ground_that_it_can_reach_first():
    written = orders(meeting())
    assert [written[f"c{row}"] for row in (7, 11, 15)] == [
        f"defend the line from 13,{row} to 13,{row + 2}" for row in (7, 10, 13)
    ]


def test_the_hard_one_brings_a_free_wing_against_a_mass_that_attacks_the_other():
    game = meeting(foot("r1", "30,10", 9000), foot("r2", "30,9", 9000))
    orders(game)
    game.play(3).write("umpire", "move red to 17,6", "move r1 to 15,7", "move r2 to 15,6")
    game.play()
    assert not any(line.startswith("c15: ") for line in lines(game))
    written = orders(game, "blue", "hard")
    assert written["c11"] == "attack the line from 14,7 to 16,6"
    assert written["c15"] == "attack the line from 15,8 to 15,5"


def test_the_hard_one_moves_its_line_along_to_face_the_enemy():
    game = meeting(foot("r1", "30,10", 9000))
    orders(game)
    game.play(3).write("umpire", "move red to 22,18", "move r1 to 20,18", "move far to 21,18")
    game.write("umpire", "move blue to 13,13")
    game.play()
    assert not any(line.startswith("c7: ") for line in lines(game))
    assert orders(game, "blue", "hard")["c7"].startswith("defend the line from 13,1")


def test_a_command_that_is_far_from_the_fighting_is_called_up():
    front = "defend the line from 12,9 to 12,13"
    blue = [general("blue", "10,11"), general("a", "12,11", orders=front)]
    blue += [foot("a1", "12,11", 9000, leader="a"), *corps("b", "1,21")]
    red = [general("red", "16,11"), foot("r", "13,11", 2000)]
    game = field(blue, red, [place("Mill", "12,11")])
    assert orders(game)["b"] == "stay in reserve behind a"


def test_a_defender_who_is_ahead_stays_on_his_front_and_leaves_an_outpost_to_its_garrison():
    front = "defend the line from 12,7 to 12,15"
    garrison = foot("post", "17,11", 500, leader="a", garrison=True)
    blue = [general("blue", "10,11"), general("a", "12,11", orders=front), garrison]
    blue += [foot("a1", "12,9", leader="a"), foot("a2", "12,13", leader="a"), *corps("b", "9,11")]
    red = [general("red", "21,11"), foot("r", "19,11", 9000)]
    ground = ["." * 40] * 10 + ["." * 16 + "T" + "." * 23] + ["." * 40] * 10
    game = battle("\n".join(ground), blue=blue, red=red, places=[place("Farm", "17,11")])
    assert not {"a", "b"} & orders(game, "blue", "hard").keys()


def test_its_foot_charge_a_flank_that_is_offered():
    blue = [general("blue", "11,11"), *corps("ney", "13,11")]
    red = [general("red", "16,11"), foot("r", "14,11", formation="line", facing="east")]
    game = field(blue, red, [place("Mill", "13,11")])
    assert orders(game, "blue", "hard")["ney1"] == "charge the enemy at 14,11"


def test_its_horse_charges_guns_that_stand_alone():
    blue = [
        general("blue", "11,11"),
        general("murat", "12,11"),
        horse("h", "13,11", leader="murat"),
    ]
    red = [general("red", "18,11"), foot("r", "20,11", 500), guns("g", "15,11")]
    game = field(blue, red, [place("Mill", "13,11")])
    assert orders(game, "blue", "hard")["h"] == "charge the enemy at 15,11"


def test_it_attends_those_who_are_near_the_enemy_and_bids_only_what_is_left():
    blue = [general("blue", "9,11"), *corps("ney", "12,11"), *corps("soult", "5,11")]
    game = field(blue, [general("red", "30,11"), foot("r", "14,11")], [place("Mill", "12,11")])
    view = with_units(game.view("blue"), soult={"state": "expected"})

    def spending(points, how="hard"):
        desk = evolve(view.desk, points=points)
        defend = Step(Verb.DEFEND, Hex(12, 11), "Mill")
        ney = {"order_data": OrderView((defend,), places=("Mill",), on_contact="engage")}
        written = lines(game, "blue", how, with_units(evolve(view, desk=desk), ney=ney))
        return [line for line in written if line.startswith(("attend", "bid"))]

    assert spending(0) == []
    assert spending(2) == ["attend ney"]
    assert spending(5) == ["attend ney", "bid 3"]
    assert spending(5, "normal") == ["attend ney"]


def test_with_no_time_for_a_retreat_a_beaten_army_withdraws_and_then_gives_up():
    blue = [
        general("blue", "9,11"),
        *corps("ney", "13,11", 3000, foot("ney2", "13,12", 2400, leader="ney")),
    ]
    red = [general("red", "19,11"), foot("r1", "15,11", 9000), foot("r2", "15,12", 9000)]
    top = "[rules]\nend.retreat_pulses = 0"
    game = battle(WIDE, top=top, places=[place("Mill", "15,11")], blue=blue, red=red)
    view = with_units(game.view("blue"), ney2={"state": "broken"})
    assert "ney: withdraw to 7,11" in lines(game, view=view)
    order = OrderView((Step(Verb.WITHDRAW, Hex(7, 11)),))
    begun = {"told_data": order, "told_at": view.status.clock}
    assert "concede confirm" not in lines(game, view=with_units(view, ney=begun))
    later = evolve(
        view, status=evolve(view.status, clock=view.status.clock.replace("07:00", "07:40"))
    )
    assert lines(game, view=with_units(later, ney=begun)) == ["concede confirm"]


def test_an_army_that_is_losing_attacks_sooner_than_wait_for_the_clock():
    blue = [general("blue", "9,11"), *corps("ney", "10,11")]
    red = [general("red", "19,11"), foot("r", "18,11", 5000)]
    game = field(blue, red, [place("Inn", "10,11", 2), place("Mill", "18,11", 3)])
    view = game.view("blue")
    late = evolve(
        view, status=evolve(view.status, turn=10, clock=view.status.clock.replace("07:", "14:"))
    )
    contacts = tuple(evolve(each, as_of=late.status.clock) for each in view.picture.contacts)
    late = evolve(late, picture=evolve(view.picture, contacts=contacts))
    attack = "ney: attack the line from 18,10 to 18,12"
    assert attack not in lines(game)
    assert attack in lines(game, view=late)


def test_in_a_subordinates_seat_it_reports_and_obeys():
    blue = [
        general("blue", "2,11"),
        general("ney", "3,11", seat=True),
        foot("d", "3,11", leader="ney"),
    ]
    game = field(blue, [foot("r", "40,1")], [place("Mill", "25,11"), place("Inn", "3,20", 0)])
    assert lines(game, "ney") == ["reports on", "ney: defend the line from 25,10 to 25,12"]
    game.write("ney", "help")
    game.write("blue", "ney: march to Inn")
    game.play()
    assert lines(game, "ney") == ["reports on", "comply"]
    game.write("ney", *lines(game, "ney"))
    assert lines(game.play(), "ney") == ["reports on"]
    assert game.world.units["d"].at.row > 11


def test_the_easy_one_gives_orders_only_as_a_turn_begins():
    game = two_held_places().play()
    assert game.world.pulse == 2
    assert "ney" not in orders(game, "blue", "easy")
    assert "ney" in orders(game, "blue", "normal")
