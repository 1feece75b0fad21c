"""Letters that have not gone: one draft for each reader."""

from kriegsspiel_shared.view import View, WrittenLine


class Drafts(dict[str, str]):
    """By reader, the latest last."""

    def keep(self, to: str, text: str) -> None:
        self.pop(to, None)
        if text:
            self[to] = text

    def give_back(self, to: str, line: str) -> None:
        """A letter that has not gone goes before whatever he has begun to the same reader."""
        text = line.partition(":")[2].removeprefix(" ")
        self.keep(to, "\n\n".join(filter(None, (text, self.get(to)))))


def unsent(before: View, now: View) -> list[WrittenLine]:
    """The lines that have left his desk without going: he took them back, or the game was turned
    back."""
    played = now.status.clock > before.status.clock or now.status.result
    if played or before.desk.played_by == "computer":
        return []
    left = {line.text for line in now.desk.written}
    return [line for line in before.desk.written if line.text not in left]
