"""How many freshly worded orders are understood, on the Alde at 07:00.

python benchmarks/wording.py [FILE] [--show]

Each line of the file is `SEAT|the order as typed`. `--show` prints each read-back or refusal, so
that the meanings can be checked.
"""

import sys
from pathlib import Path

from kriegsspiel_cli.scenario.loading import read_scenario
from kriegsspiel_server.language.parser import parse
from kriegsspiel_server.language.phrasing import canonical
from kriegsspiel_server.model.player_lines import Give, RefusalError, Several
from kriegsspiel_server.referee.resolve import begin
from kriegsspiel_server.rules.dice import KeyedDice, secret_from_seed

TARGET_PERCENT = 90


def main() -> int:
    game = begin(read_scenario("alde").game, KeyedDice(secret_from_seed("wording"))).game
    named = [each for each in sys.argv[1:] if each != "--show"]
    path = Path(named[0]) if named else Path(__file__).with_name("wording.txt")
    lines = [line.split("|", 1) for line in path.read_text("utf-8").splitlines() if "|" in line]
    understood = 0
    for seat, typed in lines:
        outlook = game.outlook(seat)
        try:
            meant = parse(outlook, typed)
            gives = meant.gives if isinstance(meant, Several) else (meant,)
            said = [canonical(outlook, give) for give in gives if isinstance(give, Give)]
            understood += bool(said)
        except RefusalError as refusal:
            said = [f"Refused: {refusal.text}"]
        if "--show" in sys.argv:
            print(typed, *said, sep="\n    ")
    print(f"{understood} of {len(lines)} are accepted.")
    return int(100 * understood < TARGET_PERCENT * len(lines))


if __name__ == "__main__":
    sys.exit(main())
