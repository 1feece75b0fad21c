"""Desks, seats and windows."""

import pytest

from tests.support.battle import alde


def written(game, seat="duval"):
    return [(line.id, line.text, line.cost) for line in game.view(seat).desk.written]


def test_an_order_is_read_back_in_full_with_its_price_and_its_way():
    answer = alde().write("duval", "I Corps: advance to Aldenau.")
    assert (answer.code, answer.order, answer.cost) == ("accepted", "Marchand: march to Aldenau", 1)
    assert answer.text == (
        "Marchand: march to Aldenau. Marchand is commanded this pulse, for 1 point, leaving 5. "
        "The way is 2.5 km, over Stone Bridge."
    )


def test_cancel_refunds_and_numbers_are_not_used_again():
    game = alde()
    game.write("duval", "Marchand: hold", "bid 2", "cancel 1", "Leclerc: hold")
    assert written(game) == [(2, "bid 2", 2), (3, "Leclerc: hold", 1)]
    assert game.points("duval") == 3
    assert game.say("duval", "cancel 1").code == "no-such-line"


def test_when_the_order_that_paid_is_cancelled_the_next_to_that_leader_pays():
    game = alde()
    game.write("duval", "Marchand: hold", "b1: march to 12,10", "cancel 1")
    assert written(game) == [(2, "b1: march to 12,10", 1)]
    assert game.play().at("b1") == "12,10"


def test_a_new_bid_replaces_the_old_and_one_above_the_points_left_is_refused():
    game = alde()
    game.write("duval", "Marchand: hold", "bid 3", "bid 5")
    assert [game.say("duval", bid).code for bid in ("bid 6", "bid -1")] == [
        "no-points",
        "bad-value",
    ]
    assert (game.view("duval").desk.bid, game.points("duval")) == (5, 0)


@pytest.mark.parametrize("line", ["bid 1", "first", "concede confirm"])
def test_only_the_commander_bids_or_concedes(line):
    assert alde().say("marchand", line).code == "not-commander"


def test_a_desk_holds_two_hundred_lines():
    game = alde()
    game.write("duval", *["write Marchand: Again."] * 200)
    refusal = game.say("duval", "Marchand: hold")
    assert (refusal.code, "200" in refusal.text) == ("desk-full", True)
    assert game.say("duval", "ready").ok


def test_a_refused_line_changes_nothing_and_takes_no_seat():
    game = alde()
    before = game.running.table
    assert not game.say("marchand", "b1: march to Atlantis").ok
    assert game.running.table is before


def test_a_window_waits_for_every_commander_and_every_taken_seat():
    game = alde()
    game.write("marchand", "b1: hold")
    game.view("leclerc")
    for seat in ("duval", "hohenberg"):
        game.write(seat, "ready")
    assert (game.window, game.view("duval").desk.waiting_for) == (1, ("marchand",))
    assert "has been played" in game.write("marchand", "ready").text
    assert (game.window, written(game, "marchand")) == (2, [])


def test_unready_holds_the_window_open():
    game = alde()
    game.write("duval", "ready", "unready")
    game.write("hohenberg", "ready")
    assert game.window == 1


def test_standing_down_gives_the_seat_back_to_the_referee():
    game = alde()
    game.write("marchand", "help")
    game.write("duval", "ready")
    game.write("hohenberg", "ready")
    game.write("marchand", "stand down")
    assert game.window == 2
    game.write("duval", "Marchand: march to Stone Bridge")
    assert game.play().at("b1") == "15,10"


def test_what_is_written_counts_whether_or_not_its_writer_is_ready():
    game = alde()
    game.write("duval", "Marchand: march to Stone Bridge")
    assert game.play().at("b1") == "15,10"


def test_a_line_for_another_window_never_slips_into_this_one():
    game = alde().play()
    codes = [game.say("duval", "Marchand: hold", window=window).code for window in (1, 3)]
    assert (codes, written(game)) == (["late", "early"], [])
    assert game.say("umpire", "resolve", window=1).code == "late"


def test_a_known_id_gets_its_stored_answer_again_and_does_nothing_twice():
    game = alde()
    first = game.say("duval", "write Marchand: Once.", id="x")
    assert game.say("duval", "write Marchand: Once.", id="x") == first
    assert len(written(game)) == 1
    assert game.play().say("duval", "write Marchand: Once.", id="x", window=1) == first
    assert game.say("hohenberg", "ready", id="x").text != first.text


def test_concede_first_only_asks():
    game = alde()
    assert "concede confirm" in game.write("duval", "concede").text
    assert game.view("duval").status.state == "writing"
    game.write("duval", "concede confirm")
    result = game.view("hohenberg").status.result
    assert (result.winners, result.reason) == (("red",), "conceded")
    assert [game.say(seat, "ready").code for seat in ("duval", "hohenberg")] == ["over", "over"]


@pytest.mark.parametrize("seat", ["duval", "marchand"])
@pytest.mark.parametrize("topic", ["", "orders", "points", "turns", "fighting"])
def test_help_answers_on_each_topic(seat, topic):
    assert len(alde().write(seat, f"help {topic}").text) > 150


@pytest.mark.parametrize("seat", ["duval", "marchand"])
def test_the_orders_that_help_shows_can_be_written(seat):
    game = alde()
    text = game.write(seat, "help").text + game.write(seat, "help orders").text
    shown = [row.strip().split("  ")[0] for row in text.split("\n") if row.startswith("  ")]
    needs_more = ("write", "parley", "refer")
    examples = [line for line in shown if ": " in line and not line.startswith(needs_more)]
    assert len(examples) == 9
    game.write(seat, *examples)
