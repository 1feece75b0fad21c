"""The text of a letter. It depends only on what the letter holds."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Muster, Theatre
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.judgements import Judgement
from kriegsspiel_server.model.letters import (
    Advice,
    Instruction,
    Intercept,
    Letter,
    Notice,
    Parley,
    Prose,
    Report,
)
from kriegsspiel_server.model.news import (
    Befell,
    Departed,
    Fate,
    Finished,
    Friend,
    Incident,
    Provided,
    Received,
)
from kriegsspiel_server.model.orders import goals_of
from kriegsspiel_server.views.campaign.supply import is_halted
from kriegsspiel_server.views.news.duties import doing
from kriegsspiel_server.views.news.enemy import without_old_sightings
from kriegsspiel_server.views.news.fates import HELD_UP
from kriegsspiel_server.views.news.incidents import account, is_fighting, sightings
from kriegsspiel_server.views.news.judgements import in_his_words, request
from kriegsspiel_server.views.news.teller import Sentence, Teller
from kriegsspiel_server.views.places import first_place_named, where
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import listed

_LASTING = (*HELD_UP, Fate.KEPT_BACK)
_IDLE = (
    "My men are {state}, and not engaged.",
    "The enemy leaves us alone. The troops are {state}.",
    "We are not in action, and the men are {state}.",
)


def letter_kind(letter: Letter) -> LetterKind:
    match letter.body:
        case Instruction():
            return LetterKind.ORDER
        case Report() | Notice():
            return LetterKind.REPORT
        case Prose():
            return LetterKind.PROSE
        case Parley():
            return LetterKind.PARLEY
        case Intercept():
            return LetterKind.CAPTURED
        case Advice():
            return LetterKind.NOTE


def named_in(muster: Muster, letter: Letter) -> dict[UnitId, Friend]:
    """Its writer's friends, by the names that he knew them by."""
    friends = muster.friends | {each.id: each for each in letter.newcomers}
    return friends | {unit: evolve(friends[unit], name=name) for unit, name in letter.names.items()}


def letter_text(theatre: Theatre, muster: Muster, letter: Letter) -> str:
    friends = named_in(muster, letter)
    match body := letter.body:
        case Prose(text) | Parley(text) | Intercept(text) | Advice(text=text):
            return text
        case Instruction(order):
            phrasing = Phrasing.among(theatre, friends)
            return covered(f"{phrasing.name(order.to)}: {phrasing.order(order)}", letter.words)
        case Report():
            friends |= {friend.id: friend for friend in body.friends}
            return _report(Teller(theatre, friends, letter.sender, "I"), letter, body)
        case Notice(news):
            return account(Teller(theatre, friends, letter.sender, "I"), [news])[0].text


def covered(order: str, words: str) -> str:
    """An order with its covering letter, if it has one."""
    return f"{order}. In his own words: “{words}”" if words else order


def as_captured(theatre: Theatre, muster: Muster, letter: Letter) -> str:
    """Its heading and its words, which are all that its captors learn."""
    friends = named_in(muster, letter)
    sender, reader = friends[letter.sender].name, friends[letter.to].name
    place = where(theatre.ground, letter.origin)
    heading = f"{theatre.hour(letter.written)}, from {sender} {place} to {reader}"
    return f'Taken from an enemy courier: "{heading}. {letter_text(theatre, muster, letter)}"'


def letter_subject(theatre: Theatre, muster: Muster, letter: Letter) -> Hex | None:
    """The place that a letter chiefly speaks of, if it speaks of any."""
    match body := letter.body:
        case Prose(text) | Parley(text) | Intercept(text) | Advice(text=text):
            return first_place_named(theatre.ground, text)
        case Instruction(order):
            return next(iter(goals_of(order.tasks)[-1:]), None)
        case Report():
            teller = Teller(theatre, named_in(muster, letter), letter.sender, "I")
            told = _news(teller, without_old_sightings(body))
            return next((each.at for each in told if each.at), None)
        case Notice(news):
            return news.at


