"""What differs by scale in a draft: the landscape, the forces, and the advice in its comments."""

from collections.abc import Callable

from attrs import frozen

from kriegsspiel_server.generator.armies import Placer, Row, army, section
from kriegsspiel_server.generator.terrain import Landscape
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.rulebook import Scale

_BATTLE_ADVICE = """\
# One unit, the commander, has no leader. "at" is "column,row" or a place. Keep troops near their
# leader. A unit may also have cool = 12, arrives = "10:00", or orders = "march to {place}".
# A leader's rating is good, average or poor, and his temper timid, cautious, steady, bold or rash.
# With seat = true a person may play him. The kinds are {kinds}.
"""
_SKIRMISH_ADVICE = """\
# The first man leads. "at" is "column,row" or a place. A man may also have cool = 12,
# weapon = "pistol", grenades = 2, radio = true, or seat = true for a person to play him.
# The kinds are {kinds}.
"""
_HOUSES = ("Inn", "Forge", "Bakery", "School", "Dairy", "Granary", "Stables", "Parsonage")


@frozen
class DraftScale:
    """The defaults are a battle's."""

    landscape: Landscape = Landscape()
    forces: Callable[[Placer, str, Hex], list[Row]] = army
    side_name: str = "Army of the {edge}"
    side_keys: str = ""
    advice: str = _BATTLE_ADVICE
    ends: str = '# ends = "16:00"   # without it, the dice decide how long it lasts'


DRAFT_SCALES: dict[str, DraftScale] = {
    Scale.BATTLE: DraftScale(),
    Scale.CAMPAIGN: DraftScale(
        side_keys='depots = ["{home}"]   # where its food comes from\n',
        ends="ends = 1809-05-07T20:00:00",
    ),
    Scale.SKIRMISH: DraftScale(
        Landscape(rough="g", hexes_per_rough=90, hill_levels=1, town_hexes=False, houses=_HOUSES),
        section,
        side_name="{side} Squad",
        advice=_SKIRMISH_ADVICE,
        ends='ends = "08:05"',
    ),
}
