"""Orders to persons, as people say them."""

import pytest

from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.player_lines import Give, Several
from kriegsspiel_server.views.help.topics import help_pages
from tests.support.orders import first_proposal, refusal, stored
from tests.support.skirmish import man, skirmish

YARD = """
. . . . . . . . # # # # # . . . . . . .
 . . . . . . . # T T T # . . . . . . . .
. . . . . . . . w T T T D . . . . . . .
 . . . . . . . # T T T # . . . . . . . .
. . . . . . . . # # # # # . . . . . . .
 . . . . . . . . . . . . . . . . . . . .
. . . . . . . . . . . . . . . . . . . .
"""


@pytest.fixture(scope="module")
def outlook():
    game = skirmish(
        YARD,
        reserves=False,
        places=[{"name": "the Barn", "at": "11,3"}, {"name": "North Gate", "at": "2,1"}],
        blue=[
            man("blue", "2,6", name="Sergeant Hale"),
            man("ames", "3,7"),
            man("fox", "4,6", "gunner", name="Private Fox", commands="Gun Team"),
            man("doc", "1,7", "medic", leader="fox"),
        ],
        red=[man("red", "15,7", "gunner"), man("cat", "18,6", "beast", name="the tiger")],
    )
    return game.game.outlook("blue")


MEANINGS = {
    "Ames: fire at E1": "Ames: fire at the beast at 18,6",
    "Ames: shoot the tiger!": "Ames: fire at the beast at 18,6",
    "Ames, kill the machine gunner": "Ames: fire at the nearest gunner",
    "Ames: fire": "Ames: fire at the nearest enemy",
    "Ames: attack E2": "Ames: fire at the gunner at 15,7",
    "Fox: suppress the window of the barn": "Private Fox: fire at 9,3",
    "Fox: open fire": "Private Fox: fire at will",
    "Fox: open fire on the Barn": "Private Fox: fire at the Barn",
    "Ames: cover North Gate": "Ames: cover North Gate",
    "Ames: cover north": "Ames: cover north",
    "Ames: cover me": "Ames: cover me",
    "Ames: cover the barn and get down": "Ames: go prone, then cover the Barn",
    "Ames: shoot E2 and stay down": "Ames: go prone, then fire at the gunner at 15,7",
    "Ames: run to 5,5": "Ames: run to 5,5",
    "Ames: run 10m east then crawl 2 hexes east": "Ames: run to 5,7, then crawl to 7,7",
    "Ames: dash to the barn via 14,6": "Ames: run to 14,6, then run to the Barn",
    "Ames: move 10 m west of the Barn": "Ames: move to 9,3",
    "Ames: crawl to 6,7; don't shoot": "Ames: cease fire, then crawl to 6,7",
    "Ames: crawl to 6,7, then hold your fire": "Ames: crawl to 6,7, then cease fire",
    "Ames: hold fire until they are within 15 m": "Ames: hold fire until within 15 m",
    "Ames: go prone facing west": "Ames: go prone, then face west",
    "Ames: HIT THE DIRT": "Ames: go prone",
    "Ames: take cover in the barn": "Ames: run to the Barn, then take cover",
    "Ames: hold North Gate": "Ames: move to North Gate, then hold",
    "Ames: get behind the window": "Ames: run to 9,3, then take cover",
    "Ames: run across the street to Doc's position, don't stop": "Ames: run to Doc",
    "Ames: reload now": "Ames: reload",
    "Ames: throw a grenade through the window": "Ames: throw a grenade at 9,3",
    "Ames: frag E2": "Ames: throw a grenade at the gunner at 15,7",
    "Ames: bayonet E2": "Ames: charge the gunner at 15,7",
    "Doc: give first aid to Ames": "Doc: give first aid to Ames",
    "Doc: patch up Ames, then carry him to the Barn": (
        "Doc: give first aid to Ames, then carry Ames, then move to the Barn, then put him down"
    ),
    "Doc: bandage yourself": "Doc: give first aid to Doc",
    "Doc: come here": "Doc: run to me",
    "Doc: follow Fox": "Doc: follow Private Fox",
    "Ames: close the door of the Barn": "Ames: shut the door at 13,3",
    "run to the barn": "me: run to the Barn",
    "Ames and Doc: get down": "Ames: go prone / Doc: go prone",
    "Gun Team: halt": "Private Fox: hold / Doc: hold",
    "everyone, follow me": "Ames: follow me / Private Fox: follow me / Doc: follow me",
}


@pytest.mark.parametrize("line", MEANINGS)
def test_what_a_line_means(outlook, line):
    assert " / ".join(stored(outlook, line) or first_proposal(outlook, line)) == MEANINGS[line]


@pytest.mark.parametrize(
    ("line", "code", "advice"),
    [
        ("Ames: fire at E9", "unknown-name", "'E9'"),
        ("Ames: fire at Brandt", "unknown-name", "'Brandt'"),
        ("Ames: hold fire until within 20 m, then fire at E1", "cannot", "say 'cover'"),
        ("Ames: fire at E1, and hold fire until within 20 m", "cannot", "say 'cover'"),
        ("Ames: fire at Doc", "cannot", "one of yours"),
        ("Ames: run", "incomplete", "a place"),
        ("Ames:", "incomplete", "stops short"),
        ("Ames: run to 9,1", "impassable", "wall"),
        ("Ames: run to 99,1", "off-map", "20,7"),
        ("Ames: cover the Barn, then run to 5,5", "cannot", "has no end"),
        ("Fox: throw a grenade at the Barn", "cannot", "no grenade"),
        ("Ames: carry Ames", "cannot", "himself"),
        ("Ames: open 5,5", "cannot", "no door"),
        ("attend Fox", "cannot", "for armies"),
    ],
)
def test_what_is_refused(outlook, line, code, advice):
    refused = refusal(outlook, line)
    assert (refused.code, advice in refused.text) == (code, True), refused.text


@pytest.mark.parametrize("line", ["ready", "bid 1", "wait", "first", "cancel all", "ask about Fox"])
def test_the_writers_own_commands_are_as_at_any_scale(outlook, line):
    assert not isinstance(parse(outlook, line), Give | Several)


def test_every_example_in_the_help_is_understood(outlook):
    rows = [row.strip().partition("  ")[0] for row in help_pages(outlook)["orders"].splitlines()]
    examples = [row.replace("NAME", "Doc").replace("12,10", "5,5") for row in rows[1:-3]]
    assert len([parse(outlook, f"Ames: {each}") for each in examples]) > 12


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("", "Ames: "),
        ("Ames: ru", "run to "),
        ("Ames: run to B", "the Barn"),
        ("Ames: fire at ", "E1"),
        ("Doc: give first aid to A", "Ames"),
        ("Ames: run to the Barn th", "then "),
    ],
)
def test_completion(outlook, line, option):
    assert option in complete(outlook, line)[1]
