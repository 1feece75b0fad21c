"""How the terminal draws a skirmish."""

from kriegsspiel_client.presentation import game_clock, skirmish
from kriegsspiel_client.terminal.battle.legend import Entry
from kriegsspiel_client.terminal.battle.style import BattleStyle
from kriegsspiel_client.terminal.map.counters import Counter, counters
from kriegsspiel_client.terminal.map.zoom import SKIRMISH_ZOOMS
from kriegsspiel_client.terminal.skirmish.counters import as_person
from kriegsspiel_client.terminal.skirmish.foreground import SkirmishForeground
from kriegsspiel_client.terminal.skirmish.ground import Lighting
from kriegsspiel_client.terminal.skirmish.legend import entries
from kriegsspiel_client.terminal.theme import Look
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.lines_of_fire import lit
from kriegsspiel_shared.view import Briefing, ContactView, View


class SkirmishStyle(BattleStyle):
    zooms, roomy_zoom, foreground = SKIRMISH_ZOOMS, SKIRMISH_ZOOMS[-1], SkirmishForeground
    legend = staticmethod(entries)
    fits_panes_to_map = digest_quotes_log = True
    key_help = {
        "Ctrl+R": "you are ready; out of contact, time runs on until news",
        "Ctrl+L": "say something at length to another player",
        "F2 F3 F4": "the map, your men, the log",
        "Enter or click": "pick a man, then a place, an enemy or a wounded friend",
        "Ctrl+N, P, E": "the next man, place, enemy",
    }

    @staticmethod
    def counters(briefing: Briefing, view: View, side: str | None) -> list[Counter]:
        return [as_person(briefing, view, each) for each in counters(briefing, view, side)]

    def lighting(self, briefing: Briefing, view: View) -> Lighting:
        return Lighting(briefing.ground, game_clock.is_dark(briefing, view))

    def brief_legend(self, briefing: Briefing, look: Look) -> list[list[Entry]]:
        return []

    def ground_notes(self, briefing: Briefing, view: View, spot: Hex) -> list[str]:
        notes = skirmish.cover_notes(briefing.ground, view, spot)
        if game_clock.is_dark(briefing, view):
            notes.append("lit" if spot in lit(briefing.ground) else "dark")
        return notes

    def contact_notes(self, contact: ContactView) -> list[str]:
        return [contact.label, *skirmish.seen_as(contact)]
