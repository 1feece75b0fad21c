"""The state of one man, for the list of forces and for `ask about`."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.views.places import where
from kriegsspiel_server.views.skirmish.digest import condition
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.rulebook.wounds import Care, Grade
from kriegsspiel_shared.states import UnitNote
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import PersonView


def person_view(rules: Rulebook, man: Friend) -> PersonView:
    body = man.body
    return PersonView(
        stance=body.posture.value,
        weapon=body.weapon,
        rounds=man.ammunition,
        magazines=body.magazines,
        grenades=body.grenades,
        radio=body.radio,
        armour=man.armour,
        wound=man.injury.grade.value if man.injury else None,
        tended=man.injury is None or man.injury.care is not Care.NONE,
        reloading=body.reloading > 0,
        pinned=body.suppression >= rules.for_skirmish.suppression.pinned,
        holds_fire=body.holds_fire is not None,
        carrying=man.carrying,
    )


def notes_on(rules: Rulebook, man: Friend, /) -> dict[UnitNote, str]:
    """Each note, with its words."""
    view, notes = person_view(rules, man), {}
    if man.injury:
        notes[UnitNote.WOUNDED] = f"{condition(man)} ({man.injury.location})"
        if not view.tended and man.injury.grade is not Grade.DEAD:
            notes[UnitNote.NEEDS_FIRST_AID] = UnitNote.NEEDS_FIRST_AID.value
    if man.broken:
        return notes
    loaded = view.rounds or view.magazines or view.reloading
    facts = {
        UnitNote.RELOADING: view.reloading,
        UnitNote.NO_AMMUNITION: view.weapon and not loaded,
        UnitNote.PINNED: view.pinned,
        UnitNote.HOLDING_FIRE: view.holds_fire,
        UnitNote.CARRYING: view.carrying,
        UnitNote.IN_ACTION: man.fighting,
    }
    return notes | {note: note.value for note, holds in facts.items() if holds}


def inquiry(outlook: Outlook, man: Friend, /) -> str:
    theatre, body = outlook.theatre, man.body
    phrasing, parts = Phrasing.among(theatre, outlook.friends), []
    if told := outlook.knowledge.told.get(man.id):
        hour = theatre.hour(told.stamp.written)
        parts.append(f"At {hour} you told {man.name}: {phrasing.order(told.order)}.")
    state = ", ".join([body.posture, *notes_on(outlook.rules, man).values()])
    parts.append(
        f"At {theatre.hour(man.as_of)} {man.name} was {where(outlook.ground, man.at)}: {state}."
    )
    if man.ally or man.broken:
        return " ".join(parts)
    loaded, spare = counted(man.ammunition, "round"), counted(body.magazines, "magazine")
    kit = [f"{body.weapon} ({loaded} in it, and {spare})"] if body.weapon else []
    kit += [counted(body.grenades, "grenade")] if body.grenades else []
    kit += [*man.armour, "radio"] if body.radio else man.armour
    duty = phrasing.duty(man.duty) if man.duty else "hold"
    parts.append(f"By the word of {theatre.hour(man.reported)} his order was: {duty}.")
    parts += [f"He has: {', '.join(kit)}."] if kit else []
    if man.fighting:
        parts.append("He is in the fight, and obeys only in the pulses in which his nerve holds.")
    return " ".join(parts)
