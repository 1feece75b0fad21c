from kriegsspiel_server.scenario.formats.source import LESSON, read_source
from tests.support.serving import Server
from tests.support.terminal import sitting


async def test_a_note_follows_the_briefing_opens_each_window_and_offers_its_line(tmp_path):
    lesson = Server(tmp_path, read_source(LESSON), computer=("zopf",), player=lambda *_: [])
    async with lesson, sitting(lesson, "morel", size=(80, 24), begin=False) as sitter:
        assert "attack Mill" not in sitter.text()
        await sitter.press("x")
        await sitter.sees("07:00, a note from Major Lenoir")
        await sitter.press("enter")
        await sitter.until(lambda: sitter.line == "Brune: march to the Chapel")
        await sitter.press("enter")
        await sitter.sees("✓")
        assert "try  Brune" not in sitter.text()
        await sitter.press("ctrl+r")
        await sitter.sees("07:20, a note from Major Lenoir")
        await sitter.type("Oud")
        await sitter.until(lambda: sitter.line == "Oud")
        await sitter.sees("Try  Oudry: attack the Mill")
        assert sitter.app.screen is sitter.board
