"""The parts of a view, as lines of plain text."""

import textwrap
from collections.abc import Iterable
from datetime import datetime

from kriegsspiel_client.plain import console, text_map
from kriegsspiel_client.presentation import fronts, game_clock, skirmish, wording
from kriegsspiel_client.presentation.known_ground import with_known_ground
from kriegsspiel_shared.ages import age
from kriegsspiel_shared.states import LetterKind, UnitState
from kriegsspiel_shared.text import counted, harmless, listed
from kriegsspiel_shared.view import Briefing, LetterView, LogLine, Paper, Result, UnitView, View


class Pages:
    def __init__(self, briefing: Briefing, view: View, width: int) -> None:
        self.briefing, self.view, self.width = with_known_ground(briefing, view), view, width

    def hour(self, moment: str) -> str:
        return game_clock.hour(self.briefing, moment)

    def wrap(self, text: str, indent: str = "", hanging: str = "") -> list[str]:
        """Every line of a writer's text is indented, so that it cannot pass for one of ours."""
        lines: list[str] = []
        for paragraph in harmless(text).split("\n"):
            first = hanging if lines else indent
            wrapped = textwrap.wrap(
                paragraph,
                self.width,
                initial_indent=first,
                subsequent_indent=hanging,
                break_on_hyphens=False,
            )
            lines += [line.replace("\u00a0", " ") for line in wrapped] or [""]
        return lines

    def brief(self) -> list[str]:
        briefing, status = self.briefing, self.view.status
        lines = [briefing.title.upper(), ""]
        who = briefing.display.phrases.you_are
        for text in (briefing.situation, who, briefing.orders, briefing.victory):
            for paragraph in wording.paragraphs(text):
                lines += [*self.wrap(paragraph), ""]
        if status.seeded:
            lines += ["The dice of this game are seeded: whoever knows the seed knows them.", ""]
        return lines[:-1]

    def heading(self) -> list[str]:
        status = self.view.status
        when = f"{self.hour(status.clock)}, turn {status.turn}, pulse {status.pulse}"
        notes = [f"window {status.window}", *(["seeded"] if status.seeded else [])]
        if status.state != "writing":
            notes.append("held" if status.state == "review" else status.state)
        if self.briefing.display.shows_darkness and game_clock.is_dark(self.briefing, self.view):
            notes.append("dark")
        notes += filter(None, [game_clock.window_end(self.briefing, self.view)])
        notes += ["watching"] if self.briefing.spectator else []
        return [f"== {when} ({', '.join(notes)}) ".ljust(min(self.width, 79), "=")]

    def map(self) -> list[str]:
        return text_map.draw(self.briefing, self.view, self.width)

    def key(self) -> list[str]:
        places = ", ".join(f"{place.name} {place.at}" for place in self.briefing.ground.places)
        lines = self.wrap(f"Key: {text_map.legend(self.briefing)}.", "", "  ")
        return lines + (self.wrap(f"Places: {places}.", "", "  ") if places else [])

    def objectives(self) -> list[str]:
        each = [
            f"{o.name} ({o.points}, {wording.holder(self.briefing, o)})"
            if o.holder
            else f"{o.name} ({o.points})"
            for o in self.view.picture.objectives
        ]
        lines = self.wrap(f"Objectives: {', '.join(each)}", "", "  ") if each else []
        aims = [each.text for each in self.view.picture.progress]
        facts = [f"Goal: {'; '.join(aims)}."] if aims else []
        if left := game_clock.time_left(self.briefing, self.view):
            facts.append(f"It ends in {age(left)}.")
        return lines + self.wrap(" ".join(facts), "", "  ") if facts else lines

    def forces(self) -> list[str]:
        tags = wording.tags(self.view.picture.units)
        lines = ["Forces:"]
        for depth, unit in wording.chain_of_command(self.view):
            indent = "  " * max(1, depth)
            text = f"{tags[unit.id]} {self._unit(unit)}"
            lines += self.wrap(text, indent, indent + "     ")
        return lines

    def _unit(self, unit: UnitView) -> str:
        name = f"{unit.name} ({unit.commands})" if unit.commands else unit.name
        name += " (you)" if unit is self.view.me else ""
        if unit.leader is None and unit.side != self.briefing.side:
            allied = f"{self.briefing.sides[unit.side]}, allied"
            name += f" ({allied if self.briefing.side else unit.side})"
        if unit.state == UnitState.GONE:
            return f"{name}: lost"
        facts = [wording.strength(self.briefing, unit), f"at {unit.at}"]
        facts += skirmish.aloft(self.briefing.ground, unit.at)
        if unit.person and unit.is_up:
            facts += skirmish.bearing(unit.person.stance, unit.facing) + skirmish.kit(unit.person)
        elif unit.strength and unit.is_present and not unit.person:
            facts[0] += f" in {unit.formation}"
        if unit.state in (UnitState.SHAKEN, UnitState.BROKEN, UnitState.DOWN):
            facts.append(unit.state.upper())
        facts += [] if unit.cool is None else [f"Cool {unit.cool}"]
        facts += unit.notes
        if unit.is_present:
            if unit.as_of != self.view.status.clock:
                facts.append(f"as of {self.hour(unit.as_of)}")
            facts.append(unit.price_text.upper() if unit.person else unit.price_text)
        text = f"{name}: {', '.join(filter(None, facts))}"
        if unit.order and (unit.id != self.view.seat or not wording.is_idle(unit)):
            text += f". Order: {unit.order}"
        if unit.front:
            text += f". {fronts.in_words(self.briefing, unit)}"
        return f"{text}. Sent: {unit.unconfirmed}" if unit.unconfirmed else text

    def enemy(self) -> list[str]:
        if self.briefing.side is None:
            return []
        names = {unit.id: unit.name for unit in self.view.picture.units}
        lines = ["Enemy:" if self.view.picture.contacts else "Enemy: none known."]
        for contact in self.view.picture.contacts:
            facts = [contact.label, f"at {contact.at} {contact.where}"]
            facts += skirmish.aloft(self.briefing.ground, contact.at) + skirmish.seen_as(contact)
            if not contact.in_sight:
                by = "" if contact.source == self.view.seat else f" by {names[contact.source]}"
                facts.append(f"seen{by} at {self.hour(contact.as_of)}")
            tag = text_map.contact_tag(self.briefing, contact)
            name = contact.id if tag.upper() == contact.id else f"{tag} {contact.id}"
            lines += self.wrap(f"{name}: {', '.join(facts)}", "  ", "       ")
        return lines

    def letters(self, letters: Iterable[LetterView]) -> list[str]:
        lines = []
        for letter in letters:
            heading = wording.letter_heading(self.briefing, self.view, letter)
            lines += self.wrap(f"{heading}:", "  ", "  ")
            text = letter.text
            if letter.kind == LetterKind.NOTE:
                text = "\n\n".join(wording.paragraphs(text))
            lines += self.wrap(text, "    | ", "    | ")
            if line := wording.offered(self.view, letter):
                lines += self.wrap(f"Try: {line}", "    ", "      ")
        return ["Dispatches:", *lines] if lines else []

    def papers(self, papers: Iterable[Paper]) -> list[str]:
        lines = []
        for paper in papers:
            heading = wording.paper_heading(self.briefing, self.view, paper)
            lines += self.wrap(f"{heading}: {paper.fate}".rstrip(), "  ", "  ")
            lines += self.wrap(paper.text, "    | ", "    | ")
        return lines

    def log(self, entries: Iterable[LogLine]) -> list[str]:
        lines = []
        for entry in (each for each in entries if not each.digest):
            hour = self.hour(entry.clock)
            lines += self.wrap(f"{hour} {entry.text}", "  ", " " * (len(hour) + 3))
        return lines

    def desk(self) -> list[str]:
        desk, names = self.view.desk, {unit.id: unit.name for unit in self.view.picture.units}
        lines = ["Desk:"] if desk.written else []
        for line in desk.written:
            cost = f" ({counted(line.cost, 'point')})" if line.cost else ""
            fate = f" (replaced by {line.replaced_by})" if line.replaced_by else ""
            lines += self.wrap(f"{line.id}. {line.text[:200]}{cost}{fate}", "  ", "     ")
        for text in desk.with_umpire:
            lines += self.wrap(f"With the umpire: {wording.in_a_line(text)}", "", "  ")
        has_pool = self.view.picture.command_radius_metres is not None
        facts = [f"You have {counted(desk.points, 'point')}."] if has_pool else []
        if desk.attending:
            facts.append(f"You attend {listed([names[each] for each in desk.attending])}.")
        if not desk.waiting and (others := wording.still_writing(self.view)):
            facts.append(f"Still writing: {listed(others)}.")
        facts += ["You have orders: 'comply' carries them out."] if desk.to_comply_with else []
        facts += ["You are ready."] if desk.ready else []
        facts += [desk.waiting] if desk.waiting else []
        if standstill := wording.standstill(self.briefing, self.view):
            facts = [f"{standstill}."]
            if desk.relieved and not self.briefing.spectator:
                facts.append("Any line, such as 'unready', takes it back.")
        if deadline := self.view.status.deadline:
            closes = datetime.fromisoformat(deadline).astimezone()
            day = f" on {closes:%a} {closes.day} {closes:%b}"
            facts.append(f"The window closes at {closes:%H:%M:%S}{day}, your time.")
        return lines + self.wrap(" ".join(facts)) if facts else lines

    def result(self, result: Result) -> list[str]:
        return [
            self.briefing.display.phrases.game_over.upper(),
            *self.wrap(result.text),
            *self.wrap("\n".join(wording.result_lines(result))),
            *self.wrap("`kriegsspiel review`, with your invitation, writes the debrief as a page."),
        ]

    def window(self, letters: Iterable[LetterView], log: Iterable[LogLine]) -> list[list[str]]:
        """The whole picture, with the news last, where the eye is."""
        result, brief = self.view.status.result, wording.digest(self.view)
        umpire = self.view.console
        return [
            self.heading(),
            self.map(),
            self.forces(),
            self.enemy() + self.objectives(),
            self.wrap(f"In brief: {brief}", "", "  ") if brief else [],
            self.log(log),
            self.letters(letters),
            self.result(result) if result else self.desk(),
            *(console.whole(self.briefing, umpire, self.wrap) if umpire else []),
        ]


def print_pages(*pages: list[str]) -> None:
    text = "\n\n".join("\n".join(page) for page in pages if page)
    if text:
        print(harmless(text), flush=True)
