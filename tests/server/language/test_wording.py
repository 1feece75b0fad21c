"""Orders as people write them are read as they are meant, or else refused."""

from pathlib import Path

import pytest

from kriegsspiel_server.language.drafting.steps import Branch, Draft, Step
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.language.tasking.audit import (
    check_bans_show,
    check_nothing_is_invented,
    check_nothing_is_lost,
)
from kriegsspiel_server.model.conditions import Strikes
from kriegsspiel_server.model.orders import Hold, March, Order, Spot, Until
from kriegsspiel_server.model.player_lines import RefusalError, Several
from kriegsspiel_shared.geometry.hexes import Hex
from tests.support.battle import alde


@pytest.fixture(scope="module")
def game():
    return alde().game


def read_back(outlook, typed):
    try:
        meant = parse(outlook, typed)
    except RefusalError as refusal:
        return [f"refused: {refusal.text}"]
    return [canonical(outlook, g) for g in (meant.gives if isinstance(meant, Several) else [meant])]


def table():
    seat, found = None, {}
    for line in Path(__file__).with_name("wording.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            seat = line.strip("[]")
        elif line.startswith("    "):
            found[next(reversed(found))].append(line.strip())
        elif line and not line.startswith("#"):
            found[seat, line] = []
    return found


def test_every_line_of_the_table_is_read_as_it_is_meant(game):
    wanted = table()
    read = {(seat, typed): read_back(game.outlook(seat), typed) for seat, typed in wanted}
    assert len(wanted) > 500
    assert {key: (read[key], wanted[key]) for key in wanted if read[key] != wanted[key]} == {}


def test_and_so_is_each_read_back(game):
    lines = {(seat, line) for (seat, _), lines in table().items() for line in lines}
    lines = {(seat, line) for seat, line in lines if not line.startswith("refused: ")}
    assert {line for seat, line in lines if read_back(game.outlook(seat), line) != [line]} == set()


@pytest.mark.parametrize(
    "typed",
    [
        "attack Aldenau, but first go to Stone Bridge",
        "before attacking Aldenau, form line",
        "attack Obermühle instead of Aldenau",
        "attack Aldenau or Obermühle",
        "hold Aldenau or fall back",
        "no, attack Aldenau",
        "attack anything but Aldenau",
        "do not cross the river and attack Aldenau",
        "do not advance to attack Aldenau",
        "never attack Aldenau from the south",
        "don't attack Aldenau at 9",
        "attack Aldenau, but do not attack Aldenau",
        "wait to attack Aldenau",
        "delay the attack on Aldenau",
        "prepare to attack Aldenau",
        "attack Aldenau if Leclerc does not",
        "attack Aldenau if losses are under 20%",
        "attack Aldenau if Leclerc arrives and attacks",
        "attack the infantry in square",
        "attack the town",
        "march halfway to Aldenau",
        "follow the river north",
        "join Leclerc and d'Aubry at Aldenau",
        "march to Gallows Hill, avoid Aldenau if attacked",
        "get into",
        "get behind Gallows Hill",
        "go at Saint-Rémy",
        "on order, attack Aldenau",
        "attack Aldenau after you bombard it",
        "attack Aldenau carefully",
        "withdraw carefully to Westheim",
        "into Aldenau with the bayonet",
        "never charge a square",
        "withdraw to line Westheim - Chapel Hill",
        "at 10:00, if Aldenau is ours, march to Gallows Hill",
        "let me know what you find at Gross Oster",
        "bombard Aldenau for an hour, then cease fire",
        "if Leclerc is attacked, charge the attacker",
        "attack via Stone Bridge",
        "hold Aldenau 0900",
        "march to Stone Bridge, don't stop at Stone Bridge",
        "stay 500 m behind Leclerc",
        "strike north from Saint-Rémy and attack Aldenau",
        "defend Aldenau, direction east",
        "go 4 hexes at north of Chapel Hill",
        "form line and face east, towards the river",
        "do not attack Aldenau, to Gallows Hill",
        "stay at 2 km in the west of Aldenau",
        "ride round the enemy's flank via Mill Bridge and take Gross Oster",
        "secure Stone Bridge, second take Aldenau",
        "on the fall of Saint-Rémy, withdraw",
        "hold Aldenau, withdraw if you get charge",
        "patrol between Westheim and Stone Bridge",
        "force march to Aldenau",
        "stay east of the river",
        "never go west of the Alde",
        "attack Aldenau even if Leclerc arrives",
        "form square if you see cavalry, march to Aldenau",
        "do not attack, do not cross the river until 09:00",
        "do not attack and do not pursue if outnumbered",
        "cross the river and take Aldenau at 09:00",
        "attack Aldenau at 9 or when Leclerc arrives",
        "if attacked after 9, withdraw",
        "attack Aldenau 20 minutes after Leclerc reaches South Ford",
        "attack Aldenau also if you lose 50%",
        "get to Stone Bridge at 8",
        "by 9 take Aldenau, then march to Gallows Hill",
        "attack Aldenau at 9; until then hold Westheim",
        "attack Aldenau at 10, bombard it from 9",
        "attack Aldenau at 9, march to Stone Bridge now",
        "then go to Gallows Hill",
        "if attacked, withdraw to Westheim. Then defend it",
        "take Aldenau and then avoid combat",
        "take Aldenau, then cross Stone Bridge",
        "march to Gallows Hill, taking Aldenau on the way",
        "attack Aldenau, forming line at 14,10",
        "go to Aldenau, sorry, Obermühle",
        "hold Aldenau and take Gallows Hill",
        "hold your attack on Aldenau",
        "stop to attack Aldenau",
        "wait a bit, then attack Aldenau",
        "Aldenau don't attack",
        "fall back to 13,10 and bombard it",
        "leave Westheim and take the town",
        "leave Aldenau to Leclerc",
        "leave square",
        "get off Chapel Hill",
        "don't take the road",
        "turn north and march 1 km",
        "march north, but do not go beyond Obermühle",
        "stay where you are and bombard Aldenau",
        "put your guns on Aldenau",
        "focus on Aldenau",
        "bombard Aldenau with your guns, then attack it",
        "send 1st Division to Aldenau, if attacked withdraw",
        "send 1st Division to Aldenau and 2nd Division to Westheim at 9",
        "garrison Aldenau with the 2nd Division and march on to Gallows Hill",
        "hold Aldenau, Leclerc will attack Saint-Rémy",
        "hold until our infantry reaches Stone Bridge",
        "hold until the cavalry has reached Mill Bridge",
        "follow the Hussars until they reach Obermühle",
        "once Aldenau is occupied, march to Gallows Hill",
        "if Leclerc advances, attack Aldenau",
        "if the enemy attacks Leclerc, attack them",
        "retreat at 70% strength",
        "send a division to Stone Bridge",
        "take Aldenau, do not enter Black Wood, then defend it",
        "bombard Aldenau, then cross Stone Bridge and take it",
        "hold Westheim; if the enemy appears at Stone Bridge, go there",
        "hold Westheim; if he crosses the river, attack",
        "wait for Leclerc; if the enemy runs, follow him",
        "bombard Aldenau until Leclerc takes Saint-Rémy, then attack it",
        "attack Aldenau. Guns to fire on Gallows Hill. No pursuit",
        "move 1 km away from Aldenau",
    ],
)
def test_what_could_be_misread_is_refused(game, typed):
    assert read_back(game.outlook("duval"), f"Marchand: {typed}")[0].startswith("refused")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("do not attack Aldenau", "do not attack Aldenau"),
        ("avoid attacking Aldenau", "do not attack Aldenau"),
        ("hold off attacking Aldenau", "do not attack Aldenau"),
        ("can't attack Aldenau", "do not attack Aldenau"),
        ("do not attack, charge or pursue", "do not attack; do not charge; do not pursue"),
        ("do not attack or charge Aldenau", "do not attack Aldenau; do not charge Aldenau"),
        ("cancel the attack on Aldenau", "hold"),
        ("break off the attack on Aldenau", "withdraw"),
        ("defend the north of Aldenau", "defend the north edge of Aldenau"),
        ("stand to the north of Aldenau", "defend 500 m north of Aldenau"),
        ("move a bit closer to Aldenau", "march 500 m east"),
        (
            "go to Aldenau and charge the guns there",
            "march to Aldenau, then charge the guns at 17,10",
        ),
        ("stop defending Aldenau", "hold"),
        ("march 2 km towards Aldenau", "march 2000 m east"),
        ("stay west of the river", "do not cross the river"),
        ("run back to Westheim if you get hit", "if you are attacked, withdraw to Westheim"),
        ("regroup at Westheim", "march to Westheim"),
        ("stay close behind Leclerc", "support Leclerc"),
        ("go to Aldenau and attack", "attack Aldenau"),
        ("go to Aldenau, hurry", "march to Aldenau"),
        ("go to Aldenau rather than by South Ford", "march to Aldenau; avoiding South Ford"),
        (
            "attack Aldenau and keep going until you have lost half your men, then fall back",
            "attack Aldenau until losses exceed 50%, then withdraw",
        ),
        (
            "form line, facing north, when you reach 13,11",
            "if Marchand reaches 13,11, form line, facing north",
        ),
        (
            "retire behind the Alde by South Ford",
            "withdraw to the west bank of South Ford via South Ford",
        ),
        ("if you please, form line", "form line"),
        ("don't cross yet, wait till 8", "hold until 08:00; do not cross the river until 08:00"),
        (
            "form line and face east when you get to Aldenau",
            "if Marchand reaches Aldenau, form line, facing east",
        ),
        (
            "take Aldenau at all costs, then march to Gallows Hill",
            "attack Aldenau, then march to Gallows Hill; do not retreat until Aldenau is ours",
        ),
        ("halt and form line", "form line, then hold"),
        ("defend the northern flank at Obermühle", "defend Obermühle"),
        ("withdraw without fighting if attacked", "if you are attacked, withdraw, avoid combat"),
        ("take Aldenau without pursuing by 10", "attack Aldenau; by 10:00; do not pursue"),
        ("hold at all costs if attacked", "if you are attacked, hold, do not retreat"),
        (
            "join Leclerc at South Ford if attacked",
            "if you are attacked, march to South Ford, then hold until Leclerc reaches South Ford",
        ),
        ("attack Saint-Rémy, cross at South Ford", "attack Saint-Rémy via South Ford"),
        (
            "march to Saint-Rémy, crossing the Alde at South Ford",
            "march to Saint-Rémy via South Ford",
        ),
        ("go towards Aldenau and stop at Stone Bridge", "defend Stone Bridge"),
        ("go east over Stone Bridge", "march to the east bank of Stone Bridge via Stone Bridge"),
        (
            "cross Mill Bridge and defend there",
            "march to the east bank of Mill Bridge via Mill Bridge, then defend",
        ),
        ("wait outside Aldenau", "defend 500 m west of Aldenau"),
        ("advance until contact", "march 5500 m east until you meet the enemy"),
        ("take Aldenau, attack from the north", "attack Aldenau via 750 m north of Aldenau"),
        ("bombard Aldenau, keep firing until 10", "bombard Aldenau until 10:00"),
        ("attack the guns, Gallows Hill", "attack the guns at 22,9"),
        ("attack Aldenau in support of Leclerc", "attack Aldenau"),
        ("attack Aldenau and break off at 10", "attack Aldenau until 10:00, then withdraw"),
        ("advance and take Aldenau at 9", "at 09:00 attack Aldenau"),
        (
            "if attacked, withdraw after 20 minutes",
            "if you are attacked, hold for 20 minutes, then withdraw",
        ),
        ("abandon Aldenau and withdraw if outnumbered", "if you are outnumbered, withdraw"),
        ("stop and report if you meet the enemy", "if you meet the enemy, hold, report"),
        ("before 9 do not fire or attack", "do not fire until 09:00; do not attack until 09:00"),
        (
            "do not fire; if attacked, fire on Aldenau",
            "do not fire until you are attacked; if you are attacked, bombard Aldenau",
        ),
        (
            "if repulsed, hold Westheim at all costs",
            "if you are repulsed, defend Westheim, do not retreat",
        ),
        (
            "defend Aldenau until 11 unless attacked",
            "defend Aldenau until 11:00 or you are attacked",
        ),
        ("wait for Leclerc until 9", "hold until Leclerc arrives or 09:00"),
        ("check if Obermühle is occupied", "scout towards Obermühle; report"),
        ("take Aldenau, no further north", "attack Aldenau; do not go north of Aldenau"),
        ("concentrate your corps on Westheim", "march to Westheim"),
        ("go to the bridge north of Aldenau", "march to Mill Bridge"),
        ("losses over 25% pull back", "if losses exceed 25%, withdraw"),
        (
            "scout Aldenau, if clear take it",
            "scout towards Aldenau; if Aldenau is clear, attack Aldenau",
        ),
        ("don't follow the enemy when he runs", "do not pursue"),
        ("do not go into Black Wood or onto Gallows Hill", "avoiding Black Wood and Gallows Hill"),
        ("first go to Westheim, second take Aldenau", "march to Westheim, then attack Aldenau"),
        ("on the fall of Aldenau, hold", "if Aldenau is ours, hold"),
        ("engage only if attacked", "do not attack until you are attacked"),
        ("fire only if fired upon", "do not fire until you are attacked"),
        (
            "only attack Aldenau if you hear guns",
            "do not attack Aldenau until you hear guns; if you hear guns, attack Aldenau",
        ),
        (
            "go to South Ford but do not cross it",
            "march to the west bank of South Ford; do not cross South Ford",
        ),
        ("attack Aldenau even if losses exceed 40%", "attack Aldenau; do not retreat"),
        ("take and hold Aldenau", "attack Aldenau, then defend Aldenau"),
        ("defend northern Aldenau", "defend the north edge of Aldenau"),
        ("fall back on Leclerc", "withdraw to the ground beside Leclerc"),
        ("march to the guns", "march to the sound of the guns"),
        ("follow me until I reach Westheim", "support me until I reach Westheim"),
        ("attack if they run", "if the enemy runs, attack the nearest enemy"),
        (
            "scout Aldenau and report if you see the enemy",
            "scout towards Aldenau; if you meet the enemy, report",
        ),
        (
            "defend Aldenau and face north if attacked",
            "defend Aldenau; if you are attacked, facing north",
        ),
        ("fall back and form line if attacked", "if you are attacked, withdraw, then form line"),
        ("when you arrive at Aldenau, form line", "if Marchand reaches Aldenau, form line"),
        (
            "wait for the enemy to cross the river, then attack",
            "hold until the enemy crosses the river, then attack the nearest enemy",
        ),
    ],
)
def test_what_is_easily_misread_is_not(game, typed, meant):
    assert read_back(game.outlook("duval"), f"Marchand: {typed}") == [f"Marchand: {meant}"]


