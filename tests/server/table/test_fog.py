"""Pairs of games that differ only in what Duval cannot know must send him the same bytes."""

from hashlib import sha256

import pytest

from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.table.output import seat_views, updates
from kriegsspiel_shared.protocol.codec import pack
from tests.support.battle import Battle

ALDE = read_source("alde")
DUVAL_WRITES = (
    "Marchand: march to Stone Bridge",
    "Leclerc: march to Saint-Rémy via Stone Bridge",
    "cancel 2",
    "attend Marchand",
    "write Leclerc: Wait for me.",
    "Hussars: charge the guns",
    "Hussars: charge Grenadiers",
    "Lindner: hold",
    "help",
)


def frames(source=ALDE, meddle=lambda game: None, pulses=2):
    """All that a connection of Duval's would be sent, and all that he gets on rejoining."""
    game, shown, sent = Battle(source, seed="fog"), updates.Shown("duval"), []

    def flush():
        nonlocal shown
        update, shown = updates.news(game.running.table, game.running.file, shown)
        sent.extend([pack(update)] if update else [])

    sent.append(pack(seat_views.briefing(game.running.table, "duval")))
    for window in range(pulses):
        flush()
        meddle(game)
        flush()
        for number, line in enumerate(DUVAL_WRITES):
            sent.append(pack(game.say("duval", line, id=f"{window} {number}")))
            flush()
        game.play()
    flush()
    return [*sent, pack(game.view("duval"))]


def red_writes(*lines):
    return lambda game: game.write("hohenberg", *lines)


def umpire_says(*lines):
    return lambda game: game.write("umpire", *lines)


@pytest.mark.parametrize(
    "meddle",
    [
        red_writes(*["write Weiß: A letter."] * 20),
        red_writes("ready"),
        red_writes("Pálffy: march to 29,2", "attend Pálffy"),
        umpire_says("move r7 to 26,2", "set r5 strength 100", "tell weiss: Beware."),
        umpire_says("set b5 cool 3"),
    ],
    ids=["letters", "readiness", "unseen moves", "overrides", "own hidden figures"],
)
def test_what_the_enemy_or_the_umpire_does_unseen_changes_no_byte(meddle):
    assert frames(meddle=meddle) == frames()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"Grenadiers"', '"Fusiliers"'),
        ('"Lindner"', '"Schmidt"'),
        ('rating = "random"', 'rating = "poor"'),
        ("strength = 3800", "strength = 9800"),
        ("Deny the crossings", "Attack at once"),
        (
            '  { id = "r7"',
            '  { id = "r0", name = "Ambush", kind = "infantry", at = "22,17", strength = 900,'
            ' leader = "hohenberg", arrives = "08:20" },\n  { id = "r7"',
        ),
    ],
)
def test_nor_does_what_the_enemys_army_is(old, new):
    assert old in ALDE
    assert frames(ALDE.replace(old, new)) == frames()


def test_an_enemy_hidden_beside_the_road_changes_no_route_or_read_back():
    hidden = frames(meddle=umpire_says("move r2 to 17,11"), pulses=1)
    assert hidden[:-2] == frames(pulses=1)[:-2]


def test_an_enemy_seat_being_taken_does_not_show():
    taken = frames(meddle=lambda game: game.write("weiss", "help"), pulses=1)
    assert taken[:-2] == frames(pulses=1)[:-2]


def test_the_comparison_can_fail():
    assert frames(meddle=umpire_says("move r7 to 3,10")) != frames()


def test_no_hidden_name_and_not_the_secret_is_in_any_frame():
    sent = b"".join(frames())
    secret = Battle(ALDE, seed="fog").running.table.terms.secret
    for word in ("hohenberg", "Hohenberg", "lindner", "Landwehr", secret):
        assert word.encode() not in sent
    assert b"Marchand" in sent


def test_the_secret_is_published_at_the_end_and_matches_its_hash():
    game = Battle(ALDE, seed="fog")
    promised = game.view("duval").status.dice_hash
    game.write("hohenberg", "concede confirm")
    assert sha256(bytes.fromhex(game.view("duval").status.dice_secret)).hexdigest() == promised


@pytest.mark.parametrize(
    "line", ["Hussars: charge {}", "{}: hold", "write {}: Yield.", "attend {}", "ask about {}"]
)
@pytest.mark.parametrize(("hidden", "made_up"), [("Uhlans", "Uhlxns"), ("Lindner", "Lundner")])
def test_a_hidden_name_and_a_made_up_one_get_the_same_answer(line, hidden, made_up):
    def answer(name):
        said = Battle(ALDE, seed="fog").say("duval", line.format(name))
        return said.ok, said.code, said.text.replace(name, "NAME")

    assert answer(hidden) == answer(made_up)
    assert hidden not in answer(made_up)[2]


def test_a_hidden_general_falling_changes_no_byte():
    assert frames(meddle=umpire_says("remove palffy")) == frames()
