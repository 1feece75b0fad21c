"""The red die, the initiative and the uncertain end."""

from collections.abc import Callable, Iterable, Mapping

from kriegsspiel_server.model.ids import SideId
from kriegsspiel_shared.rulebook.battle import EndRules


def turn_ends(red_die: int, coming_pulse: int) -> bool:
    return red_die <= coming_pulse


def order_of_play(
    totals: Mapping[SideId, int], would_go_first: Mapping[SideId, bool]
) -> tuple[SideId, ...] | None:
    """The winner first or last as he chose, and the rest by their totals. None on a tie."""
    winner, *others = sorted(totals, key=lambda side: -totals[side])
    if others and totals[others[0]] == totals[winner]:
        return None
    return (winner, *others) if would_go_first[winner] else (*others, winner)


def least_turns(rules: EndRules, roll_2d10: Callable[[], int]) -> int:
    while (turns := roll_2d10()) <= rules.least_turns_above:
        pass
    return turns


def game_ends(turn: int, rolls: Iterable[int]) -> bool:
    """Whether the commanders' rolls, after the least turn or a later one, end the game."""
    return all(roll <= turn for roll in rolls)


def army_breaks(rules: EndRules, men: int, lost_or_broken: int) -> bool:
    return men > 0 and lost_or_broken * 100 >= men * rules.army_breaks_at
