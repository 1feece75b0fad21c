import pytest

from kriegsspiel_server.table.output import seat_views
from kriegsspiel_shared.protocol.messages import Complete, Look
from tests.support.battle import alde


@pytest.fixture(scope="module")
def game():
    game = alde()
    game.write("umpire", "move r3 to 3,8")
    return game


def ask(game, seat, question):
    return seat_views.consult(game.running.table, game.running.file, seat, question)


def completed(game, line, seat="duval"):
    reply = ask(game, seat, Complete("1", line))
    return [line[: reply.start] + option for option in reply.options]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Marchand: "),
        ("mar", "Marchand: "),
        ("aub", "d'Aubry: "),
        ("1st d", "1st Division: "),
        ("II C", "II Corps: "),
        ("rea", "ready"),
        ("Marchand:", "Marchand: march to "),
        ("Marchand: ", "Marchand: march to "),
        ("Marchand: at", "Marchand: attack "),
        ("Marchand: march ", "Marchand: march to "),
        ("Marchand: attack ", "Marchand: attack Aldenau"),
        ("Marchand: attack oberm", "Marchand: attack Obermühle"),
        ("Marchand: march to Stone ", "Marchand: march to Stone Bridge"),
        ("Marchand: march to gallows h", "Marchand: march to Gallows Hill"),
        ("Marchand: march to Aldenau ", "Marchand: march to Aldenau then "),
        ("Marchand: march to Aldenau via mi", "Marchand: march to Aldenau via Mill Bridge"),
        ("Hussars: charge gu", "Hussars: charge the guns at 3,8"),
        ("b1: form sq", "b1: form square"),
        ("attend l", "attend Leclerc"),
        ("write l", "write Leclerc: "),
        ("help p", "help points"),
    ],
)
def test_a_players_line_is_completed(game, typed, first):
    assert completed(game, typed)[0] == first


@pytest.mark.parametrize(
    "typed", ["Uhl", "Marchand: attack Jäg", "Nobody: ", "write Leclerc: att", "x " * 600]
)
def test_nothing_is_offered_that_he_does_not_know_or_in_prose(game, typed):
    assert completed(game, typed) == []


def test_a_subordinate_is_offered_only_his_own_units(game):
    offered = [line for line in completed(game, "", "marchand") if line.endswith(": ")]
    own = ["1st Division: ", "2nd Division: ", "I Corps Guns: ", "me: "]
    assert offered == [*own, "all: ", "parley: ", "hand over: "]


def test_every_target_that_is_offered_can_be_written(game):
    offered = [line for line in completed(game, "Marchand: attack ") if not line.endswith(" ")]
    assert len(offered) == 15
    assert game.write("duval", *offered, "cancel all").ok


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("res", "resolve"),
        ("move uh", "move Uhlans to "),
        ("move r7 to gal", "move r7 to Gallows Hill"),
        ("set r7 st", "set r7 strength "),
        ("set r7 morale b", "set r7 morale broken"),
        ("tell we", "tell weiss: "),
        ("deadline o", "deadline off"),
    ],
)
def test_the_umpires_line_is_completed(game, typed, first):
    assert completed(game, typed, "umpire")[0] == first


def test_only_the_umpire_may_look_through_a_seats_eyes(game):
    assert ask(game, "umpire", Look("1", "weiss")).view == game.view("weiss")
    for seat, other in (("duval", "weiss"), ("duval", "marchand"), ("umpire", "nobody")):
        assert ask(game, seat, Look("1", other)).view is None


@pytest.mark.parametrize("seat", ["duval", "marchand", "hohenberg", "umpire"])
def test_the_suggested_lines_can_be_written(seat):
    game = alde()
    suggested = seat_views.briefing(game.running.table, seat).suggestions
    assert suggested
    assert game.write(seat, *suggested).ok
