"""The words for true and false. A spreadsheet saves them in its own language."""

from typing import Any

_TRUE = (
    *("true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"),
    *("sant", "sand", "sann", "tosi", "prawda", "pravda", "igaz", "doğru", "истина"),
)
_FALSE = (
    *("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann"),
    *("epätosi", "fałsz", "nepravda", "hamis", "yanliş", "ложь"),
)
_FLAGS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)


def as_flag(value: Any) -> Any:
    """Anything that is no such word is left as it is."""
    return _FLAGS.get(value.strip().lower(), value) if isinstance(value, str) else value
