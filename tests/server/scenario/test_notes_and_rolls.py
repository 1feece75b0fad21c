"""A scenario's notes and forced rolls."""

import json

import pytest

from kriegsspiel_server.model import events
from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from tests.support.battle import Battle, foot, general, open_ground, scenario_text
from tests.support.serving import Server

FIELD = scenario_text(
    open_ground(60),
    places=[
        {"name": "Mill", "at": "6,5", "points": 1},
        {"name": "Farm", "at": "58,5", "points": 1},
    ],
    blue=[
        general("blue", "2,5"),
        general("ney", "3,5"),
        foot("b1", "3,5", leader="ney"),
        general("murat", "30,5"),
        foot("b2", "30,5", leader="murat"),
    ],
    red=[
        general("red", "60,5"),
        general("mack", "36,5"),
        foot("r1", "36,5", leader="mack"),
        foot("r2", "59,5"),
    ],
)


def scripted(key, *tables):
    rows = (
        f"\n[[{key}]]\n" + "\n".join(f"{k} = {json.dumps(v)}" for k, v in table.items())
        for table in tables
    )
    return FIELD + "".join(rows)


def with_notes(*notes):
    return scripted("notes", *({"to": "blue", "text": n.get("id", "Note"), **n} for n in notes))


def notes(game, seat="blue"):
    return [(x.arrived[11:16], x.text) for x in game.view(seat).letters if x.kind == "note"]


def test_notes_come_once_each_by_time_and_by_one_another_and_to_their_reader_alone():
    game = Battle(
        with_notes(
            {"id": "first", "from": "Berthier", "try": "Ney: hold"},
            {"id": "next", "after": "first"},
            {"id": "timed", "at": "07:40"},
            {"id": "barred", "at": "07:40", "unless": "timed"},
            {"id": "too late", "after": "timed", "until": "07:40"},
        )
    )
    (first,) = game.view("blue").letters
    assert (first.sender_name, first.suggestion) == ("Berthier", "Ney: hold")
    assert "A note from your staff." in game.play().digest("blue")
    game.play(3)
    assert notes(game) == [("07:00", "first"), ("07:20", "next"), ("07:40", "timed")]
    assert notes(game, "red") == []


@pytest.mark.parametrize(
    ("cue", "not_it", "it"),
    [
        ({"on": "order"}, "bid 1", "Ney: hold"),
        ({"on": "order", "about": "murat"}, "Ney: hold", "B2: hold"),
        ({"on": "courier"}, "Ney: hold", "Murat: hold"),
        ({"on": "courier"}, "me: move to 1,5", "Ney, by courier: hold"),
        ({"on": "points"}, "Murat: hold", "attend Ney"),
        ({"on": "points"}, "bid 0", "bid 1"),
        ({"on": "attend"}, "Ney: hold", "attend Ney"),
        ({"when": "Mill is ours"}, "Ney: hold", "Ney: march to Mill"),
    ],
)
def test_a_note_waits_for_what_its_reader_does(cue, not_it, it):
    game = Battle(with_notes(cue))
    for line in (not_it, it):
        game.write("blue", line)
        game.play()
    assert notes(game) == [("07:40", "Note")]


def test_a_cue_that_comes_early_is_remembered():
    game = Battle(with_notes({"on": "order", "at": "08:00"}))
    game.write("blue", "Ney: hold")
    assert notes(game.play(4)) == [("08:00", "Note")]


def test_disobedience_is_a_cue_only_when_word_of_it_arrives():
    game = Battle(with_notes({"on": "disobedience"}), {("temper", "murat"): [12, 7]}).play()
    assert game.at("b2") != "30,5"
    assert notes(game) == []
    assert "Murat has attacked without orders." in game.play(2).digest("blue")
    assert notes(game) == [("08:00", "Note")]


