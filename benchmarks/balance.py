"""Whether Alde is a fair fight, with the computer on both sides.

python benchmarks/balance.py
"""

import statistics
import sys
from collections import Counter

from kriegsspiel_cli.reading import read_scenario
from kriegsspiel_cli.simulate import play_out

GAMES = 50
LEAST_WINS = 10


def main() -> int:
    scenario = read_scenario("alde")
    results = [play_out(scenario, f"balance {number}") for number in range(GAMES)]
    wins = Counter(side for result in results for side in result.winners)
    fought = sum(all(side.losses for side in result.sides.values()) for result in results)
    pulses = [result.pulses for result in results]
    print(f"{GAMES} games ended, with losses on both sides in {fought}.")
    print(f"Pulses: median {statistics.median(pulses):g}, from {min(pulses)} to {max(pulses)}.")
    print("Ended by:", dict(Counter(result.reason for result in results)))
    for side in scenario.game.setup.musters:
        shares = [100 * each.sides[side].losses / each.sides[side].strength for each in results]
        print(f"{side}: {wins[side]} wins, median loss {statistics.median(shares):.0f}%.")
    fair = all(wins[side] >= LEAST_WINS for side in scenario.game.setup.musters)
    return int(not fair or fought < GAMES * 0.9)


if __name__ == "__main__":
    sys.exit(main())
