"""The debrief as one HTML file, which fetches nothing."""

import html
import json
import posixpath
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from kriegsspiel_shared.debrief import Debrief
from kriegsspiel_shared.protocol.codec import to_plain
from kriegsspiel_shared.text import harmless

_ENTRY = "debrief/standalone.js"
_STYLES = ("styles/base.css", "styles/map.css", "styles/debrief.css")
_IMPORT = re.compile(r'(?<= from ")\.[\w./-]+(?=")')
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}: the debrief</title>
<link rel="icon" href="data:,">
<style>{style}</style>
<script type="importmap">{modules}</script>
<script type="application/json" id="debrief">{debrief}</script>
<script type="module">{start}</script>
<noscript>This debrief needs a browser that runs JavaScript.</noscript>
</html>
"""


def review_page(debrief: Debrief) -> str:
    style = "".join(map(_read, _STYLES))
    modules, start = json.dumps({"imports": _modules()}), f'import "{_ENTRY}";'
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; "
        f"script-src data: {_hash(modules)} {_hash(start)}"
    )
    return _PAGE.format(
        policy=policy,
        title=html.escape(harmless(debrief.briefing.title)),
        style=style,
        modules=modules,
        # With no '<' in it, no text can end the element.
        debrief=json.dumps(to_plain(debrief), separators=(",", ":")).replace("<", "\\u003c"),
        start=start,
    )


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _modules() -> dict[str, str]:
    """Each as a data address. Such a module has no folder, so its imports are named in full."""
    found, waiting = dict[str, str](), [_ENTRY]

    def in_full(relative: re.Match[str]) -> str:
        waiting.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), relative[0])))
        return waiting[-1]

    while waiting:
        if (name := waiting.pop()) not in found:
            source = _IMPORT.sub(in_full, _read(name))
            found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found
