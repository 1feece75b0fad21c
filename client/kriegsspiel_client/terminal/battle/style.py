"""How the terminal draws a battle. A skirmish overrides these hooks."""

from typing import ClassVar

from kriegsspiel_client.terminal.battle.legend import Entry, entries, own_signs
from kriegsspiel_client.terminal.map.counters import counters
from kriegsspiel_client.terminal.map.foreground import Foreground
from kriegsspiel_client.terminal.map.zoom import BATTLE_ZOOMS, Zoom
from kriegsspiel_client.terminal.skirmish.ground import Lighting
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.view import Briefing, ContactView, View


class BattleStyle:
    zooms: tuple[Zoom, ...] = BATTLE_ZOOMS
    roomy_zoom = BATTLE_ZOOMS[2]
    """The zoom to open with, on a large screen that cannot show the whole map."""
    foreground = Foreground
    fits_panes_to_map = False
    digest_quotes_log = False
    key_help: ClassVar[dict[str, str]] = {}
    """By key, the meanings that differ from the usual ones."""
    counters = staticmethod(counters)
    legend = staticmethod(entries)

    def lighting(self, briefing: Briefing, view: View) -> Lighting | None:
        return None

    def brief_legend(self, briefing: Briefing, look: Look) -> list[list[Entry]]:
        return own_signs(briefing, look)

    def ground_notes(self, briefing: Briefing, view: View, spot: Hex) -> list[str]:
        return []

    def contact_notes(self, contact: ContactView) -> list[str]:
        shape = [f"in {contact.formation}"] if contact.formation else []
        state = [contact.state] if contact.state and contact.state != UnitState.STEADY else []
        return [f"enemy {contact.label}", *shape, *state]
