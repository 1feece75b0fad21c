import re

import pytest

from kriegsspiel_server.scenario.formats.source import LESSON, read_source
from tests.support.battle import Battle


def played(seed, write):
    """`write` gives the lines for a window, from the notes that opened it."""
    game = Battle(read_source(LESSON), seed=seed)
    while not (view := game.view("morel")).status.result:
        for line in write([x for x in view.letters if x.arrived == view.status.clock]):
            game.write("morel", line)
        game.play()
    return view


def lessons(view):
    found = (re.search(r"Lesson (\d) of 5", letter.text) for letter in view.letters)
    return [int(each[1]) for each in found if each]


def told(view, sender, words):
    return [x for x in view.letters if x.sender_name == sender and words in x.text]


@pytest.mark.parametrize("seed", "abcdefgh")
def test_one_who_follows_the_advice_meets_all_five_teachings_and_wins(seed):
    view = played(seed, lambda post: [x.suggestion for x in post if x.suggestion])
    assert lessons(view) == [1, 2, 3, 4, 5]
    assert told(view, "Oudry", "I have your order of 07:20")
    assert told(view, "Fougas", "Enemy infantry")[0].written.endswith("07:20:00")
    assert told(view, "Major Lenoir", "look at the hour on his letter: 07:20")
    assert any("Fougas has attacked without orders" in line.text for line in view.log)
    assert told(view, "Major Lenoir", "Fougas has seen the enemy")
    assert (view.status.result.winners, view.status.result.pulses) == (("blue",), 9)
    assert "the first loaf" in view.letters[-1].text


@pytest.mark.parametrize("seed", "abc")
def test_one_who_does_nothing_is_taught_all_the_same_and_loses(seed):
    view = played(seed, lambda _: [])
    assert lessons(view) == [1, 2, 3, 4, 5]
    assert any("Fougas has attacked without orders" in line.text for line in view.log)
    assert view.status.result.winners == ("red",)
    assert "recipe for boots" in view.letters[-1].text


@pytest.mark.parametrize(
    "lines",
    [
        ["all: attack Mill", "me: move to Bridge"],
        ["all: withdraw"],
        ["Fougas: join me", "attend Fougas"],
        ["Fougas: hold, do not attack"],
    ],
)
def test_one_who_has_ideas_of_his_own_is_taught_in_the_same_order(lines):
    windows = iter([lines])
    assert lessons(played("own", lambda _: next(windows, []))) == [1, 2, 3, 4, 5]
