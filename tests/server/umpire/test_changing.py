"""Each change, over sockets: the truth, who is told, and who is sent not a byte."""

from operator import attrgetter

import pytest

from tests.support.club import PLAYERS

EVERYONE, NOBODY = set(PLAYERS), set()


@pytest.mark.parametrize(
    ("line", "unit", "quality", "value", "told"),
    [
        ("move b2 to 6,9", "b2", "at", (6, 9), {"duval", "marchand"}),
        ("set b1 strength 3000", "b1", "strength", 3000, {"marchand"}),
        ("set b3 guns 6", "b3", "guns", 6, {"marchand"}),
        ("set b1 cool 14", "b1", "cool", 14, NOBODY),
        ("set b1 morale shaken", "b1", "morale", "shaken", {"marchand"}),
        ("set b1 formation line", "b1", "formation", "line", {"duval", "marchand"}),
        ("set b1 facing west", "b1", "facing", 3, {"duval", "marchand"}),
        ("set b1 ammunition 0", "b1", "ammunition", 0, {"marchand"}),
        ("set b1 name Old Guard", "b1", "name", "Old Guard", {"marchand"}),
        ("set b4 strength 10", "b4", "strength", 10, NOBODY),
        ("set hohenberg rating poor", "hohenberg", "command.rating", "poor", {"hohenberg"}),
        ("set leclerc temper timid", "leclerc", "command.temper", "timid", NOBODY),
        ("set lindner arrival 11:00", "lindner", "arrives", 4 * 3600, NOBODY),
        ("set b2 leader Leclerc", "b2", "leader", "leclerc", {"marchand"}),
        ("remove b2", "b2", "presence", "gone", {"marchand"}),
        ("merge b2 into b1", "b1", "strength", 10_000, {"marchand"}),
        ("split 1200 from b1", "b1", "strength", 4000, {"marchand"}),
    ],
)
async def test_a_unit_is_altered(club, line, unit, quality, value, told):
    assert attrgetter(quality)(club.world.units[unit]) != value
    assert await club.rule(line) == told
    assert attrgetter(quality)(club.world.units[unit]) == value


async def test_fatigue_and_a_pool_are_set(club):
    assert await club.rule("set b1 fatigue exhausted") == {"marchand"}
    assert "exhausted" in club.marchand.unit("b1").notes
    assert await club.rule("set duval pool 40") == {"duval"}
    assert club.duval.view.desk.points == club.table.game.knowledge["duval"].points == 40


async def test_a_pool_cut_below_what_is_on_the_desk_pays_for_what_it_can(club):
    await club.rule("set duval pool 5", "force red die 6")
    await club.rule("force duval initiative 12", "force hohenberg initiative 2")
    await club.write("duval", "bid 3", "Leclerc: march to South Ford")
    await club.rule("set duval pool 1")
    assert club.duval.view.desk.points == 0
    await club.rule("resolve")
    assert club.table.game.knowledge["duval"].points == 0
    assert "bid +1" in (why := await club.ask("why duval")) and "courier to Leclerc" in why


async def test_splitting_merging_and_removing_cost_the_army_no_men(club):
    await club.rule(
        "split 1200 from b1 called Flankers", "merge b2 into b1", "remove b1", "remove b4"
    )
    assert club.marchand.unit("flankers").strength == 1200
    await club.rule("remove b5", "resolve")
    assert club.world.verdict is None
    await club.rule("end draw")
    blue = club.duval.view.status.result.sides["blue"]
    assert (blue.strength, blue.losses) == (22_000, 0)


async def test_new_troops_are_known_to_those_who_see_them_and_then_by_report(club):
    await club.rule("move duval to 1,1", "move Leclerc to 10,19", "weather fog")
    assert await club.rule("add 900 cavalry at 10,18 under Leclerc called Lancers") == NOBODY
    assert club.world.units["lancers"].strength == 900
    assert not (await club.duval.send("Lancers: hold")).ok
    for _ in range(4):
        await club.rule("resolve")
    assert "Lancers joined me" in club.duval.news
    assert (await club.duval.send("Lancers: march to Westheim")).ok
    assert club.hohenberg.unit("lancers") is None


async def test_a_new_general_can_be_given_troops_and_ordered(club):
    await club.rule("add general at 6,10 under duval called Ney", "set b3 leader Ney")
    await club.write("duval", "Ney: march to 10,8")
    await club.rule("force Ney temper 7", "resolve", "resolve")
    assert club.world.units["ney"].at == (10, 8) and club.world.units["b3"].at != (7, 10)
    assert club.marchand.unit("b3").leader == "ney"


async def test_a_blown_bridge_stops_troops_and_is_known_only_when_seen(club):
    await club.rule("weather fog")
    assert await club.rule("blow Stone Bridge") == NOBODY
    assert club.umpire.ground.at((16, 10)).name == "water"
    await club.write("duval", "Marchand: march to 15,10")
    assert "over Stone Bridge" in (await club.duval.send("me: march to Aldenau")).text
    await club.write("duval", "cancel 2")
    await club.write("marchand", "me: march to Aldenau")
    await club.rule("resolve", "resolve")
    assert "Stone Bridge is now water" in club.marchand.news
    assert club.marchand.ground.at((16, 10)).name == "water"
    assert club.duval.ground.at((16, 10)).crossing
    assert all(unit.at != (16, 10) for unit in club.world.units.values())
    assert "Stone Bridge" not in (await club.marchand.send("me: march to Aldenau")).text


async def test_any_terrain_can_be_changed_and_changed_back(club):
    assert await club.rule("terrain 6,10 marsh") == {"duval", "marchand"}
    assert club.table.game.theatre.ground.at((6, 10)).name == "marsh"
    await club.rule("terrain 6,10 road")
    assert club.duval.ground.at((6, 10)).road


