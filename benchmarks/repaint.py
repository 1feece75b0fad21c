"""From a key to its repaint, on the largest map and a 200 x 60 terminal.

python benchmarks/repaint.py

The real client runs on a pseudo-terminal, and the time is from writing the key to reading the last
byte that it causes. It needs a system with pseudo-terminals.
"""

import os
import random
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = 500
DIVISIONS = 400
TARGET_MS = 50
QUIET_SECONDS = 0.3
"""The pause that shows that a repaint is over, and so the time between one key and the next."""

RIGHT, DOWN, FAR_RIGHT, F2 = "\x1b[C", "\x1b[B", "\x1b[1;2C", "\x1bOQ"
TRIALS = {
    "move the cursor": [RIGHT, "\x1b[D"] * 10,
    "scroll by a hex": [DOWN] * 40,
    "scroll by five": [FAR_RIGHT] * 30,
    "zoom": [*"-----", *"++++++++", *"---"] * 2,
    "show the radius": ["*"] * 10,
}


def scenario() -> str:
    """Ground in patches, with roads and rivers, and two armies about its middle."""
    dice = random.Random(0)
    patches = [[dice.choice("......ff^mT") for _ in range(SIZE // 4)] for _ in range(SIZE // 4)]
    rows = [
        "".join(
            "+" if row % 20 == 0 else "~" if col % 70 == 69 else patches[row // 4][col // 4]
            for col in range(SIZE)
        )
        for row in range(SIZE)
    ]
    levels = ["".join(str((c // 9 + r // 7) % 3) for c in range(SIZE)) for r in range(SIZE)]
    lines = ['format = 1\ntitle = "Large"\nscale = "battle"\nstart = 1809-05-03T07:00:00\n[map]']
    lines += [
        f'{key} = """\n' + "\n".join(grid) + '"""'
        for key, grid in (("terrain", rows), ("height", levels))
    ]
    towns = ((col, row) for col in range(5, SIZE, 20) for row in range(1, SIZE, 20))
    places = (f'{{ name = "Town {n}", at = "{c},{r}" }}' for n, (c, r) in enumerate(towns))
    lines.append(f"places = [{', '.join(places)}]")
    for side, first in (("blue", 212), ("red", 282)):
        lines.append(f'[[sides]]\nid = "{side}"\nunits = [')
        lines.append(f'{{ id = "{side}", name = "{side}", kind = "hq", at = "{first + 20},230" }},')
        for n in range(DIVISIONS):
            at, corps = f"{first + n % 20 * 3},{210 + n // 20 * 3}", f"{side}c{n // 2}"
            if n % 2 == 0:
                names = f'id = "{corps}", name = "{corps}"'
                lines.append(f'{{ {names}, kind = "hq", at = "{at}", leader = "{side}" }},')
            lines.append(
                f'{{ id = "{side}{n}", name = "{side}{n}", kind = "infantry", at = "{at}", '
                f'leader = "{corps}", strength = 4000 }},'
            )
        lines.append("]")
    return "\n".join(lines)


def drain(terminal: int, quiet: float) -> float:
    """Read until nothing has come for a while. Returns when the last byte came."""
    last = time.perf_counter()
    while select.select([terminal], [], [], quiet)[0]:
        os.read(terminal, 1 << 20)
        last = time.perf_counter()
    return last


def press(terminal: int, key: str) -> float:
    began = time.perf_counter()
    os.write(terminal, key.encode())
    if not select.select([terminal], [], [], 5)[0]:
        raise TimeoutError(f"The key {key!r} repainted nothing.")
    return 1000 * (drain(terminal, QUIET_SECONDS) - began)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.toml")
        path.write_text(scenario(), encoding="utf-8")
        ours, theirs = os.openpty()
        settings = {"COLUMNS": "200", "LINES": "60", "TERM": "xterm", "COLORTERM": "truecolor"}
        command = [sys.executable, "-m", "kriegsspiel_cli", "play", str(path), "--data", folder]
        with subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | settings
        ) as client:
            try:
                shown = b""
                while b"Look at the map first" not in shown:
                    shown += os.read(ours, 1 << 20)
                drain(ours, 3)
                for key in ("\x1b", F2):
                    press(ours, key)
                    drain(ours, 0.5)
                times = {name: [press(ours, key) for key in keys] for name, keys in TRIALS.items()}
            finally:
                client.kill()
    for name, each in times.items():
        slow = statistics.quantiles(each, n=10, method="inclusive")[-1]
        middle, worst = statistics.median(each), max(each)
        print(f"{name:16} median {middle:4.0f} ms, 90% within {slow:4.0f}, worst {worst:4.0f}")
    late = [each for trial in times.values() for each in trial if each >= TARGET_MS]
    keys = sum(map(len, times.values()))
    print(f"{len(late)} of {keys} keys took {TARGET_MS} ms or more. The target is under 1 in 20.")
    return int(len(late) * 20 >= keys)


if __name__ == "__main__":
    sys.exit(main())
