"""Faults that whole games come upon too seldom to guard against."""

from attrs import evolve

from kriegsspiel_server.knowledge.contacts import with_report, with_sightings
from kriegsspiel_server.knowledge.reckoning import reckoning
from kriegsspiel_server.knowledge.state import Knowledge, Looked, Sighting
from kriegsspiel_server.model.news import Appearance, Contact, Rout, SawBreak, Shook
from kriegsspiel_server.views.news.digest_parts import Outcome, first_few
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Formation, Morale
from tests.support.battle import alde

HERE = Hex(5, 5)
FOOT = Appearance("red", "infantry", 3000, formation=Formation.LINE)


def routed(*routs):
    outlook = alde().game.outlook("duval")
    return reckoning(evolve(outlook, knowledge=evolve(outlook.knowledge, routs=routs))).enemy_routed


def test_one_who_falls_without_being_made_out_is_not_counted():
    assert routed(Rout(0, SawBreak(HERE, Appearance(morale=Morale.BROKEN)))) == 0


def test_fugitives_who_are_met_again_are_counted_once():
    broke = Rout(0, Shook("b1", HERE, evolve(FOOT, name="Guard"), by_fire=True))
    assert routed(broke, Rout(6000, SawBreak(Hex(10, 5), FOOT))) == 3000


def test_a_result_of_two_sentences_counts_as_two():
    outcome = Outcome(("Blue wins. It is a rout.",))
    assert first_few((*outcome.sentences, "A.", "B.", "C.", "D.")).endswith("rout. A. B. C.")


def seen(time, *looks):
    sightings = tuple(Sighting(track, HERE, each) for track, each in enumerate(looks, 1))
    return with_sightings(Knowledge("me"), Looked(time, (), None, (), sightings, frozenset(), ()))


def reported(knowledge, time, looks):
    contact = Contact(1, HERE, time, 0, looks, "scout", 1)
    return [each.looks for each in with_report(knowledge, "scout", time, [contact]).contacts]


def test_troops_do_not_take_the_name_of_those_whom_they_may_have_relieved():
    knowledge = seen(1200, FOOT)
    knowledge = evolve(knowledge, contacts=(evolve(knowledge.contacts[0], as_of=2400),))
    assert reported(knowledge, 1200, evolve(FOOT, name="Guard")) == [FOOT]
    assert reported(knowledge, 2400, evolve(FOOT, name="Guard"))[0].name == "Guard"


def test_troops_seen_from_afar_are_not_taken_for_those_who_stood_there_before():
    assert reported(seen(2400, Appearance()), 1200, FOOT) == [Appearance()]
