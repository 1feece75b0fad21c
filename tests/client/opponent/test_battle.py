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
    assert orders(game)["ney"] == "attack Mill"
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
    assert "ney: attack Mill" in lines(game)
    assert "ney: attack Inn" in lines(game, view=flooded)


def test_its_horse_scouts_a_place_of_which_nothing_is_known():
    blue = [general("blue", "2,11"), general("murat", "3,11"), horse("h", "3,11", leader="murat")]
    game = field(blue, [foot("r", "40,1")], [place("Mill", "20,11")])
    assert orders(game)["murat"] == "scout towards Mill"


def two_held_places():
    blue = [general("blue", "9,11"), *corps("ney", "10,9"), *corps("soult", "10,13")]
    red = [general("red", "20,11"), foot("r1", "18,7", 4000), foot("r2", "18,15", 4000)]
    return field(blue, red, [place("Mill", "18,7", 3), place("Inn", "18,15", 2)])


def test_it_concentrates_where_the_easy_one_divides():
    easy, normal = (
        orders(two_held_places(), "blue", "easy"),
        orders(two_held_places(), "blue", "normal"),
    )
    assert (easy["ney"], easy["soult"]) == ("attack Mill", "attack Inn")
    assert (normal["ney"], normal["soult"]) == ("attack Mill", "attack Mill")


def test_the_hard_one_sends_its_second_command_round_a_flank():
    written = orders(two_held_places(), "blue", "hard")
    assert written["ney"] == "march to Mill; engage on contact"
    assert written["soult"].startswith("attack Mill via 750 m south")


def assault(soult):
    battery = guns("battery", "12,11", leader="ney")
    blue = [general("blue", "9,11"), *corps("ney", "12,11", 4000, battery), *corps("soult", soult)]
    red = [general("red", "19,11"), foot("r1", "16,11", 5000), foot("r2", "16,12", 2000)]
    return field(blue, red, [place("Mill", "16,11")])


def test_its_guns_play_on_a_strong_place_until_the_rest_come_up():
    assert orders(assault("1,21"))["ney"] == "bombard Mill"
    assert orders(assault("10,11"))["ney"] in ("bombard Mill, then attack Mill", "attack Mill")


def test_it_keeps_the_last_of_three_in_reserve_until_another_flags():
    blue = [
        general("blue", "9,11"),
        *corps("a", "13,11"),
        *corps("b", "12,12"),
        *corps("c", "8,11"),
    ]
    game = field(
        blue, [general("red", "19,11"), foot("r", "17,11", 7000)], [place("Mill", "17,11")]
    )
    shaken = with_units(game.view("blue"), b1={"state": "shaken"})
    assert any(
        line.startswith(("c: attack Mill", "c: march to Mill"))
        for line in lines(game, "blue", "hard", shaken)
    )
    assert orders(game, "blue", "hard")["c"] == "march to 1250 m west of Mill"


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
        *corps("ney", "13,11", 3000, foot("ney2", "13,12", 2000, leader="ney")),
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
    assert "ney: attack Mill" not in lines(game)
    assert "ney: attack Mill" in lines(game, view=late)


def test_in_a_subordinates_seat_it_reports_and_obeys():
    blue = [
        general("blue", "2,11"),
        general("ney", "3,11", seat=True),
        foot("d", "3,11", leader="ney"),
    ]
    game = field(blue, [foot("r", "40,1")], [place("Mill", "25,11"), place("Inn", "3,20", 0)])
    assert lines(game, "ney") == ["reports on", "ney: attack Mill"]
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
