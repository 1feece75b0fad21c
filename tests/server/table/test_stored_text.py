"""No line lets one seat fill the disk."""

import pytest

from kriegsspiel_shared.protocol import limits
from tests.support.battle import alde

WORDS = "x" * 4000


def stored(game):
    return game.running.file._db.execute("PRAGMA page_count").fetchone()[0]


def test_a_note_for_the_next_player_counts_on_the_desk(monkeypatch):
    monkeypatch.setattr(limits, "DESK_LINES", 3)
    game = alde()
    codes = [game.say("duval", f"hand over: {WORDS}").code for _ in range(5)]
    assert codes == ["accepted"] * 3 + ["desk-full"] * 2


@pytest.mark.parametrize(
    ("seat", "lines"),
    [
        ("duval", [f"parley: {WORDS}", "cancel all"]),
        ("duval", [f"ask umpire: {WORDS}"]),
        ("duval", ["hand over"]),
        ("duval", ["help orders"]),
        ("duval", ["ready", "unready"]),
        ("duval", [WORDS]),
        ("umpire", [f"tell duval: {WORDS}"]),
        ("umpire", ["why"]),
    ],
    ids=lambda each: each[0][:10],
)
def test_past_the_windows_limit_nothing_is_stored_and_the_game_goes_on(monkeypatch, seat, lines):
    monkeypatch.setattr(limits, "WINDOW_CHARACTERS", 10_000)
    monkeypatch.setattr(limits, "UMPIRE_WINDOW_CHARACTERS", 10_000)
    game = alde()

    def flood():
        return [game.say(seat, line) for _ in range(60) for line in lines][-1]

    assert "10,000 characters in a window" in flood().text
    pages = stored(game)
    assert (flood().code, stored(game)) == ("desk-full", pages)
    assert game.say("hohenberg", "first").ok
    game.say(seat, "resolve" if seat == "umpire" else "ready")
    if seat != "umpire":
        game.write("hohenberg", "ready")
    assert (game.window, game.say(seat, "help").ok) == (2, True)


def test_the_limit_leaves_room_for_a_desk_full_of_the_longest_letters():
    answer = alde().write("duval", "parley: Yield.").text
    line = len("parley: ") + limits.LETTER_CHARACTERS + len(answer)
    assert limits.DESK_LINES * line < limits.WINDOW_CHARACTERS
