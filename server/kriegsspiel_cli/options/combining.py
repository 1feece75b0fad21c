"""Adding several options to a command with one decorator."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


def with_options(command: F, *options: Callable[[F], F]) -> F:
    """Its help lists them in this order."""
    for option in reversed(options):
        command = option(command)
    return command
