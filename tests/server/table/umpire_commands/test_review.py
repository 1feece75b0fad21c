"""Holding a pulse, undoing and rewinding, over sockets."""

import asyncio
import re

import pytest
from attrs import evolve

from tests.support.club import PLAYERS

EVERYONE, NOBODY = set(PLAYERS), set()


@pytest.fixture
async def held(club):
    await club.rule("review on")
    await club.write("duval", "Leclerc: march to South Ford", "d'Aubry: attack Obermühle")
    before = club.duval.view
    assert await club.rule("resolve") == EVERYONE
    assert club.duval.view == evolve(before, status=evolve(before.status, state="review"))
    return club


@pytest.fixture
async def anna(club):
    return await club.join(await club.issue("assistant Anna"))


def told(club, seat, kind):
    return next(t for t in club.umpire.view.console.held.told if (t.seat, t.kind) == (seat, kind))


async def test_players_learn_nothing_until_it_is_published_and_then_just_what_he_read(held):
    assert held.umpire.unit("leclerc").at != held.duval.unit("leclerc").at
    fresh = await held.join(held.server.game.codes["duval"])
    assert fresh.view == held.duval.view
    assert (await held.duval.send("Marchand: hold")).code == "late"
    review, picture = held.umpire.view.console.held, (await held.umpire.look("duval")).picture
    assert told(held, "duval", "digest").text in await held.ask("review")
    assert await held.rule("publish") == EVERYONE
    assert (held.duval.view.status.window, held.duval.view.picture) == (2, picture)
    for seat, player in held.players.items():
        assert all(each.text in player.news for each in review.told if each.seat == seat)
    assert [each.text for each in held.duval.view.letters] == [
        each.text for each in review.told if (each.seat, each.kind) == ("duval", "letter")
    ]


async def test_the_last_ready_leads_to_a_held_pulse(club):
    await club.rule("review on")
    for seat in PLAYERS:
        await club.write(seat, "ready")
    assert club.table.held and club.hohenberg.view.status.window == 1


async def test_he_changes_results_and_words(held):
    letter, digest = told(held, "duval", "letter"), told(held, "duval", "digest")
    lines = "set b1 strength 100", f"reword {digest.id}: All quiet.", f"strike {letter.id}"
    assert await held.rule(*lines, "weather rain") == NOBODY
    assert (held.table.game.world.weather, held.world.weather) == ("clear", "rain")
    other = next(t for t in held.umpire.view.console.held.told if t.kind == "letter" and t.text)
    assert await held.rule(f"reword {other.id}: I am lost.") == NOBODY
    await held.rule("publish")
    assert held.marchand.unit("b1").strength == 100
    assert [each.text for each in held.duval.view.letters] == ["I am lost."]
    assert "All quiet." in held.duval.news and digest.text not in held.duval.news


async def test_he_resolves_again_with_the_same_dice_new_ones_or_a_forced_one(held):
    first = held.table.held.events
    assert await held.rule("set b1 strength 1", "resolve again same dice") == NOBODY
    assert (held.table.held.events, held.world.units["b1"].strength) == (first, 5200)
    assert await held.rule("resolve again") == NOBODY
    assert held.table.held.events != first
    for die, turn in ((1, 2), (6, 1)):
        assert await held.rule(f"force red die {die}", "resolve again same dice") == NOBODY
        assert held.world.turn == turn


async def test_a_held_pulse_and_its_changes_survive_a_restart(held):
    await held.rule(f"reword {told(held, 'duval', 'digest').id}: All quiet.", "move r7 to 25,1")
    review, view = held.umpire.view.console.held, held.duval.view
    await held.restart()
    assert (held.umpire.view.console.held, held.duval.view) == (review, view)
    await held.rule("undo", "publish")
    assert "All quiet." in held.duval.news and held.world.units["r7"].at != (25, 1)


async def test_a_deadline_does_not_publish_a_held_pulse(club):
    await club.rule("review on", "deadline 1s")
    await club.umpire.wait_until(lambda view: view.console.held)
    await asyncio.sleep(0.1)
    assert (club.table.session.window, club.table.held.number) == (1, 1)


@pytest.mark.parametrize(
    "line",
    [
        "move Uhlans to 3,10",
        "set b1 strength 0",
        "remove marchand",
        "add general at 6,10 under duval called Ney",
        "split 1000 from b1",
        "merge b2 into b1",
        "terrain 6,10 marsh",
        "weather fog",
        "clock 10:00",
        "tell blue: Nonsense.",
        "forge order from duval to marchand: withdraw",
        "plant troops at 9,2 for duval",
        "force red die 1",
    ],
)
async def test_undo_restores_the_game_and_what_players_were_told(club, line):
    game, views = club.table.game, {seat: each.view for seat, each in club.players.items()}
    noticed = await club.rule(line)
    assert await club.rule("undo") == noticed
    assert (club.table.game.world, club.table.game.knowledge) == (game.world, game.knowledge)
    for seat, player in club.players.items():
        assert (player.view.picture, player.view.letters) == (views[seat].picture, ())
        assert [x for x in player.view.log if "taken back" not in x.text] == list(views[seat].log)
    await club.rule(line, "resolve")


