"""Making one decorator of several options."""

from collections.abc import Callable
from functools import reduce
from typing import Any

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def combined(*options: Decorator) -> Decorator:
    """The command's help lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)
