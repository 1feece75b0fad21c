"""Names for the plain values that pass between layers."""

from typing import TypeAlias

UnitId: TypeAlias = str
SideId: TypeAlias = str
Time: TypeAlias = int
"""Seconds on the game's clock since the scenario's start."""
