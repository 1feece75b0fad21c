"""The tags of the unions that are stored or sent."""

from types import NoneType, UnionType
from typing import get_args, get_origin

import attrs

from kriegsspiel_server.model.events import Event
from kriegsspiel_server.model.player_lines import Entry
from kriegsspiel_server.table.records import Kept, Reversal
from kriegsspiel_server.table.state import GameSettings, SessionState
from kriegsspiel_server.world.game import Setup
from kriegsspiel_shared.protocol.codec import Tagged, from_plain, to_plain
from kriegsspiel_shared.protocol.messages import ClientFrame, ServerFrame

ROOTS = (Setup, Event, Entry, Kept, Reversal, SessionState, GameSettings, ClientFrame, ServerFrame)


def unions_in(roots):
    kinds = list(roots)
    for kind in kinds:
        fields = attrs.fields(kind) if isinstance(kind, type) and attrs.has(kind) else ()
        for inner in (*get_args(kind), *(field.type for field in fields)):
            if inner not in kinds:
                kinds.append(inner)
    unions = (set(get_args(kind)) - {NoneType} for kind in kinds if get_origin(kind) is UnionType)
    return [members for members in unions if len(members) > 1 and all(map(attrs.has, members))]


def test_every_member_has_a_tag_that_no_other_in_its_union_has():
    unions = unions_in(ROOTS)
    assert len(unions) >= 8
    for members in unions:
        assert [member for member in members if "TAG" not in vars(member)] == []
        assert len({member.TAG for member in members}) == len(members)


def test_the_tag_is_stored_and_the_name_of_the_class_is_not():
    @attrs.frozen
    class Renamed(Tagged, tag="first"):
        number: int

    @attrs.frozen
    class Other(Tagged, tag="second"):
        pass

    plain = {"type": "first", "number": 1}
    assert to_plain(Renamed(1), Renamed | Other) == plain
    assert from_plain(plain, Renamed | Other) == Renamed(1)
