"""Limits on how fast one connection may write, and one address may guess at codes."""

from collections import deque

from kriegsspiel_shared.protocol import limits

_MINUTE = 60.0
_MOST_ADDRESSES = 10_000
_LONGEST_QUEUE = 10.0


class RequestAllowance:
    def __init__(self, per_second: int, now: float) -> None:
        self.per_second = per_second
        self.burst = per_second * limits.REQUEST_BURST // limits.REQUESTS_A_SECOND
        self._left, self._then = float(self.burst), now

    def take(self, now: float) -> bool:
        self._left = min(self.burst, self._left + (now - self._then) * self.per_second)
        self._then = now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class WrongCodes:
    """After too many wrong codes in a minute, an address's tries are taken one a second."""

    def __init__(self) -> None:
        self._wrong: dict[str, deque[float]] = {}
        self._next_try: dict[str, float] = {}

    def note(self, address: str, now: float) -> None:
        if address not in self._wrong and len(self._wrong) >= _MOST_ADDRESSES:
            oldest = next(iter(self._wrong))
            del self._wrong[oldest]
            self._next_try.pop(oldest, None)
        self._wrong.setdefault(address, deque(maxlen=limits.WRONG_CODES_A_MINUTE)).append(now)

    def wait(self, address: str, now: float) -> float | None:
        """The seconds that this try must wait for its turn, or None if too many are waiting."""
        wrong = self._wrong.get(address) or deque()
        if len(wrong) < limits.WRONG_CODES_A_MINUTE or now - wrong[0] > _MINUTE:
            return 0.0
        turn = max(self._next_try.get(address, wrong[-1] + 1), now)
        if turn - now > _LONGEST_QUEUE:
            return None
        self._next_try[address] = turn + 1
        return turn - now
