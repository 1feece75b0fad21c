"""Who acts when, in an exchange."""

from collections.abc import Mapping

from kriegsspiel_server.model.ids import SideId, UnitId
from kriegsspiel_shared.rulebook.battle import BeatRules


def reflex_score(
    rules: BeatRules, roll: int, reflex: int, cool: int, *, ambush: bool, surprised: bool
) -> int:
    modifier = (rules.ambush if ambush else 0) + (rules.surprised if surprised else 0)
    return roll + reflex + cool + modifier


def count_down(
    rules: BeatRules, scores: Mapping[UnitId, int], sides: Mapping[UnitId, SideId]
) -> list[tuple[int, list[UnitId]]]:
    """Each count on which anyone acts, highest first, with those who act on it together."""
    fastest: dict[SideId, int] = {}
    for unit, score in scores.items():
        fastest[sides[unit]] = max(score, fastest.get(sides[unit], score))
    counts: dict[int, list[UnitId]] = {}
    for unit, score in scores.items():
        enemy = max((best for side, best in fastest.items() if side != sides[unit]), default=score)
        for beat in range(1 + max(0, score - enemy) // rules.lead):
            counts.setdefault(score - beat * rules.lead, []).append(unit)
    return sorted(counts.items(), reverse=True)
