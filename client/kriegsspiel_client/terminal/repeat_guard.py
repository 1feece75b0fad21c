"""A key that is struck twice acts once. So does one meant for what was on the screen just now."""

import time

REST_SECONDS = 0.7


class Rest:
    def __init__(self) -> None:
        self._until = 0.0

    def start(self) -> None:
        self._until = time.monotonic() + REST_SECONDS

    def allows_a_press(self) -> bool:
        """Every press starts it again, so that a key which is held down acts once too."""
        allowed = time.monotonic() >= self._until
        self.start()
        return allowed
