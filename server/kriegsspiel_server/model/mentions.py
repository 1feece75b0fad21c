"""Finding which ids a value holds."""

from collections.abc import Iterator

from kriegsspiel_shared.protocol.codec import to_plain


def words_in(value: object) -> set[str]:
    """Every piece of text anywhere in it, whole."""
    return set(_words(to_plain(value)))


def _words(plain: object) -> Iterator[str]:
    if isinstance(plain, str):
        yield plain
    elif isinstance(plain, dict | list | tuple):
        for part in plain.items() if isinstance(plain, dict) else plain:
            yield from _words(part)