def _report(teller: Teller, letter: Letter, report: Report) -> str:
    incidents = without_old_sightings(report)
    # To say that a unit has passed under another leader says that the order came.
    done = {(each.unit, each.task) for each in incidents if isinstance(each, Finished)}
    received = (each for each in incidents if isinstance(each, Received))
    untold = [each for each in received if (each.order.to, each.order.attachment) not in done]
    sentences = _receipts(teller, letter, untold)
    # What still stops a unit is told again, so that the reader does not think it is moving.
    fresh = {each.unit for each in incidents if isinstance(each, Befell)}
    # One that has since been seen only from afar may have moved on.
    heard_from = (u for u in report.friends if u.id not in fresh and u.as_of <= u.reported)
    held = (u for u in heard_from if u.snag in _LASTING)
    stuck = [Befell(u.id, u.snag, u.at) for u in held if u.snag and _is_under_orders(teller, u)]
    waiting = [each for each in stuck if each.fate is Fate.STOOD_OFF]
    told = _news(teller, (*incidents, *(each for each in stuck if each not in waiting)))
    if waiting:
        names = listed([teller.friends[each.unit].name for each in waiting])
        told.append(Sentence(f"No opening yet for {names}."))
    sentences += [sentence.text for sentence in told]
    writer = teller.friends[letter.sender]
    settled = writer.duty is None or writer.duty.done
    if _is_to_say_what_he_does(writer, incidents):
        sentences.append(doing(teller, writer, report))
    own = (unit for unit in report.friends if letter.sender in (unit.id, unit.leader))
    if not settled and is_halted(unit for unit in own if not unit.leads or unit is writer):
        sentences.append("The men have done their day's march.")
    judgement = report.judgement or Judgement()
    sentences += [] if writer.broken else in_his_words(writer, judgement)
    if not told and not judgement.prospect:
        sentences.append(_no_news(letter, report))
    sentences += request(judgement)
    return " ".join(dict.fromkeys(sentences))


def _is_to_say_what_he_does(writer: Friend, incidents: Sequence[Incident]) -> bool:
    """Not if he has just said so, nor in the thick of a fight under an order that he has
    already confirmed."""
    settled = writer.duty is None or writer.duty.done
    if any(isinstance(e, Departed) or (isinstance(e, Finished) and settled) for e in incidents):
        return False
    turns = [each.order.to for each in incidents if isinstance(each, Received)]
    turns += [each.unit for each in incidents if isinstance(each, Provided | Finished)]
    return writer.broken or writer.gone or writer.id in turns or not is_fighting(incidents)


def _no_news(letter: Letter, report: Report) -> str:
    """A commander wants to know of troops who stand idle near a fight."""
    if not any(contact.in_sight for contact in report.contacts):
        return "No enemy in sight."
    troops = [u for u in report.friends if u.strength and u.present]
    if not troops or any(unit.fighting for unit in troops):
        return "Nothing new of the enemy."
    state = "tired" if any(unit.weariness for unit in troops) else "fresh"
    state = "unsteady" if any(unit.morale is not Morale.STEADY for unit in troops) else state
    turn = letter.number + len(letter.sender)
    return _IDLE[turn % len(_IDLE)].format(state=state)


def _news(teller: Teller, incidents: Sequence[Incident]) -> list[Sentence]:
    """Fighting is told first. If there is none, sightings come first."""
    seen, done = sightings(teller, incidents), account(teller, incidents)
    return done + seen if is_fighting(incidents) else seen + done


def _receipts(teller: Teller, letter: Letter, received: Sequence[Received]) -> list[str]:
    """Orders of the same hour for several units share a sentence."""
    hours = list(dict.fromkeys(teller.theatre.hour(e.written) for e in received if e.stale))
    texts = []
    if len(hours) == 1:
        texts.append(f"Your order of {hours[0]} came after a later one, and I have set it aside.")
    elif hours:
        texts.append(f"I have set aside your orders of {listed(hours)}, having a later one.")
    passed_on: dict[str, list[str]] = {}
    amended = []
    for each in (each for each in received if not each.stale):
        order, hour = each.order, teller.theatre.hour(each.written)
        name = teller.friends[order.to].name
        if teller.friends[order.to].gone:
            texts.append(f"Your order of {hour} to {name} came too late.")
        elif order.to != letter.sender:
            passed_on.setdefault(hour, []).append(name)
        elif order.only_amends:
            amended.append(f"My troops had the order: {teller.phrasing.order(order)}.")
        elif letter.written - each.written > teller.theatre.rules.pulse_seconds:
            texts.append(f"I have your order of {hour}.")
    for hour, who in passed_on.items():
        texts.append(f"{listed(list(dict.fromkeys(who)))} had your order of {hour}.")
    return texts + amended


def _is_under_orders(teller: Teller, unit: Friend) -> bool:
    leader = teller.friends[unit.leader] if unit.leader and not unit.leads else unit
    return any(duty and duty.tasks and not duty.done for duty in (unit.duty, leader.duty))
