"""After the game: what became of the wounded, and each side's losses, in words."""

from collections.abc import Iterable

from kriegsspiel_server.model.wounds import Aftermath
from kriegsspiel_server.rules.wounds import split_losses
from kriegsspiel_shared.rulebook.wounds import Care, WoundRules
from kriegsspiel_shared.text import capital, counted, listed

_SPANS = ((86_400, "day"), (3600, "hour"), (60, "minute"))
_IN_SPITE_OF = {
    Care.NONE: "",
    Care.AID: ", in spite of first aid",
    Care.PHYSICIAN: ", in spite of the physician",
}


def epilogue(told: Iterable[Aftermath]) -> tuple[str, ...]:
    """The dead first."""
    return tuple(map(_sentence, sorted(told, key=lambda each: (not each.died, each.seconds))))


def butchers_bill(rules: WoundRules, side: str, lost: int, taken: int) -> str:
    killed, disabled, light = split_losses(rules, lost - taken)
    counts = {"killed": killed, "gravely wounded": disabled, "lightly": light, "taken": taken}
    return f"{side}: {listed([f'{men:,} {fate}' for fate, men in counts.items() if men])}."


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
