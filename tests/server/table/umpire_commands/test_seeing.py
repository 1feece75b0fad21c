"""What the umpire sees, and his queue, over sockets."""

import re

from tests.support.battle import FAIL, battle, foot, horse


async def test_he_sees_seats_desks_pools_and_orders_and_no_player_does(club):
    await club.write("duval", "Leclerc: march to South Ford", "ready")
    seats = {each.id: each for each in club.umpire.view.console.seats}
    duval = seats["duval"]
    assert (duval.connected, duval.ready, duval.written) == (
        True,
        True,
        ("Leclerc: march to South Ford",),
    )
    assert duval.points == club.duval.view.desk.points
    assert (seats["leclerc"].player, seats["hohenberg"].ready) == ("referee", False)
    assert re.search(r"Duval +person +connected +ready", await club.ask("seats"))
    assert "Leclerc: march to South Ford" in await club.ask("desks")
    assert await club.ask("desk hohenberg") == "Nothing is written."
    await club.rule("resolve")
    assert re.search(r"Leclerc +0 +march to South Ford", await club.ask("orders"))
    assert "Leclerc" not in await club.ask("orders red")
    assert all(u.console is None for each in club.players.values() for u in each.updates)


async def test_he_sees_couriers_on_the_road(club):
    await club.rule("resolve", "force hohenberg courier to 12")
    await club.write("hohenberg", "write Lindner: Make haste.")
    await club.rule("resolve")
    (courier,) = [each for each in club.umpire.view.console.couriers if "haste" in each.text]
    assert courier.at in [each.at for each in club.world.couriers]
    assert "Hohenberg to Lindner, prose: Make haste." in await club.ask("couriers")


async def test_he_sees_a_picture_alone_and_beside_the_truth(club):
    await club.rule("set b1 strength 3000", "plant 2000 cavalry at 27,1 for duval")
    assert (await club.umpire.look("duval")).picture == club.duval.view.picture
    assert await club.duval.look("hohenberg") is None
    shown = await club.ask("show duval")
    assert re.search(r"1st Division +9,10, 5,200 men, steady +9,10, 3,000 men", shown)
    assert re.search(r"enemy cavalry.* 27,1 +nobody is there", shown)


def test_why_gives_the_dice_the_modifiers_and_the_rule():
    game = battle(
        blue=[horse("lancers", "5,5"), foot("guard", "7,7", formation="line")],
        red=[foot("militia", "7,5", cool=8), foot("reserve", "8,7"), foot("rest", "29,1", 40000)],
    )
    game.write("blue", "lancers: charge the infantry at 7,5", "guard: attack the infantry at 8,7")
    game.play(dice={"charge": 12, "stand": 2, ("friction", "militia"): FAIL, "square": FAIL})
    charge = game.write("umpire", "why lancers").text
    assert re.search(r"Lancers charged Militia: won by \d+", charge)
    assert "Lancers rolls 12 on 2d6 (6+6);" in charge and "difference in Cool +2" in charge
    assert "Militia rolls 2 on 2d6 (1+1)." in charge and "must beat the target's 2d6" in charge
    fire = game.write("umpire", "why guard").text
    hits, firers, rate, factors = re.search(
        r"Guard fired on Reserve: (\d+) hit.\n.*firers ([\d,]+), rate (\d+)(.*)", fire
    ).groups()
    reckoned = int(firers.replace(",", "")) * int(rate) / 1000
    for percent in re.findall(r"(\d+)%", factors):
        reckoned *= int(percent) / 100
    assert int(hits) == round(reckoned) > 0
    number = re.search(r"(\d+)  Lancers charged", game.write("umpire", "why").text)[1]
    told = game.write("umpire", f"why {number}").text
    game.play()
    assert game.write("umpire", f"why {number} in window 2").text == told


async def test_a_question_is_answered_to_its_asker_alone(club):
    assert await club.write("duval", "ask umpire: Can guns cross the ford?") == {"duval"}
    (matter,) = club.umpire.view.console.queue
    assert (matter.kind, matter.seat, matter.text) == (
        "question",
        "duval",
        "Can guns cross the ford?",
    )
    assert await club.rule(f"answer {matter.id}: Slowly.") == {"duval"}
    assert club.duval.view.letters[-1].text == "To 'Can guns cross the ford?': Slowly."
    assert await club.ask("queue") == "Nothing needs you."


async def test_an_unread_order_holds_the_window_and_goes_as_the_players_own(club):
    vague = "flibble the wombat"
    assert (await club.duval.send(vague)).code == "not-understood"
    await club.rule("rulings on")
    points = club.duval.view.desk.points
    assert (await club.duval.send(vague)).code == "referred"
    for seat in club.players:
        await club.write(seat, "ready")
    assert club.table.session.window == 1
    assert (await club.umpire.send("restate 1: Leclerc: attack the Uhlans")).ok is False
    await club.rule("pause")
    assert await club.rule("restate 1: Leclerc: defend South Ford") == {"duval"}
    (line,) = club.duval.view.desk.written
    assert (line.text, line.order, line.cost) == (vague, "Leclerc: defend South Ford", 1)
    assert club.duval.view.desk.points == points - 1
    await club.rule("resume")
    assert club.world.units["leclerc"].duty.tasks
    assert club.duval.unit("leclerc").told == "defend South Ford"


async def test_an_order_that_is_not_ruled_on_is_reported_to_its_writer(club):
    await club.rule("rulings on")
    await club.write("duval", "flibble the wombat", "refer: Marchand: amaze them")
    assert await club.rule("dismiss 1") == {"duval"}
    await club.rule("resolve")
    assert club.duval.news.count("has not ruled on") == 2
    await club.write("duval", "flibble the wombat", "cancel all")
    assert club.table.session.queue == ()


async def test_a_player_cannot_flood_the_queue(club):
    answers = [await club.duval.send(f"ask umpire: {number}?") for number in range(21)]
    assert [each.code for each in answers] == ["accepted"] * 20 + ["queue-full"]


async def test_a_captured_letter_comes_to_the_queue(club):
    await club.rule("move duval to 1,1", "move Pálffy to 3,1", "move Uhlans to 2,1")
    await club.rule("force duval courier to 12", "force duval courier passing 2")
    await club.rule("force Pálffy temper 7")
    await club.write("duval", "Leclerc by courier: hold")
    await club.rule("resolve")
    (matter,) = [each for each in club.umpire.view.console.queue if each.kind == "captured"]
    assert "Leclerc: hold" in matter.text
    assert "Taken from" not in club.duval.news


async def test_idle_and_absent_seats_come_to_the_queue(club):
    await club.write("duval", "ready")
    await club.rule("resolve")
    await club.players.pop("hohenberg").__aexit__()
    view = await club.umpire.wait_until(lambda v: any(m.kind == "absent" for m in v.console.queue))
    assert [(each.kind, each.seat) for each in view.console.queue] == [
        ("idle", "marchand"),
        ("absent", "hohenberg"),
    ]
