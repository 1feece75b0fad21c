"""Finding a scenario, and reading its text."""

from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path

from kriegsspiel_server.scenario.faults import ScenarioError, ScenarioFault
from kriegsspiel_server.scenario.formats.decoding import Decoded, decode
from kriegsspiel_shared.protocol import limits
from kriegsspiel_shared.text import listed

LESSON = "first-command"
_SHIPPED = "kriegsspiel_scenarios"


def shipped_names() -> list[str]:
    """The lesson comes first."""
    found = (file.name for file in files(_SHIPPED).iterdir())
    names = (name.removesuffix(".toml") for name in found if name.endswith(".toml"))
    return sorted(names, key=lambda name: (name != LESSON, name))


def read_source(scenario: str) -> str:
    return open_source(scenario).text


def open_source(scenario: str) -> Decoded:
    """The text of a shipped scenario, or of the file at a path."""
    if scenario.lower() in shipped_names():
        return Decoded(files(_SHIPPED).joinpath(f"{scenario.lower()}.toml").read_text("utf-8"))
    try:
        with Path(scenario).expanduser().open("rb") as file:
            data = file.read(limits.SCENARIO_BYTES + 1)
    except FileNotFoundError:
        near = get_close_matches(scenario.lower(), shipped_names(), 1)
        hint = f"Do you mean {near[0]}?" if near else f"Shipped: {listed(shipped_names())}."
        raise _unreadable(f"There is no such file or shipped scenario. {hint}") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise _unreadable(f"Cannot read it: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limits.SCENARIO_BYTES:
        raise _unreadable(f"A scenario file may be at most {limits.SCENARIO_BYTES >> 20} MiB.")
    return decode(data)


def _unreadable(text: str) -> ScenarioError:
    return ScenarioError(ScenarioFault(None, text))
