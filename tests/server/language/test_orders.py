"""From typed lines to orders, and back."""

import random

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model import orders, player_lines
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Formation
from tests.support.battle import alde, battle, foot, general, guns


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
def test_an_order_is_understood(duval, typed, read):
    assert canonical(duval, parse(duval, typed)) == (read or typed)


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
        ("march to Aldenau", "no-addressee", "'Marchand: march to Aldenau'"),
        ("Marchnd: hold", "unknown-name", "Do you mean Marchand?"),
        ("3rd Hussars: hold", "unknown-name", "'3rd Hussars'"),
        ("Division: hold", "unknown-name", "1st Division, 2nd Division"),
        ("Marchand: march to Aldnau, then hold", "unknown-name", "'Aldnau'. Do you mean Aldenau?"),
        ("Marchand: march to the bridge", "ambiguous-name", "Stone Bridge or Mill Bridge"),
        ("Marchand: defend Aldnau", "unknown-name", "Do you mean Aldenau?"),
        ("Marchand: atack Aldenau", "not-understood", "Do you mean 'attack'?"),
        ("Marchand: march to Aldenau by night", "not-understood", "'night'"),
        ("Marchand: hold; if it rains, withdraw", "not-understood", "the condition 'it rains'"),
        ("Marchand: attack Aldenau?", "not-understood", "'?'"),
        ("Marchand: march to", "incomplete", "a place"),
        ("Marchand:", "incomplete", "'march'"),
        ("Marchand: form", "incomplete", "column, line, square"),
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
def test_what_is_not_understood_is_named_and_the_whole_line_refused(duval, typed, code, says):
    with pytest.raises(RefusalError) as refusal:
        parse(duval, typed)
    assert refusal.value.code == code
    assert says in refusal.value.text


def test_lines_at_the_limit_are_taken(duval):
    assert parse(duval, "Marchand: hold" + " " * 986).order.tasks == (orders.Hold(),)
    assert len(parse(duval, "write Marchand: " + "x" * 8000).text) == 8000


def test_a_subordinate_may_not_order_his_peers():
    with pytest.raises(RefusalError, match="not under your command"):
        parse(alde().game.outlook("marchand"), "3rd Division: hold")


@pytest.fixture(scope="module")
def awkward():
    """Names that are made of the language's own words, or are shared."""
    blue = [
        general("blue", "5,5"),
        foot("one", "5,5", name="Guard"),
        foot("two", "5,4", name="Guard"),
        foot("three", "4,4", name="First Line"),
        guns("four", "4,5", name="Guns"),
        foot("five", "4,6", name="Гвардия"),
    ]
    places = [{"name": name, "at": f"{n},1"} for n, name in enumerate(("Hold Farm", "Via Then"), 1)]
    red = [guns("a", "7,5"), guns("b", "7,4")]
    return battle(places=places, blue=blue, red=red).game.outlook("blue")


def test_a_name_may_be_made_of_the_languages_own_words(awkward):
    line = "First Line: march to Hold Farm via Via Then, then form line"
    assert canonical(awkward, parse(awkward, line)) == line


@pytest.mark.parametrize(
    ("typed", "asks"), [("Guard: hold", "one (Guard) or two"), ("one: charge the guns", "at 7,4")]
)
def test_an_ambiguous_name_gets_a_question(awkward, typed, asks):
    with pytest.raises(RefusalError) as refusal:
        parse(awkward, typed)
    assert (refusal.value.code, asks in refusal.value.text) == ("ambiguous-name", True)


def random_order(dice, outlook):
    def spot():
        place = dice.choice(outlook.ground.places)
        return dice.choice(
            [orders.Spot(place.at, place.name), orders.Spot(Hex(3, dice.randint(1, 9)))]
        )

    def via():
        return tuple(spot() for _ in range(dice.choice([0, 0, 1, 3])))

    def target():
        foe = orders.Foe(
            dice.choice([None, spot().at]), dice.choice([None, "cavalry", "artillery"])
        )
        return dice.choice([spot(), foe])

    def task():
        moves = [kind(spot(), via()) for kind in (orders.March, orders.Withdraw, orders.Defend)]
        fights = [kind(target(), via()) for kind in (orders.Attack, orders.Charge, orders.Bombard)]
        others = [orders.Withdraw(), orders.Defend(), orders.Hold()]
        return dice.choice([*moves, *fights, *others, orders.Form(dice.choice(list(Formation)))])

    tasks = tuple(task() for _ in range(dice.randint(1, 3)))
    return player_lines.Give(
        orders.Order(dice.choice(list(outlook.friends)), tasks), dice.random() < 0.2
    )


