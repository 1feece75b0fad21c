"""A small game of each scale. Blue, with Ney and the computer for an ally, fights Mack. Red's
commander is far off, with the troops in which the twins differ."""

from tests.support.battle import foot, general, guns, horse, scenario_text
from tests.support.campaign import wagons
from tests.support.skirmish import man, skirmish_text

HIDDEN = ("red", "lurker", "lurkers", "levy")
SECRETS = ("Zorberg", "Hruwitz")
"""For each twin, what the hidden troops are called."""
_COMMON = {"places": [{"name": "Mill", "at": "7,4", "points": 1}], "allies": {"green": ["blue"]}}


def _armies(twin, late, moved):
    """Red's numbers come to the same in both twins, since the result tells them."""
    blue = [general("blue", "4,4"), foot("b1", "6,4"), guns("b2", "5,5")]
    blue += [general("ney", "5,2", seat=True), horse("n1", "6,2", leader="ney")]
    blue += [foot("depot", "1,8", 90_000, arrives=late)]
    red = [general("red", "52,4"), general("mack", "10,4", seat=True)]
    red += [foot("m1", "8,4", leader="mack"), horse("m2", "9,6", leader="mack")]
    red += [general("lurker", "52,5"), foot("levy", "52,1", 90_000 - moved, arrives=late)]
    hidden = {"name": SECRETS[twin], "leader": "lurker"}
    red += [foot("lurkers", f"51,{5 + twin}", 3000 + moved, **hidden)]
    return {"blue": blue, "red": red, "green": [foot("g1", "3,7", 2000)]}


def battle(twin):
    rows = ["." * 20 + "~~" + "." * 26 + "ffff"] * 8
    return scenario_text("\n".join(rows), **_COMMON, **_armies(twin, "20:00", 999 * twin))


def campaign(twin):
    """Each end of the map has a road and its depots, so that nobody hidden goes hungry. The hidden
    troops are as many in both twins, or the weather would take a different toll."""
    rows = ["." * 20 + "~~" + "." * 26 + "ffff"] * 8
    rows[2] = rows[5] = "+" * 20 + "~~" + "." * 22 + "+" * 8
    armies = _armies(twin, "1809-06-01T00:00:00", 0)
    armies["blue"].append(wagons("train", "3,3"))
    depots = {"blue": ["1,3"], "red": ["14,3", "52,6"]}
    return scenario_text("\n".join(rows), scale="campaign", depots=depots, **_COMMON, **armies)


def skirmish(twin):
    rows = ["." * 30 + "##" + "." * 20] * 8
    rows[3] = rows[4] = "." * 10 + "#" + rows[0][11:]
    blue = [man("blue", "2,4"), man("b1", "4,4"), man("b2", "3,5")]
    blue += [man("ney", "3,2", seat=True), man("n1", "4,2", leader="ney")]
    red = [man("red", "52,4"), man("mack", "14,4", seat=True)]
    red += [man("m1", "13,3", leader="mack"), man("m2", "13,6", leader="mack")]
    red += [man("lurker", "52,5"), man("lurkers", f"51,{5 + twin}", name=SECRETS[twin])]
    green = [man("green", "1,7")]
    return skirmish_text("\n".join(rows), **_COMMON, blue=blue, red=red, green=green)


SCALES = (battle, campaign, skirmish)
