"""What is left of each standing order's route, in a leader's picture."""

import pytest
from attrs import evolve

from kriegsspiel_client.presentation import fronts
from kriegsspiel_server.model.skirmish_orders import AMENDING
from kriegsspiel_server.views.picture import picture
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import alde, battle, foot, general, open_ground
from tests.support.skirmish import man, skirmish

VIA, GOAL = Hex(8, 2), Hex(24, 8)


def field(**ney):
    corps = [general("ney", "4,5", leader="blue", **ney), foot("b1", "5,5", leader="ney")]
    red = [general("red", "60,1"), foot("r1", "60,2", leader="red")]
    return battle(open_ground(60), blue=[general("blue", "3,5"), *corps], red=red)


def test_a_route_shortens_drops_the_places_passed_and_ends_with_the_order():
    game = field()
    game.write("blue", f"Ney: march to {GOAL} via {VIA}", "me: march to 22,7")
    assert game.known("blue", "ney").route == ()
    routes = []
    for _ in range(12):
        ney = game.play().known("blue", "ney")
        assert ney.route[:1] in ((), (ney.at,)) and ney.route[-1:] in ((), (GOAL,))
        routes.append(ney.route)
    assert routes[0] and not routes[-1] and ney.order_data.done
    assert list(map(len, routes)) == sorted(map(len, routes), reverse=True)
    assert game.known("blue", "b1").route == ()


def test_an_order_counts_as_given_from_where_he_last_knew_them_to_be():
    game = alde()
    game.write("umpire", "move leclerc to 28,19")
    game.write("duval", "Leclerc, by courier: march to 12,18")
    leclerc = game.play().known("duval", "leclerc")
    assert leclerc.unconfirmed and leclerc.at != game["leclerc"].at
    assert (leclerc.route[0], leclerc.route[-1]) == (leclerc.at, Hex(12, 18))


def test_an_order_that_he_has_not_heard_of_draws_nothing():
    game = alde()
    game.write("umpire", "impose leclerc: march to 12,18")
    assert game["leclerc"].duty.tasks and game.known("duval", "leclerc").route == ()


@pytest.mark.parametrize(("seen_at", "goes_by"), [(Hex(5, 4), True), (Hex(14, 4), False)])
def test_troops_who_are_only_seen_are_not_sent_back_to_a_place_behind_them(seen_at, goes_by):
    game = field()
    game.write("blue", f"Ney: march to {GOAL} via {VIA}")
    outlook = game.play().game.outlook("blue")
    ney = evolve(outlook.friends["ney"], at=seen_at, reported=0, waypoints=0)
    known = evolve(outlook.knowledge, friends=outlook.knowledge.friends | {"ney": ney})
    seen = next(u for u in picture(evolve(outlook, knowledge=known)).units if u.id == "ney")
    assert not seen.unconfirmed and (VIA in seen.route) == goes_by


def test_a_picture_for_a_program_has_no_routes():
    game = field()
    game.write("blue", f"Ney: march to {GOAL}")
    outlook = game.play().game.outlook("blue")
    assert any(unit.route for unit in picture(outlook).units)
    assert not any(unit.route for unit in picture(outlook, with_sight=False).units)


def test_a_man_has_a_route_until_he_is_down():
    game = skirmish(blue=[man("blue", "1,1"), man("ames", "2,2")], red=[man("red", "20,7")])
    game.write("blue", "Ames: crawl to 18,2")
    ames = game.play().known("blue", "ames")
    assert (ames.route[0], ames.route[-1]) == (ames.at, Hex(18, 2))
    game.write("umpire", "set ames health INC")
    assert game.play().known("blue", "ames").route == ()


@pytest.mark.parametrize(
    ("line", "replaced"),
    [
        ("Ney: hold", {"ney"}),
        ("Ney, by courier: withdraw", {"ney"}),
        ("me: march to 9,9", {"blue"}),
        ("Ney: form line", set()),
        ("Ney: at 10:00 withdraw", set()),
        ("write Ney: hold", set()),
    ],
)
def test_a_client_tells_which_standing_orders_the_desk_replaces(line, replaced):
    game = field()
    game.write("blue", line)
    assert fronts.replaced_units(game.view("blue")) == replaced


def test_a_client_knows_the_same_amending_acts_as_the_referee():
    assert {verb.name for verb in fronts.AMENDING} == {"FORM", "FEAT", *(v.name for v in AMENDING)}
