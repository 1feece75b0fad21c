import pytest

from tests.support.scenario_files import faults, made, scenario

SOURCE = scenario(blue='"blue.csv"')
CLEAN = (
    "id,name,kind,at,leader,strength,seat,orders\n"
    'ney,Ney,hq,"2,10",,,,\n'
    'foy,Général Foy,hq,"2,9",ney,,true,march to Mill\n'
    'b1,1st Division,infantry,"3,9",foy,5200,,\n'
)
SEMICOLONS = CLEAN.replace(",", ";").replace('"2;10"', "2,10").replace(';9"', ',9"')
FORMS = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16 with tabs": SEMICOLONS.replace(";", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "semicolons": SEMICOLONS,
    "Excel's hint": "sep=;\n" + SEMICOLONS,
    "capitals": CLEAN.replace("id,name,kind", "ID,Name,KIND").replace("infantry", "Infantry"),
    "stray spaces": CLEAN.replace("id,name,", " id , name ,").replace("foy,5200", " foy , 5200 "),
    "a comma in thousands": CLEAN.replace("5200", '"5,200"'),
    "a space in thousands": CLEAN.replace("5200", "5 200"),
    "a narrow space": CLEAN.replace("5200", "5\u202f200"),
    "empty rows": CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "a title": "Blue's forces, May 1809,,,,,\n\n" + CLEAN,
    "a total": CLEAN + "Total,,,,,5200,,\n",
    "a tick": CLEAN.replace("true", "x"),
    "remarks": CLEAN.replace("orders", "orders,Remarks").replace("5200,,", "5200,,,veterans"),
    "a Polish TRUE": CLEAN.replace("true", "PRAWDA"),
    "a Russian TRUE and FALSE": CLEAN.replace("true", "ИСТИНА").replace("5200,", "5200,ЛОЖЬ"),
    "a Spanish TRUE": CLEAN.replace("true", "VERDADERO"),
    "a German TRUE": CLEAN.replace("true", "WAHR"),
    "sorted with its header": "".join(sorted(CLEAN.splitlines(keepends=True))),
    "a wide title": "By,Jomini,1809,May,3,draft\n" + CLEAN,
    "a comment": CLEAN + "# the rest, and the guns, come later\n",
    "notes that begin with #": "notes," + CLEAN.replace("\n", "\n#3 in the book,", 3),
    "prose that names kinds": CLEAN.replace("orders", "orders,notes").replace(
        "5200,,", '5200,,,"Send:\nguns, infantry, cavalry, and all"'
    ),
    "spare columns": CLEAN.replace("\n", ",,\n"),
}


def units(folder, sheet):
    return made(folder, SOURCE, {"blue.csv": sheet}).game.world.units


def test_a_sheet_gives_the_units(tmp_path):
    game = made(tmp_path, SOURCE, {"blue.csv": CLEAN}).game
    b1, foy = game.world.units["b1"], game.world.units["foy"]
    assert (b1.strength, b1.at, b1.leader, foy.name) == (5200, (3, 9), "foy", "Général Foy")
    assert foy.duty and "foy" in game.setup.seats


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, form):
    assert units(tmp_path, FORMS[form]) == units(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("sheet", "line", "words"),
    [
        (CLEAN.replace("strength", "strenght"), 1, "strength"),
        (CLEAN.replace("kind", "Type"), 1, "Do you mean 'kind'"),
        (CLEAN.replace("leader", "Commander"), 1, "Do you mean 'leader'"),
        (CLEAN.replace("march to Mill", "advance on Eichen"), 3, "no place called 'Eichen'"),
        (CLEAN.replace("seat", "name"), 1, "heads two columns"),
        (CLEAN.replace("infantry", "infantery"), 4, "infantry"),
        (CLEAN.replace("5200", "5.2"), 4, "5.2"),
        (CLEAN.replace("5200,,", "5,200,,x"), 4, "needs quotes"),
        ("\n\n" + CLEAN.replace("foy,5200", "fay,5200"), 6, "fay"),
        (CLEAN.replace("true", "TIESA"), 3, "a spreadsheet may translate TRUE"),
        (CLEAN.replace("1st Division", "Jan-95"), 4, "made the date Jan-95"),
        (CLEAN.replace("1st Division", "#NAME?"), 4, "a spreadsheet's error"),
        (CLEAN.replace("b1,", "#REF!,"), 4, "a spreadsheet's error"),
        (CLEAN + "b2;Guards;infantry;Mill;foy;900\n", 5, "all in one cell"),
        (CLEAN + '"b2,Guards,infantry,""3,8"",foy,900"\n', 5, "all in one cell"),
        (CLEAN.replace("5200,,", '5200,,"hold\nb2,Guards,infantry,Mill,foy,900'), 4, "quote"),
        ("Ney,hq\n", 1, "no row has the headers"),
    ],
)
def test_a_fault_names_the_sheet_and_its_line(tmp_path, sheet, line, words):
    first = faults(tmp_path, SOURCE, {"blue.csv": sheet})[0]
    assert (first.file, first.line) == ("blue.csv", line)
    assert words in first.text


def test_a_workbook_is_refused_by_name(tmp_path):
    (fault,) = faults(tmp_path, SOURCE, {"blue.csv": b"PK\x03\x04..."})
    assert "Save its sheet as CSV" in fault.text


def at_hexes(separator, *hexes):
    rows = ["id;name;kind;at;leader", f'ney;Ney;hq;"{hexes[0]}";']
    rows += [f'g{n};General {n};hq;"{at}";ney' for n, at in enumerate(hexes[1:])]
    return {"blue.csv": "\n".join(rows).replace(";", separator)}


@pytest.mark.parametrize(
    ("separator", "others"),
    [(",", ["9,9"]), (";", ["9,9"]), (";", ["2,2"]), ("\t", []), (";", ["9,2", "9,9"])],
)
def test_a_hex_that_may_have_lost_its_zero_is_refused(tmp_path, separator, others):
    (fault,) = faults(tmp_path, SOURCE, at_hexes(separator, "9,1", *others))
    assert (fault.file, fault.line) == ("blue.csv", 2)
    assert "may have made 9,1 of 9,10" in fault.text


@pytest.mark.parametrize(("separator", "others"), [(";", ["9,2"]), (",", ["9,2"]), (",", [])])
def test_it_loads_with_a_warning_where_the_sheet_points_to_it(tmp_path, separator, others):
    read = made(tmp_path, SOURCE, at_hexes(separator, "9,1", *others))
    assert read.game.world.units["ney"].at == (9, 1)
    assert [each.line for each in read.warnings if each.serious] == [2]


@pytest.mark.parametrize(
    ("hexes", "at"), [(["9,1", "9,10"], (9, 1)), (["[9,1]", "9,9"], (9, 1)), (["9,2"], (9, 2))]
)
def test_a_hex_that_cannot_have_lost_a_zero_is_not_doubted(tmp_path, hexes, at):
    read = made(tmp_path, SOURCE, at_hexes(";", *hexes))
    assert read.game.world.units["ney"].at == at
    assert not any("spreadsheet" in each.text for each in read.warnings)


def test_nor_is_one_that_is_given_as_column_and_row(tmp_path):
    sheet = (
        "id;name;kind;column;row;leader;strength\nney;Ney;hq;2;1\nb1;Foot;infantry;2.0;2.0;Ney;900"
    )
    assert made(tmp_path, SOURCE, {"blue.csv": sheet}).warnings == ()


def test_a_leader_may_be_given_by_his_name(tmp_path):
    assert units(tmp_path, CLEAN.replace("foy,5200", "Général Foy,5200"))["b1"].leader == "foy"