async def test_undo_goes_back_change_by_change_but_not_past_a_pulse(club):
    await club.rule("set b1 cool 5", "resolve", "set b1 cool 6", "set b1 cool 7", "undo", "undo")
    assert club.world.units["b1"].cool == 5
    assert "A pulse has been resolved since" in (await club.umpire.send("undo")).text


async def test_new_troops_that_have_been_given_orders_cannot_be_unmade(club):
    await club.rule("add 900 cavalry at 5,9 under duval called Lancers")
    await club.write("duval", "Lancers: march to Aldenau")
    assert (await club.umpire.send("undo")).code == "conflict"


async def test_a_rewind_restores_a_window_with_its_desks_and_hides_the_rest(club):
    await club.rule("tell duval: Before.", "resolve")
    await club.write("duval", "Leclerc: march to South Ford", "bid 1")
    then, view = club.table.game, club.duval.view
    await club.rule("resolve", "move Uhlans to 4,10", "tell duval: After.", "resolve")
    abandoned, later = club.table.game, club.duval.view
    assert "Uhlans" in club.duval.news
    assert await club.rule("rewind 2") == EVERYONE
    assert (club.world, club.table.game.knowledge) == (then.world, then.knowledge)
    rejoined = await club.join(club.server.game.codes["duval"], history=True)
    for now in (club.duval.view, rejoined.view):
        assert (now.status.window, now.status.clock) == (5, view.status.clock)
        assert (now.picture, now.desk, now.letters) == (view.picture, view.desk, view.letters)
        assert now.log[:-1] == view.log and "turned the game back to 07:20" in now.log[-1].text
        assert now.log[-1].id > later.log[-1].id
    assert "Uhlans" not in repr((club.duval.updates[-1], rejoined.updates, rejoined.briefing))
    assert (await club.duval.send("ready", window=2)).code == "late"
    await club.rule("resolve", "resolve")
    assert re.search(r"3 .* abandoned", await club.ask("windows"))
    await club.rule("rewind 4")
    assert (club.world, club.duval.view.letters) == (abandoned.world, later.letters)


async def test_a_player_who_was_away_during_a_rewind_loses_the_abandoned_news(club):
    await club.rule("resolve", "tell duval: After.")
    duval = club.players.pop("duval")
    join, duval._join = duval._join, None
    gate = asyncio.Event()

    async def later(hello):
        await gate.wait()
        return await join(hello)

    duval._join = later
    duval._socket.transport.abort()
    await club.rule("rewind 1")
    gate.set()
    await duval.wait_until(lambda view: view.status.window == 3)
    assert "After." not in duval.news and "turned the game back" in duval.news


@pytest.mark.parametrize(("dice", "same"), [("", False), (" same dice", True)])
async def test_a_rewind_brings_new_dice_unless_he_asks_for_the_same(club, dice, same):
    await club.rule("resolve")
    first = await club.ask("why duval")
    await club.rule(f"rewind 1{dice}", "resolve")
    assert (await club.ask("why duval") == first) == same


async def test_two_umpires_at_once_lose_none_of_each_others_changes(club, anna):
    async def work(umpire, quality, units):
        for value in range(5, 15):
            for unit in units:
                assert (await umpire.send(f"set {unit} {quality} {value}")).ok

    await asyncio.gather(
        work(club.umpire, "cool", ["b1", "b2"]), work(anna, "strength", ["b1", "r1"])
    )
    await club.rule("set b1 cool 3")
    await club.rule("set b1 facing west", by=anna)
    await club.rule("undo")
    b1, b2, r1 = (club.world.units[each] for each in ("b1", "b2", "r1"))
    assert (b1.cool, b1.strength, b1.facing, b2.cool, r1.strength) == (14, 14, 3, 14, 14)
    made = await club.ask("overrides")
    assert (made.count(" Anna "), made.count(" the umpire ")) == (21, 23)
    assert re.search(
        r"20\d\d-\d\d-\d\d \d\d:\d\d +the umpire +1 \(07:00\) +set b1 cool 3 \(undone\)", made
    )


async def test_an_undo_that_would_spoil_the_others_change_is_refused(club, anna):
    await club.rule("move b1 to 3,3")
    await club.rule("move b2 to 9,10", by=anna)
    assert (await club.umpire.send("undo")).code == "conflict"
    await club.rule("set b4 cool 5")
    await club.rule("set b4 cool 6", by=anna)
    assert (await club.umpire.send("undo")).code == "conflict"
    assert club.world.units["b4"].cool == 6


async def test_two_umpires_neither_publish_twice_nor_throw_away_each_others_work(held, anna):
    await held.rule("set b1 strength 100", by=anna)
    assert (await held.umpire.send("resolve again")).code == "conflict"
    answers = await asyncio.gather(*(u.send("publish", window=1) for u in (held.umpire, anna)))
    assert sorted(each.code for each in answers) == ["accepted", "late"]
    assert (held.table.session.window, held.world.units["b1"].strength) == (2, 100)
