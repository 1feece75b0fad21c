import codecs

import pytest

from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.formats.decoding import decode
from kriegsspiel_server.scenario.formats.source import read_source
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.protocol.codec import to_plain
from tests.support.battle import foot, general, open_ground, scenario_text

ALDE = read_source("alde")


def changed(old, new):
    assert old in ALDE
    return ALDE.replace(old, new, 1)


def faults(source):
    with pytest.raises(ScenarioError) as error:
        load(source)
    return error.value.faults


def test_alde_reads_as_it_is_written():
    game = load(ALDE).game
    ground, units = game.setup.theatre.ground, game.world.units
    assert (ground.columns, ground.rows, ground.at(ground.places[7].at).crossing) == (30, 20, True)
    assert list(game.setup.seats) == ["duval", "marchand", "leclerc", "hohenberg", "weiss"]
    assert (units["r1"].at, units["r1"].cool, units["b2"].cool) == ((17, 10), 12, 10)
    assert (units["lindner"].arrives, units["r4"].troops.garrison, units["b3"].guns) == (
        7200,
        True,
        24,
    )
    assert game.setup.leaders_under == {"duval": 3, "hohenberg": 3}


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('title = "The', 'titel = "The', "unknown key 'titel'. Do you mean 'title'?"),
        ("strength = 5200", "strenght = 5200", "unit b1: unknown key 'strenght'"),
        (", strength = 4800", "", "unit b2: 'strength' is missing"),
        ("strength = 4500", "strength = -1", "from 1 to 1,000,000, not '-1'"),
        ("strength = 4500", 'strength = "4.5"', "whole number"),
        ("strength = 4500", "strength = 4,500", "without separators"),
        ('kind = "cavalry",   at = "8,8"', 'kind = "dragon", at = "8,8"', "cannot be 'dragon'"),
        ('at = "9,10"', 'at = "31,10"', "off the map"),
        ('at = "9,10"', 'at = "16,1"', "water"),
        ('at = "Westheim"', 'at = "Westhiem"', "Do you mean 'Westheim'?"),
        ('"9,10", leader = "marchand"', '"9,10", leader = "weiss"', "no unit of this side"),
        ('"8,10", leader = "duval"', '"8,10", leader = "marchand"', "under its own command"),
        ('"7,13", leader = "duval"', '"7,13"', "cannot both command"),
        ('id = "b2"', 'id = "B1"', "another unit has the id"),
        ('id = "b2"', 'id = "umpire"', "reserved"),
        ('name = "Hussars"', 'name = "Hussars: 2"', "could not be written in an order"),
        ('"Chapel Hill"', '"St Remy"', "could not tell it from the place 'Saint-Rémy'"),
        ('orders = "hold"', 'orders = "march to Atlantis"', "no place called 'Atlantis'"),
        ('temper = "cautious", arrives = "09:00"', 'arrives = "25:00"', "a time such as"),
        ("strength = 4800", "strength = 4800, garrison = true", "town or fort"),
        ("strength = 4800", "strength = 4800, seat = true", "only a leader"),
        ('at = "20,10"', 'at = "9,10"', "enemy troops stand at 9,10"),
        ('scale = "battle"', 'scale = "galactic"', "It may be 'battle'"),
        ('fog = "commander"', 'fog = "none"', "'fog' cannot be 'none'"),
        ("format = 1", "format = 2", "Upgrade"),
        ('title = "The Crossings of the Alde"', "title = “The Alde”", "straight quotes"),
        (". f f f f . T", ". f f x f . T", "row 4 of 'terrain' has 'x' in column 9"),
        (" + + + + T + +", " + + + T + +", "row 10 of 'terrain' has 29 hexes"),
        ("0 0 0 0 1 1 1 1 1 0", "0 0 0 0 1 1 a 1 1 0", "row 7 of 'height'"),
        ("start = 1809-05-03T07:00:00", 'start = "03/05/1809 07:00"', "the day or the month"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, says):
    fault, *others = faults(changed(old, new))
    assert says in fault.text
    assert fault.line == ALDE[: ALDE.index(old)].count("\n") + 1
    assert not others


def test_every_fault_is_reported_at_once_in_order():
    source = changed("cool = 9", "cool = 99").replace("points = 5", "points = true")
    assert [fault.text.split(":")[0] for fault in faults(source)] == ["place Aldenau", "unit b5"]


