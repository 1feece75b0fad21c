"""What a player can find of his own correspondence, and what he is told of his desk."""

import lzma
from pathlib import Path

import pytest

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.store.data_folder import open_game
from kriegsspiel_server.table.output import correspondence, seat_views
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Complete, Found, Search
from tests.support.battle import Battle, alde, battle, foot, general, open_ground
from tests.support.skirmish import man, skirmish
from tests.support.twins import SUBORDINATE, twins


def corps():
    """Ney is a long ride from his commander, and the council of war is over."""
    blue = [
        general("blue", "2,5"),
        general("ney", "26,1", seat=True),
        foot("b1", "25,1", leader="ney"),
    ]
    return battle(open_ground(60), blue=blue, red=[foot("r1", "60,9")]).play()


def found(game, seat, *asked):
    return game.consult(seat, Search("s", *asked))


def own(game, seat="blue"):
    return [(each.heading, each.text, each.fate) for each in found(game, seat, "", "me").papers]


def replaced(game, seat="blue"):
    return [line.replaced_by for line in game.view(seat).desk.written]


def test_only_a_whole_order_to_the_same_unit_replaces_one():
    game = corps()
    game.write("blue", "Ney: march to 22,5", "b1: hold", "Ney: avoid combat", "Ney: form line")
    assert replaced(game) == [None] * 4
    game.write("blue", "Ney: defend 21,5", "Ney: hold")
    assert replaced(game) == [5, None, None, None, 6, None]
    game.write("blue", "cancel 5", "cancel 6")
    assert replaced(game) == [None] * 4


def test_a_man_who_is_told_to_go_prone_goes_on_firing():
    game = skirmish(blue=[man("blue", "2,2")], red=[man("red", "12,2")])
    game.write("blue", "me: fire at 8,2", "me: go prone")
    assert replaced(game) == [None, None]
    game.write("blue", "me: run to 4,4")
    assert replaced(game) == [3, 3, None]


def test_all_that_he_has_sent_is_kept_with_its_hour():
    game = corps()
    game.write("blue", "write Ney: Hold on.", "parley: Yield.", "ask umpire: Is it wet?", "bid 1")
    game.write("blue", "Ney: hold", "Ney: march to 22,5", "write Ney: Never mind.", "cancel 6")
    assert own(game)[0] == ("Your order to Ney", "Ney: march to 22,5", "On your desk.")
    assert own(game.play(2)) == [
        ("Your order to Ney", "Ney: march to 22,5", ""),
        ("Your order to Ney", "Ney: hold", "Replaced by a later order."),
        ("Your parley with red", "Yield.", ""),
        ("Your letter to Ney", "Hold on.", ""),
        ("Your question to the umpire", "Is it wet?", "It is with the umpire."),
    ]
    assert {each.clock for each in found(game, "blue", "", "me").papers} == {"1809-05-03T07:20:00"}
    assert all(letter.sender != "blue" for letter in game.view("blue").letters)


def test_the_oldest_letter_is_reached_by_page_by_word_and_by_writer():
    game = corps()
    game.write("ney", "write Blue: The ford at Obermühle is deep.")
    game.play(3).write("umpire", *(f"tell blue: Note {n}." for n in range(201)))
    assert all("ford" not in letter.text for letter in game.view("blue").letters)
    first = found(game, "blue")
    pages = [found(game, "blue", "", "", n) for n in range(0, first.total, correspondence.PAGE)]
    assert len({each.key for page in pages for each in page.papers}) == first.total > 201
    assert first.writers == ("Ney", "the umpire")
    for asked in (("OBERMUHLE deep",), ("ford", "ney")):
        assert [each.letter.sender for each in found(game, "blue", *asked).papers] == ["ney"]
    assert found(game, "blue", "ford", "the umpire").papers == ()
    assert found(game, "red", "ford").papers == found(game, "blue", "", "", 10**9).papers == ()


@pytest.mark.parametrize(
    "meddling", ["lose {}", "rewrite {}: Flee.", "forge letter from blue to ney: Flee."]
)
def test_a_sender_learns_nothing_of_what_befell_his_letter(meddling):
    games = corps(), corps()
    for game in games:
        game.running.sit_down("ney", 0)
        game.write("blue", "write Ney: Stand.")
        game.play()
    (courier,) = games[0].view("umpire").console.couriers
    games[0].write("umpire", meddling.format(courier.id))
    one, other = (game.play(3) for game in games)
    assert found(one, "ney").papers != found(other, "ney").papers
    assert own(one) == [("Your letter to Ney", "Stand.", "")]
    assert pack(found(one, "blue")) == pack(found(other, "blue"))


