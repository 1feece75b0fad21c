"""What a player's staff can tell him about one of his own side's units."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Departed, Presence
from kriegsspiel_server.views.campaign.supply import as_of_today, notes_on_campaign
from kriegsspiel_server.views.incidents import Teller, account
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.skirmish import status
from kriegsspiel_shared.rulebook.battle import Morale


def inquiry(outlook: Outlook, unit: UnitId) -> str:
    theatre, known, friend = outlook.theatre, outlook.knowledge, outlook.friends[unit]
    if friend.person:
        return status.inquiry(outlook, friend)
    leader, phrasing = outlook.leader_for(friend), Phrasing.among(theatre, outlook.friends)
    orders = [each for each in (known.told.get(unit), known.told.get(leader.id)) if each]
    parts = []
    if told := max(orders, key=lambda each: each.stamp, default=None):
        to, hour = phrasing.name(told.order.to), theatre.hour(told.stamp.written)
        parts.append(f"At {hour} you told {to}: {phrasing.order(told.order)}.")
    strong = f", with {friend.strength:,} men, {friend.morale}" * bool(friend.strength)
    place = where(outlook.ground, friend.at)
    if friend.presence is Presence.EXPECTED:
        parts.append(f"{friend.name} is {theatre.due(friend)}, {place}{strong}.")
    else:
        parts.append(f"At {theatre.hour(friend.as_of)} {friend.name} was {place}{strong}.")
    if notes := notes_on_campaign(as_of_today(outlook, friend)):
        parts.append(f"Their state: {'; '.join(notes)}.")
    if friend.ally:
        return f"{parts[0]} An ally does not report to you."
    duty = phrasing.duty(standing) if (standing := friend.duty or leader.duty) else "hold"
    parts.append(f"By the word of {theatre.hour(friend.reported)} the order in force was: {duty}.")
    whims = [each for each in known.latest.get(leader.id, ()) if isinstance(each, Departed)]
    own = [each for each in known.latest.get(unit, ()) if not isinstance(each, Departed)]
    parts += [each.text for each in account(Teller(theatre, outlook.friends, None, ""), own)]
    for whim in whims[-1:]:
        (excuse,) = account(Teller(theatre, outlook.friends, leader.id, "I"), [whim])
        hour = theatre.hour(whim.clock)
        parts.append(f'At {hour} {leader.name}, uncommanded, chose for himself: "{excuse.text}"')
    return " ".join(parts)


def state_of_affairs(outlook: Outlook) -> str:
    """For a player who takes over a seat."""
    return " ".join(("This seat has been handed over.", *commands_in_brief(outlook)))


def commands_in_brief(outlook: Outlook) -> list[str]:
    """Where each is, and under what order."""
    theatre, me = outlook.theatre, outlook.me
    phrasing = Phrasing.among(theatre, outlook.friends)
    parts = []
    commands = [me] * bool(outlook.units_of(me)) + outlook.leaders_under(me)
    if outlook.rules.skirmish:
        his = (each for each in outlook.friends.values() if outlook.is_under(each, me.id))
        commands = [each for each in (me, *his) if each.morale is not Morale.BROKEN]
    for leader in commands:
        told, duty = outlook.knowledge.told.get(leader.id), leader.duty
        if told and (duty is None or duty.stamp < told.stamp):
            order = f"sent, and not yet confirmed: {phrasing.order(told.order)}"
        else:
            order = phrasing.duty(duty) if duty else "hold"
        place = where(outlook.ground, leader.at)
        expected = leader.presence is Presence.EXPECTED
        when = f", {theatre.due(leader)}" if expected else f" at {theatre.hour(leader.as_of)}"
        parts.append(f"{leader.name}, {place}{when}: {order}.")
    return parts + ["Orders wait for 'comply'."] * bool(outlook.knowledge.in_hand)
