"""The computer writes the same lines, whatever the wording of its briefing and its views."""

import attrs
import pytest

from kriegsspiel_client.opponent.player import write_orders
from kriegsspiel_shared import view as shown
from tests.playthroughs import playing

PROSE = {
    shown.Briefing: "title name situation orders victory suggestions help sides seats",
    shown.UnitView: "name where commands notes order told",
    shown.ContactView: "label where",
    shown.LetterView: "text sender_name to_name where suggestion",
    shown.LogLine: "text",
    shown.WrittenLine: "text order",
}
"""A place's name and a unit's address are left, since a line must use them."""
HOLDERS = (shown.View, shown.Picture, shown.DeskView)
LONG = ("marengo", "goblin-ford", "hundred-days", "night-patrol")


def nonsense(text):
    if isinstance(text, dict):
        return {key: nonsense(each) for key, each in text.items()}
    return ("zzz",) if isinstance(text, tuple) else "zzz"


def scrambled(value):
    if type(value) is tuple:
        return tuple(map(scrambled, value))
    if isinstance(value, HOLDERS):
        parts = attrs.asdict(value, recurse=False)
        return attrs.evolve(value, **{key: scrambled(each) for key, each in parts.items()})
    if keys := PROSE.get(type(value), "").split():
        return attrs.evolve(value, **{key: nonsense(getattr(value, key)) for key in keys})
    return value


@pytest.mark.parametrize(
    "name",
    [
        "street-crossing",
        "alde",
        *(pytest.param(name, marks=pytest.mark.long) for name in LONG),
    ],
)
def test_a_playthrough_is_the_same_with_every_text_scrambled(monkeypatch, name):
    def blind_to_prose(briefing, view, strength):
        garbled = scrambled(view)
        assert {unit.order for unit in garbled.picture.units} == {"zzz"}
        return write_orders(scrambled(briefing), garbled, strength)

    monkeypatch.setattr(playing, "write_orders", blind_to_prose)
    assert playing.transcript(name) == playing.stored(name).read_text("utf-8")
