"""Orders with many clauses: what stands on the desk is the order that was written."""

import itertools
import random
from contextlib import suppress

import pytest

from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.player_lines import RefusalError
from tests.support.battle import alde

PLACES = (
    *("Aldenau", "12,10", "the south edge of Black Wood", "1 km west of Aldenau", "Westheim"),
    *("Leclerc's right", "behind Leclerc", "next to Leclerc", "2 km east", "Leclerc"),
)
CONDITIONS = (
    *("you hear guns", "you meet the enemy", "attacked", "losses exceed 30%", "10:00"),
    *("Leclerc arrives", "Leclerc reaches South Ford", "Aldenau is taken", "Westheim is lost"),
    *("you see cavalry", "the enemy reaches Mill Bridge", "the enemy crosses the river"),
    *("outnumbered", "Leclerc is attacked", "Leclerc loses half his men", "Leclerc falls back"),
    *("Leclerc crosses the river", "Aldenau is empty", "11:00 or Leclerc arrives", "relieved"),
)
TASKS = (
    *("march to {p}", "march to {p} via Mill Bridge", "attack {p}", "defend {p}", "hold"),
    *("withdraw", "withdraw to {p}", "scout {p}", "screen {p}", "support Leclerc", "join me"),
    *("pursue", "form line", "bombard Aldenau", "charge the nearest guns", "hold until {c}"),
    *("defend {p} until {c}", "at 09:00 march to {p}"),
    *("wait 40 minutes", "cross South Ford", "march to the sound of the guns", "pull back"),
    *("fall back across the river", "attack Aldenau from the south", "find the enemy"),
)
MANNERS = (
    *("avoid combat", "engage on contact", "facing east", "avoiding Black Wood", "report"),
    *("do not attack {p}", "no charges", "hold fire until {c}", "no retreat", "do not pursue"),
    *("do not cross the river until {c}", "do not go east of {p}", "keep out of the woods"),
    *("by road", "do not charge infantry", "avoid combat until {c}", "you may cross"),
)


def any_order(dice):
    def tasks(most):
        chosen = dice.choices(TASKS, k=dice.randint(1, most))
        return ", then ".join(
            task.format(p=dice.choice(PLACES), c=dice.choice(CONDITIONS)) for task in chosen
        )

    provisos = [f"if {dice.choice(CONDITIONS)}, {tasks(2)}" for _ in range(dice.randint(0, 2))]
    manners = [
        manner.format(p=dice.choice(PLACES), c=dice.choice(CONDITIONS))
        for manner in dice.sample(MANNERS, dice.randint(0, 2))
    ]
    return "Marchand: " + "; ".join([tasks(3), *manners, *provisos])


@pytest.mark.long
def test_the_canonical_line_of_an_order_with_clauses_parses_to_the_same_order():
    duval, dice, accepted = alde().game.outlook("duval"), random.Random(1), 0
    for _ in range(1200):
        typed = any_order(dice)
        try:
            give = parse(duval, typed)
        except RefusalError:
            continue
        assert parse(duval, canonical(duval, give)) == give, typed
        accepted += 1
    assert accepted > 300


def test_what_is_forbidden_is_never_done():
    duval, accepted = alde().game.outlook("duval"), []
    for words in itertools.product(
        ["do not", "don't", "never", "on no account", "you must not"],
        ["attack", "charge", "bombard", "march to", "take", "pursue"],
        ["", "Aldenau", "the enemy", "the guns"],
    ):
        with suppress(RefusalError):
            accepted.append(parse(duval, f"Marchand: {' '.join(words)}").order)
    assert len(accepted) > 80
    assert {order.tasks for order in accepted} == {()}
    assert all(order.tasks or order.manner.bans or order.manner.avoiding for order in accepted)
