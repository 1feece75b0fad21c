"""Failures of the staff: late orders, missing reports, ignorance, and disobedience."""

from collections.abc import Sequence

from kriegsspiel_server.debrief.letters import Carried
from kriegsspiel_server.debrief.story import Story, middle_of, roughly
from kriegsspiel_server.debrief.turning_points.wording import Found, harm_in_words, how_often
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.letters import Instruction, Report
from kriegsspiel_server.model.news import Departed, Whim
from kriegsspiel_server.model.orders import goals_of
from kriegsspiel_server.views.news.departures import departure
from kriegsspiel_server.views.news.teller import Teller
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.debrief import TurningPoint
from kriegsspiel_shared.geometry.hexes import distance
from kriegsspiel_shared.text import shortened

_LATE_STEPS = 2
_AFTERMATH = 3
_THREATENING = 6
"""Enemy troops within so many hexes of one's own are worth knowing of."""


def late_orders(story: Story, post: Sequence[Carried]) -> Found:
    for number, carried in enumerate(post):
        sent, body = carried.dispatch, carried.letter and carried.letter.body
        if not isinstance(body, Instruction) or body.order.only_amends:
            continue
        came, first = sent.fate == "arrived", sent.first_step
        in_time = came and sent.last_step - first < _LATE_STEPS
        if in_time or sent.fate in ("withheld", "undelivered"):
            continue
        last = sent.last_step if came else min(story.last, sent.last_step + _AFTERMATH)
        troops = story.command(body.order.to, first)
        if not troops or last == first:
            continue
        men, broke = story.losses(troops, first, last)
        place = _lost_meanwhile(story, body, troops[0], first, last)
        weight = 0.8 * story.toll(troops, first, last) + (0.08 if place else 0)
        to_run = min(1.0, (story.last - sent.last_step) / (2 * _AFTERMATH))
        if sent.fate in ("lost", "captured"):
            weight += 0.3 * story.share(troops) * to_run
        parts = [f"the command had {harm_in_words(men, broke)}"] if men else []
        parts += [f"the enemy had taken {place}"] if place else []
        text = f'At {story.hour(first)} {sent.sender_name} wrote: "{shortened(sent.text, 120)}". '
        text += sent.story
        if parts:
            text += f" {'By then' if came else f'By {story.hour(last)}'} {'; and '.join(parts)}."
        title = f"reaches {sent.to_name} too late" if came else f"never reaches {sent.to_name}"
        at = story.unit(sent.to, sent.last_step).at
        point = TurningPoint(sent.last_step, f"An order {title}", text, at, sent.sender, number)
        yield weight, point


def _lost_meanwhile(story: Story, sent: Instruction, unit: Unit, first: int, last: int) -> str:
    """The objective of the order, if the enemy took it between two steps."""
    camp = story.theatre.camps[unit.side]
    for goal in goals_of(sent.order.tasks)[-1:]:
        if place := story.theatre.ground.named.get(goal):
            was, now = (story.chapters[step].holders.get(place.name) for step in (first, last))
            if now and now != was and now not in camp and (was is None or was in camp):
                return place.name
    return ""


def missing_reports(story: Story, post: Sequence[Carried]) -> Found:
    for number, carried in enumerate(post):
        sent, body = carried.dispatch, carried.letter and carried.letter.body
        came, first = sent.fate == "arrived", sent.first_step
        if not isinstance(body, Report) or not sent.side or sent.fate == "withheld":
            continue
        if sent.fate not in ("lost", "captured") and sent.last_step - first <= _LATE_STEPS:
            continue
        seen = {contact.at for contact in body.contacts if contact.in_sight}
        told_of = {unit.id for unit in story.enemies(first, sent.side) if unit.at in seen}
        news = _still_unknown(story, sent.to, told_of, range(first, max(first + 2, sent.last_step)))
        if not news:
            continue
        troops = [story.unit(unit, first) for unit in news]
        men, at = sum(unit.strength for unit in troops), middle_of(troops)
        text = (
            f"At {story.hour(first)} {sent.sender_name} reported some {roughly(men)} of the enemy "
            f"{story.where(at)}, of whom {sent.to_name} knew nothing. {sent.story}"
        )
        text += "" if came else _when_he_learned(story, sent.to, troops, sent.last_step)
        title = f"{sent.sender_name}'s report {'comes late' if came else 'never comes'}"
        weight = story.share(troops) * (0.35 if came else 0.9)
        step = first if came else sent.last_step
        yield weight, TurningPoint(step, title, text, at, sent.to, number)


