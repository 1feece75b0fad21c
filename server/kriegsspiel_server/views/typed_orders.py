"""Orders as data, for a view."""

from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.model.lines import Entry
from kriegsspiel_shared.typed_orders import OrderView


def written_order(outlook: Outlook, entry: Entry) -> OrderView | None:
    return None
