"""Whether any line crashes the parser or keeps it busy, over jumbles of the language's own words.

python benchmarks/parser.py [SECONDS]
"""

import random
import sys
import time
from collections import defaultdict
from contextlib import suppress

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.vocabulary import every_phrase
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed

SECONDS = 600
TARGET_MS = 50
NAMES = ["Aldenau", "Black Wood", "South Ford", "Leclerc", "Hussars", "me", "12,10", "09:00", "3"]
ODDITIES = [":", ";", ",", ".", "99,99", "25:61", "-1", "1.5", "9" * 30, "E1", "½", "\0", "é", "🐎"]


def main() -> int:
    game = begin(read_scenario("alde").game, KeyedDice(secret_from_seed("parser"))).game
    outlook, dice = game.outlook(UnitId("duval")), random.Random(1)
    phrases = defaultdict(list)
    for words, meanings in every_phrase():
        phrases[meanings[0][0]].append(" ".join(words))
    kinds = [*phrases.values(), *[NAMES] * 30, *[ODDITIES] * 5]

    def timed(line: str) -> tuple[float, bool]:
        began, accepted = time.process_time(), False
        with suppress(RefusalError):
            accepted = bool(parse(outlook, line))
        return 1000 * (time.process_time() - began), accepted

    timed("Marchand: hold")
    ends = time.monotonic() + (float(sys.argv[1]) if sys.argv[1:] else SECONDS)
    count, worst, stem = 0, (0.0, ""), "Marchand:"
    while time.monotonic() < ends:
        # What is accepted is built on, so that lines grow as long as an order may be.
        more = " ".join(dice.choice(dice.choice(kinds)) for _ in range(dice.randint(1, 4)))
        line = f"{stem} {more * dice.choice([1] * 50 + [40])}"
        took, accepted = timed(line)
        if took > worst[0]:
            # A pause to collect garbage is not the line's doing, and does not come twice.
            worst = max(worst, (min(took, timed(line)[0]), line))
        if dice.random() < 0.002:
            stem = dice.choice(["", "Marchand:", "Marchand:", "all:"])
        elif accepted:
            stem = line
        count += 1
    print(f"{count:,} lines, and no crash. The slowest took {worst[0]:.0f} ms: {worst[1]!r}")
    return int(worst[0] > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
