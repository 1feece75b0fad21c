"""The phrases that stand for each terminal of the grammar. The first is the canonical one."""

from kriegsspiel_server.language.words import Key, words_of
from kriegsspiel_shared.rulebook import Formation

PHRASES: dict[str, tuple[str, ...]] = {
    "_MARCH": ("march", "move", "advance", "go", "ride", "proceed"),
    "_WITHDRAW": ("withdraw", "retreat", "retire", "fall back", "pull back"),
    "_DEFEND": ("defend", "garrison"),
    "_HOLD": (
        "hold",
        "halt",
        "stop",
        "stand fast",
        "hold position",
        "hold your position",
        "hold your ground",
    ),
    "_ATTACK": ("attack", "assault", "take", "seize", "capture"),
    "_CHARGE": ("charge",),
    "_BOMBARD": ("bombard", "shell", "cannonade"),
    "_FORM": ("form", "form a", "form into", "form up in", "deploy into", "deploy in"),
    "_THEN": ("then", "and then", "and"),
    "_AND": ("and",),
    "_TO": ("to", "towards", "toward", "on", "into"),
    "_AT": ("at", "in", "on", "near"),
    "_VIA": ("via", "by way of", "through", "by"),
    "_NEAREST": ("nearest", "closest"),
    "_ENEMY": ("enemy", "enemy troops", "troops"),
    "_COLON": (":",),
    "BY_COURIER": ("by courier",),
    "IN_DUPLICATE": ("by two couriers", "in duplicate", "by courier in duplicate"),
    "WAIT": ("wait",),
    "_UNTIL": ("until", "till"),
    "COMPLY": ("comply", "obey"),
    "REPORTS_ON": ("reports on",),
    "REPORTS_OFF": ("reports off",),
    "ATTEND": ("attend", "attend to"),
    "LEAVE": ("leave",),
    "BID": ("bid",),
    "_POINTS": ("points", "point"),
    "FIRST": ("first", "go first"),
    "LAST": ("last", "go last"),
    "CANCEL": ("cancel",),
    "ALL": ("all",),
    "READY": ("ready", "done"),
    "UNREADY": ("unready", "not ready"),
    "STAND_DOWN": ("stand down",),
    "CONCEDE": ("concede",),
    "CONFIRM": ("confirm",),
}
VERBS = ("_MARCH", "_ATTACK", "_DEFEND", "_HOLD", "_WITHDRAW", "_BOMBARD", "_CHARGE", "_FORM")

FORMATIONS: dict[Formation, tuple[str, ...]] = {
    Formation.COLUMN: ("column", "columns"),
    Formation.LINE: ("line",),
    Formation.SQUARE: ("square", "squares"),
    Formation.SKIRMISH: ("skirmish order", "skirmish", "skirmishers", "open order"),
}


def _table() -> dict[Key, list[tuple[str, object]]]:
    table: dict[Key, list[tuple[str, object]]] = {}
    entries: list[tuple[str, object, tuple[str, ...]]] = [
        *((terminal, None, phrases) for terminal, phrases in PHRASES.items()),
        *(("FORMATION", formation, phrases) for formation, phrases in FORMATIONS.items()),
    ]
    for terminal, value, phrases in entries:
        for phrase in phrases:
            key = tuple(word.plain for word in words_of(phrase))
            table.setdefault(key, []).append((terminal, value))
    return table


TERMINALS = _table()
"""For each phrase, the terminals that it can be, each with its value."""
