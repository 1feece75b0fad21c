"""What points buy."""

from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.view import Briefing


def is_flat(briefing: Briefing) -> bool:
    """Whether each unit takes a point to act in a pulse, and a command costs nothing."""
    return briefing.rulebook.command.pool is PoolKind.FLAT


def reach(briefing: Briefing, radius: int) -> int:
    """How far off a leader may be, and be commanded as cheaply as if he were at hand."""
    return 2 * radius if is_flat(briefing) else radius
