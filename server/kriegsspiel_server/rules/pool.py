"""The command pool, and the price of a command."""

from kriegsspiel_shared.rulebook.battle import CommandRules, PoolKind, Rating


def pool_points(rules: CommandRules, rating: Rating, die: int, leaders: int) -> int:
    """The multiplier times the leaders, rounded up. Tenths keep floats out of the rounding."""
    return -(-rules.pool_tenths[rating][die - 1] * leaders // 10)


def pool_for(rules: CommandRules, rating: Rating, die: int, leaders: int) -> int:
    """By the flat chart, the roll gives points outright."""
    flat = rules.pool is PoolKind.FLAT
    return rules.flat_points[rating][die - 1] if flat else pool_points(rules, rating, die, leaders)


def command_price(rules: CommandRules, rating: Rating, metres: int) -> int | None:
    """1 within the commander's radius, 2 within twice that, and None beyond."""
    radius = rules.commander_radius_metres[rating]
    if metres <= radius:
        return 1
    return 2 if metres <= 2 * radius else None
