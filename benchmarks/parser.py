"""How fast lines are read, and whether any crashes the reader or keeps it busy.

python -m benchmarks.parser [SECONDS]

It times the manual's exact lines. Then it reads and completes jumbles of the grammar's words and
the proposer's cues, at every scale.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from statistics import mean

from benchmarks.wording import outlook_of
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.completion import complete
from kriegsspiel_server.language.dialect import dialect
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.proposer.cues import phrases_of
from kriegsspiel_server.language.reader import read
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol import limits

SECONDS = 600
EXACT_MS, ANY_MS = 0.3, 50
SEATS = (
    *(("alde", "duval"), ("waterloo", "wellington")),
    *(("hundred-days", "napoleon"), ("street-crossing", "hale")),
)
EXACT = (
    "Marchand: attack Aldenau",
    "me: move to 12,10",
    "Marchand: march to Stone Bridge, then bombard Aldenau for an hour, then attack it",
    "Leclerc: cross at South Ford and take Saint-Rémy, but do not pursue",
    "Leclerc: hold until you hear guns, then support Marchand",
    "Marchand: defend Aldenau facing east; if losses exceed 30%, fall back to Westheim",
    "Marchand: do not cross the river before 09:00",
    "1st Division: form square if you see cavalry",
)
ODDITIES = [":", ";", ",", ".", "99,99", "25:61", "-1", "1.5", "9" * 30, "E1", "½", "\0", "é", "🐎"]
ODDITIES += ["12,10", "09:00", "3", "me", "all", "1st", "'s", "the", "risk +1", "write", "?"]


def timed(work: Callable[[], object]) -> float:
    """In milliseconds of processor time."""
    began = time.process_time()
    with suppress(RefusalError):
        work()
    return 1000 * (time.process_time() - began)


def jumbles(outlook: Outlook, dice: random.Random) -> Iterator[str]:
    """What can be read is built on, so that lines grow as long as an order may be."""
    scale = dialect(outlook.rules)
    cues = [" ".join(key) for key, cue in phrases_of(scale).cues.items() if not cue.form]
    units = [each.name for each in outlook.subordinates]
    places = [each.name for each in outlook.ground.places]
    pools = [cues, sorted(scale.grammar.vocabulary), units, places, ODDITIES]
    while True:
        line = dice.choice(["", "all: ", f"{dice.choice(units)}: "])
        for _ in range(dice.randint(1, 60)):
            start, options = complete(outlook, f"{line} ")
            if options and dice.random() < 0.6:
                more = f"{line} "[:start] + dice.choice(options)
            else:
                words = " ".join(map(dice.choice, dice.choices(pools, k=dice.randint(1, 6))))
                more = line + f" {words}" * dice.choice([1] * 30 + [40])
            line = more[: limits.ORDER_CHARACTERS]
            yield line


def main() -> int:
    duval = outlook_of("alde", "duval")
    each = [
        min(timed(lambda: [parse(duval, line) for _ in range(100)]) for _ in range(5)) / 100  # noqa: B023
        for line in EXACT
    ]
    print(f"An exact line takes {mean(each):.2f} ms, and the longest {max(each):.2f} ms.")
    outlooks, dice = [outlook_of(*seat) for seat in SEATS], random.Random(1)
    sources = [(outlook, jumbles(outlook, dice)) for outlook in outlooks]
    ends = time.monotonic() + (float(sys.argv[1]) if sys.argv[1:] else SECONDS)
    count, worst = 0, (0.0, "")
    while time.monotonic() < ends:
        outlook, lines = dice.choice(sources)
        line, count = next(lines), count + 1
        for work in (partial(read, outlook, line), partial(complete, outlook, line)):
            try:
                # A busy machine or a pause for garbage is not the line's doing, so try again.
                if timed(work) > worst[0]:
                    worst = max(worst, (min(timed(work) for _ in range(3)), line))
            except Exception:
                print(f"It crashed on {line!r}")
                raise
    print(f"{count:,} lines, and no crash. The slowest took {worst[0]:.0f} ms: {worst[1]!r}")
    return int(worst[0] > ANY_MS or mean(each) > EXACT_MS)


if __name__ == "__main__":
    sys.exit(main())