@pytest.mark.parametrize(
    ("seat", "typed"),
    [
        ("duval", "Marchand but Leclerc: hold"),
        ("duval", "I and Leclerc: hold"),
        ("duval", "d'Aubry: please screen Leclerc's advance"),
        ("duval", "Marchand: wait 2 turns then attack Aldenau"),
        ("duval", "Marchand: take Aldenau, then send 2nd Division to Gallows Hill"),
        ("duval", "Could you bring the Cuirassiers up to Westheim, d'Aubry?"),
        ("duval", "Marchand: if Saint-Rémy falls, withdraw to Chapel Hill"),
        ("duval", "d'Aubry: get round behind Aldenau by Mill Bridge and charge the guns at 22,9"),
        ("duval", "2nd Division: relieve 1st Division in Aldenau."),
        ("duval", "Leclerc: bypass Saint-Rémy to the north and attack Aldenau from the south."),
        ("duval", "Leclerc: march to South Ford by 08:00, then attack Aldenau"),
        ("duval", "Leclerc: march to Aldenau by the east bank"),
        ("duval", "Marchand: advance no further than 13,10"),
        ("duval", "d'Aubry: flank via Mill Bridge to 22,6"),
        ("duval", "Marchand: Please do not pursue the enemy past Gallows Hill."),
        ("duval", "Leclerc: effect a junction with Marchand at Aldenau, marching by the east bank"),
        ("hohenberg", "Pálffy: no pursuit over the river"),
        ("hohenberg", "Weiß: avoid battle and retire slowly to Gross Oster"),
        ("hohenberg", "Weiß, if they attack you, drive them back over Stone Bridge!"),
        ("duval", "Marchand and d'Aubry: Please do not pursue the enemy past Gallows Hill."),
        ("duval", "Leclerc: please fall back to South Ford if you are hard pressed"),
        ("duval", "d'Aubry: do not pursue past Gross Oster"),
        ("duval", "Marchand: go in Aldenau with your corps"),
        ("duval", "Marchand: no advance movement beyond Aldenau"),
        ("duval", "Marchand: do not advance; attack Aldenau"),
        ("duval", "Marchand: do not move, march to Aldenau"),
        ("duval", "Marchand: march to Aldenau but do not move"),
        ("duval", "Marchand: do not leave Westheim; attack Aldenau"),
        ("duval", "Marchand: do not hurry to Aldenau"),
        ("duval", "Marchand: march to Aldenau but don't go too fast"),
        ("duval", "Marchand: do not attack immediately"),
        ("duval", "Marchand: don't wait"),
        ("duval", "Marchand: no need to attack Aldenau"),
        ("duval", "Marchand: wait until ordered to attack Aldenau"),
        ("duval", "Marchand: hold Aldenau, fall back if necessary"),
        ("duval", "Marchand: hold Aldenau, you can retreat"),
        ("duval", "Marchand: support Leclerc at Saint-Rémy"),
        ("duval", "Marchand: help Leclerc take Saint-Rémy"),
        ("duval", "Marchand: cross Black Wood"),
        ("duval", "Marchand: charge against cavalry"),
        ("duval", "Marchand: if Leclerc attacks Saint-Rémy, attack Aldenau"),
        ("duval", "Marchand: you may attack Aldenau"),
        ("duval", "Marchand: hold Aldenau. I will attack Gallows Hill"),
        ("duval", "Marchand: defend the hill at Aldenau"),
        ("duval", "Marchand: attack Aldenau, if not hold"),
        ("duval", "Leclerc: shake out into line once you're over the ford"),
        ("hohenberg", "Lindner: retake Saint-Rémy, but do not pursue beyond South Ford."),
        ("duval", "Marchand: hold; if Leclerc crosses South Ford, attack Aldenau"),
        ("duval", "Marchand: if Leclerc attacks, attack Aldenau"),
        ("duval", "Marchand: attack Aldenau when Leclerc attacks"),
        ("duval", "Marchand: do not attack together"),
        ("duval", "Marchand: march to Stone Bridge; do not pursue past Aldenau"),
        ("duval", "Marchand: attack Aldenau; do not pursue past Aldenau"),
        ("duval", "Marchand: do not attack in column"),
        ("duval", "Marchand: do not fire past Aldenau"),
        ("duval", "Marchand: do not retreat past Westheim"),
        ("duval", "Marchand: do not charge beyond Stone Bridge"),
        ("duval", "Marchand: withdraw to Westheim by road if attacked"),
        ("duval", "Marchand: do not attack all out"),
    ],
)
def test_a_line_is_refused_sooner_than_lose_or_gain_a_part(game, seat, typed):
    assert read_back(game.outlook(seat), typed)[0].startswith("refused")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            "Marchand: bring your guns up to 14,10 and bombard Aldenau",
            ["I Corps Guns: march to 14,10, then bombard Aldenau"],
        ),
        ("Marchand: withdraw the 1st Division to 5,9", ["1st Division: withdraw to 5,9"]),
        (
            "At 9 I Corps will take Aldenau and II Corps will take Saint-Rémy",
            ["Marchand: at 09:00 attack Aldenau", "Leclerc: at 09:00 attack Saint-Rémy"],
        ),
        ("I Corps Guns: neutralise Aldenau", ["I Corps Guns: bombard Aldenau"]),
        (
            "d'Aubry: send the Hussars to Obermühle but do not engage",
            ["Hussars: march to Obermühle; avoid combat"],
        ),
        (
            "d'Aubry: at 9 send the Hussars to 9,9 and the Cuirassiers to 5,9",
            ["Hussars: at 09:00 march to 9,9", "Cuirassiers: at 09:00 march to 5,9"],
        ),
        (
            "Marchand: take Aldenau; once it is ours, send the guns to it",
            [
                "Marchand: attack Aldenau",
                "I Corps Guns: hold until Aldenau is ours, then march to Aldenau",
            ],
        ),
    ],
)
def test_each_part_of_a_line_goes_to_the_troops_that_it_was_said_of(game, typed, meant):
    assert read_back(game.outlook("duval"), typed) == meant


