"""An order in a scenario is taken as it stands if it is exact, and otherwise as it is proposed."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.reader import read
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import Give, Line, RefusalError
from kriegsspiel_server.scenario.validation.fields import Fields
from kriegsspiel_shared.text import listed


def read_line(
    fields: Fields, key: str, outlook: Outlook, line: str, to: UnitId | None = None
) -> tuple[str, Line]:
    """An exact line and its meaning. With `to`, a proposal must be one order to that unit.
    Raises RefusalError."""
    try:
        return line, read(outlook, line)
    except RefusalError as refusal:
        for each in refusal.proposals:
            meant = parse(outlook, each.line)
            if to is None or (isinstance(meant, Give) and meant.order.to == to):
                unread = listed([f"'{words}'" for words in each.unread])
                how = f"'{each.line}', leaving out {unread}" if unread else f"'{each.line}'"
                fields.warn(key, f"'{key}' is loosely worded, and is read as {how}.", serious=True)
                return each.line, meant
        if refusal.proposals:
            raise RefusalError(refusal.code, "That is not one order to this unit.") from None
        raise
