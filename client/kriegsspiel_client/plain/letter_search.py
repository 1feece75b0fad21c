"""The lines that search all a seat's letters, sent and received."""

import re

from kriegsspiel_client.connection import Connection
from kriegsspiel_client.plain.pages import Pages
from kriegsspiel_shared.text import counted, listed

HOW = "To search all that you have sent and received: 'letters all', 'letters WORDS', "
HOW += "'letters from NAME' or 'letters from me: WORDS'."
_LINE = re.compile(r"\s*letters\s+(?:from\s+(?P<writer>[^:]+):?)?(?P<words>.*)", re.I | re.DOTALL)


class LetterSearch:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._words, self._writer, self._shown = "", "", 0

    async def answer(self, line: str, pages: Pages) -> list[str] | None:
        """None if the line is no search. Each page is printed with its latest paper last."""
        if not (asked := _LINE.fullmatch(line.rstrip())):
            return None
        words, writer = asked["words"].strip(), (asked["writer"] or "").strip()
        if writer or words.lower() != "more":
            self._words = "" if words.lower() == "all" else words
            self._writer, self._shown = writer, 0
        found = await self._connection.search(self._words, self._writer, self._shown)
        if found is None:
            return ["The server did not answer. Try again in a moment."]
        self._shown += len(found.papers)
        foot = f"{counted(found.total, 'paper')} found."
        if self._shown < found.total:
            foot += f" 'letters more' gives the {found.total - self._shown} that are older."
        elif self._writer and not found.total:
            foot += f" The writers are {listed(['me', *found.writers])}."
        return [*pages.papers(reversed(found.papers)), *pages.wrap(foot)]
