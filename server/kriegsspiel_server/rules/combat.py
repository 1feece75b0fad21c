"""The arithmetic of volleys and charges."""

from enum import Enum, auto

from attrs import frozen

from kriegsspiel_shared.geometry.hexes import Hex, direction, turn
from kriegsspiel_shared.rulebook.battle import Cover, Formation, Kind, Morale
from kriegsspiel_shared.rulebook.rulebook import Rulebook

Factors = dict[str, int]
"""Each by name, so that the umpire can be told why."""

_USUAL_COOL = 10
_WORST_FIRE = 40


class Aspect(Enum):
    FRONT = auto()
    FLANK = auto()
    REAR = auto()


def aspect(at: Hex, facing: int, enemy: Hex) -> Aspect:
    """Three sides of a hex are the front, two the flanks and one the rear."""
    sides_away = turn(facing, direction(at, enemy))
    return Aspect.FRONT if sides_away <= 1 else Aspect.FLANK if sides_away == 2 else Aspect.REAR


@frozen
class Fighter:
    """A body of troops as one particular enemy meets it."""

    kind: Kind
    men: int
    guns: int
    cool: int
    formation: Formation
    morale: Morale
    weariness: int
    cover: Cover
    aspect: Aspect
    """The side of it that the enemy is on."""
    broken_ground: bool
    """It stands among houses, trees or the like, where horses cannot charge home."""


def fire_rate(kind: Kind, metres: int, hex_metres: int) -> int:
    """Hits for a thousand firers. The shortest band always reaches the next hex."""
    return next((band.hits for band in kind.fire if metres <= max(band.metres, hex_metres)), 0)


def volley_factors(rules: Rulebook, firer: Fighter, target: Fighter, *, seen: bool) -> Factors:
    """Percentages."""
    drill = rules.formations[target.formation]
    factors = {
        f"firing in {firer.formation}": rules.formations[firer.formation].fire,
        f"target in {target.formation}": (
            drill.under_guns if firer.kind.serves_guns else drill.under_muskets
        ),
        "cover": target.cover.fire,
    }
    if training := rules.fire.each_cool * (firer.cool - _USUAL_COOL):
        factors["training"] = max(_WORST_FIRE, 100 + training)
    for level in range(firer.weariness):
        factors["very " * level + "tired"] = rules.fire.tired
    if firer.morale is Morale.SHAKEN:
        factors["shaken"] = rules.fire.shaken
    if target.aspect is not Aspect.FRONT:
        factors["into a flank"] = rules.fire.flank
    if target.kind.serves_guns:
        # Gunners stand as far apart as skirmishers do.
        factors["at gunners"] = rules.formations[Formation.SKIRMISH].under_guns
    if target.kind.mounted and rules.fire.at_horse != 100:
        factors["at horse"] = rules.fire.at_horse
    if not seen:
        factors["target unseen"] = rules.fire.unseen
    return factors


def volley_hits(rules: Rulebook, firers: int, rate: int, factors: Factors, roll: int) -> int:
    hits, scale = firers * rate, 1000
    for factor in (rules.fire.luck[roll - 2], *factors.values()):
        hits, scale = hits * factor, scale * 100
    return (hits + scale // 2) // scale


def charge_edge(rules: Rulebook, charger: Fighter, target: Fighter) -> Factors:
    """What the charger adds to his 2d6, net of all that the target adds to his."""
    chart = rules.charge
    weight = max(1, charger.men * charger.kind.weight * 100)
    resistance = max(1, target.men * target.kind.weight * target.cover.weight)
    edge = {
        "odds": sum(weight * 100 >= resistance * ratio for ratio in chart.odds)
        - sum(resistance * 100 >= weight * ratio for ratio in chart.odds),
        "difference in Cool": charger.cool - target.cool,
        "shaken": chart.shaken if charger.morale is Morale.SHAKEN else 0,
        "target shaken": -chart.shaken if target.morale is Morale.SHAKEN else 0,
        "difference in fatigue": chart.tired * (charger.weariness - target.weariness),
        "flank": chart.flank if target.aspect is Aspect.FLANK else 0,
        "rear": chart.rear if target.aspect is Aspect.REAR else 0,
    }
    drill, mounted = rules.formations[target.formation], charger.kind.mounted
    if mounted and target.broken_ground:
        return edge | {"horse in broken ground": chart.horse_in_cover}
    stand = drill.against_horse if mounted else drill.against_foot
    return edge | {f"target in {target.formation}": -stand}


def worse(morale: Morale) -> Morale:
    return Morale.SHAKEN if morale is Morale.STEADY else Morale.BROKEN
