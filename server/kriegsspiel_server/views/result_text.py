"""What the game cost each side, and how long it lasted, in words."""

from kriegsspiel_server.views.epilogue import butchers_bill
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import counted, duration


class BattleResultText:
    def losses(self, men: int, lost: int) -> str:
        share = round(100 * lost / max(1, men)) or ("under 1" if lost else 0)
        return f"lost {lost:,} of {men:,} men ({share}%)"

    def length(self, rules: Rulebook, turns: int, pulses: int) -> str:
        return f"{counted(turns, 'turn')}, {counted(pulses, 'pulse')}"

    def casualties(self, rules: Rulebook, side: str, lost: int, taken: int) -> list[str]:
        """A side's losses, split into killed, wounded and taken."""
        return [butchers_bill(rules.wounds, side, lost, taken)] if lost else []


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
