"""The terms of victory, and the result, in words."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.ids import SideId, Time
from kriegsspiel_server.views.vocabulary import vocabulary
from kriegsspiel_shared.states import Margin, ResultReason
from kriegsspiel_shared.text import counted, listed
from kriegsspiel_shared.view import SideResult

_MARGINS = {
    Margin.NARROW: "It is a narrow defeat",
    Margin.HEAVY: "It is a heavy defeat",
    Margin.ROUT: "It is a rout",
}


def victory_terms(theatre: Theatre, least_turns: int | None) -> str:
    words, percent = vocabulary(theatre.rules), theatre.rules.end.army_breaks_at
    share = words.shares.get(percent) or words.share.format(percent=percent)
    terms = [words.defeat.format(share=share)]
    if pulses := theatre.rules.end.retreat_pulses:
        terms.append(f"It then retreats, and may be pursued for {counted(pulses, 'pulse')}.")
    for side, goal in theatre.goals.items():
        terms.append(
            f"{theatre.sides[side]} wins by bringing {goal.men} of its number alive to "
            f"{goal.place}, on foot or carried, with no enemy left there."
        )
    barring = {camp for camp in theatre.camps.values() if not theatre.goals.keys() & camp}
    worth = [f"{place.name} {place.points}" for place in theatre.ground.objectives]
    if theatre.goals and len(barring) == 1:
        names = listed([theatre.sides[side] for side in barring.pop()])
        terms.append(f"If time runs out, the fight goes to {names}.")
    elif worth:
        terms.append(
            f"Otherwise points decide: {listed(worth)}. A place belongs to whoever last had "
            "unbroken troops in it. If points are level, the smaller share of losses wins."
        )
    else:
        terms.append("Otherwise the side with the smaller share of losses wins.")
    for alliance in theatre.alliances:
        terms.append(
            f"{listed([theatre.sides[side] for side in alliance])} are allies, who count their "
            "points and losses together, and win or lose together."
        )
    if theatre.ends is not None:
        terms.append(f"{words.ends} at {theatre.dated(theatre.ends, 0)}.")
    else:
        terms.append(
            f"The battle lasts at least {least_turns} turns. From then on, the dice may end it "
            "after any turn."
        )
    return " ".join(terms)


def retreat_in_brief(
    theatre: Theatre, reader: SideId, beaten: SideId, began: Time, *, is_new: bool
) -> str:
    rules, name = theatre.rules, theatre.sides[beaten]
    end = began + rules.end.retreat_pulses * rules.pulse_seconds
    until = theatre.hour(min(end, theatre.ends or end))
    if beaten == reader and is_new:
        return (
            "Your army is beaten, and every command is making for your own edge of the map: "
            f"until {until} you may still order 'withdraw' and 'delay'."
        )
    if beaten == reader:
        return f"The retreat goes on, until {until} at the latest."
    if beaten in theatre.camps[reader]:
        return f"{name} is beaten, and is retreating."
    if is_new:
        return f"{name} is beaten, and is retreating: pursue, for prisoners and guns."
    return f"The pursuit goes on, until {until} at the latest."


def margin_text(margin: Margin, saved: SideResult) -> str:
    kept = f"{saved.in_order:,} of {saved.strength:,} men in order"
    if saved.guns:
        kept += f" and {saved.guns - saved.guns_lost:,} of {counted(saved.guns, 'gun')}"
    taken = counted(saved.prisoners, "prisoner") if saved.prisoners else "no prisoners"
    return f"{_MARGINS[margin]}: the loser saves {kept}, and leaves {taken}."


def result_text(
    theatre: Theatre,
    winners: Sequence[SideId],
    reason: ResultReason,
    points: Sequence[int],
    beaten: Sequence[SideId],
    *,
    ordered: bool = False,
) -> str:
    """`ordered` is whether the last side to be beaten chose to retreat."""
    if not winners and reason == ResultReason.UMPIRE:
        return "The umpire declares the battle drawn."
    if not winners:
        return "The battle is drawn: points and losses are level."
    victors = listed([theatre.sides[side] for side in winners])
    victors += " wins" if len(winners) == 1 else " win"
    if reason in (ResultReason.BROKEN, ResultReason.CONCEDED):
        broken = reason == ResultReason.BROKEN
        gave_way = "has retreated" if ordered else "has conceded"
        fate = vocabulary(theatre.rules).is_beaten if broken else gave_way
        return f"{victors}: {theatre.sides[beaten[-1]]} {fate}."
    if reason == ResultReason.GOAL:
        places = [theatre.goals[side].place for side in winners if side in theatre.goals]
        return f"{victors}, having reached {listed(places, 'or')}."
    if reason == ResultReason.TIME:
        return f"{victors}: time has run out."
    if reason == ResultReason.UMPIRE:
        return f"{victors}, by the umpire's decision."
    if reason == ResultReason.LOSSES:
        return f"{victors} by losing the smaller share of men: points are level."
    score = " to ".join(str(each) for each in sorted(points, reverse=True))
    return f"{victors} on points, {score}."
