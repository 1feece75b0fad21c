"""Cutting a line into words, and folding away what does not matter: case, accents and hyphens."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(
    r"""(?P<letters>[A-Za-z]+)(?:\ (?![-\u2013\u2014])|(?![\w\u0300-\u036f]))
      | (?P<thousands>\b[0-9]{1,3},[0-9]{3}(?=\s*(?:m|metres|meters|yards|yds|paces|men)\b))
      | (?P<hex>(?<![\w-])[0-9]+\s*,\s*[0-9]+(?![\w:]))
      | (?P<time>(?<![\w:.])(?:[0-9]{1,2}(?:[:.][0-9]{2})?\s?[aApP]\.?[mM]\b
                            |[0-9]{1,2}[:h][0-9]{2}\b))
      | (?P<word>[0-9]+\.[0-9]+|[0-9]+(?=(?:k?m|k|hrs?|h|mins?|yds)\b)
               |(?<!\S)-[0-9]+|(?:[^\W_]|[\u0300-\u036f])+)
      | (?P<comma>,|\s[-\u2013\u2014]{1,2}\s|\u2014)
      | (?P<stop>[;.!])
      | [\s_\-\u2010-\u2015'\u2018\u2019"\u201c\u201d()\[\]]
      | [\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff\ufffd]
      | (?P<sign>.)""",
    re.VERBOSE | re.DOTALL,
)
_CONTRACTED = ("let", "he", "it", "that", "there", "what", "who")
COMMA, STOP = ",", ";"
PAUSES = (COMMA, STOP)
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_SHORT_FORMS = """saint st, sainte ste, mount mt, division div divs divisions, brigade bde brigades,
battalion bn, regiment regt, cavalry cav horsemen cavalrymen, infantry inf infantrymen, battery bty,
artillery arty gunners, cannon cannons canons, horse horses"""
_SHORT = {form: word for word, *forms in map(str.split, _SHORT_FORMS.split(",")) for form in forms}
_SHORT |= {w: str(n) for row in (_ORDINALS, _ROMAN) for n, w in enumerate(row.split(), start=1)}

Key = tuple[str, ...]


class Word(NamedTuple):
    start: int
    end: int
    plain: str
    """Folded, for matching the vocabulary. A run of punctuation is one COMMA or STOP."""
    key: str
    """With short forms and ordinals made regular too, for matching names."""
    after_the: bool = False
    """It follows an article or a possessive, so it is a noun or a name."""
    capital: bool = False


def words_of(line: str) -> list[Word]:
    """'The' is left out."""
    words: list[Word] = []
    the = False
    for match in _WORD.finditer(line):
        if (kind := match.lastgroup) in ("comma", "stop"):
            pause = COMMA if kind == "comma" else STOP
            if words and words[-1].plain == COMMA:
                words.pop()
            if words and words[-1].plain not in (STOP, ":"):
                words.append(Word(*match.span(), pause, pause))
        elif kind:
            text = match[kind]
            plain, key = _folded(text.replace(",", "") if kind == "thousands" else text)
            if plain == "s" and line[match.start() - 1 : match.start()] in ("'", "\u2019"):
                plain = "'s"
            if plain != "the":
                words.append(Word(*match.span(kind), plain, key, the, text[0].isupper()))
            owns = plain == "'s" and words[-2:] and words[-2:][0].plain not in _CONTRACTED
            the = plain in ("the", "a", "an", "any") or bool(owns)
    return words


@lru_cache(maxsize=1 << 12)
def _folded(word: str) -> tuple[str, str]:
    parts = unicodedata.normalize("NFKD", word.casefold())
    kept = (c for c in parts if not unicodedata.combining(c) and not c.isspace())
    plain = "".join(kept).translate(_LETTERS)
    return plain, _SHORT.get(plain) or re.sub(r"^([0-9]+)(st|nd|rd|th)$", r"\1", plain)


@lru_cache(maxsize=1 << 12)
def key_of(name: str) -> Key:
    return tuple(word.key for word in words_of(name) if word.plain not in PAUSES)


@lru_cache(maxsize=1 << 14)
def spellings(name: str) -> frozenset[Key]:
    """The keys by which a name may be written: Obermühle, Obermuehle; d'Aubry, Daubry."""
    name = unicodedata.normalize("NFC", name)
    owning, run_on = re.sub(r"(?<=\w{3})s(?= )", "'s", name), re.sub("['\u2019]", "", name)
    forms = (name, owning, name.translate(_UMLAUTS), run_on)
    return frozenset(key for form in forms if (key := key_of(form)))
