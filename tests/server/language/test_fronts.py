"""Lines, roads, postures and the tasks of the line of battle, as they are written."""

import pytest
from attrs import evolve

from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.orders import SET_UP, Defend, Duty, Manner, Posture
from kriegsspiel_server.views.help.topics import help_pages
from kriegsspiel_shared.geometry.fronts import Front, traced
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import battle, foot, general, hex_, open_ground
from tests.support.orders import first_proposal, outlook_of, refusal, stored

BENDS = traced([hex_(at) for at in ("2,2", "10,2", "10,8", "20,8")])


@pytest.fixture(scope="module")
def duke():
    return outlook_of("waterloo", "wellington")


@pytest.fixture(scope="module")
def field():
    """A road with two bends, and a pond at 25,5."""
    rows = [row.split() for row in open_ground(50).splitlines()]
    for at in BENDS:
        rows[at.row - 1][at.col - 1] = "+"
    rows[4][24] = "~"
    blue = [
        general("blue", "3,3"),
        general("ney", "3,2"),
        foot("one", "3,2", leader="ney"),
        general("soult", "19,9"),
        foot("two", "19,9", leader="soult"),
    ]
    places = [{"name": "High Road", "at": "10,5"}, {"name": "Mill", "at": "14,9"}]
    terrain = "\n".join(map(" ".join, rows))
    game = battle(terrain, places=places, blue=blue, red=[foot("far", "50,1")])
    outlook = game.game.outlook("blue")
    road, mill = outlook.ground.places
    ground = evolve(outlook.ground, places=(evolve(road, course=BENDS), mill))
    return evolve(outlook, theatre=evolve(outlook.theatre, ground=ground))


def task_of(outlook, line):
    give = parse(outlook, line)
    assert parse(outlook, canonical(outlook, give)) == give
    return give.order.tasks[0]


def knowing(outlook, unit, **facts):
    friends = outlook.knowledge.friends | {unit: evolve(outlook.friends[unit], **facts)}
    return evolve(outlook, knowledge=evolve(outlook.knowledge, friends=friends))


def test_a_line_has_its_ends_and_is_at_a_middle_where_troops_can_stand(field):
    dry, wet = (task_of(field, f"Ney: hold from 23,{row} to 27,{row}").to for row in (4, 5))
    assert (dry.line, dry.at) == ((Hex(23, 4), Hex(27, 4)), Hex(25, 4))
    assert wet.at in (Hex(24, 5), Hex(26, 5))


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Ney: defend the line from Mill to 14,9", "all one hex"),
        ("Ney: defend the line from 1,1 to 50,1", "at most 10,000 m"),
        ("Ney: defend the line from 1,1 to the line from 2,2 to 3,3", "not another line"),
        ("Ney: defend the line from 1,1 to 1,99", "off the map"),
    ],
)
def test_a_line_that_is_no_line_is_refused(field, typed, says):
    assert says in refusal(field, typed).text


@pytest.mark.parametrize(
    ("who", "end", "named"), [("Ney", "20,8", "east"), ("Soult", "2,2", "west")]
)
def test_a_march_along_a_road_keeps_to_it_as_far_as_its_other_end(field, who, end, named):
    line = f"{who}: advance along the High Road"
    march = task_of(field, line)
    assert stored(field, line) == [f"{who}: march along High Road to the {named} end of High Road"]
    passed = [BENDS.index(spot.at) for spot in (*march.via, march.to)]
    assert march.to.at == hex_(end)
    assert passed == sorted(passed, reverse=who == "Soult")
    assert len(passed) >= len(BENDS) // 2 - 2


def test_a_march_along_a_road_leaves_it_for_a_place_that_is_named(field):
    march = task_of(field, "Ney: march along High Road to Mill")
    assert march.to.name == "Mill"
    assert {spot.at for spot in march.via} < {at for at in BENDS if at.col <= 15}


def test_only_a_place_with_a_length_is_marched_along(field):
    assert stored(field, "Ney: advance along Mill") is None
    assert stored(field, "Ney: advance along High Road via Mill") is None
    assert first_proposal(field, "Ney, push on along the High Road") == [
        "Ney: march along High Road to the east end of High Road"
    ]


def test_a_friends_flank_is_reckoned_from_the_end_of_the_front_that_he_defends(field):
    front = Front(traced((Hex(8, 1), Hex(8, 5))), Hex(48, 3))
    holding = knowing(field, "ney", duty=Duty((Defend(),), SET_UP, Hex(8, 3), front=front))
    line = "Soult: take position on Ney's right"
    assert (task_of(field, line).to.at.row, task_of(holding, line).to.at.row) == (6, 9)


