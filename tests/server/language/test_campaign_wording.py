"""It is 06:00 on Wednesday, 3 May."""

import pytest

from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.model.player_lines import RefusalError
from tests.support.battle import alde, general
from tests.support.campaign import campaign, corps
from tests.support.orders import first_proposal, stored


@pytest.fixture(scope="module")
def outlook():
    places = [{"name": "Wavre", "at": "20,5"}]
    return campaign(blue=[general("blue", "5,5"), *corps()], places=places).game.outlook("blue")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("force march to Wavre", "march to Wavre; by forced marches"),
        ("make a forced march to Wavre", "march to Wavre; by forced marches"),
        ("march through the night to Wavre", "march to Wavre; by forced marches"),
        ("by forced marches", "by forced marches"),
        ("march to the north of Wavre", "march to 2000 m north of Wavre"),
        (
            "hold; if you hear guns, march to Wavre by forced marches",
            "hold; if you hear guns, march to Wavre, by forced marches",
        ),
        ("at 04:00 march to Wavre", "at 04:00 on the 4th march to Wavre"),
        ("at dusk march to Wavre", "at 18:00 on the 3rd march to Wavre"),
        ("at dawn tomorrow attack Wavre", "at 06:00 on the 4th attack Wavre"),
        ("tomorrow at 9am, attack Wavre", "at 09:00 on the 4th attack Wavre"),
        ("attack Wavre tomorrow", "at 06:00 on the 4th attack Wavre"),
        ("attack Wavre tomorrow morning", "at 06:00 on the 4th attack Wavre"),
        ("on Friday at noon attack Wavre", "at 12:00 on the 5th attack Wavre"),
        ("at 10:00 on the 17th march to Wavre", "at 10:00 on the 17th march to Wavre"),
        ("at 10:00 on 17 May march to Wavre", "at 10:00 on the 17th march to Wavre"),
        ("march to Wavre by noon tomorrow", "march to Wavre; by 12:00 on the 4th"),
        ("hold until Saturday, then withdraw", "hold until 06:00 on the 6th, then withdraw"),
        ("march to Wavre tomorrow at 8", "at 08:00 on the 4th march to Wavre"),
        ("march at 8 tomorrow morning to Wavre", "at 08:00 on the 4th march to Wavre"),
        ("at 9 in the morning attack Wavre", "at 09:00 on the 3rd attack Wavre"),
        ("attack Wavre tonight", "at 18:00 on the 3rd attack Wavre"),
        ("take Wavre today", "attack Wavre"),
        (
            "march to 9,5, then attack Wavre; by forced marches",
            "march to 9,5, then attack Wavre; by forced marches",
        ),
        ("defend Wavre for 2 days", "defend Wavre for 48 hours"),
        ("do not attack before tomorrow", "do not attack until 06:00 on the 4th"),
    ],
)
def test_days_and_forced_marches_are_read_and_read_back(outlook, typed, meant):
    typed, meant = f"Ney: {typed}", [f"Ney: {meant}"]
    assert (stored(outlook, typed) or first_proposal(outlook, typed)) == meant
    assert stored(outlook, meant[0]) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "do not force march to Wavre",
        "don't force march to Wavre",
        "march to Wavre, no forced marches",
        "do not march through the night",
        "do not march to Wavre by forced marches",
        "at 05:00 today march to Wavre",
        "at 10:00 on the 40th march to Wavre",
        "at 10:00 on 17 June march to Wavre",
        "attack Wavre tomorrow evening",
        "hold Wavre all night",
        "march to 9,5, then force march to Wavre",
        "force march to 9,5, then attack Wavre",
        "stop forcing the march",
    ],
)
def test_what_might_be_misread_is_not_stored(outlook, typed):
    with pytest.raises(RefusalError):
        parse(outlook, f"Ney: {typed}")


@pytest.mark.parametrize("typed", ["in the morning, attack Wavre", "attack Wavre in the morning"])
def test_in_the_morning_is_the_next_dawn(typed):
    places = [{"name": "Wavre", "at": "20,5"}]
    game = campaign(blue=[general("blue", "5,5"), *corps()], places=places).play()
    assert game.write("blue", f"Ney: {typed}").order == "Ney: at 06:00 on the 4th attack Wavre"


def test_a_player_may_wait_for_a_day_and_is_offered_forced_marches(outlook):
    assert parse(outlook, "wait until dawn tomorrow").until == 86_400
    assert complete(outlook, "Ney: march to Wavre by f")[1] == ("by forced marches",)


@pytest.mark.parametrize("typed", ["attack Aldenau tomorrow", "march to Aldenau by forced marches"])
def test_a_battle_has_neither(typed):
    assert not alde().say("duval", f"Marchand: {typed}").ok
