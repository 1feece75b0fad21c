"""Markup, escape codes and a direction override in every name."""

import json
import re

from tests.support.battle import foot, general, scenario_text

ACTIVE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u202e]")
NASTY = "a[/b]\x1b[2J[@click=app.quit]\u202e$x"
SHOWN = "a[/b]�[2J[@click=app.quit]�$x"


def nasty_scenario():
    blue = [
        general("blue", "5,5", name=f"C {NASTY}", briefing=NASTY),
        general("ney", "6,5", name=f"N {NASTY}", commands=f"K {NASTY}", seat=True),
        foot("div", "6,5", name=f"D {NASTY}", leader="ney"),
    ]
    source = scenario_text(
        places=[{"name": f"P {NASTY}", "at": "12,2", "points": 1}],
        top=f"situation = {json.dumps(NASTY)}",
        blue=blue,
        red=[foot("r", "7,5", name=f"R {NASTY}")],
    )
    source = source.replace('"Test"', json.dumps(NASTY))
    return source.replace(
        'id = "blue"\nretreat', f'id = "blue"\nname = {json.dumps(NASTY)}\nretreat'
    )
