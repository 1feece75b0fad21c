"""Loose English stores nothing, and gets readings that the grammar accepts."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.proposer.cues import phrases_of
from kriegsspiel_server.language.reader import read, read_condition
from kriegsspiel_server.model.conditions import Holds, Omen, Senses
from kriegsspiel_server.model.player_lines import RefusalError
from tests.support.orders import first_proposal, outlook_of, refusal, stored, table


@pytest.fixture(scope="module")
def duval():
    return outlook_of("alde", "duval")


def test_each_loose_line_of_the_table_is_first_proposed_as_it_is_meant():
    rows = table(Path(__file__).with_name("loose.txt"))
    assert len(rows) > 150
    assert [(line, first_proposal(outlook, line)) for outlook, line, _ in rows] == [
        (line, meant) for _, line, meant in rows
    ]


def test_a_whole_dispatch_gives_an_order_to_each_addressee_in_one_line(duval):
    line = (
        "The enemy is over the river. Marchand will take Aldenau at nine, and Leclerc is to cross "
        "at the ford and seize Saint-Rémy. I am at Westheim."
    )
    first = refusal(duval, line).proposals[0]
    wanted = ["Marchand: at 09:00 attack Aldenau", "Leclerc: attack Saint-Rémy via South Ford"]
    assert list(first.lines) == stored(duval, first.line) == wanted
    assert first.unread == ("enemy is over the river", "I am at Westheim")


@pytest.mark.parametrize(
    ("aside", "caution"),
    [
        ("who is hard pressed", ""),
        ("who is not ready", "It leaves out a negation."),
        ("who is at Aldenau", "It leaves out a name."),
        ("who has 3000 men", "It leaves out a number."),
        ("who starts at 09:00", "It leaves out a time."),
    ],
)
def test_an_unused_negation_name_number_or_time_is_pointed_out(duval, aside, caution):
    (only,) = refusal(duval, f"Leclerc: support Marchand, {aside}").proposals
    assert (only.lines, only.unread) == (("Leclerc: support Marchand",), (aside,))
    assert (only.spans[0].weighty, only.caution) == (bool(caution), caution)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Marchand: march to the bridge", ["march to Stone Bridge", "march to Mill Bridge"]),
        (
            "Marchand: support Leclerc if attacked",
            ["if Leclerc is attacked, support Leclerc", "if you are attacked, support Leclerc"],
        ),
    ],
)
def test_readings_that_differ_are_all_proposed(duval, typed, readings):
    proposals = refusal(duval, typed).proposals
    assert [each.line for each in proposals] == [f"Marchand: {each}" for each in readings]


def test_a_line_that_names_nobody_is_proposed_to_each_leader(duval):
    proposals = refusal(duval, "march to Aldenau").proposals
    assert [each.line.partition(":")[0] for each in proposals] == ["Marchand", "Leclerc", "d'Aubry"]


@pytest.mark.parametrize(
    ("typed", "reader"),
    [
        ("Blucher, can you go for Plancenoit?", "Blücher"),
        ("Picton, my compliments on a fine morning's work.", "Picton"),
        ("Kempt, my compliments on a fine morning's work.", "Picton"),
    ],
)
def test_words_for_an_ally_or_that_give_no_order_are_proposed_as_a_letter(typed, reader):
    wellington = outlook_of("waterloo", "wellington")
    first = refusal(wellington, typed).proposals[0]
    assert first.line == f"write {reader}: {typed}"
    assert read(wellington, first.line).text.strip() == typed


@pytest.mark.parametrize("typed", ["amuse the enemy", "march by night", "take the reverse slope"])
def test_no_advice_misleads(duval, typed):
    text = refusal(duval, f"Marchand: {typed}").text
    assert "Do you mean" not in text
    assert "river" not in text


def test_a_name_is_suggested_only_if_it_would_make_the_line_exact(duval):
    assert "Do you mean Marchand?" in refusal(duval, "attend Marchnd").text
    assert "Do you mean" not in refusal(duval, "attend Marchnd; flibble").text


def test_what_a_long_dispatch_has_no_room_for_is_shown_as_left_out(duval):
    line = "Marchand will take Aldenau. " + "It is a, b, c. " * 40 + "Leclerc will take Saint-Rémy."
    first = refusal(duval, line).proposals[0]
    assert first.lines == ("Marchand: attack Aldenau",)
    assert "Leclerc will take Saint-Rémy" in first.unread[-1]
    assert "the end of the line" in first.caution


def test_too_much_for_too_many_is_refused_with_advice():
    napoleon = outlook_of("hundred-days", "napoleon")
    line = "all: " + ", then ".join(["march to Fleurus", "march to Ligny"] * 20)
    assert "Write it as several" in refusal(napoleon, line).text


def test_a_scenarios_condition_may_be_loose(duval):
    assert read_condition(duval, "you hear guns") == (Senses(Omen.GUNS), True)
    condition, exact = read_condition(duval, "the enemy has captured Westheim")
    assert (type(condition), condition.ours, exact) == (Holds, False, False)


@pytest.mark.parametrize(
    "seat", [("alde", "duval"), ("hundred-days", "napoleon"), ("street-crossing", "hale")], ids=str
)
def test_whatever_is_proposed_for_a_jumble_is_exact_and_marks_real_words(seat):
    outlook, dice, proposed = outlook_of(*seat), Random(3), 0
    cues = [
        " ".join(key)
        for key, cue in phrases_of(dialect(outlook.rules)).cues.items()
        if not cue.form
    ]
    names = [each.name for each in (*outlook.ground.places, *outlook.subordinates)]
    oddities = [",", ".", ":", "09:00", "3", "12,10", "99,99", "E1", "½", "\0", "🐎", "9" * 30]
    for _ in range(250):
        pools = dice.choices([cues, names, oddities], [4, 3, 1], k=dice.randint(1, 14))
        complete(outlook, line := " ".join(map(dice.choice, pools)))
        try:
            read(outlook, line)
        except RefusalError as error:
            assert len(error.proposals) <= 3
            assert (error.code == "proposed") == bool(error.proposals)
            for each in error.proposals:
                proposed += 1
                orders = [] if each.line.startswith("write ") else list(each.lines)
                assert stored(outlook, each.line) == orders, line
                assert tuple(line[span.start : span.end] for span in each.spans) == each.unread
    assert proposed > 60


def test_a_loose_line_to_everyone_is_read_like_any_other(duval):
    orders = first_proposal(duval, "all: let the Hussars scout Aldenau. avoid combat")
    assert {"Hussars: scout towards Aldenau", "Leclerc: avoid combat"} <= set(orders)
    for outlook, line, _ in table(Path(__file__).with_name("loose.txt"))[::3]:
        with suppress(RefusalError):
            read(outlook, f"all: {line.partition(':')[2] or line}")
