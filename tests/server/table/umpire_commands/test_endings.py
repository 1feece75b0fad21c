"""No ending is final."""

from contextlib import nullcontext

import pytest

from kriegsspiel_server.debrief.builder import debrief
from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.rules.dice import published_hash
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.store.data_folder import new_terms
from kriegsspiel_server.store.running_game import RunningGame
from tests.support.battle import Battle


class Unseeded(Battle):
    """With the real dice, and a secret that follows from nothing."""

    def __init__(self, name="alde"):
        super().__init__(read_source(name), seed="unused")
        self.running = RunningGame.in_memory(load(read_source(name)), new_terms(None, ()))

    def _loaded(self):
        return nullcontext()

    def debrief(self, *hashes):
        return debrief(StoredGame(self.running.file, self.running.table), hashes)


def by_the_umpire(game):
    return game.write("umpire", "end red")


def by_concession(game):
    return game.write("duval", "concede confirm")


def by_the_closing_time(game):
    return game.write("umpire", "closing 07:30", "resolve")


def by_the_evenings_end(game):
    game.write("umpire", "finish in 1m")
    game.wait_until(game.now + 60)


def in_a_held_pulse(game):
    game.write("umpire", "review on", "resolve", "end draw", "review off", "publish")


ENDINGS = by_the_umpire, by_concession, by_the_closing_time, by_the_evenings_end, in_a_held_pulse


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_game_is_taken_up_again_under_a_new_secret(ending):
    game = Unseeded().play()
    game.write("duval", "Leclerc: hold")
    before = game.view("duval")
    ending(game)
    ended = game.view("duval").status
    assert ended.state == "over"
    assert "Leave out 'same dice'" in game.say("umpire", "rewind 2 same dice").text
    game.write("umpire", "rewind 2")
    now = game.view("duval")
    assert (now.status.state, now.status.result, now.status.dice_secret) == ("writing", None, None)
    assert (now.picture, now.desk.written) == (before.picture, before.desk.written)
    assert now.status.dice_hash != published_hash(ended.dice_secret)
    assert ended.result.text not in game.news("duval")

    game.write("umpire", "closing 20:00", "resolve", "end blue")
    last, told = game.view("duval").status, game.debrief(ended.dice_hash, now.status.dice_hash)
    assert published_hash(last.dice_secret) == now.status.dice_hash == told.audit.dice_hash
    assert [each.secret for each in told.audit.earlier] == [ended.dice_secret]
    assert (told.audit.faults, len(told.steps)) == ((), 3)


@pytest.mark.parametrize("name", ["alde", "hundred-days", "street-crossing"])
def test_an_ending_in_the_first_window_is_taken_back_at_every_scale(name):
    game = Unseeded(name)
    assert "'rewind 1' takes it up again" in game.write("umpire", "end draw").text
    game.write("umpire", "rewind 1", "resolve")
    assert game.world.pulses and not game.running.table.over
    assert game.debrief().audit.earlier[0].secret is None


def test_the_published_dice_are_never_used_again():
    game = Unseeded().play(2)
    game.write("umpire", "end red", "rewind 3", "resolve")
    assert not game.say("umpire", "rewind 2 same dice").ok
    assert game.say("umpire", "rewind 5 same dice").ok


def test_he_can_return_to_the_ending_and_leave_it_again():
    game = Unseeded()
    game.write("umpire", "end red", "rewind 1", "rewind 2")
    assert game.view("duval").status.result.winners == ("red",)
    game.write("umpire", "rewind 1")
    assert len({each.secret for each in game.running.table.session.secrets}) == 2
