"""The answer to a request that the server failed on."""

import logging

from kriegsspiel_server.store.formats import StoreError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.protocol.messages import Answer, Request

_log = logging.getLogger("kriegsspiel")


def failed(request: Request, error: Exception) -> Answer:
    """Logs the cause for the host. The player is told only that his line does not count."""
    if isinstance(error, StoreError):
        _log.error("%s", error)
        code, text = Code.NOT_STORED, "The server could not store that line, so it does not count."
    else:
        _log.error("A fault in Kriegsspiel. The game is as it was before the line.", exc_info=error)
        code, text = Code.SERVER_FAULT, "The server failed on that line, and nothing has changed."
    return Answer(False, f"{text} Tell the host.", request.id, request.window, code)
