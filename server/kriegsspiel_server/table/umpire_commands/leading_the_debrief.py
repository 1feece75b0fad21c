"""The line `lead`, which turns every screen to one step of the debrief."""

from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.table.umpire_commands.context import CommandContext
from kriegsspiel_server.umpire import name_lookup
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.view import UMPIRE, Pointer


def lead(context: CommandContext, step: str | None, name: str | None, letter: str | None) -> str:
    table = context.table
    if not table.over:
        raise RefusalError(Code.CANNOT, "Players see the debrief only when the game is over.")
    pointer = None
    if step:
        letters = table.session.letters.get(UMPIRE, 0)
        pointer = Pointer(
            name_lookup.number("The step", step, 0, table.game.world.pulses),
            name_lookup.leader(table.game, name).id if name else None,
            name_lookup.number("The letter", letter, 0, letters) if letter else None,
        )
    context.change.set_session(pointer=pointer)
    return "Every screen follows you." if pointer else "Everyone is left to look for himself."
