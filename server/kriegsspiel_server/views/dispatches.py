"""The text of a letter. It depends only on what the letter holds."""

from collections.abc import Sequence

from attrs import evolve

from kriegsspiel_server.knowledge.outlook import Muster, Theatre
from kriegsspiel_server.language.phrasing import Phrasing, target_text
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.ids import UnitId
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
    Clashed,
    Departed,
    Fate,
    Finished,
    Fought,
    Friend,
    Incident,
    Received,
)
from kriegsspiel_server.model.orders import Duty, Foe, Spot, Target, goals_of
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_server.views.campaign.supply import is_halted
from kriegsspiel_server.views.incidents import HELD_UP, Sentence, Teller, account, sightings
from kriegsspiel_server.views.narrators import narrator
from kriegsspiel_server.views.places import first_place_named, where
from kriegsspiel_shared.geometry.fronts import traced
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Morale
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import listed

_LASTING = (*HELD_UP, Fate.KEPT_BACK)
_PINNING_HEXES = 4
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
            return next((each.at for each in _news(teller, body.incidents) if each.at), None)
        case Notice(news):
            return news.at


def _report(teller: Teller, letter: Letter, report: Report) -> str:
    incidents = report.incidents
    # To say that a unit has passed under another leader says that the order came.
    done = {(each.unit, each.task) for each in incidents if isinstance(each, Finished)}
    received = (each for each in incidents if isinstance(each, Received))
    untold = [each for each in received if (each.order.to, each.order.attachment) not in done]
    sentences = _receipts(teller, letter, untold)
    # What still stops a unit is told again, so that the reader does not think it is moving.
    fresh = {each.unit for each in incidents if isinstance(each, Befell)}
    held = (u for u in report.friends if u.id not in fresh and u.snag in _LASTING)
    stuck = [Befell(u.id, u.snag, u.at) for u in held if u.snag and _is_under_orders(teller, u)]
    waiting = [each for each in stuck if each.fate is Fate.STOOD_OFF]
    told = _news(teller, (*incidents, *(each for each in stuck if each not in waiting)))
    if waiting:
        names = listed([teller.friends[each.unit].name for each in waiting])
        told.append(Sentence(f"No opening yet for {names}."))
    sentences += [sentence.text for sentence in told]
    writer = teller.friends[letter.sender]
    settled = writer.duty is None or writer.duty.done
    if not any(isinstance(e, Departed) or (isinstance(e, Finished) and settled) for e in incidents):
        sentences.append(_doing(teller, writer, _bodies(teller.theatre, writer, report)))
    own = (unit for unit in report.friends if letter.sender in (unit.id, unit.leader))
    if not settled and is_halted(unit for unit in own if not unit.leads or unit is writer):
        sentences.append("The men have done their day's march.")
    if not told:
        sentences.append(_no_news(letter, report))
    return " ".join(dict.fromkeys(sentences))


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
    fighting = any(isinstance(each, Fought | Clashed | Departed) for each in incidents)
    return done + seen if fighting else seen + done


def _receipts(teller: Teller, letter: Letter, received: Sequence[Received]) -> list[str]:
    """Orders to the same effect for several units share a sentence."""
    hours = list(dict.fromkeys(teller.theatre.hour(e.written) for e in received if e.stale))
    texts = []
    if len(hours) == 1:
        texts.append(f"Your order of {hours[0]} came after a later one, and I have set it aside.")
    elif hours:
        texts.append(f"I have set aside your orders of {listed(hours)}, having a later one.")
    passed_on: dict[str, list[str]] = {}
    for each in (each for each in received if not each.stale):
        order, hour = each.order, teller.theatre.hour(each.written)
        name = teller.friends[order.to].name
        if teller.friends[order.to].gone:
            texts.append(f"Your order of {hour} to {name} came too late.")
        elif order.to != letter.sender or order.only_amends:
            who = "My troops" if order.to == letter.sender else name
            passed_on.setdefault(teller.phrasing.order(order), []).append(who)
        elif letter.written - each.written > teller.theatre.rules.pulse_seconds:
            texts.append(f"I have your order of {hour}.")
    return texts + [f"{listed(who)} had the order: {what}." for what, who in passed_on.items()]


def _is_under_orders(teller: Teller, unit: Friend) -> bool:
    leader = teller.friends[unit.leader] if unit.leader and not unit.leads else unit
    return any(duty and duty.tasks and not duty.done for duty in (unit.duty, leader.duty))


def _bodies(theatre: Theatre, writer: Friend, report: Report) -> list[Friend]:
    """The unbroken troops that make his line. With none, he stands for them."""
    fit = (u for u in report.friends if u.present and u.strength)
    troops = [unit for unit in fit if not unit.broken]
    following = [unit for unit in troops if not unit.garrison or unit.id == writer.id] or troops
    return [u for u in following if theatre.rules.kinds[u.kind].fills_hex] or following or [writer]


def _ground_of(theatre: Theatre, duty: Duty, spot: Spot) -> Sequence[Hex]:
    """His front, if he has chosen one, or else what the order names."""
    if duty.front:
        return duty.front.hexes
    at = spot.shift.end(theatre.ground, duty.origin) if spot.shift else spot.at
    return traced(spot.line or (at,))


def _gap(unit: Friend, ground: Sequence[Hex]) -> int:
    return min(distance(unit.at, spot) for spot in ground)