def _still_unknown(story: Story, leader: UnitId, units: set[UnitId], steps: range) -> list[UnitId]:
    left = sorted(units)
    for step in (step for step in steps if step <= story.last):
        left = [u.id for u in story.unknown_to(leader, [story.unit(u, step) for u in left], step)]
    return left


def _when_he_learned(story: Story, leader: UnitId, troops: Sequence[Unit], since: int) -> str:
    for step in range(since + 1, story.last + 1):
        now = [story.unit(unit.id, step) for unit in troops]
        if 2 * len(story.unknown_to(leader, now, step)) <= len(now):
            return f" He had them on his map at {story.hour(step)}."
    return " He never had them on his map."


def blind_spots(story: Story) -> Found:
    """Enemy troops near his army, of whom a commander knows nothing, and who then do harm."""
    for side, muster in story.end.setup.musters.items():
        for step in range(1, story.last):
            own = [unit for unit in story.troops(step, [side]) if unit.present]
            unknown = story.unknown_to(muster.commander, story.enemies(step, side), step)
            near = [u for u in unknown if any(distance(u.at, o.at) <= _THREATENING for o in own)]
            if not near:
                continue
            at = middle_of(near)
            body = [unit for unit in near if distance(unit.at, at) <= _THREATENING]
            losses = story.losses_about(side, at, step, step + _AFTERMATH)
            name = story.unit(muster.commander, step).name
            men = roughly(sum(unit.strength for unit in body))
            text = (
                f"At {story.hour(step)} there were {men} of "
                f"the enemy {story.about(at)}, and none of them was on {name}'s map."
            )
            text += _when_he_learned(story, muster.commander, body, step)
            if losses[0]:
                by = story.hour(min(story.last, step + _AFTERMATH))
                text += f" By {by} his troops there had {harm_in_words(*losses)}."
            weight = min(story.share(body), 0.3) * (0.15 + min(0.6, 4 * story.weight_of(*losses)))
            yield weight, TurningPoint(step, f"{name} is in the dark", text, at, muster.commander)


def departures(story: Story) -> Found:
    whims: dict[UnitId, list[tuple[int, Departed]]] = {}
    for step, leader, departed in story.incidents(Departed):
        whims.setdefault(leader, []).append((step, departed))
    for leader, his in whims.items():
        for step, departed in his:
            unit, troops = story.unit(leader, step - 1), story.command(leader, step - 1)
            attacks = departed.whim is Whim.ATTACK
            again = sum(
                step <= s < step + 2 * _AFTERMATH and d.whim is departed.whim for s, d in his
            )
            weight = story.toll(troops, step - 1, step + 1) * (1.2 if attacks else 0.3)
            weight += (
                story.share(troops) * (0.12 if departed.whim is Whim.FALL_BACK else 0.06) * again
            )
            deed = {Whim.ATTACK: "attacks", Whim.HOLD: "halts"}.get(departed.whim, "falls back")
            excuse = departure(Teller(story.theatre, {}, leader, "I"), departed)
            text = f'Left to himself at {story.hour(step - 1)}, he wrote: "{excuse}"'
            text += f" He did so {how_often(again - 1)} more." if again > 1 else ""
            if (losses := story.losses(troops, step - 1, step + 1))[0]:
                by = story.hour(min(story.last, step + 1))
                text += f" By {by} his command had {harm_in_words(*losses)}."
            title = f"{unit.name} {deed} without orders"
            yield weight, TurningPoint(step, title, text, story.unit(leader, step).at, unit.leader)
