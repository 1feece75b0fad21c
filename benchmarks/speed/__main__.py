"""python -m benchmarks.speed [PART...]"""

import asyncio
import gc
import os
import sys

from benchmarks.speed import campaign, orders, pulses, repaint, starting
from kriegsspiel_cli.main import COLLECTING
from kriegsspiel_cli.serving.server import allow_many_files

PARTS = {
    "orders": orders.measure,
    "waterloo": pulses.waterloo,
    "large": pulses.large,
    "campaign": campaign.measure,
    "starting": starting.measure,
    "repaint": repaint.measure,
}


async def main() -> int:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. They are {', '.join(PARTS)}.")
    allow_many_files()
    # As in an installed copy, which is compiled once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(*COLLECTING)
    missed = False
    for name in sys.argv[1:] or PARTS:
        async for figure in PARTS[name]():
            print(figure, flush=True)
            missed |= not figure.is_met
    return missed


sys.exit(asyncio.run(main()))
