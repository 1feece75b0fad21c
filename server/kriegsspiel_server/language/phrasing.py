"""An order in words. The canonical line parses to the same order again."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from kriegsspiel_server.knowledge.outlook import Outlook, Theatre
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.names import names_in
from kriegsspiel_server.language.verbs import FORMATIONS, STANCES, verb_of
from kriegsspiel_server.model import conditions, orders
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Ban, Deed, Foe, Manner, Posture, Spot, Target, Task
from kriegsspiel_server.model.player_lines import Give
from kriegsspiel_server.model.skirmish_orders import Act
from kriegsspiel_shared.rulebook.rulebook import Rulebook
from kriegsspiel_shared.text import counted, listed


@frozen
class Phrasing:
    theatre: Theatre
    name: Callable[[UnitId], str]

    @classmethod
    def among(cls, theatre: Theatre, friends: Mapping[UnitId, Friend]) -> "Phrasing":
        return cls(theatre, lambda unit: friends[unit].name)

    def order(self, order: orders.Order) -> str:
        starts = "" if order.starts is None else f"at {self.theatre.hour(order.starts)} "
        parts = (self.tasks(order.tasks), *self._manner(order.manner))
        return starts + "; ".join(filter(None, parts))

    def duty(self, duty: orders.Duty) -> str:
        """What remains of a standing order."""
        text = self.tasks(duty.tasks[duty.step : duty.step + 1 if duty.done else None])
        notes = ["done"] if duty.done and not isinstance(duty.task, orders.Endless) else []
        notes += [f"in {FORMATIONS[duty.formation]}"] if duty.formation else []
        text = (text or "as before") + (f" ({', '.join(notes)})" if notes else "")
        return "; ".join((text, *self._manner(duty.manner)))

    def _manner(self, manner: Manner) -> list[str]:
        parts = [] if manner.due is None else [f"by {self.theatre.hour(manner.due)}"]
        parts += ["by forced marches"] if manner.forced else []
        parts += [f"avoiding {_places(manner.avoiding)}"] if manner.avoiding else []
        parts += ["by road" if t == "open" else f"avoiding all {t}" for t in manner.shunning]
        parts += [f"facing {manner.facing}"] if manner.facing else []
        parts += self._posture(manner.posture)
        parts += [STANCES[manner.stance]] if manner.stance else []
        parts += [f"you may {deed}" for deed in manner.permits if deed is not Deed.FIGHT]
        parts += ["report"] if manner.reports else []
        return [*parts, *map(self._ban, manner.bans), *map(self.proviso, manner.provisos)]

    def _posture(self, posture: Posture) -> list[str]:
        # A name may have a comma in it, so only 'and' parts one from the next.
        kept = " and ".join(map(self.name, posture.kept_back))
        committed = " and ".join(map(self.name, posture.committed))
        parts = ["behind the crest"] if posture.behind_crest else []
        parts += ["in two lines"] if posture.two_lines else []
        parts += [f"keeping {kept} in reserve"] if kept else []
        parts += [f"commit {committed}"] if committed else []
        parts += [f"refuse the {flank}" for flank in posture.refused]
        parts += [f"keep abreast of {self.name(posture.abreast_of)}"] if posture.abreast_of else []
        return parts

    def proviso(self, proviso: orders.Proviso) -> str:
        parts = (self.tasks(proviso.tasks), *self._manner(proviso.manner))
        parts += ("report",) if proviso.reports else ()
        # He writes whenever he acts on a proviso, so one with nothing to do asks only for that.
        answer = ", ".join(filter(None, parts)) or "report"
        return f"if {self.condition(proviso.condition)}, {answer}"

    def _ban(self, ban: Ban) -> str:
        place = spot_text(ban.place) if ban.place else None
        arm = f"any {self.theatre.rules.kinds[ban.kind].noun}" if ban.kind else None
        what = " at ".join(filter(None, (arm, place)))
        match ban.deed:
            case Deed.FIGHT:
                text = STANCES[orders.Stance.AVOID]
            case Deed.CROSS:
                text = f"do not cross {place or 'the river'}"
            case Deed.PASS:
                text = f"do not go {ban.bearing} of {place}"
            case Deed.FIRE if what:
                text = f"do not fire on {what}"
            case _:
                text = f"do not {ban.deed} {what}".rstrip()
        return f"{text} {self._until(ban.until)}" if ban.until else text

    def _until(self, condition: Condition) -> str:
        word = "for" if isinstance(condition, conditions.Lasts) else "until"
        return f"{word} {self.condition(condition)}"

    def tasks(self, tasks: Iterable[Task]) -> str:
        text, last = "", None
        for task in tasks:
            if isinstance(task, orders.Form) and isinstance(last, orders.Defend) and last.to:
                text += f" in {FORMATIONS[task.formation]}"
            else:
                joint = " " if isinstance(task, orders.Until) else ", then "
                text += (joint if text else "") + self.task(task)
            last = task
        return text

    def task(self, task: Task) -> str:
        match task:
            case orders.Until(condition):
                return self._until(condition)
            case orders.Feat(words, risk, skill):
                using = f", skill {skill}".replace("_", " ") if skill else ""
                return f"{words}, risk {risk:+}{using}"
            case Act(metres=metres) if metres:
                return f"hold fire until within {metres} m"
            case orders.March(to, along=str(road)):
                return f"march along {road} to {spot_text(to)}"
            case _:
                verb, aim = verb_of(task), self._object(task)
        shifts = isinstance(task, orders.GoingTo) and task.to and task.to.shift
        via = f"via {_places(task.via)}" if isinstance(task, orders.Going) and task.via else ""
        words = verb.phrase.rpartition(" ")[0] if shifts and verb.joint else verb.phrase
        return " ".join(filter(None, (words if aim else verb.word, aim, via)))

    def _object(self, task: Task) -> str:
        if isinstance(task, orders.GoingTo):
            return spot_text(task.to) if task.to else ""
        if isinstance(task, orders.Aimed):
            anyone = isinstance(task, orders.Pursue) and task.target == Foe()
            return "any enemy who runs" if anyone else target_text(self.theatre.rules, task.target)
        match task:
            case orders.Reserve(unit) | orders.Relieve(unit) | orders.Attach(unit):
                return self.name(unit)
            case orders.Support(unit) | orders.Join(unit) | Act(friend=str(unit)):
                return self.name(unit)
            case orders.Form(formation):
                return FORMATIONS[formation]
            case Act(foe=True):
                return target_text(self.theatre.rules, Foe(task.at, task.kind))
            case Act():
                return task.name or str(task.at or "")
            case _:
                return ""

    def condition(self, condition: Condition) -> str:
        match condition:
            case conditions.Either(choices):
                return " or ".join(map(self.condition, choices))
            case conditions.Senses(conditions.Omen.CROSSING, str(unit)):
                return f"{self.name(unit)} crosses the river"
            case conditions.Senses(omen, unit):
                if unit and self.name(unit) == "me" and omen is conditions.Omen.ATTACKED:
                    return "I am attacked"
                return omen.replace("you are", f"{self.name(unit)} is") if unit else omen.value
            case conditions.Sees(kind, at, name, metres):
                who = f"enemy {self.theatre.rules.kinds[kind].noun}" if kind else "the enemy"
                if metres:
                    return f"{who} is within {metres} m" + (f" of {name or at}" if at else "")
                return f"you see {who} at {name or at}" if at else f"you meet {who}"
            case conditions.AttackedBy(kind, unit):
                who = f"{self.name(unit)} is" if unit else "you are"
                return f"{who} attacked by {self.theatre.rules.kinds[kind].noun}"
            case conditions.Loses(percent, unit):
                whose = f"{self.name(unit)} loses" if unit else "losses exceed"
                return f"{whose} {percent}%"
            case conditions.Lasts(seconds):
                in_hours = dialect(self.theatre.rules).has_days and not seconds % 3600
                return counted(seconds // 3600, "hour") if in_hours else f"{seconds // 60} minutes"
            case conditions.Clear(at, name):
                return f"{name or at} is clear"
            case conditions.Strikes(time):
                return self.theatre.hour(time)
            case conditions.Arrives(unit, at, name):
                if self.name(unit) == "me":
                    return f"I reach {name or at}" if at else "I arrive"
                return f"{self.name(unit)} {f'reaches {name or at}' if at else 'arrives'}"
            case conditions.Holds(at, name, ours):
                return f"{name or at} is {'ours' if ours else 'in enemy hands'}"


def canonical(outlook: Outlook, give: Give) -> str:
    address = names_in(outlook).address
    phrasing = Phrasing(outlook.theatre, lambda unit: address(outlook.friends[unit]))
    courier = ", by courier" if give.by_courier else ""
    courier = ", by two couriers" if give.couriers > 1 else courier
    return f"{phrasing.name(give.order.to)}{courier}: {phrasing.order(give.order)}"


def spot_text(spot: Spot) -> str:
    return spot.name or str(spot.at)


def target_text(rules: Rulebook, target: Target) -> str:
    if isinstance(target, Spot):
        return spot_text(target)
    noun = rules.kinds[target.kind].noun if target.kind else "enemy"
    return f"the {noun} at {target.at}" if target.at else f"the nearest {noun}"


def _places(spots: tuple[Spot, ...]) -> str:
    names = [spot_text(spot) for spot in spots]
    # Commas between figures would run them together.
    return " and ".join(names) if any(name[0].isdigit() for name in names) else listed(names)
