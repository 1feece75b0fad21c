"""Handing over the scenario's notes."""

from kriegsspiel_server.knowledge.state import Cued
from kriegsspiel_server.model.events import Commanded
from kriegsspiel_server.referee.post import sending
from kriegsspiel_server.referee.pulse import Desks, Pulse
from kriegsspiel_server.views.note_triggers import cues_in, is_due


def notes_come_due(pulse: Pulse, desks: Desks) -> None:
    commands = [event for event in pulse.events if isinstance(event, Commanded)]
    for reader in dict.fromkeys(note.to for note in pulse.setup.notes):
        paid_for = [each.leader for each in commands if each.by == reader]
        his_post = [letter for letter in pulse.delivered if letter.to == reader]
        cues = cues_in(pulse.outlook(reader), desks.get(reader, ()), paid_for, his_post)
        pulse.teach(reader, Cued(tuple(cues)))
        earlier = pulse.knowledge[reader].notes
        for note in pulse.setup.notes:
            if note.to == reader and is_due(pulse.outlook(reader), note, earlier):
                sending.hand_over(pulse, sending.write(pulse, reader, reader, note.advice))
