"""Tasks that nobody awaits."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class BackgroundTasks(set[asyncio.Task[None]]):
    """Keeps a reference to each task until it is done."""

    def start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(self.discard)
