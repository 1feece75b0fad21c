"""Random pairs of games that differ only in what one seat cannot know send it the same bytes."""

from itertools import zip_longest
from unittest.mock import patch

import pytest
from attrs import evolve

from kriegsspiel_server.table import change, desks, referrals, requests
from kriegsspiel_server.table.output import seat_views, updates
from kriegsspiel_server.views.battle.narrator import Narrator
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.protocol.codec import pack
from kriegsspiel_shared.protocol.messages import Answer, Completions, Previewed, Update
from tests.support.seeds import cases, seeds
from tests.support.twins import COMMANDER, PULSES, SUBORDINATE, twins

SEEDS = range(4)


class LeakError(AssertionError):
    pass


def sent_to_both(one, other):
    """The frames, if they are the same. Play stops at the first that is not."""
    sent = []
    for ours, theirs in zip_longest(one.frames(), other.frames(), fillvalue=("nothing", Update())):
        if ours[0] != theirs[0] or pack(ours[1]) != pack(theirs[1]):
            raise LeakError(f"{ours[0]}, frame {len(sent)}:\n{ours[1]}\n{theirs[1]}")
        sent.append(ours[1])
    return sent


def of_kind(frames, kind):
    return [frame for frame in frames if isinstance(frame, kind)]


def enemies(game):
    return [unit for unit in game.world.units.values() if unit.side == "red"]


@pytest.mark.parametrize("seat", cases([COMMANDER, SUBORDINATE], quick=[COMMANDER]))
@pytest.mark.parametrize("seed", seeds(len(SEEDS), quick=[3]))
def test_twins_that_differ_only_in_what_a_seat_cannot_know_send_it_the_same_bytes(seed, seat):
    one, other = twins(seed, seat)
    sent = sent_to_both(one, other)
    assert_the_truth_differs(one, other, seat)
    assert_he_had_a_real_game(one.battle, sent)


def assert_the_truth_differs(one, other, seat):
    assert min(len(one.unseen), len(other.unseen)) >= 2 * PULSES
    assert one.unseen != other.unseen
    ours, theirs = one.battle, other.battle
    for quality in ("name", "at", "strength"):
        found = [{getattr(unit, quality) for unit in enemies(game)} for game in (ours, theirs)]
        assert found[0] != found[1]
    assert ours.view("red").letters != theirs.view("red").letters
    if seat == SUBORDINATE:
        assert ours.view(COMMANDER) != theirs.view(COMMANDER)
        assert (ours["davout1"], ours["davout2"]) != (theirs["davout1"], theirs["davout2"])


def assert_he_had_a_real_game(game, sent):
    updates, answers = of_kind(sent, Update), of_kind(sent, Answer)
    assert game.world.pulses == PULSES
    assert any(c.in_sight for u in updates if u.picture for c in u.picture.contacts)
    assert any(letter.sender != "umpire" for u in updates for letter in u.letters)
    assert any(line.route for u in updates if u.desk for line in u.desk.written)
    assert any(answer.order for answer in answers)
    assert {"unknown-name", "proposed", "referred", "late"} <= {answer.code for answer in answers}
    assert any(found.proposals for found in of_kind(sent, Previewed))
    assert any(found.options for found in of_kind(sent, Completions))
    assert any(game.lost(f"{corps}{n}") for corps in ("ney", "soult", "mack") for n in (1, 2, 3))


def ids_from_one_counter(monkeypatch):
    def next_id(counts, reader):
        counts[reader] = max(counts.values(), default=0) + 1
        return counts[reader]

    monkeypatch.setattr(change, "_next", next_id)


def routes_that_shun_the_true_enemy(monkeypatch):
    lay, route_of = desks.lay, Narrator.route

    def leaky(change, *rest):
        held = [unit.at for unit in enemies(change.table.game)]

        def wary(*order):
            return tuple(s for s in route_of(*order) if all(distance(s, at) > 1 for at in held))

        with patch.object(Narrator, "route", staticmethod(wary)):
            return lay(change, *rest)

    monkeypatch.setattr(desks, "lay", leaky)


def refusals_that_know_hidden_names(monkeypatch):
    handle = requests.handle

    def leaky(table, archive, seat, request, *rest, **more):
        outcome = handle(table, archive, seat, request, *rest, **more)
        if outcome.answer.ok or not any(u.name in request.line for u in enemies(table.game)):
            return outcome
        return evolve(outcome, answer=evolve(outcome.answer, text="That is not in sight."))

    monkeypatch.setattr(requests, "handle", leaky)


def completions_that_know_hidden_names(monkeypatch):
    consult = seat_views.consult

    def leaky(table, archive, seat, question):
        found = consult(table, archive, seat, question)
        if not isinstance(found, Completions):
            return found
        begun = question.line.rpartition(" ")[2]
        names = [unit.name for unit in enemies(table.game) if unit.name.startswith(begun)]
        return evolve(found, options=(*found.options, *names))

    monkeypatch.setattr(seat_views, "consult", leaky)


def previews_that_point_out_hidden_names(monkeypatch):
    preview = referrals.preview

    def leaky(table, outlook, line):
        code, text, proposals = preview(table, outlook, line)
        named = " ".join(unit.name for unit in enemies(table.game) if unit.name in line)
        return code, text, tuple(evolve(each, caution=named) for each in proposals)

    monkeypatch.setattr(referrals, "preview", leaky)


def desks_that_tell_which_enemy_is_still_writing(monkeypatch):
    desk_view = seat_views.desk_view

    def leaky(table, seat):
        return evolve(desk_view(table, seat), waiting_for=tuple(table.still_writing()))

    monkeypatch.setattr(updates, "desk_view", leaky)


@pytest.mark.parametrize("seat", [COMMANDER, SUBORDINATE])
@pytest.mark.parametrize(
    ("plant", "occasion"),
    [
        (ids_from_one_counter, "update"),
        (routes_that_shun_the_true_enemy, "answer|update"),
        (refusals_that_know_hidden_names, "answer"),
        (completions_that_know_hidden_names, "question"),
        (previews_that_point_out_hidden_names, "question"),
        (desks_that_tell_which_enemy_is_still_writing, "answer|update|question"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, plant, occasion, seat):
    plant(monkeypatch)
    with pytest.raises(LeakError, match=f"^({occasion}),"):
        for seed in SEEDS:
            sent_to_both(*twins(seed, seat))
