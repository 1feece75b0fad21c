"""A scenario's own charts, constants, kinds of unit and terrain."""

import json

import pytest

from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import load
from kriegsspiel_server.scenario.scales.defaults import load_scale
from kriegsspiel_server.scenario.validation.bounds import bounds_of
from kriegsspiel_shared.protocol.codec import pack, to_plain
from tests.support.battle import Battle, battle, foot, general, guns, horse, scenario_text, unit
from tests.support.skirmish import man, skirmish_text

ARMIES = {"blue": [foot("b", "2,2")], "red": [foot("r", "29,5")]}


def test_a_chart_can_be_replaced_and_help_tells_of_it():
    game = battle(
        top="[rules.command]\npool_tenths.Average = [10, 10, 10, 10, 10, 95]",
        blue=[general("blue", "1,1"), general("ney", "2,2"), foot("b", "2,2", leader="ney")],
        red=ARMIES["red"],
    )
    assert game.points("blue") == 10
    assert "1, 1, 1, 1, 1 or 9.5 points" in game.write("blue", "help points").text
    assert game.write("blue", "help house rules").text.splitlines()[1:] == [
        "  command.pool_tenths.average is 10, 10, 10, 10, 10, 95"
    ]
    assert game.game.theatre.rules.command.pool_tenths["good"][0] == 14
    assert pack(game.running.file.load()) == pack(game.running.table)


def test_a_temper_can_be_added_and_is_stored():
    blue = [general("blue", "1,1"), general("ney", "2,2", temper="reckless")]
    game = battle(top="[rules.temper.modifiers]\nreckless = 4", blue=blue, red=ARMIES["red"])
    stored = game.play().running.file.load().game
    assert stored.world.units["ney"].command.temper == "reckless"
    assert stored.theatre.rules.temper.modifiers["reckless"] == 4


def test_a_constant_can_be_replaced_and_help_tells_of_it():
    top = '[rules]\npulse_seconds = "1,800"\nmarch.crossing_men = 500\nfriction.simple = true'
    game = battle(top=top, **ARMIES)
    assert game.play().view("blue").status.clock.endswith("07:30:00")
    assert "30 minutes" in game.write("blue", "help turns").text
    assert "500 men" in (fighting := game.write("blue", "help fighting").text)
    assert "extra action" in fighting
    assert battle(**ARMIES).say("blue", "help house rules").code == "not-understood"


OWN = """
[rules.kinds]
cavalry = false
[rules.kinds.camels]
like = "cavalry"
noun = "camelry"
aliases = ["dromedaries"]
paces.column = { road = 750, open = 750 }
[terrain.d]
name = "dunes"
difficult = true
cover = 1
"""


def test_a_scenario_may_have_its_own_kinds_of_unit_and_terrain():
    game = battle(
        "\n".join([". . . d d d . . . . . . . . . ."] * 3),
        top=OWN,
        blue=[unit("camels", "c", "1,2", strength=500)],
        red=[foot("r", "16,2")],
    )
    game.write("blue", "all dromedaries: march to 3,2")
    assert game.play().at("c") == "3,2"
    assert "camelry   750 m a pulse" in game.write("blue", "help kinds").text
    assert "dunes  slow; lets 75% of fire through" in game.write("blue", "help ground").text
    assert "cavalry" not in game.game.theatre.rules.kinds


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            "[rules.command]\npool_tenths.good = [14, 16, 18, 20, 22] #!",
            "has 6 cells, and this has 5",
        ),
        ("[rules.command]\npool_tenths.good = [1.4, 1, 1, 2, 2, 2] #!", "in tenths"),
        (
            "[rules.command]\npool_tenths.superb = [1, 1, 1, 2, 2, 2] #!",
            "'good', 'average' or 'poor'",
        ),
        ("[rules.wounds.locations] #!\nhead.share = 30", "come to 100, and they come to 109"),
        ("[rules.wounds.locations]\nhead.kia = 90 #!", "more than 100"),
        ("[rules.kinds.infantry]\npaces.column = { road = 0, open = 0 } #!", "zero everywhere"),
        ("[rules.kinds.infantry]\npaces.line.road = 0 #!", "both be zero"),
        ("[rules.kinds.ogres] #!\nnoun = 'ogres'", "needs 'paces'"),
        ("[rules.kinds.ogres]\nlike = 'trolls' #!", "'hq', 'infantry'"),
        ("[rules.kinds.ogres] #!\nlike = 'infantry'", "could not tell it from 'infantry'"),
        ("[rules.kinds] #!\nhq = false", "a kind for generals"),
        ("[rules.fire]\nluck = [100] #!", "11 cells"),
        ("[rules.fire]\nflanc = 150 #!", "Do you mean 'flank'?"),
        ("[rules.beats]\nlead = 0 #!", "from 1 to 50"),
        ("[rules.temper] #!\nhold_up_to = 12", "must rise"),
        ("[rules.persons] #!\ndash_metres = 5", "no such rules"),
        ("[rules.wounds.courses.WIA]\nphysician.becomes = 'WIA' #!", "never end"),
        ("[terrain.xx] #!\nname = 'bog'", "one character"),
        ("[terrain.x]\nname = 'bog'\nhazard = 'leeches' #!", "no 'leeches'"),
        ("[terrain.x] #!\nname = 'bog'\ncover = 9", "from 0 to 3"),
        ("[terrain.x]\nname = 'woods' #!", "called that too"),
        ("[terrain.x]\nname = 'bog'\ncolour = 'red on blue' #!", "#6b8e23"),
        ("[rules.command]\nflat_points.good = [0, 0, 0, 0, 0, 0] #!", "every cell is zero"),
        ("[rules.heroism]\nsuccess = -5 #!", "from 1 to 10"),
        ("[rules.heroism] #!\nsuccess = 3", "no less than"),
        ("[rules.hazards]\ntopple_up_to = 77 #!", "from 0 to 6"),
        ("[rules]\ncover = [] #!", "too few"),
        ("[rules]\ncommand = 3 #!", "should be a table"),
    ],
)
def test_one_that_makes_no_sense_is_refused_with_its_line(text, fault):
    source = scenario_text(top=text, **ARMIES)
    line = next(n for n, each in enumerate(source.split("\n"), start=1) if each.endswith("#!"))
    with pytest.raises(ScenarioError) as error:
        load(source)
    assert [each.line for each in error.value.faults if fault in each.text][:1] == [line], (
        error.value
    )


