"""What read-backs and dispatches say of fronts."""

import pytest
from attrs import evolve

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.letters import Letter, Report
from kriegsspiel_server.model.news import Finished
from kriegsspiel_server.model.orders import SET_UP, Duty
from kriegsspiel_server.views.news.dispatches import letter_text
from kriegsspiel_shared.geometry.fronts import Front, traced
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import battle, foot, general, hex_, open_ground

FRONT = Front(traced((Hex(10, 1), Hex(10, 9))), Hex(50, 5))


@pytest.fixture(scope="module")
def game():
    blue = [general("blue", "3,4"), general("ney", "3,5"), general("soult", "3,8")]
    blue += [foot(f"n{n}", f"4,{n}", 3000, leader="ney") for n in range(2, 6)]
    blue += [foot("s1", "3,8", 3000, leader="soult")]
    places = [{"name": "Mill", "at": "10,5"}]
    return battle(open_ground(30, 15), places=places, blue=blue, red=[foot("far", "30,1")])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Ney: hold from 10,1 to 10,6", "The front is 1.5 km, at 8 men a metre."),
        ("Ney: defend Mill", "men a metre."),
        (
            "Ney: attack on a front from 10,1 to 10,12",
            "The front is 3 km, at 4 men a metre: too long for Ney's radius, which can cover "
            "2.25 km.",
        ),
        (
            "Soult: hold from 10,1 to 10,8",
            "The front is 2 km, at 1.5 men a metre: too long for so few units, which can cover "
            "750 m.",
        ),
        ("Ney: defend Mill behind the crest", "The map shows no crest there."),
        ("Ney: pin Mill", "With no guns, they can only threaten."),
    ],
)
def test_a_read_back_gives_the_front_and_its_faults(game, line, says):
    assert says in game.write("blue", line).text


@pytest.mark.parametrize("line", ["Ney: march to Mill", "Ney: commit N2", "N2: defend Mill"])
def test_an_order_with_no_front_is_read_back_without_one(game, line):
    assert "front" not in game.write("blue", line).text


def dispatch(game, order, *, at, finished=False, **progress):
    """From Ney, who stands with all his men in one hex."""
    outlook = game.game.outlook("blue")
    tasks, at = parse(outlook, f"Ney: {order}").order.tasks, hex_(at)
    ney = evolve(outlook.friends["ney"], at=at, duty=Duty(tasks, SET_UP, at, **progress))
    friends = (ney, *(evolve(unit, at=at) for unit in outlook.units_of(ney)))
    news = (Finished("ney", tasks[0], at),) if finished else ()
    letter = Letter("ney", 1, "blue", 0, at, Report(friends, (), (), news, ()), {}, ())
    return letter_text(outlook.theatre, outlook.muster, letter)


@pytest.mark.parametrize(
    ("order", "facts", "says"),
    [
        ("defend Mill", {"at": "10,5"}, "I am defending Mill."),
        ("defend Mill", {"at": "10,1"}, "I am moving to defend Mill."),
        ("defend Mill", {"at": "10,1", "front": FRONT}, "I am defending Mill."),
        ("hold from 10,1 to 10,9", {"at": "10,9"}, "I am defending the line from 10,1 to 10,9."),
        (
            "defend Mill",
            {"at": "14,5", "done": True, "front": FRONT},
            "I am to defend Mill, but most of my men are 1 km east of Mill.",
        ),
        ("attack Mill", {"at": "14,5", "done": True}, "I am to defend Mill, but"),
        ("pin Mill", {"at": "3,5"}, "I am moving up to pin the enemy at Mill."),
        ("pin Mill", {"at": "8,5"}, "I am keeping the enemy at Mill occupied."),
        ("pin the enemy", {"at": "8,5"}, "I am to pin the nearest enemy."),
        ("delay, falling back to Mill", {"at": "14,5"}, "and shall fall back on Mill."),
        ("stay in reserve behind Soult", {"at": "3,5"}, "I am in reserve behind Soult."),
        ("relieve Soult", {"at": "3,5", "front": FRONT}, "I am going up to relieve Soult."),
        ("relieve Soult", {"at": "10,2", "front": FRONT}, "I hold the front that Soult held."),
        ("relieve Soult", {"at": "10,5", "finished": True}, "I have taken over from Soult at"),
        ("hold from 10,1 to 10,9", {"at": "10,5", "finished": True}, "I have formed on the line"),
        ("delay, falling back to Mill", {"at": "10,5", "finished": True}, "fallen back to Mill"),
    ],
)
def test_a_dispatch_says_what_the_troops_are_really_doing(game, order, facts, says):
    assert says in dispatch(game, order, **facts)
