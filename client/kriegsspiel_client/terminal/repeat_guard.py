"""Ignores a key that is pressed twice quickly, or just after the screen has changed."""

import time

REST_SECONDS = 0.7


class RepeatGuard:
    def __init__(self) -> None:
        self._until = 0.0

    def start(self) -> None:
        self._until = time.monotonic() + REST_SECONDS

    def allows_a_press(self) -> bool:
        """Every press starts it again, so that a key which is held down acts once too."""
        allowed = time.monotonic() >= self._until
        self.start()
        return allowed
