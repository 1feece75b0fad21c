"""Only a line that fits the grammar word for word, and has one meaning, is stored."""

from pathlib import Path
from random import Random

import pytest

from kriegsspiel_server.language import verbs
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.grammar.leaves import leaves_in
from kriegsspiel_server.language.grammar.meanings import Reading
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.proposer.cues import phrases_of
from kriegsspiel_server.language.words import words_of
from kriegsspiel_server.model import orders, skirmish_orders
from kriegsspiel_server.model.player_lines import RefusalError
from tests.support.battle import battle, foot, general, guns, horse
from tests.support.orders import outlook_of, refusal, stored, table
from tests.support.random_orders import RandomOrders
from tests.support.seeds import cases

EXACT = Path(__file__).with_name("exact.txt")
SEATS = [("alde", "duval"), ("hundred-days", "napoleon"), ("street-crossing", "hale")]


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
        horse("six", "4,7", name="Orange"),
    ]
    names = ("Hold Farm", "Via Then", "Orange", "West Bank", "Bridge", "St. Amand")
    places = [{"name": name, "at": f"{n},1"} for n, name in enumerate(names, 1)]
    red = [guns("a", "7,5"), guns("b", "7,4")]
    return battle(places=places, blue=blue, red=red).game.outlook("blue")


def test_every_form_of_a_released_manual_is_stored_at_once_with_its_meaning():
    rows = table(EXACT)
    assert len(rows) > 200
    assert [(line, stored(outlook, line)) for outlook, line, _ in rows] == [
        (line, meant or [line]) for _, line, meant in rows
    ]


def survivors(outlook, count):
    """Of some random orders, those that can be obeyed. Each is parsed from its canonical line."""
    made = RandomOrders(Random(1), outlook)
    for _ in range(count):
        line = canonical(outlook, give := made.any())
        try:
            assert parse(outlook, line) == give, line
            yield line
        except RefusalError as error:
            twice = "two orders for one case" in error.text
            assert twice or error.code in ("cannot", "impassable", "too-long"), (line, error.text)


@pytest.mark.parametrize("seat", [*SEATS, "awkward"], ids=str)
def test_an_order_survives_printing_and_parsing(seat, awkward):
    outlook = awkward if seat == "awkward" else outlook_of(*seat)
    assert len(list(survivors(outlook, 300))) > 80


@pytest.mark.parametrize("seat", cases(SEATS, quick=[SEATS[0], SEATS[2]]), ids=str)
def test_a_word_from_outside_the_grammar_is_never_stored(seat):
    """The words are the proposer's own, which are the likeliest to be typed."""
    outlook, dice = outlook_of(*seat), Random(2)
    scale = dialect(outlook.rules)
    known = {word for key in phrases_of(scale).cues for word in key} - scale.grammar.vocabulary
    outside = sorted(word for word in known if not is_a_name_or_a_figure(outlook, word))
    lines = [
        *survivors(outlook, 60),
        *(x for o, x, _ in table(EXACT) if o is outlook and "risk" not in x),
    ]
    assert len(outside) > 1000
    for line in lines * (600 // len(lines) + 1):
        words = line.split()
        words.insert(
            dice.randint(0, len(words)), dice.choice([*outside, *["?", "🐎", "xyzzy"] * 99])
        )
        assert stored(outlook, " ".join(words)) is None, words


def is_a_name_or_a_figure(outlook, word):
    """Or a word of a time with a day, a title, or one that begins a letter."""
    return any(leaves_in(outlook, words_of(word))) or word in ("write", "morning", "general")


@pytest.mark.parametrize(
    "typed",
    [
        "attack Aldenau, sorry, hold",
        "attack off",
        "fall back, on second thoughts hold",
        "throw out skirmishers",
        "hold, and fire on any enemy that pass within 250 m",
        "if fired on, halt and return fire",
        "attack Aldenau, hold",
        "attack Aldenau or Obermühle",
        "attack Aldenau?",
        "do not cross the river and attack Aldenau",
        "hold Westheim and take Aldenau",
        "hold Westheim, then withdraw",
        "march to Stone Bridge, then attack Aldenau if you hear guns",
        "march to Stone Bridge by 09:00, then attack Aldenau",
        "march to Stone Bridge, then attack Aldenau in 30 minutes",
        "cross at South Ford and take Saint-Rémy at 09:00",
        "cross Stone Bridge via South Ford",
        "take Aldenau, then avoid combat",
        "attack Aldenau; at 09:00 withdraw",
        "if outnumbered, withdraw; form line",
        "support Leclerc if attacked",
        "attack Aldenau via Mill Bridge, then defend it",
        "march to Stone Bridge, then bombard the nearest guns, then attack it",
        "attack the town",
        "march to the hill",
        "if Obermühle falls, withdraw",
        "hold until the cavalry reaches Stone Bridge",
        "avoid combat; engage on contact",
        "hold until 10:00, then march to Aldenau until 09:00",
        "attack Aldenau tomorrow",
        "march to Aldenau by forced marches",
    ],
)
def test_what_could_be_read_two_ways_is_not_stored(typed):
    assert stored(outlook_of("alde", "duval"), f"Marchand: {typed}") is None


@pytest.mark.parametrize(
    "line",
    [
        "First Line: march to Hold Farm via Via Then, then form line",
        "six: march to Orange, then defend West Bank",
        "Guns: march to Bridge via St. Amand; if six arrives, bombard the guns at 7,4",
    ],
)
def test_a_name_may_be_made_of_the_languages_own_words(awkward, line):
    assert stored(awkward, line) == [line]


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Guard: hold", ["one: hold", "two: hold"]),
        ("one: charge the guns", ["one: charge the guns at 7,5", "one: charge the guns at 7,4"]),
    ],
)
def test_each_thing_that_a_name_could_mean_is_proposed(awkward, typed, readings):
    assert [each.line for each in refusal(awkward, typed).proposals] == readings


def test_a_node_knows_its_words():
    reading = Reading(outlook_of("alde", "duval"), "Leclerc: hold until you hear guns; report")
    (tree,), words = reading.trees, reading.chart.words

    def spans(node, symbol):
        own = [reading.line[words[node.start].start : words[node.end - 1].end]]
        return own if node.symbol == symbol else [x for p in node.parts for x in spans(p, symbol)]

    assert spans(tree, "sentence") == ["hold until you hear guns", "report"]
    assert spans(tree, "condition") == ["you hear guns"]


def test_the_table_has_a_verb_for_everything_that_can_be_ordered():
    tasks = {*orders.Task.__args__, *skirmish_orders.Verb}
    unspoken = {orders.Until, orders.Feat, skirmish_orders.Act}
    assert {verb.makes for verb in (*verbs.BATTLE, *verbs.SKIRMISH)} == tasks - unspoken
