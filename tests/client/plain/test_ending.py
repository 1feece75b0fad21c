from types import SimpleNamespace

import pytest

from kriegsspiel_client.plain.session import play_by_lines


@pytest.mark.parametrize(
    ("at_a_terminal", "reply", "ended"), [(True, "", False), (True, "y", True), (False, "", True)]
)
async def test_a_person_is_asked_before_an_ending_and_a_script_is_not(
    server, at_a_terminal, reply, ended
):
    lines = iter(("end red", reply, None))

    async def line():
        return next(lines)

    async with server.seat("umpire") as umpire:
        keyboard = SimpleNamespace(is_terminal=at_a_terminal, line=line)
        await play_by_lines(umpire, keyboard, as_json=False)
        assert (umpire.view.status.state == "over") == ended
