"""How freely worded orders are read, so that a judge can check each meaning.

python -m benchmarks.wording FILE

Each line of the file is `SCENARIO|SEAT|STYLE|the order as typed`. Each is printed with what is
stored at once (=), its first proposal (~) or its refusal (!).
"""

import sys
from collections import Counter
from functools import cache
from pathlib import Path

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.knowledge.outlook import Outlook
from kriegsspiel_server.language.reader import preview
from kriegsspiel_server.model.ids import UnitId
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed
from kriegsspiel_shared.protocol.answer_codes import Code


@cache
def outlook_of(scenario: str, seat: str) -> Outlook:
    """In the first window."""
    game = begin(read_scenario(scenario).game, KeyedDice(secret_from_seed("wording"))).game
    return game.outlook(UnitId(seat))


def main() -> None:
    rows = [line for line in Path(sys.argv[1]).read_text("utf-8").splitlines() if "|" in line]
    signs: Counter[str] = Counter()
    for number, row in enumerate(rows, start=1):
        scenario, seat, _, typed = row.split("|", 3)
        code, text, proposals = preview(outlook_of(scenario, seat), typed)
        sign = "=" if code is Code.ACCEPTED else "~" if proposals else "!"
        signs[sign] += 1
        reading = proposals[0].line if proposals else text
        print(f"{number}. [{scenario} {seat}] {typed}\n   {sign} {reading}")
    print(f"Stored at once: {signs['=']}. Proposed: {signs['~']}. Refused: {signs['!']}.")


if __name__ == "__main__":
    main()
