"""A quick `attrs.evolve`. A pulse makes hundreds of changed copies of units and contacts, and
attrs takes time for every field of each; copying an instance's dictionary does not."""

from typing import TYPE_CHECKING, Any

import attrs

if TYPE_CHECKING:
    from attrs import evolve as evolve
else:

    def evolve(instance: Any, /, **changes: Any) -> Any:
        if not hasattr(instance, "__dict__"):
            return attrs.evolve(instance, **changes)
        copy = object.__new__(type(instance))
        copy.__dict__.update(instance.__dict__, **changes)
        return copy
