"""What happened, in sentences that serve a log and a dispatch alike."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, field, frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.language.phrasing import Phrasing
from kriegsspiel_server.model import orders
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import (
    Befell,
    Clashed,
    Dared,
    Departed,
    Fate,
    Fed,
    Finished,
    Fought,
    Friend,
    Heard,
    Incident,
    Provided,
    Received,
    SawBreak,
    Sighted,
    Succeeded,
    Suffered,
    Surveyed,
    Tallied,
    Whim,
)
from kriegsspiel_server.model.orders import Foe, Spot
from kriegsspiel_server.model.scenes import Scene
from kriegsspiel_server.views.campaign.supply import upkeep
from kriegsspiel_server.views.enemy import sightings_text
from kriegsspiel_server.views.heroism import story
from kriegsspiel_server.views.places import where
from kriegsspiel_shared.geometry.hexes import Hex, distance
from kriegsspiel_shared.rulebook.battle import Temper
from kriegsspiel_shared.text import listed

# The past tense fits both singular and plural names: "Hussars", "1st Division".
_FATES = {
    Fate.ENTERED: "{who} came onto the field {where}.",
    Fate.QUEUED: "{who} queued to file over {crossing}.",
    Fate.HALTED: "{who} came upon the enemy unawares, and halted {where}.",
    Fate.AT_RADIUS: "{who} could go no further without leaving {leader} behind.",
    Fate.HOLDS_BACK: "The march is held up: {who} stayed {where}, and cannot be left behind.",
    Fate.NO_WAY: "{who} could find no way forward, and stopped {where}.",
    Fate.STOOD_OFF: "{who} stood off, waiting for a better opening or the order to charge.",
    Fate.FELL_OUT: "{who} drew out of the attack, to steady the ranks and draw ammunition.",
    Fate.KEPT_CLEAR: "{who} kept clear of the enemy, as ordered, and could get no further.",
    Fate.KEPT_BACK: "{who} halted {where}, being forbidden to go further.",
    Fate.DETACHED: "{who} took up a separate command {where}.",
    Fate.FROZE: "{who} froze as the fight came upon them, and did nothing.",
    Fate.STOOD: "In the noise and press, {who} could not be got to act.",
    Fate.KEPT_FIRING: "{who} went on firing, deaf to orders.",
    Fate.KEPT_MARCHING: "{who} marched on under fire, deaf to orders.",
    Fate.KEPT_RELOADING: "{who} went on fumbling to reload, deaf to orders.",
    Fate.HIT_FRIENDS: "{who} fired into our own men.",
    Fate.FORMED_SQUARE: "{who} formed square in time.",
    Fate.NO_SQUARE: "{who} could not be got into square.",
    Fate.FALTERED: "{who} faltered under fire, and did not charge home.",
    Fate.CARRIED_AWAY: "{who} could not be reined in, and rode on out of hand.",
    Fate.NO_AMMUNITION: "{who} ran out of ammunition.",
    Fate.SHAKEN: "{who} began to waver.",
    Fate.BROKE: "{who} broke and ran {where}.",
    Fate.RALLIED: "{who} rallied {where}.",
    Fate.STEADIED: "{who} grew steady again.",
    Fate.DESTROYED: "{who} ceased to exist {where}.",
    Fate.TAKEN: "{who} fell into the enemy's hands {where}.",
    Fate.LEFT_FIELD: "{who} fled the field, and will not be back.",
    Fate.WITHDRAWN: "{who} left the field, by higher authority.",
    Fate.ATTACHED: "{who} joined {leader} {where}.",
    Fate.TRANSFERRED: "{who} came under {leader}, by higher authority.",
    Fate.MERGED: "{who} ceased to be a separate body, and the men went to another.",
    Fate.LATE: "{who} could not be there by the time that was set.",
    Fate.WOUNDED: "{who} took a wound {where}, and stayed in the saddle.",
    Fate.UNPAID: "There were no points for {who}, who could only stand on the defensive.",
    Fate.SPENT: "{who} had dared all that one man can in this turn, and could do no more.",
    Fate.ROAD_FULL: "{who} had to wait, the road being full.",
    Fate.SACKED: "{who} burned an enemy depot {where}.",
    Fate.KEPT_OUT: "{who} found the enemy barring the way onto the field, and had to wait.",
    Fate.TURNED_ASIDE: "{who} had to come round by another way, to keep clear of the enemy.",
    Fate.ARMY_WAVERS: "The army is wavering, and will break if it loses much more.",
    Fate.ARMY_STEADIES: "The army is no longer wavering.",
    Fate.REARGUARD: "{who} took the rearguard, to cover the retreat.",
    Fate.GOT_AWAY: "{who} got away from the field.",
    Fate.DRIVEN_OFF: "{who} had to ride clear of the enemy.",
    Fate.OUT_OF_REACH: "The aide sent to {who} did not find him within reach. "
    "Any order goes on by courier.",
}
_FOR_ATTACKING = {
    "dash": (
        "Such a chance does not come twice: I have gone at {enemy} without orders.",
        "I could not sit and look at {enemy}. I have attacked, and you may blame me tonight.",
        "There was no time to ask you: I have thrown my men at {enemy}.",
    ),
    "": (
        "With no word from you, I judged it my duty to attack {enemy}.",
        "I have attacked {enemy} on my own authority, before he could attack me.",
    ),
}
_FOR_HANGING_BACK = {
    "mauled": (
        "Half my command is broken, and I dare not risk the rest: I have {deed}.",
        "What is left of my command can do no more without support: I have {deed}.",
    ),
    "caution": (
        "I cannot tell what lies behind {enemy}, and in prudence I have {deed}.",
        "I fear for my flanks, with {enemy}, and I have {deed}.",
        "I mistrust the look of {enemy}. Until I hear from you, I have {deed}.",
    ),
    "dash": (
        "It galls me, but I must gather my men before I meet {enemy}: I have {deed}.",
        "My men are in no order to meet {enemy}, and against my nature I have {deed}.",
    ),
    "": (
        "With no word from you, and with {enemy}, I have {deed}.",
        "I do not know your mind as to {enemy}, and so I have {deed}.",
    ),
}
_BEFORE_BREAKING = (Fate.SHAKEN, Fate.FELL_OUT, Fate.HALTED)
"""These are not worth telling of troops who went on to run."""
HELD_UP = (Fate.NO_WAY, Fate.AT_RADIUS, Fate.HOLDS_BACK, Fate.STOOD_OFF, Fate.KEPT_CLEAR)
_CAUTION = (Temper.TIMID, Temper.CAUTIOUS)
_DASH = (Temper.BOLD, Temper.RASH)


@frozen
class Sentence:
    text: str
    at: Hex | None = None
    unit: UnitId | None = field(default=None, eq=False)
    """The unit that it is chiefly about."""
    counts: tuple[tuple[int, str], ...] = ()
    """For an exchange in a skirmish: `text` again, as numbered counts."""


@frozen
class Teller:
    """Who is speaking. `self_word` is 'I' in a dispatch and 'you' in a log."""

    theatre: Theatre
    friends: Mapping[UnitId, Friend]
    speaker: UnitId | None
    self_word: str

    def name(self, unit: UnitId) -> str:
        is_self = unit == self.speaker and self.friends[unit].leads
        return self.self_word if is_self else self.friends[unit].name

    def whom(self, unit: UnitId) -> str:
        """His name as an object."""
        return "me" if (name := self.name(unit)) == "I" else name

    @property
    def phrasing(self) -> Phrasing:
        return Phrasing.among(self.theatre, self.friends)

    def where(self, spot: Hex) -> str:
        return where(self.theatre.ground, spot)


def sightings(teller: Teller, incidents: Iterable[Incident]) -> list[Sentence]:
    seen = [(each.at, each.looks) for each in incidents if isinstance(each, Sighted)]
    # Unidentified troops are left out if their hex has also been seen more closely.
    known = {at for at, looks in seen if looks.kind}
    seen = [(at, looks) for at, looks in seen if looks.kind or at not in known]
    return [Sentence(text, at) for text, at in sightings_text(teller.theatre, seen)]


def account(teller: Teller, incidents: Sequence[Incident]) -> list[Sentence]:
    """All but sightings and receipts, in order. Units that shared a fate share a sentence."""
    sentences = [Sentence(*each) for each in upkeep(lambda u: teller.friends[u].name, incidents)]
    shared: dict[tuple[Fate, str], list[Befell]] = {}
    broke = {e.unit for e in incidents if isinstance(e, Befell) and e.fate is Fate.BROKE}
    for each in incidents:
        if isinstance(each, Befell) and not (each.unit in broke and each.fate in _BEFORE_BREAKING):
            shared.setdefault(_sharing(teller, each), []).append(each)
    running = list(dict.fromkeys(teller.where(e.at) for e in incidents if isinstance(e, SawBreak)))
    for incident in incidents:
        match incident:
            case Befell(_, fate, at) if same := shared.pop(_sharing(teller, incident), None):
                units = list(dict.fromkeys(each.unit for each in same))
                told = Sentence(_befell(teller, units, fate, at), at)
            case Clashed():
                told = Sentence(_clashed(teller, incident), incident.at)
            case SawBreak(at, _) if running:
                told, running = Sentence(f"The enemy is running {listed(running)}.", at), []
            case Departed():
                told = Sentence(_departed(teller, incident), incident.enemy_at)
            case Provided(unit, proviso):
                order = teller.phrasing.proviso(proviso)
                told = Sentence(f'{teller.name(unit)} acted on the order "{order}".')
            case Dared(unit, at):
                text = story(teller.theatre.rules, incident, teller.name(unit), teller.where(at))
                told = Sentence(text, at)
            case Suffered():
                told = _suffered(teller, incident, incidents)
            case Succeeded():
                told = Sentence(_succeeded(teller, incident), incident.at)
            case Finished():
                told = Sentence(_finished(teller, incident), incident.at)
            case Surveyed(at, symbol):
                terrain = teller.theatre.ground.legend[symbol]
                told = Sentence(f"The ground {teller.where(at)} is now {terrain.name}.", at)
            case Befell() | SawBreak() | Heard() | Fought() | Sighted() | Received() | Scene():
                continue
            case Fed() | Tallied():
                continue
        sentences.append(evolve(told, unit=getattr(incident, "unit", None)))
    named = {each.unit for each in incidents if isinstance(each, Befell | Clashed)}
    fights = [e for e in incidents if isinstance(e, Fought) and (e.lost or e.unit not in named)]
    sentences += _losses(teller, fights)
    if not any(isinstance(each, Fought | Clashed | SawBreak | Sighted) for each in incidents):
        sentences += _gunfire(teller, [each for each in incidents if isinstance(each, Heard)])
    return [evolve(each, text=_capital(each.text)) for each in dict.fromkeys(sentences)]


def _sharing(teller: Teller, befell: Befell) -> tuple[Fate, str]:
    placed = "{where}" in _FATES[befell.fate] and befell.fate is not Fate.HALTED
    return befell.fate, teller.where(befell.at) if placed else ""


def _capital(text: str) -> str:
    return f"You{text[3:]}" if text.startswith("you ") else text


def _befell(teller: Teller, units: list[UnitId], fate: Fate, at: Hex) -> str:
    ground, leader = teller.theatre.ground, teller.friends[units[0]].leader
    crossings = (p for p in ground.places if ground.at(p.at).crossing and distance(p.at, at) <= 3)
    crossing = min(crossings, key=lambda place: distance(place.at, at), default=None)
    return _FATES[fate].format(
        who=listed([teller.name(u) for u in sorted(units, key=lambda u: u == teller.speaker)]),
        where=teller.where(at),
        crossing=crossing.name if crossing else "the crossing",
        leader=teller.whom(leader) if leader else "",
    )


def _suffered(teller: Teller, harm: Suffered, incidents: Sequence[Incident]) -> Sentence:
    """What one cause has cost several units is told together."""
    who, place = teller.name(harm.unit), teller.where(harm.at)
    if not harm.men:
        return Sentence(f"{who} came to harm by {harm.cause} {place}.", harm.at)
    alike = [e for e in incidents if isinstance(e, Suffered) and e.men and e.cause == harm.cause]
    men = sum(each.men for each in alike)
    loss = f"lost {men:,} {'man' if men == 1 else 'men'} to {harm.cause}"
    if all(each.unit == harm.unit for each in alike):
        return Sentence(f"{who} {loss} {teller.where(alike[-1].at)}.", alike[-1].at)
    return Sentence(f"The troops {loss}.", alike[-1].at)


def _clashed(teller: Teller, clash: Clashed) -> str:
    who, place = teller.name(clash.unit), teller.where(clash.at)
    kind = teller.theatre.rules.kinds[clash.enemy_kind]
    if clash.prisoners:
        men = f"{clash.prisoners:,}"
        if clash.charging:
            return f"{who} pursued the fugitives {place}, and took {men} prisoners."
        return f"Enemy {kind.noun} caught {who} in flight, and took {men} prisoners."
    if clash.charging:
        won = "took them" if kind.serves_guns else "drove them off"
        return f"{who} charged the enemy {kind.noun} {place}, and {won if clash.won else 'failed'}."
    if clash.won:
        return f"{who} beat off a charge of {kind.noun} {place}."
    return f"Enemy {kind.noun} charged {who} {place}, and carried the position."


def _departed(teller: Teller, departed: Departed) -> str:
    """In his own voice, so that it reads as a choice and not as a fault."""
    enemy = f"the enemy {teller.where(departed.enemy_at)}"
    if teller.self_word != "I":
        deeds = {Whim.FALL_BACK: "fell back before", Whim.HOLD: "halted before"}
        return f"Left without a command, the troops {deeds.get(departed.whim, 'went at')} {enemy}."
    mood = "dash" if departed.temper in _DASH else "caution" if departed.temper in _CAUTION else ""
    if departed.whim is Whim.ATTACK:
        excuses = _FOR_ATTACKING.get(mood, _FOR_ATTACKING[""])
    else:
        excuses = _FOR_HANGING_BACK["mauled" if departed.mauled else mood]
    # Each writer uses the excuses in turn, and starts at a different one.
    turn = departed.clock // teller.theatre.rules.pulse_seconds + len(teller.speaker or "")
    deed = "fallen back" if departed.whim is Whim.FALL_BACK else "halted for the present"
    return excuses[turn % len(excuses)].format(enemy=enemy, deed=deed)


def _succeeded(teller: Teller, news: Succeeded) -> str:
    fell = f"{news.fallen} has been {news.fall} {teller.where(news.at)}."
    hour = teller.theatre.hour(news.takes_over)
    if news.unit != teller.speaker:
        return f"{fell} {news.heir} commands in his place from {hour}."
    if teller.self_word == "I":
        return f"{fell} I am next in rank, and shall have the command in hand by {hour}."
    return f"{fell} You go on as {news.heir}, and will have the command in hand at {hour}."


def _finished(teller: Teller, finished: Finished) -> str:
    who, task, place = teller.name(finished.unit), finished.task, teller.where(finished.at)
    # A writer says 'I have taken' of himself, and 'took' of others.
    own = who == teller.self_word
    match task:
        case _ if finished.short:
            goal = place.removeprefix("in ").removeprefix("on ").removeprefix("at ")
            goal = goal if goal != place else f"the spot {place}"
            return f"{who} {'have come' if own else 'came'} as near to {goal} as the ground allows."
        case orders.Attack(Spot(_, name)) | orders.Charge(Spot(_, name)):
            return f"{who} {'have taken' if own else 'took'} {name or f'the ground {place}'}."
        case orders.Defend(Spot(_, str(name), line=line)) if line:
            return f"{who} {'have formed' if own else 'formed'} on {name}."
        case orders.Delay(to):
            post = f"to {to.name}" if to and to.name and not to.shift else f"to the ground {place}"
            return f"{who} {'have fallen' if own else 'fell'} back {post}, disputing the way."
        case orders.Relieve(unit):
            return f"{who} {'have taken' if own else 'took'} over from {teller.whom(unit)} {place}."
        case orders.Attach(leader):
            return f"{who} passed under {teller.whom(leader)}, as ordered."
        case (
            orders.March(Spot(_, str(name)))
            | orders.Withdraw(Spot(_, str(name)))
            | orders.Defend(Spot(_, str(name)))
        ):
            return f"{who} {'have reached' if own else 'reached'} {name}."
        case orders.Bombard():
            return f"The bombardment has done its work {place}."
        case orders.Attack(Foe()) | orders.Charge(Foe()) | orders.Pursue():
            return f"{who} {'have' if own else 'had'} no enemy left in front {place}."
        case orders.Attack() | orders.Charge() | orders.Scout() | orders.Join():
            order = teller.phrasing.task(task)
            return f"{who} {'have carried' if own else 'carried'} out the order to {order}."
        case _:
            return f"{who} {'have taken' if own else 'took'} post {place}."


def _losses(teller: Teller, fights: list[Fought]) -> list[Sentence]:
    lost: Counter[UnitId] = Counter()
    for fight in fights:
        lost[fight.unit] += fight.lost
    firing: dict[str, dict[str, None]] = {}
    for fight in fights:
        if fight.fired_on and not lost[fight.unit]:
            firing.setdefault(teller.where(fight.fired_on), {})[teller.name(fight.unit)] = None
    hurt = [f"{teller.friends[unit].name} {men:,}" for unit, men in lost.most_common() if men]
    # Firing is not worth telling once there are losses to tell.
    firing = {} if hurt else firing
    texts = [f"{listed(list(who))} fired on the enemy {place}." for place, who in firing.items()]
    texts += [f"Men lost: {', '.join(hurt)}."] if hurt else []
    worst = max(lost, key=lost.__getitem__, default=None)
    return [Sentence(text, fights[-1].at, worst) for text in texts]


def _gunfire(teller: Teller, heard: list[Heard]) -> list[Sentence]:
    if not heard:
        return []
    rules = teller.theatre.rules.sight
    sound = rules.guns_sound if any(each.guns for each in heard) else rules.muskets_sound
    bearings = listed(list(dict.fromkeys(each.bearing for each in heard)))
    return [Sentence(f"{sound} can be heard to the {bearings}.")]