@pytest.mark.parametrize(
    ("line", "fact", "value", "words"),
    [
        ("weather fog", "weather", "fog", "The weather is now fog."),
        ("clock 09:30", "clock", 9000, "forward to 09:30"),
        ("closing 07:20", "ends", 1200, "now ends at 07:20"),
        ("worth Aldenau 9", "worth", (("Aldenau", 9),), "Aldenau is now worth 9 points."),
    ],
)
async def test_a_public_fact_is_changed_for_all(club, line, fact, value, words):
    assert await club.rule(line) == EVERYONE
    assert getattr(club.world, fact) == value
    assert all(words in player.news for player in club.players.values())


async def test_points_that_he_awards_are_secret_and_decide_the_game(club):
    assert await club.rule("award blue 50") == NOBODY
    await club.rule("closing 07:20", "resolve")
    assert club.hohenberg.view.status.result.winners == ("blue",)


async def test_he_ends_the_game_and_names_the_winner(club):
    assert await club.rule("end Army of the Danube") == EVERYONE
    assert club.world.verdict.winners == club.duval.view.status.result.winners == ("red",)
    assert (await club.umpire.send("weather fog")).code == "over"
    assert "end Army" in await club.ask("overrides")


async def test_an_order_of_his_is_carried_out_with_no_letter(club):
    assert await club.rule("impose Leclerc: march to South Ford") == NOBODY
    await club.rule("resolve")
    assert club.world.units["leclerc"].at.col > 10
    assert club.duval.unit("leclerc").told is None


async def test_his_order_reaches_a_distant_garrison_at_once(club):
    assert await club.rule("impose r4: withdraw to Gross Oster") == NOBODY
    assert club.world.units["r4"].duty.tasks and club.world.couriers == ()


async def test_a_forced_roll_is_used_once_and_shown_as_forced(club):
    forced = ("force duval initiative 2", "force hohenberg initiative 12", "force red die 6")
    assert await club.rule(*forced) == NOBODY
    await club.rule("resolve")
    assert "You act last." in club.duval.news
    assert (club.world.forced, club.world.pulse) == ((), 2)
    assert "Duval rolls 2 on 2d6 (1+1), FORCED" in await club.ask("why duval")


@pytest.mark.parametrize(
    ("whom", "told"), [("duval", {"duval"}), ("blue", {"duval", "marchand"}), ("all", EVERYONE)]
)
async def test_he_tells_a_leader_a_side_or_all(club, whom, told):
    assert await club.rule(f"tell {whom}: Rain is coming.") == told
    assert {seat for seat in PLAYERS if "Rain is" in club.players[seat].news} == told


async def test_a_false_contact_cannot_be_told_from_a_true_one(club):
    assert await club.rule("reveal r2 to duval") == {"duval"}
    truth = club.world.units["r2"]
    (true,), told = club.duval.contacts_at(str(truth.at)), club.duval.view.log[-1].text
    await club.rule("undo", "move r2 to 22,12")
    assert await club.rule(f"plant {truth.strength} infantry at {truth.at} for duval") == {"duval"}
    assert club.duval.contacts_at(str(truth.at)) == [true]
    assert club.duval.view.log[-1].text == told


@pytest.fixture
async def posted(club):
    """An order from Duval is on a long road to Marchand."""
    await club.rule("move duval to 1,19", "move marchand to 14,1", "force duval courier to 12")
    await club.rule(*(f"move b{n} to {11 + n},2" for n in (1, 2, 3)))
    await club.write("duval", "Marchand by courier: march to Westheim")
    await club.rule("resolve")
    assert "duval/1" in await club.ask("couriers")
    return club


async def orders_after(club, pulses):
    for _ in range(pulses):
        await club.rule("resolve")
    return [each.text for each in club.marchand.view.letters if each.kind == "order"]


async def test_a_letter_left_alone_arrives(posted):
    assert await orders_after(posted, 1) == ["Marchand: march to Westheim"]


async def test_a_letter_is_delayed(posted):
    assert await posted.rule("delay duval/1 by 2") == NOBODY
    assert await orders_after(posted, 2) == []
    assert await orders_after(posted, 1) == ["Marchand: march to Westheim"]


async def test_a_letter_is_lost(posted):
    assert await posted.rule("lose duval/1") == NOBODY
    assert await orders_after(posted, 3) == []


async def test_when_a_delivery_is_undone_the_umpire_sees_the_letter_on_the_road_again(posted):
    before = posted.umpire.view.letters
    await posted.rule("deliver duval/1", "undo")
    assert posted.umpire.view.letters == before


async def test_a_letter_is_delivered_at_once(posted):
    assert await posted.rule("deliver duval/1") == {"marchand"}
    assert posted.marchand.view.desk.to_comply_with == 1
    assert await orders_after(posted, 2) == ["Marchand: march to Westheim"]


async def test_a_letter_is_rewritten_and_its_writer_does_not_know(posted):
    assert await posted.rule("rewrite duval/1: attack Aldenau") == NOBODY
    assert await orders_after(posted, 2) == ["Marchand: attack Aldenau"]
    assert posted.duval.unit("marchand").told == "march to Westheim"


async def test_a_forgery_passes_for_the_real_thing(club):
    lines = (
        "forge order from duval to Marchand: withdraw",
        "forge letter from duval to marchand: Run.",
    )
    assert await club.rule(*lines) == NOBODY
    assert await club.rule("deliver duval/1", "deliver duval/2") == {"marchand"}
    letters = [(each.sender, each.kind, each.text) for each in club.marchand.view.letters]
    assert letters == [("duval", "order", "Marchand: withdraw"), ("duval", "prose", "Run.")]
    assert club.duval.unit("marchand").told is None
