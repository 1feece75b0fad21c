"""What every client must show alike: settings, colours, ages and hints, chosen here by scale."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from attrs import evolve, frozen

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.views.picking import battle, skirmish
from kriegsspiel_server.views.picking.pick import MapPick, NewLine, answer
from kriegsspiel_server.views.result_text import BattleResultText, SkirmishResultText
from kriegsspiel_shared.ages import ages, seconds_between
from kriegsspiel_shared.console import Happening, MatterView, Review
from kriegsspiel_shared.display import Display, Phrases
from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.geometry.routes import nearby
from kriegsspiel_shared.ground import Ground
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale
from kriegsspiel_shared.states import UnitState
from kriegsspiel_shared.text import counted
from kriegsspiel_shared.view import UMPIRE, Briefing, Goal, GoalProgress, LogLine, Picture, UnitView

# Blue and vermilion stay apart under every common kind of colour-blindness.
_COLOURS = {
    "blue": "#1648a8",
    "red": "#c23316",
    "black": "#1e1e1e",
    "green": "#00765c",
    "purple": "#80388c",
    "brown": "#704814",
    "pink": "#b84880",
    "grey": "#5c6470",
}
_ENDING = {r"^\s*end\s+\S": "ends the game, and shows every player the whole truth."}
_COUNT = re.compile(r"\((\d{1,2})\) ")
_FORGOTTEN_SECONDS = 3600
_SKIRMISH = Display(
    Phrases(
        how_to_play="You call out orders, say you are ready, and a few seconds pass.",
        how_to_order="Give orders, or pick a man and then a place or an enemy.",
        news_title="Log",
        empty_desk="No new orders.",
        parley="shouted across",
        not_arrived="not yet heard",
        reach="how far your voice carries",
        map_key="A man’s barrel shows the way he faces, and a cross is one who is down. "
        "A yellow + is a wound, and ! is pinned.",
        game_over="The fight is over",
    ),
    old_news_seconds=30,
    reach_rings=(1,),
    shows_time_left=True,
    shows_darkness=True,
    labels_enemy_kind=False,
    follows_action=True,
    ready_lasts=True,
)


@frozen
class ScaleDisplay:
    settings: Display
    after_pick: Callable[[MapPick], NewLine] = battle.after_pick
    result_text: BattleResultText = BattleResultText()


def for_scale(rules: Rulebook) -> ScaleDisplay:
    match rules.scale:
        case Scale.BATTLE:
            return ScaleDisplay(Display())
        case Scale.CAMPAIGN:
            old = 2 * rules.for_campaign.watch_seconds
            settings = Display(old_news_seconds=old, shows_date=True, shows_window_end=True)
            return ScaleDisplay(settings)
        case Scale.SKIRMISH:
            return ScaleDisplay(_SKIRMISH, skirmish.after_pick, SkirmishResultText())


def with_display(briefing: Briefing) -> Briefing:
    rules, sides = briefing.rulebook, briefing.sides
    settings = for_scale(rules).settings
    if rules.command.pool is PoolKind.FLAT:
        reach = evolve(settings.phrases, reach="how far orders arrive at once")
        settings = evolve(settings, phrases=reach, reach_rings=(2,))
    who = f"watching {briefing.name}" if briefing.spectator else briefing.name
    whose = "this" if briefing.spectator else "your"
    reasons = {each: f"The {each} plays {whose} seat" for each in ("computer", "referee")}
    phrases = evolve(
        settings.phrases,
        you_are=f"You are {who}, {sides[briefing.side]}." if briefing.side else f"You are {who}.",
        cannot_write={"review": "The umpire is at work", **reasons},
        confirm=_ENDING if briefing.seat == UMPIRE else {},
    )
    # A side that is named for a colour has that colour.
    spare = (colour for name, colour in _COLOURS.items() if name not in sides)
    display = evolve(
        settings,
        phrases=phrases,
        side_colours={side: _COLOURS.get(side) or next(spare, "#6e4646") for side in sides},
        line_opening=battle.line_opening(briefing.seat),
        goal_hexes=tuple(
            spot
            for goal in briefing.goals.values()
            for spot in sorted(_area(briefing.ground, rules, goal))
        ),
        shows_seconds=rules.pulse_seconds % 60 != 0,
    )
    return evolve(briefing, display=display)


def picked(pick: MapPick) -> tuple[str, bool, str]:
    rule = battle.after_pick if pick.seat == UMPIRE else for_scale(pick.theatre.rules).after_pick
    return answer(pick, rule)


def annotated(picture: Picture, theatre: Theatre, clock: int, side: str | None) -> Picture:
    """Adds the words that follow from the picture itself. `side` is None for the truth."""

    def in_words(unit: UnitView) -> UnitView:
        price = _price(picture, unit, theatre.rules)
        return evolve(unit, unconfirmed=unconfirmed(unit), price_text=price)

    moments = [moment for unit in picture.units for moment in (unit.as_of, unit.reported)]
    moments += [contact.as_of for contact in picture.contacts]
    return evolve(
        picture,
        units=tuple(in_words(unit) if side and unit.address else unit for unit in picture.units),
        ages=ages(moments, theatre.iso(clock), theatre.rules.pulse_seconds),
        score=_score(picture, theatre, side) if picture.objectives else "",
        progress=tuple(sorted(_progress(picture, theatre, side), key=lambda each: not each.short)),
    )


def _price(picture: Picture, unit: UnitView, rules: Rulebook) -> str:
    if unit.address == "me" or picture.command_radius_metres is None:
        return ""
    if unit.person:
        return "out of earshot" if unit.is_up and unit.price is None else ""
    if not unit.price:
        return "by courier" if unit.leads else ""
    flat = rules.command.pool is PoolKind.FLAT
    return f"{counted(unit.price, 'point')} a pulse" if flat else f"costs {unit.price}"


def _score(picture: Picture, theatre: Theatre, side: str | None) -> str:
    points = {
        camp: sum(each.points for each in picture.objectives if each.holder in camp)
        for camp in theatre.camps.values()
    }
    if side is None:
        return ", ".join(f"{'+'.join(camp)} {each}" for camp, each in points.items())
    return f"{points.pop(theatre.camps[side])} to {max(points.values())}"


def _area(ground: Ground, rules: Rulebook, goal: Goal) -> Collection[Hex]:
    return nearby(ground, next(iter(rules.kinds.values())).marching, goal.at, goal.hexes)


def _progress(picture: Picture, theatre: Theatre, viewer: str | None) -> Iterator[GoalProgress]:
    for side, goal in theatre.goals.items():
        own = [unit for unit in picture.units if unit.side == side]
        area = _area(theatre.ground, theatre.rules, goal)
        here = (
            u for u in own if u.at in area and u.state not in (UnitState.GONE, UnitState.EXPECTED)
        )
        there = min(goal.men, sum(not (u.person and u.person.wound == "dead") for u in here))
        whose = "" if side == viewer else f"{side} "
        if own:
            yield GoalProgress(
                f"{whose}{there} of {goal.men} at {goal.place}", f"{there}/{goal.men}"
            )
        else:
            yield GoalProgress(f"keep them from {goal.place}", "")


def unconfirmed(unit: UnitView) -> str | None:
    """Troops that are back with their leader an hour after an order have finished with it."""
    rejoined = not unit.leads and unit.order is None
    if (
        rejoined
        and seconds_between(unit.told_at or unit.reported, unit.reported) >= _FORGOTTEN_SECONDS
    ):
        return None
    following = (unit.order or "").partition(" (")[0]
    return None if following and following in (unit.told or "") else unit.told


def with_counts(log: Iterable[LogLine]) -> tuple[LogLine, ...]:
    """Only the text of a line is stored, so its counts are found again from their numbers."""

    def split(line: LogLine) -> LogLine:
        parts = _COUNT.split(line.text)[1:]
        counts = zip(map(int, parts[::2]), map(str.strip, parts[1::2]), strict=True)
        return evolve(line, counts=tuple(counts))

    return tuple(split(x) if _COUNT.match(x.text) and not x.digest else x for x in log)


def with_remedy(matter: MatterView) -> MatterView:
    context = "Context is added to his roll: -2 if it is harder than it sounds, 2 if easier."
    by_kind = {
        "order": ("Restate", f"restate {matter.id}: {matter.text}", ""),
        "deed": ("Allow", f"allow {matter.id} context 0", context),
        "question": ("Answer", f"answer {matter.id}: ", ""),
    }
    hand_over = "Hand to the computer", f"hand {matter.seat} to computer", ""
    return evolve(matter, remedy=hand_over if matter.id is None else by_kind.get(matter.kind))


def for_review(held: Review, ids_by_name: dict[str, str]) -> Review:
    """Each happening gets the unit that it names first. What is told is sorted by seat: his
    digest, his letters, and then his log."""

    def with_unit(each: Happening) -> Happening:
        named = (name for name in ids_by_name if name in each.text)
        first = min(named, key=lambda name: (each.text.index(name), -len(name)), default="")
        return evolve(each, unit=ids_by_name.get(first))

    seats, kinds = list(dict.fromkeys(each.seat for each in held.told)), ("digest", "letter", "log")
    told = sorted(held.told, key=lambda each: (seats.index(each.seat), kinds.index(each.kind)))
    return evolve(held, happened=tuple(map(with_unit, held.happened)), told=tuple(told))
