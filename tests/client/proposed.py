"""A line that the server proposes for, and made-up frames for what it seldom sends."""

from attrs import evolve

from kriegsspiel_client import connection
from kriegsspiel_shared.proposals import Proposal, Span
from kriegsspiel_shared.protocol.messages import Request, Update

LOOSE = "Leclerc: support Marchand, who is hard pressed"
MEANT = "Leclerc: support Marchand"
TYPED = "🐎 Leclerc, [b]<b>not now, hold or so"


def proposal(*lines, unread=(), caution=""):
    spans = [
        Span(TYPED.index(each), TYPED.index(each) + len(each), "not" in each) for each in unread
    ]
    return Proposal(lines, unread, ". ".join(lines), tuple(spans), caution)


THREE = (
    proposal("Leclerc: hold", unread=("[b]<b>not now", "or so"), caution="It leaves out 'not'."),
    proposal("Marchand: attack Aldenau", unread=("hold or so",)),
    proposal("Leclerc: hold", "Marchand: hold"),
)


def tap_the_wire(monkeypatch, *, rulings=False):
    """TYPED gets THREE, and so does each matter in the queue. Returns the requests, as they go."""
    requests, asked = [], {}
    pack, read = connection.pack, connection._read

    def packing(frame, kind):
        asked[getattr(frame, "id", None)] = getattr(frame, "line", None)
        if isinstance(frame, Request):
            requests.append(frame)
        return pack(frame, kind)

    def reading(data):
        frame = read(data)
        if hasattr(frame, "proposals") and asked[frame.id] == TYPED:
            return evolve(frame, code="proposed", text="Is this what you mean?", proposals=THREE)
        if isinstance(frame, Update) and frame.status:
            frame = evolve(frame, status=evolve(frame.status, rulings=rulings))
        if isinstance(frame, Update) and frame.console:
            imposed = tuple(evolve(each, line=f"impose {each.line}") for each in THREE)
            queue = tuple(evolve(each, proposals=imposed) for each in frame.console.queue)
            frame = evolve(frame, console=evolve(frame.console, queue=queue))
        return frame

    monkeypatch.setattr(connection, "pack", packing)
    monkeypatch.setattr(connection, "_read", reading)
    return requests
