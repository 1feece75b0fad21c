"""What every client must show alike: settings, colours, ages and hints, chosen here by scale."""

from attrs import evolve, frozen

from kriegsspiel_server.views.picking.battle import BattlePicking
from kriegsspiel_server.views.picking.skirmish import SkirmishPicking
from kriegsspiel_server.views.picking.umpire import UmpirePicking
from kriegsspiel_server.views.picture_labels import goal_area
from kriegsspiel_server.views.result_text import BattleResultText, SkirmishResultText
from kriegsspiel_shared.display import Display, Phrases
from kriegsspiel_shared.rulebook.battle import PoolKind
from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale
from kriegsspiel_shared.view import UMPIRE, Briefing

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
_BATTLE = Display(draws_fronts=True)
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
    picking: BattlePicking = BattlePicking()
    result_text: BattleResultText = BattleResultText()


def for_scale(rules: Rulebook) -> ScaleDisplay:
    match rules.scale:
        case Scale.BATTLE:
            return ScaleDisplay(_BATTLE)
        case Scale.CAMPAIGN:
            old = 2 * rules.for_campaign.watch_seconds
            settings = evolve(_BATTLE, old_news_seconds=old, shows_date=True, shows_window_end=True)
            return ScaleDisplay(settings)
        case Scale.SKIRMISH:
            return ScaleDisplay(_SKIRMISH, SkirmishPicking(), SkirmishResultText())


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
        line_opening=picking(rules, briefing.seat).opening,
        goal_hexes=tuple(
            spot
            for goal in briefing.goals.values()
            for spot in sorted(goal_area(briefing.ground, rules, goal))
        ),
        shows_seconds=rules.pulse_seconds % 60 != 0,
    )
    return evolve(briefing, display=display)


def picking(rules: Rulebook, seat: str) -> BattlePicking:
    return UmpirePicking() if seat == UMPIRE else for_scale(rules).picking