def _is_manned(duty: Duty, bodies: Sequence[Friend], ground: Sequence[Hex]) -> bool:
    """A third of his men are on it. The rest may be in a second line, or in reserve."""
    reach = 2 if duty.done and not duty.front else 1
    there = [unit for unit in bodies if _gap(unit, ground) <= reach]
    men, of = (sum(unit.strength for unit in each) for each in (there, bodies))
    return bool(there) and 3 * men >= of


def _defending(teller: Teller, duty: Duty, bodies: Sequence[Friend], post: Spot) -> str:
    ground, name = _ground_of(teller.theatre, duty, post), _spot(teller.theatre, post)
    if _is_manned(duty, bodies, ground):
        return f"I am defending {name}."
    if not duty.done:
        return f"I am moving to defend {name}."
    away = [unit for unit in bodies if _gap(unit, ground) > 1]
    main = max(away, key=lambda unit: unit.strength)
    return f"I am to defend {name}, but most of my men are {teller.where(main.at)}."


def _pinning(theatre: Theatre, duty: Duty, bodies: Sequence[Friend], target: Target) -> str:
    at = (duty.quarry if isinstance(target, Foe) else None) or target.at
    if at is None:
        return f"I am to pin {_target(theatre, target)}."
    ground = _ground_of(theatre, duty, target if isinstance(target, Spot) else Spot(at))
    if isinstance(target, Spot):
        whom = f"the enemy {f'on {target.name}' if target.line else where(theatre.ground, at)}"
    else:
        whom = _target(theatre, Foe(at, target.kind))
    near = any(_gap(unit, ground) <= _PINNING_HEXES for unit in bodies)
    return f"I am keeping {whom} occupied." if near else f"I am moving up to pin {whom}."


def _doing(teller: Teller, writer: Friend, bodies: Sequence[Friend]) -> str:
    theatre, duty = teller.theatre, writer.duty
    if writer.gone:
        return "I go on with the retreat."
    if writer.broken:
        return "We are in no state to fight."
    if not writer.leads and not writer.garrison:
        return "We are making for the main body."
    if duty is None:
        return "I hold my ground."
    match task := duty.task:
        case orders.Attack(Spot() as taken) | orders.Charge(Spot() as taken) if duty.done:
            return _defending(teller, duty, bodies, taken)
        case orders.Relieve(unit) if duty.front and _is_manned(duty, bodies, duty.front.hexes):
            return f"I hold the front that {teller.name(unit)} held."
        case orders.Attack(Spot() as goal) if not goal.line and _stands_in(teller, writer, goal):
            return f"I have {_spot(theatre, goal)}, and am still fighting for the ground about it."
        case _ if duty.done and not isinstance(task, orders.Defend):
            return "I hold my ground."
        case orders.March(to, along=str(road)):
            return f"I am marching along {road} to {_spot(theatre, to)}."
        case orders.March(to):
            return f"I am marching on {_spot(theatre, to)}."
        case orders.Withdraw(to):
            return f"I am falling back on {_spot(theatre, to)}." if to else "I am falling back."
        case orders.Defend(to) if to:
            return _defending(teller, duty, bodies, to)
        case orders.Attack(Spot() as goal) if (
            _gap(writer, _ground_of(theatre, duty, goal)) > narrator(theatre.rules).attack_hexes
        ):
            return f"I am marching to attack {_spot(theatre, goal)}."
        case orders.Attack(target) | orders.Charge(target):
            verb = "attacking" if isinstance(task, orders.Attack) else "charging"
            return f"I am {verb} {_target(theatre, target)}."
        case orders.Bombard(target):
            return f"I am bombarding {_target(theatre, target)}."
        case orders.Scout(to):
            return f"I am scouting towards {_spot(theatre, to)}."
        case orders.Screen(to):
            return f"I am screening {_spot(theatre, to)}."
        case orders.Support(unit):
            return f"I am supporting {teller.name(unit)}."
        case orders.Join(unit):
            return f"I am on my way to {teller.name(unit)}."
        case orders.Pin(target):
            return _pinning(theatre, duty, bodies, target)
        case orders.Delay(to):
            toward = f", and shall fall back on {_spot(theatre, to)}" if to else ""
            return f"I am delaying the enemy{toward}."
        case orders.Reserve(unit):
            return f"I am keeping in reserve behind {teller.whom(unit)}."
        case orders.Relieve(unit):
            return f"I am going up to relieve {teller.whom(unit)}."
        case orders.MarchToGuns():
            return "I shall march to the sound of any guns."
        case orders.Pursue():
            return "I am in pursuit."
        case (
            orders.Defend()
            | orders.Hold()
            | orders.Form()
            | orders.Detach()
            | orders.Attach()
            | orders.Until()
            | Act()
            | orders.Feat()
        ):
            return "I hold my ground."


def _stands_in(teller: Teller, writer: Friend, goal: Spot) -> bool:
    his = (unit for unit in teller.friends.values() if writer.id in (unit.id, unit.leader))
    return any(u.at == goal.at and u.strength and not u.broken for u in his)


def _spot(theatre: Theatre, spot: Spot) -> str:
    return (not spot.shift and spot.name) or f"the ground {where(theatre.ground, spot.at)}"


def _target(theatre: Theatre, target: Target) -> str:
    if isinstance(target, Spot):
        return _spot(theatre, target)
    if target.at is None:
        return target_text(theatre.rules, target)
    noun = theatre.rules.kinds[target.kind].noun if target.kind else "enemy"
    return f"the {noun} {where(theatre.ground, target.at)}"
