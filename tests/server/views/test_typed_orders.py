from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.states import UnitNote
from kriegsspiel_shared.typed_orders import Step, Verb
from tests.support.battle import Battle, foot, general, scenario_text


def battle():
    blue = [general("blue", "3,5"), general("ney", "4,5"), foot("line", "4,5", leader="ney")]
    blue += [general("far", "20,1"), foot("light", "20,1", leader="far")]
    places = [{"name": "Mill", "at": "6,5"}]
    return Battle(scenario_text(places=places, blue=blue, red=[foot("guard", "30,9")]))


def shown(game, seat, unit):
    return next(each for each in game.view(seat).picture.units if each.id == unit)


def test_a_line_on_the_desk_has_its_steps_places_and_manner():
    game = battle()
    game.write(
        "blue", "ney: march to 500 m east of Mill, then attack Mill; engage on contact", "bid 1"
    )
    order, bid = (line.order_data for line in game.view("blue").desk.written)
    # A hex is 250 m, so 500 m east of 6,5 is 8,5.
    assert order.steps == (
        Step(Verb.MARCH, Hex(8, 5), "Mill"),
        Step(Verb.ATTACK, Hex(6, 5), "Mill"),
    )
    assert (order.places, order.confirmed, bid) == (("Mill",), False, None)
    assert order.on_contact == "engage"
    assert to_plain(order)["steps"][0]["verb"] == "march"


def test_an_order_is_confirmed_and_done_only_when_its_writer_has_word():
    game = battle()
    game.write("blue", "ney: march to Mill", "far: march to 21,1")
    game.play()
    assert shown(game, "blue", "ney").told_data.confirmed
    far = shown(game, "blue", "far")
    assert far.told_data.steps == (Step(Verb.MARCH, Hex(21, 1)),)
    assert not far.told_data.confirmed
    assert far.order_data.is_only(Verb.HOLD)
    game.play(2)
    assert shown(game, "umpire", "ney").order_data.done


def test_a_skirmish_order_names_its_hex_and_its_bearing():
    game = Battle(read_source("street-crossing"))
    seat = next(iter(game.game.setup.musters.values())).commander
    here = shown(game, seat, seat).at
    game.write(seat, f"me: crawl to {here}, then face north")
    (line,) = game.view(seat).desk.written
    assert line.order_data.steps == (Step(Verb.CRAWL, here), Step(Verb.FACE, detail="north"))


def test_each_note_has_its_code():
    units = Battle(read_source("waterloo")).view("umpire").picture.units
    assert all(len(unit.notes) == len(unit.note_codes) for unit in units)
    expected = [unit for unit in units if unit.state == "expected"]
    assert {unit.note_codes[-1] for unit in expected} == {UnitNote.DUE}