def test_an_order_that_has_lost_a_part_of_its_draft_is_refused(game):
    marchand, end = game.outlook("duval").friends["marchand"], Strikes(3600)
    draft = Draft(marchand, Branch(steps=[Step("HOLD", words="wait", until=end)]))
    check_nothing_is_lost(draft, Order("marchand", (Hold(), Until(end))))
    with pytest.raises(RefusalError, match="how the 'until' goes with 'wait'"):
        check_nothing_is_lost(draft, Order("marchand", (Hold(),)))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("attack any cavalry you meet on the way to Obermühle", "Say first where he is to go"),
        ("scout Aldenau on your way to Obermühle", "Say first where he is to go"),
        ("on the way to Obermühle, scout Aldenau", "Say first where he is to go"),
        ("attack the enemy on the road to Obermühle", "Say first where he is to go"),
        ("attack the enemy column on the march to Aldenau", "Say first where he is to go"),
        ("halt if you meet the enemy on the way to Obermühle", "'march to Obermühle; if ...'"),
        ("charge any cavalry you find at Obermühle", "'attack the enemy at PLACE'"),
        ("attack any enemy you see near Stone Bridge", "'if you see the enemy at PLACE"),
        ("stay behind Leclerc", "'follow Leclerc'"),
        ("keep to the left of Leclerc", "'take position 750 m left of Leclerc'"),
        ("advance on Leclerc's right", "'follow Leclerc'"),
        ("attack on the left of Leclerc", "'support Leclerc'"),
        ("deploy on the left of Aldenau", "'north of Aldenau'"),
        ("pass north of Black Wood", "'via'"),
        ("cut the road behind Aldenau", "by the compass"),
        ("support Leclerc if attacked", "'if Leclerc is attacked'"),
        ("march to South Ford for supper", "'for 30 minutes'"),
        ("fight your way out", ""),
    ],
)
def test_what_could_be_read_two_ways_is_refused_with_advice(game, typed, advice):
    (said,) = read_back(game.outlook("duval"), f"Marchand: {typed}")
    assert said.startswith("refused")
    assert advice in said


def test_his_standing_order_settles_a_crossing_or_a_target_that_is_not_named():
    battle = alde()
    battle.write("duval", "Marchand: march to Mill Bridge", "I Corps Guns: bombard Aldenau")
    outlook = battle.play().game.outlook("duval")
    assert read_back(outlook, "Marchand: cross the river") == [
        "Marchand: march to the east bank of Mill Bridge via Mill Bridge"
    ]
    assert read_back(outlook, "I Corps Guns: keep firing") == ["I Corps Guns: bombard Aldenau"]


def test_the_audit_refuses_an_order_that_has_lost_a_ban(game):
    outlook = game.outlook("duval")
    draft = Draft(outlook.friends["marchand"], Branch(steps=[Step("CROSS", forbidden=True)]))
    with pytest.raises(RefusalError, match="what is forbidden"):
        check_bans_show(outlook, draft, Order("marchand", (Hold(),)), pursues=False)


def test_the_audit_refuses_a_hex_that_nobody_gave(game):
    draft = Draft(game.outlook("duval").friends["marchand"], Branch(steps=[Step("MARCH")]))
    with pytest.raises(RefusalError, match="Say where"):
        check_nothing_is_invented(draft, Order("marchand", (March(Spot(Hex(17, 10))),)))
