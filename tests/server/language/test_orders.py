"""What a line means, and why one is refused."""

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model import orders, player_lines
from kriegsspiel_server.model.player_lines import RefusalError
from tests.support.battle import alde
from tests.support.orders import first_proposal, refusal, stored


@pytest.fixture(scope="module")
def duval():
    """Duval, with enemy guns and a named division in sight."""
    game = alde()
    game.write("umpire", "move r3 to 3,8", "move r2 to 4,10")
    return game.game.outlook("duval")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Marchand: march to Aldenau", None),
        ("Marchand: march to Stone Bridge, then attack Aldenau, then hold", None),
        ("Leclerc: march to Saint-Rémy via South Ford and Black Wood", None),
        ("1st Division: form square", None),
        ("me: march to 12,10", None),
        ("Leclerc, by courier: withdraw", None),
        ("Leclerc: withdraw to Westheim", None),
        ("I Corps Guns: bombard Aldenau", None),
        ("Marchand: defend", None),
        ("d'Aubry: attack the nearest enemy", None),
        ("I Corps: advance to Stone Bridge", "Marchand: march to Stone Bridge"),
        ("2nd Corps: move to St Remy.", "Leclerc: march to Saint-Rémy"),
        ("second corps: go to OBERMUEHLE", "Leclerc: march to Obermühle"),
        ("aubry: please take the obermuhle", "d'Aubry: attack Obermühle"),
        ("D’Aubry : ride to ( 12 , 10 )", "d'Aubry: march to 12,10"),
        ("1st Div: form skirmishers", "1st Division: form skirmish order"),
        ("b1: hold Aldenau", "1st Division: defend Aldenau"),
        ("General Marchand, attack Aldenau!", "Marchand: attack Aldenau"),
        (
            "Marchand: march via Mill Bridge to Aldenau",
            "Marchand: march to Aldenau via Mill Bridge",
        ),
        ("Marchand: form line; attack Aldenau", "Marchand: form line, then attack Aldenau"),
        (
            "Marchand: go to 9,9 via 8,8 and attack Aldenau",
            "Marchand: march to 9,9 via 8,8, then attack Aldenau",
        ),
        ("Duval: ride to Marchand", "me: join Marchand"),
        ("Hussars: charge the guns", "Hussars: charge the guns at 3,8"),
        ("Hussars: charge the Line Division", "Hussars: charge the infantry at 4,10"),
        ("Hussars: charge e1", "Hussars: charge the guns at 3,8"),
        ("Hussars: charge the enemy foot near Westheim", "Hussars: charge the infantry at 4,10"),
    ],
)
def test_an_order_is_stored_or_first_proposed_as_it_is_meant(duval, typed, read):
    assert (stored(duval, typed) or first_proposal(duval, typed)) == [read or typed]


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("attend I Corps", player_lines.Attend("marchand")),
        ("Leave Hussars.", player_lines.Leave("aubry")),
        ("bid 2 points", player_lines.Bid(2)),
        ("bid -2", player_lines.Bid(-2)),
        ("FIRST", player_lines.Prefer(True)),
        ("last", player_lines.Prefer(False)),
        ("cancel 1", player_lines.Cancel(1)),
        ("cancel all", player_lines.Cancel(None)),
        ("\ufeff ready. ", player_lines.Ready(True)),
        ("unready", player_lines.Ready(False)),
        ("stand down", player_lines.StandDown()),
        ("concede", player_lines.Concede(False)),
        ("concede confirm", player_lines.Concede(True)),
        ("?", player_lines.Help()),
        ("Help Points", player_lines.Help("points")),
        (
            "write to Marchand: ready: the  END.\n",
            player_lines.Write("marchand", "ready: the  END.\n"),
        ),
    ],
)
def test_the_writers_own_commands(duval, typed, meaning):
    assert parse(duval, typed) == meaning


@pytest.mark.parametrize(
    ("typed", "code", "says"),
    [
        ("", "empty", "help"),
        ("flibble the wombat", "not-understood", "'flibble the wombat'"),
        ("redy", "not-understood", "Do you mean 'ready'?"),
        ("Ney: hold", "unknown-name", "'Ney'"),
        ("Division: hold", "unknown-name", "1st Division, 2nd Division"),
        ("Marchand: attack Atlantis", "unknown-name", "'Atlantis'"),
        ("Marchand: march on Atlantis", "unknown-name", "'Atlantis'"),
        ("Marchand: support", "incomplete", "a name"),
        ("Marchand:", "incomplete", "what he is to do"),
        ("Marchand: march to 99,1", "off-map", "30,20"),
        ("Marchand: march to 16,1", "impassable", "water"),
        ("Marchand: attack Leclerc", "own-side", "your own side"),
        ("Marchand: hold, then attack Aldenau", "cannot", "no end"),
        ("Leclerc: bombard Aldenau", "cannot", "no guns"),
        ("I Corps Guns: charge Aldenau", "cannot", "can charge"),
        ("Hussars: form square", "cannot", "square"),
        ("me: attack Aldenau", "cannot", "Order one of your leaders"),
        ("bid 1.5", "bad-value", "a whole number"),
        ("write Hussars: hello", "cannot", "d'Aubry"),
        ("write Marchand:  ", "empty", "empty"),
        ("write Marchand hello", "incomplete", "colon"),
        ("Marchand: hold" + " " * 987, "too-long", "1,000"),
        ("write Marchand: " + "x" * 8001, "too-long", "8,000"),
    ],
    ids=lambda value: value[:40],
)
def test_a_line_with_no_reading_is_refused_with_its_cause(duval, typed, code, says):
    refused = refusal(duval, typed)
    assert (refused.code, says in refused.text) == (code, True), refused.text


def test_lines_at_the_limit_are_taken(duval):
    assert parse(duval, "Marchand: hold" + " " * 986).order.tasks == (orders.Hold(),)
    assert len(parse(duval, "write Marchand: " + "x" * 8000).text) == 8000


def test_a_subordinate_may_not_order_his_peers():
    with pytest.raises(RefusalError, match="not under your command"):
        parse(alde().game.outlook("marchand"), "3rd Division: hold")
