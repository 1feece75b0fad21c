import re

import pytest

from kriegsspiel_server.scenario.formats.source import LESSON, read_source
from tests.support.battle import Battle
from tests.support.seeds import cases

LESSONS = [1, 2, 3, 4, 5, 6, 7]


def advice(post):
    return [letter.suggestion for letter in post if letter.suggestion and letter.kind == "note"]


def played(seed, write, rules="", watch=lambda _: None):
    """`write` gives the lines for a window, from the notes that opened it."""
    game = Battle(read_source(LESSON).replace("[rules]", f"[rules]\n{rules}"), seed=seed)
    while not (view := game.view("morel")).status.result:
        for line in write([x for x in view.letters if x.arrived == view.status.clock]):
            game.write("morel", line)
        watch(game.play())
    return view


def lessons(view):
    found = (re.search(r"Lesson (\d) of 7", letter.text) for letter in view.letters)
    return [int(each[1]) for each in found if each]


def told(view, sender, words):
    return [x for x in view.letters if x.sender_name == sender and words in x.text]


@pytest.mark.parametrize("seed", cases("abcdefgh", quick="a"))
def test_one_who_follows_the_advice_meets_every_teaching_and_wins(seed):
    view = played(seed, advice)
    assert lessons(view) == LESSONS
    assert told(view, "Oudry", "I have your order of 07:20")
    assert told(view, "Fougas", "Enemy infantry")[0].written.endswith("07:20:00")
    assert told(view, "Major Lenoir", "look at the hour on his letter: 07:20")
    assert any("Fougas has attacked without orders" in line.text for line in view.log)
    assert told(view, "Major Lenoir", "Fougas has seen the enemy")
    assert (view.status.result.winners, view.status.result.pulses) == (("blue",), 12)
    assert "the first loaf" in view.letters[-1].text


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "kinds.infantry.fire = [{ metres = 250, hits = 7 }]\ncharge.rout_margin = 12",
        "kinds.infantry.fire = [{ metres = 250, hits = 25 }]\ncharge.rout_margin = 6",
    ],
    ids=["as shipped", "slow", "bloody"],
)
@pytest.mark.parametrize("seed", cases("abc", quick="a"))
def test_he_holds_a_line_with_a_reserve_behind_it_and_then_commits_it(seed, rules):
    kept_back, behind = [], []

    def watch(game):
        brune = game.known("morel", "brune")
        if brune.order_data.steps and brune.order_data.steps[0].line:
            kept_back.append(brune.order_data.kept_back)
            behind.append(-brune.front.frame.ahead(game["b6"].at))

    view = played(seed, advice, rules, watch)
    assert (kept_back[0], kept_back[-1]) == (("b6",), ())
    assert behind[kept_back.index(()) - 1] > 1 > min(behind[kept_back.index(()) :])
    (note,) = told(view, "Major Lenoir", "Lesson 6")
    assert "Ctrl+F" in note.text and "drag" in note.text
    assert view.status.result.winners == ("blue",)


@pytest.mark.parametrize("seed", cases("abc", quick="a"))
def test_one_who_does_nothing_is_taught_all_the_same_and_loses(seed):
    view = played(seed, lambda _: [])
    assert lessons(view) == LESSONS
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
    assert lessons(played("own", lambda _: next(windows, []))) == LESSONS
