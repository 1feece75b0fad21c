"""The arithmetic of volleys, charges and morale."""

from enum import Enum, auto

from attrs import frozen

from kriegsspiel_shared.hexes import Hex, direction, turn
from kriegsspiel_shared.rulebook import Cover, Formation, Kind, Morale, Rulebook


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


def volley_hits(
    rules: Rulebook, firer: Fighter, target: Fighter, rate: int, roll: int, *, seen: bool
) -> int:
    drill = rules.formations[target.formation]
    factors = [
        rules.fire.luck[roll - 2],
        rules.formations[firer.formation].fire,
        drill.under_guns if firer.kind.serves_guns else drill.under_muskets,
        target.cover.fire,
        *[rules.fire.tired] * firer.weariness,
    ]
    if firer.morale is Morale.SHAKEN:
        factors.append(rules.fire.shaken)
    if target.aspect is not Aspect.FRONT:
        factors.append(rules.fire.flank)
    if target.kind.serves_guns:
        # Gunners stand as far apart as skirmishers do.
        factors.append(rules.formations[Formation.SKIRMISH].under_guns)
    if not seen:
        factors.append(rules.fire.unseen)
    hits, scale = (firer.guns if firer.kind.serves_guns else firer.men) * rate, 1000
    for factor in factors:
        hits, scale = hits * factor, scale * 100
    return min(target.men, (hits + scale // 2) // scale)


def charge_edge(rules: Rulebook, charger: Fighter, target: Fighter) -> int:
    """What the charger adds to his 2d6, net of all that the target adds to his."""
    chart = rules.charge
    weight = max(1, charger.men * charger.kind.weight * 100)
    resistance = max(1, target.men * target.kind.weight * target.cover.weight)
    edge = sum(weight * 100 >= resistance * ratio for ratio in chart.odds)
    edge -= sum(resistance * 100 >= weight * ratio for ratio in chart.odds)
    edge += _heart(rules, charger) - _heart(rules, target)
    edge += {Aspect.FRONT: 0, Aspect.FLANK: chart.flank, Aspect.REAR: chart.rear}[target.aspect]
    drill = rules.formations[target.formation]
    if not charger.kind.mounted:
        return edge - drill.against_foot
    return edge + (chart.horse_in_cover if target.broken_ground else -drill.against_horse)


def _heart(rules: Rulebook, fighter: Fighter) -> int:
    shaken = rules.charge.shaken if fighter.morale is Morale.SHAKEN else 0
    return fighter.cool + shaken + rules.charge.tired * fighter.weariness


def morale_modifier(
    rules: Rulebook, *, lost_percent: int, weariness: int, flanked: bool, leader_near: bool
) -> int:
    chart = rules.morale
    return (
        chart.tired * weariness
        + chart.flanked * flanked
        + chart.leader_near * leader_near
        - lost_percent // chart.loss_step
    )


def worse(morale: Morale) -> Morale:
    return Morale.SHAKEN if morale is Morale.STEADY else Morale.BROKEN
