"""The player's papers, as lines of text."""

import re

from kriegsspiel_client.plain.session import play_by_lines


class Typist:
    is_terminal = False

    def __init__(self, *lines):
        self._lines = iter(lines)

    async def line(self):
        return next(self._lines, None)


async def test_letters_are_searched_and_the_desk_says_how_things_stand(server, capsys):
    async with server.seat("umpire") as umpire, server.seat("marchand") as marchand:
        for line in ("deadline 1h", *(f"tell marchand: Note {n}." for n in range(41))):
            await umpire.send(line)
        lines = ["me: hold", "me: defend Westheim", "ask umpire: Wet?", "ready", "desk"]
        lines += ["letters all", "letters more", "letters from me: wet", "letters from Ney"]
        await play_by_lines(marchand, Typist(*lines), as_json=False)
    said = [" ".join(each.split()) for each in capsys.readouterr().out.split("\n> ")]
    desk, first, older, own, nobody = said[-5:]
    assert re.search(r"infantry in \w+, at \S+, Cool \d+", said[0])
    assert "1. me: hold (replaced by 2)" in desk and "With the umpire: Wet?" in desk
    assert "Nobody has taken the seat of Duval" in desk
    assert re.search(r"closes at \S+ on \w{3} \d+ \w{3}", desk)
    assert "44 papers found. 'letters more' gives the 4 that are older." in first
    assert "Note 0." in older and "Note 0." not in first
    assert "your question to the umpire: It is with the umpire. | Wet? 1 paper found." in own
    assert "The writers are me and the umpire." in nobody
