"""Loose wording that a player passes to the umpire, and the umpire's own."""

import pytest
from attrs import evolve

from kriegsspiel_server.language import reader
from kriegsspiel_server.umpire import dictation
from kriegsspiel_shared.protocol.messages import Preview
from tests.support.battle import alde

EXACT, ASIDE = "Leclerc: support Marchand", "who is hard pressed"
LOOSE = f"{EXACT}, {ASIDE}"
FORGE = "forge order from duval to Leclerc: "


@pytest.fixture
def game():
    found = alde()
    found.write("umpire", "rulings on")
    return found


def queue(game):
    return game.view("umpire").console.queue


def preview(game, seat, line):
    found = game.consult(seat, Preview("1", line))
    return found.code, found.text, found.proposals


def test_with_rulings_off_nothing_can_be_referred():
    game = alde()
    assert not game.view("duval").status.rulings
    assert "refer:" not in game.say("duval", LOOSE).text
    refused = game.say("duval", f"refer: {LOOSE}")
    assert preview(game, "duval", f"refer: {LOOSE}") == ("cannot", refused.text, ())
    assert game.running.table.session.queue == ()


def test_a_line_with_proposals_goes_to_the_umpire_only_if_its_writer_says_so(game):
    assert game.view("duval").status.rulings
    answer = game.say("duval", LOOSE)
    assert (answer.code, answer.proposals[0].line, "refer:" in answer.text) == (
        "proposed",
        EXACT,
        True,
    )
    assert preview(game, "duval", f"refer: {LOOSE}") == ("accepted", "", ())
    assert [game.say("duval", f"refer: {x}").code for x in ("", "x" * 1001)] == [
        "empty",
        "too-long",
    ]
    assert game.say("duval", f"Refer: {LOOSE}").code == "referred"
    (matter,) = [each for each in queue(game) if each.id]
    assert (matter.text, matter.proposals[0].line) == (LOOSE, f"restate 1: {EXACT}")
    assert f"restate 1: {EXACT} (leaves out '{ASIDE}')" in game.write("umpire", "queue").text
    game.write("umpire", matter.proposals[0].line)
    assert f"{EXACT}. In his own words: “{LOOSE}”" in game.play().news("umpire")


def test_a_question_that_is_restated_is_not_sent_on(game):
    game.write("duval", "ask umpire: Is Leclerc a fool?")
    game.write("umpire", f"restate 1: {EXACT}")
    assert [x.text for x in game.play().view("umpire").letters if x.kind == "order"] == [EXACT]


@pytest.fixture
def busy(game):
    """With a line in the queue, and the order duval/1 on the road."""
    game.write("duval", "refer: flibble the wombat")
    game.write("umpire", f"{FORGE}hold")
    return game


@pytest.mark.parametrize(
    "head",
    [
        "impose Leclerc: ",
        "impose b4: ",
        "restate 1: Leclerc: ",
        FORGE,
        f"{FORGE}b4: ",
        "rewrite duval/1: ",
    ],
)
def test_his_loose_wording_changes_nothing_and_is_proposed_as_a_whole_line(busy, head):
    line, before = f"{head}support Marchand, {ASIDE}", busy.running.table
    answer = busy.say("umpire", line)
    assert preview(busy, "umpire", line) == ("proposed", "", answer.proposals)
    assert (answer.code, busy.running.table) == ("proposed", before)
    best = answer.proposals[0]
    assert best.line == f"{head}support Marchand".replace(f"{FORGE}b4", f"{FORGE}{busy['b4'].name}")
    assert [line[span.start : span.end] for span in best.spans] == [ASIDE]
    assert preview(busy, "umpire", best.line) == ("accepted", best.lines[0], ())
    assert "support Marchand" in busy.write("umpire", best.line).text


@pytest.mark.parametrize("other", ["Marchand and Leclerc: hold", "Marchand: hold", "ready"])
@pytest.mark.parametrize("head", ["impose Leclerc: ", FORGE])
def test_a_proposal_that_the_command_could_not_take_is_dropped(game, monkeypatch, head, other):
    refusal = dictation.Dictation(game.game.outlook("duval")).propose(LOOSE)
    refusal.proposals = (evolve(refusal.proposals[0], line=other),)

    def read(outlook, line, propose=True):
        if propose:
            raise refusal
        return reader.read(outlook, line, propose=False)

    monkeypatch.setattr(dictation, "read", read)
    answer = game.say("umpire", f"{head}flibble the wombat")
    assert (answer.ok, answer.code == "proposed", answer.proposals) == (False, False, ())


def test_a_preview_shows_nothing_for_other_lines_nor_to_a_spectator(busy):
    for line in ("resolve", "flibble", "tell duval: hold", "forge letter from duval to Leclerc: x"):
        assert preview(busy, "umpire", line) == ("accepted", "", ())
    assert preview(busy, "umpire", "impose nobody: hold")[0] == "unknown-name"
    busy.write("umpire", "admit Tom to duval")
    assert preview(busy, "spectator:Tom", LOOSE) == ("accepted", "", ())


@pytest.mark.parametrize(("seat", "head"), [("duval", ""), ("umpire", "restate 1: ")])
def test_a_line_past_the_limit_is_not_read(busy, seat, head):
    code, _, proposals = preview(busy, seat, head + EXACT + " and harder" * 100)
    assert (code, proposals) == ("too-long", ())


def test_a_forgery_has_his_words_without_their_head_and_a_rewriting_drops_the_old(game):
    words = f"support Marchand, {ASIDE}"
    assert game.say("umpire", f"{FORGE}support Marchand", words=FORGE + words).ok
    assert game.write("umpire", "couriers").text.endswith(f"In his own words: “{words}”")
    assert game.write("umpire", "rewrite duval/1: hold", "couriers").text.endswith("Leclerc: hold")
    assert game.say("umpire", "rewrite duval/2: withdraw", words="Fly!").ok
    assert game.write("umpire", "couriers").text.endswith("withdraw. In his own words: “Fly!”")
