"""Changing the truth. A player learns of a change only as his leader would."""

from collections.abc import Callable

from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee import objectives
from kriegsspiel_server.referee.casualties import epilogue
from kriegsspiel_server.referee.perception import observation
from kriegsspiel_server.referee.perception.eyesight import Eyesight
from kriegsspiel_server.referee.pulse import Pulse
from kriegsspiel_server.referee.resolve import Ruling
from kriegsspiel_server.referee.scales import new_pulse
from kriegsspiel_server.rules.dice import Dice
from kriegsspiel_server.world.game import Game

Override = Callable[..., str]
"""Given a `Pulse` and the words of the line, it makes the change and says what it has done."""


def overrule(
    game: Game, played: frozenset[UnitId], dice: Dice, override: Override, *words: object
) -> tuple[Ruling, str]:
    """The game after the change, and the change in words. Raises RefusalError."""
    pulse = new_pulse(game, dice, played)
    text = override(pulse, *words)
    return noticed(game, pulse, dice), text


def noticed(before: Game, after: Pulse, dice: Dice) -> Ruling:
    """Those who can see a change look again. The others must not, or their views would show
    that something was done."""
    objectives.take_places(after)
    after.after_override()
    earlier = new_pulse(before, dice)
    then, now = Eyesight(earlier), Eyesight(after)
    for owner in observation.watchers(after):
        looked, watch = after.look(owner, now)
        if owner not in earlier.knowledge or looked != earlier.look(owner, then)[0]:
            after.watches[owner] = watch
            after.teach(owner, looked)
    for owner, known in list(after.knowledge.items()):
        if known.fresh:
            observation.reflect(after, owner)
    epilogue.wounds_play_out(after)
    return Ruling(after.game(), tuple(after.events))
