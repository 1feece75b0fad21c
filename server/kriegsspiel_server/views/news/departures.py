"""What a leader says when he has not done as he was told."""

from kriegsspiel_server.model.news import Departed, Whim
from kriegsspiel_server.views.news.teller import Teller
from kriegsspiel_shared.rulebook.battle import Temper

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
_MOODS: dict[str, str] = {
    Temper.TIMID: "caution",
    Temper.CAUTIOUS: "caution",
    Temper.BOLD: "dash",
    Temper.RASH: "dash",
}


def mood_of(temper: str) -> str:
    return _MOODS.get(temper, "")


def departure(teller: Teller, departed: Departed) -> str:
    """In his own voice, so that it reads as a choice and not as a fault."""
    enemy = f"the enemy {teller.where(departed.enemy_at)}"
    if teller.self_word != "I" or teller.fallen:
        deeds = {Whim.FALL_BACK: "fell back before", Whim.HOLD: "halted before"}
        who = teller.fallen[1] if teller.fallen else "the troops"
        return f"Left without a command, {who} {deeds.get(departed.whim, 'went at')} {enemy}."
    mood = mood_of(departed.temper)
    if departed.whim is Whim.ATTACK:
        excuses = _FOR_ATTACKING.get(mood, _FOR_ATTACKING[""])
    else:
        excuses = _FOR_HANGING_BACK["mauled" if departed.mauled else mood]
    # Each writer uses the excuses in turn, and starts at a different one.
    turn = departed.clock // teller.theatre.rules.pulse_seconds + len(teller.speaker or "")
    deed = "fallen back" if departed.whim is Whim.FALL_BACK else "halted for the present"
    return excuses[turn % len(excuses)].format(enemy=enemy, deed=deed)
