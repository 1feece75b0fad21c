"""A player's own words travel with his order, and change nothing else."""

import pytest

from kriegsspiel_server.debrief.exports import event_rows
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.store.data_folder import open_game
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import alde, battle, foot, general
from tests.support.campaign import campaign, corps
from tests.support.skirmish import man, skirmish
from tests.support.stored_games import MARKUP, played

WORDS = "Stand fast, old friend"


def in_battle():
    blue = [general("ney", "2,2", seat=True), foot("n1", "2,2", leader="ney")]
    return battle(blue=blue, red=[foot("r1", "12,8")])


def on_campaign():
    return campaign(blue=corps(seat=True))


def in_a_skirmish():
    blue = [man("blue", "1,1"), man("ney", "2,2", seat=True)]
    return skirmish(blue=blue, red=[man("red", "20,7", weapon="none")])


def orders_read_by(game, seat):
    return [letter.text for letter in game.view(seat).letters if letter.kind == "order"]


@pytest.mark.parametrize("make", [in_battle, on_campaign, in_a_skirmish])
def test_the_addressee_reads_them_and_the_game_is_as_it_would_have_been(make):
    game, plain = make(), make()
    for each, words in ((game, WORDS), (plain, "")):
        each.write("ney", "ready")
        assert each.say("blue", "Ney: hold", words=words).ok
    (line,) = game.view("blue").desk.written
    assert (line.text, line.order) == (WORDS, "Ney: hold")
    assert WORDS in game.write("umpire", "desks").text
    for seat in ("ney", "umpire"):
        assert orders_read_by(game.play(), seat) == [f"Ney: hold. In his own words: “{WORDS}”"]
        assert orders_read_by(plain.play(), seat) == ["Ney: hold"]
    assert pack(game.game) == pack(plain.game)
    game.write("ney", "comply")
    assert [each.text for each in game.view("ney").desk.written] == ["me: hold"]


def test_they_go_with_each_order_of_a_line_and_with_no_other_line():
    game = alde()
    for line in ("Marchand and Leclerc: hold", "bid 1", "write Leclerc: Well?"):
        assert game.say("duval", line, words=WORDS).ok
    texts = [each.text for each in game.view("duval").desk.written]
    assert texts == [WORDS, WORDS, "bid 1", "write Leclerc: Well?"]
    assert game.play().news("umpire").count(WORDS) == 2


def test_they_are_limited_and_count_towards_what_a_seat_may_store():
    game, most = alde(), "x" * limits.ORDER_CHARACTERS
    refused = game.say("duval", "Leclerc: hold", words=most * 50)
    assert (refused.code, game.view("duval").desk.written) == ("too-long", ())
    assert "A covering letter may have at most 1,000" in refused.text
    assert game.say("duval", "Leclerc: hold", words=most).ok
    assert 2000 < game.running.file.characters("duval", 1) < 2500


def test_a_captor_reads_them():
    game = alde(seed="s")
    game.write("umpire", "move duval to 1,1", "move Pálffy to 3,1", "move Uhlans to 2,1")
    game.write("umpire", "force duval courier to 12", "force duval courier passing 2")
    game.write("umpire", "force Pálffy temper 7")
    game.say("duval", "Leclerc, by courier: hold", words=WORDS)
    (taken,) = [x for x in game.play().view("umpire").letters if x.kind == "captured"]
    assert WORDS in taken.text and game[taken.to].side == "red"


def test_a_deed_keeps_them_while_it_waits_for_the_umpire():
    game = in_battle()
    game.write("umpire", "rulings on")
    game.say("blue", "Ney: wave a flag, risk +1", words=WORDS)
    assert WORDS in game.write("umpire", "queue").text
    game.write("umpire", "allow 1")
    assert game.view("blue").desk.written[0].text == WORDS


def test_they_outlast_a_restart_and_a_rewind_and_reach_the_debrief(tmp_path):
    with played(tmp_path) as game:
        game.say("duval", "Marchand: hold", words=MARKUP)
    with open_game(game.path) as game.running:
        game.say("umpire", "resolve", "rewind 1", "resolve", "end draw")
        rows = event_rows(StoredGame(game.running.file, game.running.table))
        assert sum(MARKUP in (row["text"] or "") for row in rows) == 1
        assert sum(MARKUP in letter.text for letter in game.debrief().letters) == 1
