"""What turned a skirmish: who fell and why, and which words went unheard."""

from collections.abc import Sequence

from kriegsspiel_server.debrief.letters import Carried
from kriegsspiel_server.debrief.story import Story
from kriegsspiel_server.debrief.turning_points.battle import deeds, places
from kriegsspiel_server.debrief.turning_points.wording import Found
from kriegsspiel_server.model.events import Fired, Wounded
from kriegsspiel_server.model.scenes import Doing, Glimpse, Scene
from kriegsspiel_server.world.units import Unit
from kriegsspiel_shared.debrief import TurningPoint
from kriegsspiel_shared.states import LetterKind
from kriegsspiel_shared.text import capital, listed, shortened

_HITCHES = {
    Doing.FREEZES: "had frozen",
    Doing.STAYS: "could not bring himself to move",
    Doing.CLICKS: "had an empty weapon",
    Doing.FUMBLES: "was fumbling to reload",
    Doing.GOES_ON: "had run on, deaf to orders",
}
_SOON = 2


def moments(story: Story, post: Sequence[Carried]) -> list[Found]:
    """Each fall is a kind by itself, so that none is left out for being like another."""
    falls = [
        (step, unit)
        for step in range(1, story.last + 1)
        for unit in story.losses(story.troops(step, story.theatre.sides), step - 1, step)[1]
    ]
    each = (_fall(story, *fall, fall is falls[0], fall is falls[-1]) for fall in falls)
    others = _unheard(story, post, falls), _first_shot(story, falls), places(story), deeds(story)
    return [*each, *others]


def _glimpses(story: Story, first: int, last: int) -> list[Glimpse]:
    scenes = (scene for step, _, scene in story.incidents(Scene) if first <= step <= last)
    return [each for scene in scenes for moment in scene.moments for each in moment.glimpses]


def _fall(story: Story, step: int, man: Unit, first: bool, last: bool) -> Found:
    at, seen = story.unit(man.id, step).at, _glimpses(story, step - 1, step)
    hits = [e for s, e in story.events(Fired) if s == step and e.target == man.id and e.hits]
    wounds = [e for s, e in story.events(Wounded) if s == step and e.unit == man.id and e.grade]
    blows = [g for g in seen if g.doing is Doing.STRIKES and g.whom and g.whom.friend == man.id]
    by = next(filter(None, [*(e.unit for e in hits), *(g.who.friend for g in blows)]), None)
    foe = story.unit(by, step - 1) if by else None
    how = "gave way to his wounds"
    if wounds and wounds[-1].cause:
        how = f"was brought low by {wounds[-1].cause}"
    elif wounds:
        source = foe.name if foe else "a grenade" if wounds[-1].harm == "frag" else ""
        how = f"was hit in the {wounds[-1].location}" + (f" by {source}" if source else "")
    text = f"At {story.hour(step)} {man.name} {how}, {story.where(at)}."
    friendly = foe is not None and foe.side in story.theatre.camps[man.side]
    chief = story.end.setup.musters[man.side].commander
    unseen = foe is not None and not friendly and story.unknown_to(chief, [foe], step - 1)
    hitches = dict.fromkeys(
        _HITCHES[g.doing] for g in seen if g.who.friend == man.id and g.doing in _HITCHES
    )
    text += f" He {listed(list(hitches))}." if hitches else ""
    text += " The shot was a friend's." if friendly else ""
    if foe and unseen:
        text += f" {capital(foe.name)} was not on {story.unit(chief, 0).name}'s map."
    ends = last and story.end.world.verdict is not None and step == story.last
    text += " That ended the fight." if ends else ""
    major, minor = (first, ends, man.leads, friendly), (hitches, unseen)
    weight = 0.1 + 0.2 * sum(map(bool, major)) + 0.1 * sum(map(bool, minor))
    title = capital(f"{man.name} {'is the first to fall' if first else 'falls'}")
    yield weight, TurningPoint(step, title, text, at, chief)


def _unheard(story: Story, post: Sequence[Carried], falls: Sequence[tuple[int, Unit]]) -> Found:
    for number, sent in enumerate(each.dispatch for each in post):
        at_once = sent.fate == "arrived" and sent.last_step == sent.first_step
        if sent.kind != LetterKind.ORDER or at_once:
            continue
        for step, man in falls:
            if man.id == sent.to and sent.first_step + 1 < step <= sent.last_step + _SOON:
                text = (
                    f'At {story.hour(sent.first_step)} {sent.sender_name} called "'
                    f'{shortened(sent.text, 120)}". He did not hear it in time, and was down by '
                    f"{story.hour(step)}."
                )
                title = capital(f"{man.name} does not hear")
                yield 0.25, TurningPoint(step, title, text, man.at, sent.sender, number)


def _first_shot(story: Story, falls: Sequence[tuple[int, Unit]]) -> Found:
    for step, shot in list(story.events(Fired))[:1]:
        if falls and falls[0][0] <= step:
            return
        firer = story.unit(shot.unit, step)
        mark = story.unit(shot.target, step).name if shot.target else "nobody in sight"
        text = f"At {story.hour(step)} {firer.name} fired at {mark}, {story.where(shot.at)}"
        text += "." if shot.hits else ", and missed."
        yield 0.15, TurningPoint(step, "The first shot", text, firer.at)
