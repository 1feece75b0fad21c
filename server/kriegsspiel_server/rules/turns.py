"""The red die, the initiative, and how a battle ends."""

from collections.abc import Callable, Iterable, Mapping

from kriegsspiel_server.model.ids import SideId
from kriegsspiel_shared.rulebook.battle import EndRules
from kriegsspiel_shared.states import Margin

_RECOVERY = 5
"""A wavering army is steady again when it is so many points better than `army_wavers_at`."""
_NARROW = 50, 66, 5
_ROUT = 35, 50, 15
"""In percent: its men in order, its guns saved, and its men taken."""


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


def army_wavers(rules: EndRules, men: int, lost_or_broken: int, *, already: bool) -> bool:
    if rules.army_wavers_at >= rules.army_breaks_at or not lost_or_broken:
        return False
    return lost_or_broken * 100 >= men * (rules.army_wavers_at - (_RECOVERY if already else 0))


def margin(men: int, in_order: int, prisoners: int, guns: int, guns_lost: int) -> Margin:
    """Any one of the three makes a rout, and a narrow defeat needs them all."""

    def is_as_good_as(order: int, saved: int, taken: int) -> bool:
        kept_its_guns = (guns - guns_lost) * 100 >= guns * saved
        return in_order * 100 >= men * order and kept_its_guns and prisoners * 100 < men * taken

    if is_as_good_as(*_NARROW):
        return Margin.NARROW
    return Margin.HEAVY if is_as_good_as(*_ROUT) else Margin.ROUT
