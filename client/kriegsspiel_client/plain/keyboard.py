"""Lines from standard input, without blocking the event loop, on every system."""

import asyncio
import codecs
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from kriegsspiel_shared.protocol import limits

_AHEAD = 1_000


class Keyboard:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._room = threading.Semaphore(_AHEAD)
        self._held: list[str | None] = []
        self._started = False

    async def line(self) -> str | None:
        """None at the end of the input."""
        if self._held:
            return self._held.pop()
        if not self._started:
            self._started = True
            threading.Thread(
                target=self._read, args=(asyncio.get_running_loop(),), daemon=True
            ).start()
        line = await self._lines.get()
        self._room.release()
        return line

    def put_back(self, line: str | None) -> None:
        self._held.append(line)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            for line in _lines():
                self._room.acquire()
                loop.call_soon_threadsafe(self._lines.put_nowait, line)
            loop.call_soon_threadsafe(self._lines.put_nowait, None)


def _lines() -> Iterator[str]:
    """From the raw file: a thread blocked in the buffered one would crash Python as it exits."""
    buffered = getattr(sys.stdin, "buffer", None)
    if not isinstance(buffered, io.BufferedReader):
        return
    decoder: codecs.IncrementalDecoder | None = None
    rest = ""
    with suppress(OSError):
        while chunk := buffered.raw.read(1 << 16):
            if decoder is None:
                wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
            *whole, rest = (rest + decoder.decode(chunk)).split("\n")
            # Enough of an endless line is kept for it to be refused as too long.
            rest = rest[: limits.FRAME_BYTES + 1]
            yield from (line.removesuffix("\r") for line in whole)
    if rest:
        yield rest
