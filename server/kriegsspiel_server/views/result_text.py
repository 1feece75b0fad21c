"""What the game cost each side, how long it lasted, and what became of the wounded, in words."""

from collections.abc import Iterable

from kriegsspiel_server.model.wounds import Aftermath
from kriegsspiel_server.rules.wounds import split_losses
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.rulebook.wounds import Care
from kriegsspiel_shared.text import capital, counted, duration, listed

_SPANS = ((86_400, "day"), (3600, "hour"), (60, "minute"))
_IN_SPITE_OF = {
    Care.NONE: "",
    Care.AID: ", in spite of first aid",
    Care.PHYSICIAN: ", in spite of the physician",
}


class BattleResultText:
    def losses(self, men: int, lost: int) -> str:
        share = round(100 * lost / max(1, men)) or ("under 1" if lost else 0)
        return f"lost {lost:,} of {men:,} men ({share}%)"

    def length(self, rules: Rulebook, turns: int, pulses: int) -> str:
        return f"{counted(turns, 'turn')}, {counted(pulses, 'pulse')}"

    def casualties(self, rules: Rulebook, side: str, lost: int, taken: int) -> list[str]:
        """A side's losses, split into killed, wounded and taken."""
        killed, disabled, light = split_losses(rules.wounds, lost - taken)
        counts = {"killed": killed, "gravely wounded": disabled, "lightly": light, "taken": taken}
        parts = [f"{men:,} {fate}" for fate, men in counts.items() if men]
        return [f"{side}: {listed(parts)}."] if lost else []


class SkirmishResultText(BattleResultText):
    def losses(self, men: int, lost: int) -> str:
        if men == 1:
            return "was hit" if lost else "was not hit"
        return f"had {lost} of {men} hit" if lost else "had nobody hit"

    def length(self, rules: Rulebook, turns: int, pulses: int) -> str:
        return duration(pulses * rules.pulse_seconds)

    def casualties(self, rules: Rulebook, side: str, lost: int, taken: int) -> list[str]:
        """The epilogue tells of each man instead."""
        return []


def epilogue(told: Iterable[Aftermath]) -> tuple[str, ...]:
    """The dead first."""
    return tuple(map(_sentence, sorted(told, key=lambda each: (not each.died, each.seconds))))


def _sentence(end: Aftermath) -> str:
    how = f"brought low by {end.cause}" if end.cause else f"hit in the {end.location}"
    hit = f"{capital(end.name)}, {how},"
    if not end.died:
        return f"{hit} lived, and was fit again in {_span(end.seconds)}."
    when = f"{_span(end.seconds)} after the fight" if end.seconds > 0 else "before the end"
    return f"{hit} died {when}{_IN_SPITE_OF[end.care]}."


def _span(seconds: int) -> str:
    size, noun = next((each for each in _SPANS if seconds >= 2 * each[0]), _SPANS[-1])
    return counted(max(1, seconds // size), noun)