@pytest.mark.parametrize("outlook", ["duval", "awkward"])
def test_a_canonical_line_parses_to_the_same_order(request, outlook):
    outlook, dice, accepted = request.getfixturevalue(outlook), random.Random(1), 0
    for _ in range(600):
        give = random_order(dice, outlook)
        try:
            read = parse(outlook, canonical(outlook, give))
        except RefusalError as refusal:
            assert refusal.code == "cannot", refusal.text
            continue
        assert read == give
        accepted += 1
    assert accepted > 100


def test_no_jumble_of_words_does_anything_but_parse_or_get_a_refusal(duval):
    words = (
        "Marchand me b1 : : , . march to attack the guns via and then hold form line E1 at 12,10 "
    )
    words += "Aldenau by courier bid cancel 99999999999999 -1 nearest enemy write help \x00 é́ ½ ²"
    dice, outcomes = random.Random(2), set()
    for _ in range(2000):
        line = " ".join(dice.choices(words.split(" "), k=dice.randint(1, 6)))
        try:
            outcomes.add(type(parse(duval, dice.choice(["", "Marchand: "]) + line)))
        except RefusalError as refusal:
            outcomes.add(refusal.code)
    assert {player_lines.Give, "not-understood", "unknown-name", "incomplete"} <= outcomes


@pytest.mark.parametrize(
    ("typed", "read_back"),
    [
        ("Leclerc, get your corps over to St Remy", "Leclerc: march to Saint-Rémy"),
        ("Marchand, you are to carry Aldenau.", "Marchand: attack Aldenau"),
        ("Hussars: pursue", "Hussars: pursue any enemy who runs"),
        ("d'Aubry must not cross Mill Bridge", "d'Aubry: avoiding Mill Bridge"),
        ("d'Aubry: move north-east 2 km", "d'Aubry: march 2000 m north-east"),
        ("d'Aubry: move to the top of Chapel Hill", "d'Aubry: march to Chapel Hill"),
        ("b1: advance in line to Aldenau", "1st Division: form line, then march to Aldenau"),
        (
            "Marchand: wait for Leclerc to arrive, then attack Aldenau",
            "Marchand: hold until Leclerc arrives, then attack Aldenau",
        ),
        (
            "marchand defend aldenau if losses over 25% retreat",
            "Marchand: defend Aldenau; if losses exceed 25%, withdraw",
        ),
        ("Hussars retreat if attacked", "Hussars: if you are attacked, withdraw"),
        ("Cuirassiers: do not move", "Cuirassiers: hold"),
        ("ok Marchand, go and take Aldenau", "Marchand: attack Aldenau"),
        ("Leclerc: take and hold Aldenau", "Leclerc: attack Aldenau, then defend Aldenau"),
        ("d'Aubry: take the cavalry to gallows hill", "d'Aubry: march to Gallows Hill"),
        ("Marchand: march to Aldenau at once, sir", "Marchand: march to Aldenau"),
    ],
)
def test_everyday_wording_is_read_as_it_is_meant(typed, read_back):
    assert alde().write("duval", typed).text.startswith(f"{read_back}. ")


def test_he_who_is_to_cross_and_then_form_crosses_first(duval):
    first, second = parse(duval, "Marchand: cross South Ford, form line").order.tasks
    assert (type(first), first.via[0].name) == (orders.March, "South Ford")
    assert second == orders.Form(Formation.LINE)


@pytest.mark.parametrize(
    "typed",
    [
        "Leclerc: at 09:00 march to Saint-Rémy via South Ford, avoiding Black Wood",
        "d'Aubry: scout towards Gallows Hill and report; avoid combat",
        "Marchand: defend Aldenau facing east; if losses exceed 30%, fall back to Westheim",
        "Leclerc: hold until you hear guns, then support Marchand",
        "Leclerc: take position on Marchand's right",
        "Leclerc: join me",
        "Leclerc: withdraw 1 km west",
        "d'Aubry: screen Westheim",
    ],
)
def test_an_order_with_clauses_means_the_same_as_it_stands_on_the_desk(duval, typed):
    game = alde()
    game.write("duval", typed)
    assert parse(duval, game.view("duval").desk.written[0].text) == parse(duval, typed)