def test_a_rewind_an_undo_and_an_ending_are_respected():
    game = alde()
    game.write("duval", "write Marchand: Aloud.", "Leclerc: hold")
    game.play().write("duval", "Leclerc: march to Aldenau")
    game.play().write("umpire", "rewind 1", "tell duval: A slip.", "undo")
    aloud = "Your letter to Marchand", "Aloud.", ""
    assert own(game, "duval") == [
        ("Your order to Leclerc", "Leclerc: hold", "On your desk."),
        aloud,
    ]
    assert found(game, "duval", "slip").papers == ()
    game.write("umpire", "end draw")
    assert own(game, "duval") == [aloud]


def test_he_is_told_what_became_of_each_matter():
    game = corps()
    game.write("umpire", "rulings on")
    game.write("blue", "ask umpire: One?", "ask umpire: Two?", "refer: do three", "refer: do four")
    assert game.view("blue").desk.with_umpire == ("One?", "Two?", "do three", "do four")
    game.write("umpire", "dismiss 1", "dismiss 3", "restate 4: Ney: hold")
    assert "The umpire will not answer 'One?'." in game.news("blue")
    game.play().write("umpire", "answer 2: Yes.")
    game.write("blue", "ask umpire: Five?", "refer: do six")
    assert ("Your question to the umpire", "Two?", "He has answered it.") in own(game)
    game.write("umpire", "dismiss 6", "rewind 2")
    news = game.news("blue")
    assert "Yes." not in news and "Your question 'Five?' is still with the umpire." in news
    assert all(f"made of '{text}' is undone" in news for text in ("Two?", "do six"))
    assert {text: fate for heading, text, fate in own(game) if "umpire" in heading} == {
        "One?": "He has set it aside.",
        "Two?": "What he made of it was undone by a rewind.",
        "do three": "He has set it aside.",
        "do four": "He put it on your desk as an order.",
        "Five?": "It is with the umpire.",
    }


def test_he_is_told_of_an_empty_seat_on_his_own_side_only():
    game = alde()
    assert "Nobody has taken the seat of Duval" in game.write("marchand", "ready").text
    assert game.view("marchand").desk.untaken == ("duval",)
    game.running.sit_down("duval", 0)
    assert game.view("marchand").desk.waiting == "The game waits for Duval."
    game.write("duval", "ready")
    before = game.view("marchand")
    assert "waits for another side" in before.desk.waiting
    game.running.sit_down("hohenberg", 0)
    assert game.view("marchand") == before


def test_he_is_told_that_the_game_waits_for_more_players():
    game = Battle(read_source("alde"), players=3)
    game.write("duval", "ready")
    assert game.view("duval").desk.waiting == "The game begins when 3 have joined."


def test_cool_is_as_it_was_mustered():
    game = battle(
        blue=[general("blue", "2,5"), foot("b1", "3,5", cool=12)], red=[foot("r1", "30,9")]
    )
    game.write("umpire", "set b1 cool 5")
    game.play()
    assert [game.known("blue", each).cool for each in ("blue", "b1")] == [None, 12]
    assert game.known("umpire", "b1").cool == 5


@pytest.mark.parametrize(
    ("line", "next_"),
    [
        ("Ney: hold", " then "),
        ("Ney: march to ", "north"),
        ("Ney: ", "withdraw"),
        ("Ney:", " pin "),
    ],
)
def test_a_finished_word_is_offered_what_may_follow_it(line, next_):
    assert next_ in corps().consult("blue", Complete("c", line)).following


def test_an_upgraded_game_has_the_hours_of_its_orders_and_its_questions(tmp_path):
    path, stored = tmp_path / "old.sqlite", Path(__file__).parent.parent / "store" / "released"
    path.write_bytes(lzma.decompress((stored / "format-4-battle.xz").read_bytes()))
    with open_game(path) as game:
        asked = Search("s", writer="me")
        seats = game.table.game.setup.seats
        papers = [
            p for s in seats for p in seat_views.consult(game.table, game.file, s, asked).papers
        ]
        waiting = [each.text for each in game.table.session.queue if each.kind == "question"]
    assert len({each.clock for each in papers if "order" in each.heading}) > 2
    assert [each.text for each in papers if each.fate == "It is with the umpire."] == waiting != []


def searches(twin, seat):
    """What he finds after each update, and each desk that he is sent."""
    for occasion, frame in twin.frames():
        if occasion == "update" and frame.desk:
            yield frame.desk
        if occasion == "rejoining":
            yield from (
                found(twin.battle, seat, *asked) for asked in ((), ("", "me"), ("e", "", 3))
            )


@pytest.mark.long
def test_twins_find_the_same_papers():
    seat = SUBORDINATE
    one, other = (list(searches(twin, seat)) for twin in twins(1, seat))
    assert list(map(pack, one)) == list(map(pack, other))
    papers = [paper for each in one if isinstance(each, Found) for paper in each.papers]
    assert {each.key.split()[0] for each in papers} == {"letter", "line", "matter"}
    desks = [each for each in one if not isinstance(each, Found)]
    assert any(each.waiting for each in desks) and any(each.with_umpire for each in desks)
