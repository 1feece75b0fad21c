"""Who holds a code. A player is known by his seat; the others by a word that no seat can have."""

from kriegsspiel_server.table.state import Spectator, Table
from kriegsspiel_shared.view import UMPIRE

_ASSISTANT, _SPECTATOR = f"{UMPIRE}:", "spectator:"


def assistant(name: str) -> str:
    return _ASSISTANT + name


def spectator(name: str) -> str:
    return _SPECTATOR + name


def is_umpire(holder: str) -> bool:
    return holder == UMPIRE or holder.startswith(_ASSISTANT)


def is_spectator(holder: str) -> bool:
    return holder.startswith(_SPECTATOR)


def watching(table: Table, holder: str) -> Spectator | None:
    return table.session.spectators[name_of(holder)] if is_spectator(holder) else None


def name_of(holder: str) -> str:
    return "the umpire" if holder == UMPIRE else holder.partition(":")[2] or holder
