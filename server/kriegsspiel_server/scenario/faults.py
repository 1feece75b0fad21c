"""What is wrong with a scenario, and where."""

from attrs import frozen


@frozen
class ScenarioFault:
    line: int | None
    text: str
    file: str | None = None
    """If it is not in the scenario's own."""
    serious: bool = False
    """Of a warning: the file may have been misread, so every command says it, not only `check`."""


class ScenarioError(Exception):
    def __init__(self, *faults: ScenarioFault, warnings: tuple[ScenarioFault, ...] = ()) -> None:
        super().__init__("; ".join(fault.text for fault in faults))
        self.faults = faults
        self.warnings = warnings
        """How the files were decoded, which may be the cause of the faults."""
