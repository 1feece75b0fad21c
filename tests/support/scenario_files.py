"""A scenario in a folder, with the files that it names."""

import pytest

from kriegsspiel_server.scenario.faults import ScenarioError
from kriegsspiel_server.scenario.loading import open_scenario

FIELD = 'terrain = """\n' + ". . . . . . . . . . . .\n" * 12 + '"""'
BLUE = """[
  { id = "ney", name = "Ney", kind = "hq", at = "2,2" },
  { id = "b1", name = "Grenadiers", kind = "infantry", at = "2,2", leader = "ney", strength = 900 },
]"""


def scenario(ground=FIELD, blue=BLUE, places='{ name = "Mill", at = "3,3", points = 1 }'):
    return f"""format = 1
title = "Mill"
scale = "battle"
start = 1809-05-03T08:00:00
ends = "12:00"
[map]
{ground}
places = [{places}]
[[sides]]
id = "blue"
name = "Blue"
units = {blue}
[[sides]]
id = "red"
name = "Red"
briefing = "Hold the far bank."
units = [
  {{ id = "mack", name = "Mack", kind = "hq", at = "5,4" }},
  {{ id = "r1", name = "Pandours", kind = "infantry", at = "5,4", leader = "mack", strength = 9 }},
]
"""


def made(folder, source, files=None):
    for name, data in {"mine.toml": source, **(files or {})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return open_scenario(str(folder / "mine.toml"), thorough=True)


def faults(folder, source, files=None):
    with pytest.raises(ScenarioError) as raised:
        made(folder, source, files)
    return raised.value.faults
