"""What is wrong with a scenario, and where."""

from attrs import frozen


@frozen
class ScenarioFault:
    line: int | None
    text: str
    file: str | None = None
    """The attachment that has the fault, or None for the scenario's own file."""
    serious: bool = False
    """A warning that the file may have been misread. Every command prints it, not only `check`."""


class ScenarioError(Exception):
    def __init__(self, *faults: ScenarioFault, warnings: tuple[ScenarioFault, ...] = ()) -> None:
        super().__init__("; ".join(fault.text for fault in faults))
        self.faults = faults
        self.warnings = warnings
        """How the files were decoded, which may be the cause of the faults."""


def in_line_order(faults: list[ScenarioFault]) -> list[ScenarioFault]:
    return sorted(faults, key=lambda fault: (fault.file or "", fault.line or 0))
