"""Checking the secret against the published hash, and every stored roll against the secret."""

from collections.abc import Sequence
from itertools import pairwise

from kriegsspiel_server.debrief.stored_game import StoredGame
from kriegsspiel_server.model.events import Rolled
from kriegsspiel_server.rules.dice import KeyedDice, published_hash
from kriegsspiel_server.store.game_file import StoredState
from kriegsspiel_server.table.state import Secret
from kriegsspiel_shared.debrief import Audit, DiceSecret, Ruling
from kriegsspiel_shared.text import capital, counted

_MOST_FAULTS = 50
_WRONG_SECRET = "The secret in the file does not give the hash that was published, {}."


def audit(past: StoredGame, claimed_hashes: Sequence[str] = ()) -> Audit:
    """`claimed_hashes` are those that a player has kept from his views. Rewound play is checked
    too."""
    table, living = past.table, set(past.table.session.line_of_play())
    secrets = [Secret(1, table.terms.secret, past.file.published_hash()), *table.session.secrets]
    true_hashes = [published_hash(each.secret) for each in secrets]
    wrong = [each.hash for each in secrets if each.hash != published_hash(each.secret)]
    wrong += [each for each in claimed_hashes if each not in true_hashes]
    faults = [_WRONG_SECRET.format(each) for each in dict.fromkeys(wrong)]
    checked, forced = 0, []
    for before, leaf in pairwise((None, *past.leaves)):
        assert leaf
        secret = [each.secret for each in secrets if each.window <= leaf.window][-1]
        dice = [KeyedDice(secret, epoch) for epoch in _epochs(past, leaf)]
        for roll in past.file.rolls_in(leaf):
            if not roll.forced:
                checked += 1
            number, sides = max(1, len(roll.faces)), max(1, roll.sides)
            true = [each.faces(roll.key, number, sides) for each in dice]
            if roll.forced and _was_ordered(past, before, roll):
                forced += [_forcing(past, leaf, roll)] if leaf.window in living else []
            elif roll.forced or roll.faces not in true:
                unforced = "and is marked forced, but nobody forced it"
                why = unforced if roll.forced else f"but the secret gives {_faces(true[-1])}"
                faults.append(f"{_named(past, leaf, roll)}, {why}.")
    *earlier, last = (
        DiceSecret(s.window, s.hash, s.secret if table.over else None) for s in secrets
    )
    verdict = _verdict(len(secrets), checked, len(faults))
    shown = tuple(faults[:_MOST_FAULTS])
    return Audit(
        last.dice_hash, last.secret, checked, tuple(forced), shown, verdict, tuple(earlier)
    )


def _verdict(secrets: int, checked: int, faults: int) -> str:
    if faults:
        return f"The dice do not check: {counted(faults, 'fault')}."
    if secrets == 1:
        return f"The secret gives the published hash, and all {checked:,} rolls follow from it."
    return (
        f"Each of the {secrets} secrets gives its published hash, and all {checked:,} rolls follow "
        "from them."
    )


def _epochs(past: StoredGame, leaf: StoredState) -> list[int]:
    """A pulse has the last of the window that it closed. An override has any of its own window."""
    changes = past.table.session.epochs
    first = [0, *(epoch for since, epoch in changes if since < leaf.window)][-1]
    later = [epoch for since, epoch in changes if since == leaf.window]
    return [first] if leaf.seq in past.resolved else [first, *later]


def _was_ordered(past: StoredGame, before: StoredState | None, roll: Rolled) -> bool:
    """By the scenario or the umpire, so that it was waiting in the state before."""
    if before is None:
        return True
    waiting = past.file.world_in(before).forced
    return any(each.total == sum(roll.faces) and each.is_for(roll.key) for each in waiting)


def _faces(faces: tuple[int, ...]) -> str:
    return "+".join(map(str, faces))


def _whose(past: StoredGame, roll: Rolled) -> str:
    unit = past.table.game.world.units.get(roll.key.unit)
    return f"{unit.name}'s" if unit else "the referee's"


def _named(past: StoredGame, leaf: StoredState, roll: Rolled) -> str:
    key = roll.key
    return (
        f"Before window {leaf.window}, in turn {key.turn}, pulse {key.pulse}, {_whose(past, roll)} "
        f"roll for '{key.purpose}' is stored as {_faces(roll.faces)}"
    )


def _forcing(past: StoredGame, leaf: StoredState, roll: Rolled) -> Ruling:
    clock = past.theatre.iso(past.file.world_in(leaf).clock)
    text = f"{_whose(past, roll)} roll for '{roll.key.purpose}' was forced to {sum(roll.faces)}."
    return Ruling(clock, "", capital(text))
