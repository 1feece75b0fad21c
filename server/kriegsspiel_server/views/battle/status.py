"""The state of a body of troops, for the list of forces and for `ask about`."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.news import Departed, Friend, Presence
from kriegsspiel_server.views.campaign.supply import as_of_today, notes_on_campaign
from kriegsspiel_server.views.news.departures import departure
from kriegsspiel_server.views.news.incidents import account
from kriegsspiel_server.views.news.staff import state_of_the_armies
from kriegsspiel_server.views.news.teller import Teller
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.states import UnitNote


def notes_on(rules: Rulebook, friend: Friend, /) -> dict[UnitNote, str]:
    """Each note, with its words."""
    kind, present = rules.kinds[friend.kind], friend.present
    low = kind.fire and friend.ammunition * 4 <= kind.ammunition
    facts = {
        UnitNote.TIRED: friend.weariness == 1,
        UnitNote.EXHAUSTED: friend.weariness > 1,
        UnitNote.SHORT_OF_AMMUNITION: low and friend.ammunition,
        UnitNote.NO_AMMUNITION: low and not friend.ammunition,
        UnitNote.IN_ACTION: friend.fighting and present,
        UnitNote.GARRISON: friend.garrison,
        UnitNote.WOUNDED: friend.injury,
    }
    notes = {note: note.value for note, holds in facts.items() if holds}
    return notes | notes_on_campaign(friend) if present else notes


def inquiry(outlook: Outlook, friend: Friend, /) -> str:
    theatre, known, unit = outlook.theatre, outlook.knowledge, friend.id
    leader, phrasing = outlook.leader_for(friend), Phrasing.among(theatre, outlook.friends)
    orders = [each for each in (known.told.get(unit), known.told.get(leader.id)) if each]
    parts = []
    if told := max(orders, key=lambda each: each.stamp, default=None):
        to = known.told_heirs.get(told.order.to) or outlook.roll[told.order.to].name
        hour = theatre.hour(told.stamp.written)
        parts.append(f"At {hour} you told {to}: {phrasing.order(told.order)}.")
    strong = f", with {friend.strength:,} men, {friend.morale}" if friend.strength else ""
    place = where(outlook.ground, friend.at)
    if friend.presence is Presence.EXPECTED:
        parts.append(f"{friend.name} is {theatre.due(friend)}, {place}{strong}.")
    else:
        who = "the headquarters" if friend.takes_over > friend.as_of else friend.name
        parts.append(f"At {theatre.hour(friend.as_of)} {who} was {place}{strong}.")
    if notes := notes_on_campaign(as_of_today(outlook, friend)):
        parts.append(f"Their state: {'; '.join(notes.values())}.")
    if friend.ally:
        return f"{parts[0]} An ally does not report to you."
    duty = phrasing.duty(standing) if (standing := friend.duty or leader.duty) else "hold"
    parts.append(f"By the word of {theatre.hour(friend.reported)} the order in force was: {duty}.")
    whims = [each for each in known.latest.get(leader.id, ()) if isinstance(each, Departed)]
    own = [each for each in known.latest.get(unit, ()) if not isinstance(each, Departed)]
    parts += [each.text for each in account(Teller(theatre, outlook.friends, None, ""), own)]
    for whim in whims[-1:]:
        excuse = departure(Teller(theatre, outlook.friends, leader.id, "I"), whim)
        hour, name = theatre.hour(whim.clock), whim.name or leader.name
        parts.append(f'At {hour} {name}, uncommanded, chose for himself: "{excuse}"')
    return " ".join(parts + (state_of_the_armies(outlook) if unit == outlook.me.id else []))
