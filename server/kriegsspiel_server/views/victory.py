"""The terms of victory, and the result, in words."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_server.views.vocabulary import vocabulary
from kriegsspiel_shared.states import ResultReason
from kriegsspiel_shared.text import listed


def victory_terms(theatre: Theatre, least_turns: int | None) -> str:
    words, percent = vocabulary(theatre.rules), theatre.rules.end.army_breaks_at
    share = words.shares.get(percent) or words.share.format(percent=percent)
    terms = [words.defeat.format(share=share)]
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


def result_text(
    theatre: Theatre,
    winners: Sequence[SideId],
    reason: ResultReason,
    points: Sequence[int],
    beaten: Sequence[SideId],
) -> str:
    if not winners and reason == ResultReason.UMPIRE:
        return "The umpire declares the battle drawn."
    if not winners:
        return "The battle is drawn: points and losses are level."
    victors = listed([theatre.sides[side] for side in winners])
    victors += " wins" if len(winners) == 1 else " win"
    if reason in (ResultReason.BROKEN, ResultReason.CONCEDED):
        broken = reason == ResultReason.BROKEN
        fate = vocabulary(theatre.rules).is_beaten if broken else "has conceded"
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