def test_a_report_that_a_command_brings_back_is_not_stale():
    game = Battle(with_notes({"on": "stale report"}))
    game.write("blue", "Ney: hold")
    assert [x.sender for x in game.play().view("blue").letters] == ["ney"]
    assert notes(game.play(3)) == [("08:00", "Note")]


def test_a_condition_is_not_met_by_what_its_reader_cannot_know():
    game = Battle(with_notes({"when": "Farm is lost"}))
    game.write("red", "R2: march to Farm")
    assert game.play(2).world.holders["Farm"] == "red"
    assert notes(game) == []


def test_a_held_note_can_be_reworded_and_a_rewound_one_comes_again():
    game = Battle(with_notes({"at": "07:20", "try": "Ney: hold"}))
    game.write("umpire", "review on", "resolve")
    told = game.view("umpire").console.held.told
    number = next(each.id for each in told if each.text == "Note")
    assert notes(game) == []
    game.write("umpire", f"reword {number}: Other", "publish", "review off")
    assert [(x.text, x.suggestion) for x in game.view("blue").letters] == [("Other", None)]
    game.write("umpire", "rewind 1")
    assert notes(game) == []
    assert notes(game.play(2)) == [("07:20", "Note")]


async def test_notes_and_cues_outlast_a_restart(tmp_path):
    source = with_notes(
        {"id": "a", "when": "Mill is lost or 07:20"}, {"id": "b", "on": "order", "at": "07:40"}
    )
    async with Server(tmp_path, source, computer=("red",), player=lambda *_: []) as server:
        for window, lines in enumerate((["Ney: hold", "ready"], ["ready"]), start=2):
            async with server.seat("blue") as blue:
                for line in lines:
                    await blue.send(line)
                await blue.wait_until(lambda view, window=window: view.status.window == window)
            await server.stop()
            await server.start()
    assert [x.text for x in blue.view.letters if x.kind == "note"] == ["a", "b"]


def test_a_roll_is_forced_once_from_its_time_or_always_until_a_time():
    roll = {"roll": "temper", "unit": "murat"}
    once, always = roll | {"total": 9, "at": "07:20"}, roll | {"total": 8, "until": "07:40"}
    game = Battle(scripted("rolls", once, always)).play(4)
    rolled = [x for x in game.events(events.Rolled) if x.key.purpose == "temper"]
    assert [sum(x.faces) for x in rolled if x.key.unit == "murat"] == [8, 9, 8, 7]


@pytest.mark.parametrize(
    ("table", "key", "value", "says"),
    [
        ("notes", "to", "bleu", "Do you mean 'blue'?"),
        ("notes", "to", "b1", "only a leader"),
        ("notes", "text", 3, "some text"),
        ("notes", "id", "One", "another note"),
        ("notes", "after", "on", "Do you mean 'one'?"),
        ("notes", "unless", ["two"], "no note above it"),
        ("notes", "on", "rain", "cannot be 'rain'"),
        ("notes", "about", "ney", "there is no 'on'"),
        ("notes", "about", "red", "its reader's side"),
        ("notes", "about", "b1", "not a leader"),
        ("notes", "when", "Atlantis is ours", "not one condition"),
        ("notes", "try", "Ney: dance", "would be refused"),
        ("notes", "until", "06:00", "cannot come before 07:00"),
        ("rolls", "roll", "luck", "cannot be 'luck'"),
        ("rolls", "total", 13, "from 2 to 12"),
        ("rolls", "unit", "nye", "no unit has the id"),
    ],
)
def test_a_bad_value_is_a_fault_on_its_line(table, key, value, says):
    good = {"to": "blue", "text": "x", "id": "one"}
    if table == "rolls":
        good = {"roll": "temper", "unit": "ney", "total": 7}
    second = good | {"id": "two"} if table == "notes" else good
    source = scripted(table, good, second | {key: value})
    with pytest.raises(ScenarioError) as error:
        load(source)
    (fault,) = error.value.faults
    assert says in fault.text
    assert source.split("\n")[fault.line - 1] == f"{key} = {json.dumps(value)}"