def test_the_reserve_is_whoever_he_is_known_to_keep_back(field):
    duty = Duty((Defend(),), SET_UP, Hex(3, 2), manner=Manner(posture=Posture(("one",))))
    line = "Ney: commit the reserve"
    assert stored(knowing(field, "ney", duty=duty), line) == ["Ney: commit One"]
    assert "keeps nobody in reserve" in refusal(field, line).text


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("Hill: relieve Hill", "cannot relieve himself"),
        ("Hill: relieve Adam", "his own command"),
        ("Hill: relieve me", "no troops to be relieved"),
        ("me: relieve Hill", "no troops directly"),
        ("me: delay", "no troops directly"),
        ("me: pin Hougoumont", "no troops directly"),
        ("Hill: stay in reserve behind Hill", "himself"),
        ("Hill: stay in reserve behind Orange, then attack Hougoumont", "no end"),
        ("Hill: keep abreast of Hill", "himself"),
        ("Hill: commit Kempt", "Kempt is under Picton, not Hill"),
        ("Hill: if attacked, commit Kempt", "Kempt is under Picton, not Hill"),
        ("me: keep Hill in reserve", "stay in reserve behind NAME"),
        ("attach Picton to Hill", "leads a command"),
        ("attach Kempt to Adam", "Adam is no leader"),
        ("attach Kempt to Picton", "already"),
        ("attach Kempt to Blücher", "an ally"),
        ("Kempt: attach to Hill, then attack Papelotte", "a line of its own"),
        ("Kempt: if attacked, attach to Hill", "a line of its own"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_with_its_cause(duke, typed, says):
    refused = refusal(duke, typed)
    assert (refused.code, says in refused.text) == ("cannot", True), refused.text


def test_wagons_cannot_pin():
    blue = [foot("lead", "2,2"), foot("carts", "2,3", 100) | {"kind": "wagons"}]
    game = battle(blue=blue, red=[foot("far", "30,1")], scale="campaign")
    assert "fire or threaten" in game.say("blue", "Carts: pin 9,2").text


@pytest.mark.parametrize(
    "typed", ["keep Kempt in reserve, commit Kempt", "keep abreast of Hill; keep abreast of Orange"]
)
def test_postures_that_disagree_are_not_stored(duke, typed):
    assert stored(duke, f"Picton: {typed}") is None


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Picton: defend the l", "Picton: defend the line from "),
        ("Picton: hold fr", "Picton: hold from "),
        ("Picton: defend the line from Pap", "Picton: defend the line from Papelotte"),
        ("Picton: hold from Papelotte ", "Picton: hold from Papelotte to "),
        ("Picton: hold from Papelotte to Cr", "Picton: hold from Papelotte to Crossroads"),
        ("Picton: attack on", "Picton: attack on a front from "),
        ("Picton: defend Papelotte, keepi", "Picton: defend Papelotte, keeping "),
        ("Picton: keeping K", "Picton: keeping Kempt"),
        ("Picton: keeping Kempt i", "Picton: keeping Kempt in reserve"),
        ("Picton: com", "Picton: commit "),
        ("Picton: if attacked, commit K", "Picton: if attacked, commit Kempt"),
        ("Picton: defend Papelotte, beh", "Picton: defend Papelotte, behind the crest"),
        ("Picton: attack Papelotte, in t", "Picton: attack Papelotte, in two lines"),
        ("Picton: refuse the r", "Picton: refuse the right"),
        ("Picton: keep a", "Picton: keep abreast of "),
        ("Picton: keep abreast of H", "Picton: keep abreast of Hill"),
        ("Hill: take p", "Hill: take position on "),
        ("Hill: take position on Or", "Hill: take position on Orange's right"),
        ("Hill: pi", "Hill: pin "),
        ("Hill: adv", "Hill: advance along "),
        ("Hill: del", "Hill: delay, falling back to "),
        ("Hill: delay, f", "Hill: delay, falling back to "),
        ("Hill: delay, falling back to Mer", "Hill: delay, falling back to Merbe Braine"),
        ("Hill: stay in reserve behind Or", "Hill: stay in reserve behind Orange"),
        ("Hill: relieve Or", "Hill: relieve Orange"),
        ("atta", "attach "),
        ("attach Ke", "attach Kempt"),
        ("attach Kempt ", "attach Kempt to "),
        ("attach Kempt to Hi", "attach Kempt to Hill"),
    ],
)
def test_each_form_is_completed(duke, typed, offered):
    start, options = complete(duke, typed)
    assert offered in [typed[:start] + option for option in options]


def test_only_his_own_units_are_offered_to_be_committed(field):
    assert complete(field, "Ney: commit ")[1] == ("One",)


def test_every_form_in_the_help_is_exact(field):
    names = {"A": "5,5", "B": "5,8", "NAME": "Ney", "NAME's": "Ney's", "UNIT": "Two"}
    names["ROAD"] = "High Road"
    rows = [row for row in help_pages(field)["fronts"].splitlines() if row.startswith("  ")]
    forms = [row.strip().partition("  ")[0].split() for row in rows]
    lines = ["Soult: " + " ".join(names.get(word, word) for word in form) for form in forms]
    assert len(lines) == 14
    assert [line for line in lines if not stored(field, line)] == []
