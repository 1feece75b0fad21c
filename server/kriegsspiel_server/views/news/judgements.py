"""A leader's judgement of his position, in the words of his temper."""

from kriegsspiel_server.conduct.battle.judging import is_attacking
from kriegsspiel_server.model.judgements import Judgement, Need, Prospect
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.views.news.departures import mood_of

_PROSPECTS = {
    Prospect.GAINING: {
        "": "The enemy before me wavers",
        "caution": "The enemy before me seems to waver, but I do not trust it",
        "dash": "The enemy before me wavers, and one push will finish him",
    },
    Prospect.HOLDING: {
        "": "I can hold",
        "caution": "I can hold for the present",
        "dash": "I can hold here all day",
    },
    Prospect.OUTNUMBERED: {
        "": "I am outnumbered",
        "caution": "I am outnumbered, and fear the worst",
        "dash": "I am outnumbered, but not yet beaten",
    },
    Prospect.UNSTEADY: {
        "": "I am hard pressed",
        "caution": "I am hard pressed, and cannot answer for my men",
        "dash": "I am hard pressed, but mean to fight it out",
    },
    Prospect.GIVING_WAY: {
        "": "My command is giving way",
        "caution": "My command is giving way, and all is lost here",
        "dash": "My command is giving way, do what I will",
    },
    Prospect.SPENT: {
        "": "My command is spent",
        "caution": "My command is spent, and must not be used again",
        "dash": "My command is spent, though I would try once more",
    },
}
_ATTACKING = {
    "": "The enemy stands firm, but so do we",
    "caution": "The enemy stands firm, and I doubt that I can move him",
    "dash": "The enemy stands firm, but I shall move him",
}
_NEEDS = {Need.HELP: "I need help.", Need.ORDERS: "What are your orders?"}


def in_his_words(writer: Friend, judgement: Judgement) -> list[str]:
    said = []
    if prospect := judgement.prospect:
        attacks = prospect is Prospect.HOLDING and is_attacking(writer)
        said.append(f"{(_ATTACKING if attacks else _PROSPECTS[prospect])[mood_of(writer.temper)]}.")
    if judgement.open_flank:
        said.append(f"My {judgement.open_flank} is in the air.")
    return said


def request(judgement: Judgement) -> list[str]:
    return [_NEEDS[judgement.need]] if judgement.need else []
