"""What orders may say at each scale. Nothing else in this package asks the scale."""

from attrs import frozen

from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale


@frozen
class Dialect:
    has_short_orders: bool = False
    """Orders are read by the grammar in `skirmish/`, and not by `orders.lark`."""
    has_days: bool = False
    """A time may name its day, or fall tomorrow, and whole hours are written as hours."""
    has_forced_marches: bool = False
    longest_wait: tuple[int, str] = (12 * 3600, "twelve hours")
    """In seconds, and in words."""


_DIALECTS = {
    Scale.BATTLE: Dialect(),
    Scale.CAMPAIGN: Dialect(
        has_days=True, has_forced_marches=True, longest_wait=(7 * 86_400, "week")
    ),
    Scale.SKIRMISH: Dialect(has_short_orders=True),
}


def dialect(rules: Rulebook) -> Dialect:
    return _DIALECTS[rules.scale]
