import msgpack
import pytest

from kriegsspiel_shared.protocol.codec import DecodeError, pack, unpack
from kriegsspiel_shared.protocol.messages import Answer, ClientFrame, Request, ServerFrame

REQUEST = {"type": "request", "id": "a", "window": 1, "line": "ready"}


def test_a_frame_is_a_plain_map_with_its_type():
    assert msgpack.unpackb(pack(Request("a", 1, "ready"), ClientFrame)) == REQUEST | {"words": ""}
    assert unpack(msgpack.packb(REQUEST), ClientFrame) == Request("a", 1, "ready")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"window": "1"}, "expected a whole number at window"),
        ({"window": 1.0}, "expected a whole number at window"),
        ({"window": True}, "expected a whole number at window"),
        ({"line": None}, "expected text at line"),
        ({"line": ["ready"]}, "expected text at line"),
        ({"seat": "umpire"}, "extra fields found (seat)"),
        ({"type": "resolve"}, "one of hello, request"),
        ({"type": ["request"]}, "one of hello, request"),
    ],
)
def test_nothing_is_coerced_and_the_fault_is_placed(change, cause):
    with pytest.raises(DecodeError) as refusal:
        unpack(msgpack.packb(REQUEST | change), ClientFrame)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xc1",
        "text",
        b"\x91" * 60_000,
        b"\xdd\xff\xff\xff\xff",
        b"\xa2\xed\xa0",
        msgpack.packb(7),
        msgpack.packb({1: 2}),
        msgpack.packb({"type": "request"}),
        msgpack.packb(REQUEST | {b"": 1}),
        msgpack.packb(REQUEST) + b"\x00",
        msgpack.packb(REQUEST | {"line": msgpack.Timestamp(1)}),
    ],
    ids=lambda data: repr(data[:12]),
)
def test_what_is_not_a_frame_raises_nothing_but_a_decode_error(data):
    with pytest.raises(DecodeError):
        unpack(data, ClientFrame)


def test_a_client_ignores_keys_that_a_later_server_adds():
    answer = Answer(True, "Yes.", "a", 1, "accepted")
    later = msgpack.unpackb(pack(answer, ServerFrame)) | {"novelty": 1}
    assert unpack(msgpack.packb(later), ServerFrame, strict=False) == answer
