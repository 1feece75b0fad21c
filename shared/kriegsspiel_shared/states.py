"""The closed sets of words in a view."""

from enum import StrEnum


class UnitNote(StrEnum):
    GARRISON = "garrison"
