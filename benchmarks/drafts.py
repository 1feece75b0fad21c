"""Fifty drafts, of every scale and several sizes: each must get no warning, and play to an end."""

import sys
from collections import Counter
from itertools import cycle

from kriegsspiel_cli.simulation.runner import Trial, play_all
from kriegsspiel_server.generator.scenario_files import DraftOptions, draft
from kriegsspiel_server.scenario.loading import load

SCALES = ("battle", "skirmish", "battle", "campaign", "battle")
SIZES = ((30, 20), (18, 12), (30, 20), (44, 26))


def main() -> int:
    shapes = zip(range(50), cycle(SCALES), cycle(SIZES))
    wishes = [DraftOptions("draft", scale, size, str(seed)) for seed, scale, size in shapes]
    sources = [draft(wish)[0] for wish in wishes]
    warnings = [each.text for source in sources for each in load(source, thorough=True).warnings]
    print(*warnings, f"{len(warnings)} warnings in {len(sources)} drafts.", sep="\n")
    results = play_all([Trial(source, "draft") for source in sources])
    ends = Counter(
        (wish.scale, " ".join(result.winners) or "drawn")
        for wish, result in zip(wishes, results, strict=True)
    )
    print(", ".join(f"{scale} {who}: {count}" for (scale, who), count in sorted(ends.items())))
    return bool(warnings)


if __name__ == "__main__":
    sys.exit(main())
