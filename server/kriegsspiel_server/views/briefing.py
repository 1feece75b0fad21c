"""The terms of victory, and the result, in words."""

from collections.abc import Sequence

from kriegsspiel_server.knowledge.outlook import Theatre
from kriegsspiel_server.model.ids import SideId
from kriegsspiel_shared.text import listed


def victory_terms(theatre: Theatre, least_turns: int | None) -> str:
    breaks_at = theatre.rules.end.army_breaks_at
    share = "half its men are" if breaks_at == 50 else f"{breaks_at}% of its men are"
    terms = [f"An army breaks, and loses, when {share} lost or broken."]
    if theatre.rules.skirmish:
        share = "two thirds" if breaks_at == 66 else f"{breaks_at}%"
        terms = [f"A side loses when {share} of it are down."]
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
        ends = "The campaign ends" if theatre.rules.campaign else "The battle ends"
        ends = "Time runs out" if theatre.rules.skirmish else ends
        terms.append(f"{ends} at {theatre.dated(theatre.ends, 0)}.")
    else:
        terms.append(
            f"The battle lasts at least {least_turns} turns. From then on, the dice may end it "
            "after any turn."
        )
    return " ".join(terms)


def result_text(
    theatre: Theatre,
    winners: Sequence[SideId],
    reason: str,
    points: Sequence[int],
    beaten: Sequence[SideId],
) -> str:
    if not winners and reason == "umpire":
        return "The umpire declares the battle drawn."
    if not winners:
        return "The battle is drawn: points and losses are level."
    victors = listed([theatre.sides[side] for side in winners])
    victors += " wins" if len(winners) == 1 else " win"
    if reason in ("broken", "conceded"):
        fate = "has broken" if reason == "broken" else "has conceded"
        fate = "is out of the fight" if theatre.rules.skirmish and reason == "broken" else fate
        return f"{victors}: {theatre.sides[beaten[-1]]} {fate}."
    if reason == "goal":
        places = [theatre.goals[side].place for side in winners if side in theatre.goals]
        return f"{victors}, having reached {listed(places, 'or')}."
    if reason == "time":
        return f"{victors}: time has run out."
    if reason == "umpire":
        return f"{victors}, by the umpire's decision."
    if reason == "losses":
        return f"{victors} by losing the smaller share of men: points are level."
    score = " to ".join(str(each) for each in sorted(points, reverse=True))
    return f"{victors} on points, {score}."