def as_toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items() if v is not None)
        return "{" + ", ".join(pairs) + "}"
    return (
        f"[{', '.join(map(as_toml, value))}]"
        if isinstance(value, list | tuple)
        else json.dumps(value)
    )


def fight(scale, figures):
    top = "\n".join(f"{key} = {as_toml(value)}" for key, value in figures.items())
    if scale == "skirmish":
        blue = [
            man("blue", "2,2", orders="throw at 7,3, then run to 9,2"),
            man("ames", "3,4", "gunner"),
        ]
        red = [man("red", "9,3", radio=True), man("cat", "8,5", "beast", orders="charge")]
        text = skirmish_text(". . g - . w . R H ! . .\n" * 6, top=top, blue=blue, red=red)
    else:
        blue = [general("blue", "1,3"), general("ney", "3,3", temper="rash", orders="attack 7,3")]
        blue += [
            arm(arm.__name__, at, leader="ney")
            for arm, at in ((foot, "4,3"), (horse, "4,2"), (guns, "3,4"))
        ]
        text = scenario_text(
            ". . . f . = T . ! . . .\n" * 6, top=top, blue=blue, red=[foot("r", "7,3")]
        )
    game = Battle(text, seed="house")
    game.say("blue", "me: cheer, risk 0")
    for _ in range(2):
        game.say("umpire", "resolve")
    game.say("umpire", "why")
    game.say("umpire", "end blue")
    return game.view("blue")


@pytest.mark.parametrize("scale", ["battle", "skirmish"])
def test_the_whole_scale_written_out_as_house_rules_changes_nothing(scale):
    plain = to_plain(load_scale(scale))
    assert fight(scale, {key: plain[key] for key in ("rules", "terrain")}) == fight(scale, {})


def figures_in(value, path=()):
    if isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from figures_in(each, (*path, key))
    elif type(value) is int:
        yield path


def at_its_bound(scale, path, end):
    """Whether it was played. If not, it was refused."""
    figures = json.loads(json.dumps(to_plain(load_scale(scale))))
    inner = figures
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = bounds_of(path, figures["hex_metres"])[end]
    try:
        return fight(scale, {path[0]: {path[1]: figures[path[0]][path[1]]}}) is not None
    except ScenarioError:
        return False


def every_figure(scale):
    return [path for path in figures_in(to_plain(load_scale(scale))) if len(path) > 1]


@pytest.mark.parametrize("scale", ["battle", "skirmish"])
@pytest.mark.long
def test_a_figure_at_either_bound_is_refused_or_can_be_played(scale):
    sample = every_figure(scale)[::23]
    assert sum(at_its_bound(scale, path, n % 2) for n, path in enumerate(sample)) > len(sample) / 2


def test_a_key_that_a_released_scenario_may_have_still_loads():
    top = "[rules.succession]\nkilled_up_to = 3\npulses = 2"
    text = scenario_text(top=top, blue=[foot("b", "2,2")], red=[foot("r", "20,2")])
    assert load(text).game.setup.theatre.rules.succession.pulses == 2