def test_lines_are_right_in_arrays_of_tables_too():
    source = ALDE[: ALDE.index("[[sides]]")] + "\n".join(
        f'[[sides]]\nid = "{side}"\n[[sides.units]]  # [a "comment"\nid = "{side}1"\nname = "A"\n'
        f'arrives = 1809-05-03 08:00:00\nkind = "{kind}"\nat = [2, 2]'
        for side, kind in (("a", "hq"), ("b", "wizard"))
    )
    (fault,) = faults(source)
    assert source.split("\n")[fault.line - 1] == 'kind = "wizard"'


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + ALDE.encode(),
        ALDE.replace("\n", "\r\n").encode("utf-16"),
        ALDE.encode("utf-16-be"),
        f"```toml\n{ALDE}\n```\n".encode(),
        ALDE.replace("\n", "\r").encode("cp1252"),
        ALDE.replace("é", "e\u0301").encode(),
        ALDE.replace(" = ", "\u00a0=\u00a0").encode(),
        ALDE.replace("strength = 5200", 'Strength = " 5,200"').encode(),
        ALDE.replace("strength = 5200", 'strength = "5 200"').encode(),
        ALDE.replace('"infantry"', '" Infantry "').replace('"duval",   ', '"duval ",').encode(),
        ALDE.replace('leader = "duval"', 'leader = "Duval"').encode(),
        ALDE.replace("1809-05-03T07:00:00", '"1809-05-03 07:00"').encode(),
        ALDE.replace('"09:00"', '"9am"').replace('"9,10"', '"9, 10"').encode(),
        ALDE.replace('"09:00"', "09:00:00").replace('"9,10"', "[9, 10]").encode(),
        ALDE.replace('at = "Saint-Rémy"', 'at = "st remy"').encode(),
        ALDE.replace("\n . . . . . + . .", "\n\n\t. . . . . + . .").encode(),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_save_or_type_it_reads_like_the_clean_one(data):
    assert to_plain(load(decode(data).text).game) == to_plain(load(ALDE).game)


@pytest.mark.parametrize(
    "source", ["", "a = " + "[" * 5000, "a = " + "9" * 5000, "sides = 1\nmap = 2"]
)
def test_nonsense_is_refused_without_a_crash(source):
    assert faults(source)


def test_a_second_division_in_one_hex_stands_beside_it_and_that_is_remarked():
    scenario = load(changed('at = "8,11"', 'at = "9,10"'))
    assert scenario.game.world.units["b2"].at != (9, 10)
    assert "9,10 is full" in scenario.warnings[0].text


@pytest.mark.long
def test_the_limits_on_maps_units_seats_and_sides():
    def sized(columns=9, units=1, seats=0, sides=2):
        blue = [general(f"g{n}", "1,1", seat=n < seats) for n in range(units)]
        others = {f"side{n}": [foot(f"f{n}", f"{n + 2},1")] for n in range(sides - 1)}
        return scenario_text(open_ground(columns, 1), blue=blue, **others)

    assert load(sized(500, 4985, 192, 8)).game.setup.theatre.ground.columns == 500
    assert "at most 500 x 500" in faults(sized(501))[0].text
    assert "at most 5,000 units" in faults(sized(units=4998))[0].text
    assert "at most 200 seats" in faults(sized(units=199, seats=199))[0].text
    assert "at most 8 sides" in faults(sized(20, sides=9))[0].text


def test_a_file_that_is_too_large_or_is_not_there_is_refused(tmp_path):
    large = tmp_path / "large.toml"
    large.write_bytes(b"#" * (limits.SCENARIO_BYTES + 1))
    for name, says in ((large, "8 MiB"), ("adle", "Do you mean alde"), (tmp_path, "Cannot read")):
        with pytest.raises(ScenarioError, match=says):
            read_source(str(name))


def test_a_misspelt_scale_is_one_fault_and_not_one_for_each_unit():
    with pytest.raises(ScenarioError) as error:
        load(read_source("street-crossing").replace('"skirmish"', '"skirmsh"'))
    assert ["'scale' cannot be" in fault.text for fault in error.value.faults] == [True]


@pytest.mark.parametrize(
    ("leader", "says"),
    [("weiss", "has the id 'weiss'"), ("r1", "has the id 'r1'"), ("b1", "under its own command")],
)
def test_orders_are_not_read_for_an_army_whose_chain_of_command_is_broken(leader, says):
    (line,) = (line for line in ALDE.splitlines() if 'id = "b1"' in line)
    stray = line.replace('leader = "marchand"', f'leader = "{leader}", orders = "hold"')
    (fault,) = faults(changed(line, stray))
    assert says in fault.text
