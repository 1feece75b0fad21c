"""Typed values to plain data and msgpack, and back, with every type checked exactly.

A member of a union of classes is a map with a `type` key: the tag that its class declares.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, TypeVar, cast, get_args, get_origin

import attrs
import cattrs
import msgpack
from cattrs.fns import identity
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.v import format_exception

from kriegsspiel_shared.geometry.hexes import Hex
from kriegsspiel_shared.text import shortened

T = TypeVar("T")


class Tagged:
    """A member of a union that is stored or sent: `class March(Tagged, tag="march")`. The class
    may be renamed, but to change its tag needs a migration or a new protocol."""

    __slots__ = ()
    TAG: ClassVar[str]

    def __init_subclass__(cls, tag: str | None = None) -> None:
        # attrs makes the class a second time, with a copy of its attributes and no tag.
        if tag:
            cls.TAG = tag


class DecodeError(ValueError):
    pass


class _WrongValueError(ValueError):
    pass


_WORDS = {int: "a whole number", str: "text", bool: "true or false"}


def _exactly(wanted: type) -> Callable[[Any, Any], Any]:
    def read(value: object, _: object) -> object:
        if type(value) is not wanted:
            raise _WrongValueError(f"expected {_WORDS[wanted]}")
        return value

    return read


def _member(value: Any, enum: type[StrEnum]) -> StrEnum:
    return enum(value)


def _member_or_text(value: Any, enum: type[StrEnum]) -> str:
    """A later release may have added it."""
    try:
        return enum(value)
    except ValueError:
        return str(_exactly(str)(value, str))


def _is_sequence(kind: Any) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[1:] == (...,)


def _is_optional(kind: Any) -> bool:
    return get_origin(kind) is UnionType and get_args(kind)[1:] == (NoneType,)


def _hex(value: object, _: type) -> Hex:
    match value:
        case [int(col), int(row)]:
            return Hex(col, row)
        case _:
            raise _WrongValueError("expected [column, row]")


def _is_class_union(kind: Any) -> bool:
    members = [member for member in get_args(kind) if member is not NoneType]
    return get_origin(kind) is UnionType and len(members) > 1 and all(map(attrs.has, members))


def _renamed(cls: type) -> dict[str, Any]:
    return {
        field.name: override(rename=field.metadata["key"])
        for field in attrs.fields(cls)
        if "key" in field.metadata
    }


@cache
def _converter(*, strict: bool, explains: bool = False) -> cattrs.Converter:
    """One that `explains` says where a fault is, and takes twice as long."""
    converter = cattrs.Converter(detailed_validation=explains)
    # A class may hold itself, so a reader is looked up only when it is first wanted.
    reader, writer = cache(converter.get_structure_hook), cache(converter.get_unstructure_hook)

    def read_sequence(kind: Any) -> Callable[[Any, Any], Any]:
        member = get_args(kind)[0]

        def read(value: Any, _: Any) -> Any:
            each = reader(member)
            return tuple([each(item, member) for item in value])

        return read

    def read_optional(kind: Any) -> Callable[[Any, Any], Any]:
        member = get_args(kind)[0]
        return lambda value, _: None if value is None else reader(member)(value, member)

    def read_class(cls: type) -> Callable[[Any, Any], Any]:
        read: Callable[[Any, Any], Any] = make_dict_structure_fn(
            cls, converter, _cattrs_forbid_extra_keys=strict, **_renamed(cls)
        )

        def checked(value: Any, _: Any) -> Any:
            if type(value) is not dict:
                raise _WrongValueError("expected a map")
            return read(value, cls)

        return checked

    def read_union(union: Any) -> Callable[[Any, Any], Any]:
        members = {member.TAG: member for member in get_args(union) if member is not NoneType}
        optional = NoneType in get_args(union)

        def read(value: Any, _: Any) -> Any:
            if value is None and optional:
                return None
            tag = value.get("type") if type(value) is dict else None
            if type(tag) is not str or tag not in members:
                raise _WrongValueError(f"expected a map whose type is one of {', '.join(members)}")
            del (rest := value.copy())["type"]
            return reader(members[tag])(rest, members[tag])

        return read

    def write_member(value: Any) -> Any:
        if value is None:
            return None
        return {"type": value.TAG, **writer(value.__class__)(value)}

    converter.register_structure_hook_factory(attrs.has, read_class)
    converter.register_unstructure_hook_factory(
        attrs.has, lambda cls: make_dict_unstructure_fn(cls, converter, **_renamed(cls))
    )
    converter.register_structure_hook_factory(_is_class_union, read_union)
    converter.register_unstructure_hook_func(_is_class_union, write_member)
    for primitive in _WORDS:
        converter.register_structure_hook(primitive, _exactly(primitive))
    # Or an enum of strings would be read as a string.
    converter.register_structure_hook(StrEnum, _member if strict else _member_or_text)
    if not explains:
        converter.register_structure_hook_factory(_is_sequence, read_sequence)
        converter.register_structure_hook_factory(_is_optional, read_optional)
    converter.register_structure_hook(Hex, _hex)
    converter.register_unstructure_hook(Hex, list)
    return converter


def _packs_as_it_is(kind: Any) -> bool:
    if get_origin(kind) in (tuple, dict, UnionType):
        return all(each in (..., NoneType) or _packs_as_it_is(each) for each in get_args(kind))
    return isinstance(kind, type) and issubclass(kind, str | int | Hex)


@cache
def _packer() -> cattrs.Converter:
    """msgpack takes tuples and enums of strings by itself, in half the time."""
    converter = _converter.__wrapped__(strict=True)
    converter.register_unstructure_hook_factory(_is_optional, _optional_writer)
    converter.register_unstructure_hook_factory(_is_sequence, _sequence_writer)
    converter.register_unstructure_hook(Hex, identity)
    converter.register_unstructure_hook_factory(_packs_as_it_is, lambda _: identity)
    return converter


def _optional_writer(kind: Any) -> Callable[[Any], Any]:
    member = get_args(kind)[0]
    return lambda value: None if value is None else _writer(member)(value)


def _sequence_writer(kind: Any) -> Callable[[Any], Any]:
    member = get_args(kind)[0]
    return lambda value: list(map(_writer(member), value)) if value else ()


@cache
def _writer(kind: Any) -> Callable[[Any], Any]:
    return _packer().get_unstructure_hook(kind)


def to_plain(value: object, kind: Any = None) -> Any:
    """Maps, lists, text and numbers. Give `kind` for a member of a union, or a collection."""
    return _converter(strict=True).unstructure(value, kind)


def from_plain(data: object, kind: type[T] | UnionType, *, strict: bool = True) -> T:
    """The typed value. Unless `strict`, keys that a later version may have added are ignored."""
    with suppress(Exception):
        return _converter(strict=strict).structure(data, cast(type[T], kind))
    try:
        return _converter(strict=strict, explains=True).structure(data, cast(type[T], kind))
    except (cattrs.BaseValidationError, cattrs.ForbiddenExtraKeysError, ValueError) as error:
        faults = cattrs.transform_error(error, path="", format_exception=_describe)
        text = "; ".join(fault.replace(" @ .", " at ").removesuffix(" @ ") for fault in faults[:3])
        raise DecodeError(shortened(text, 300)) from None


def _describe(error: BaseException, kind: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"extra fields found ({', '.join(sorted(map(str, error.extra_fields)))})"
    return str(error) if isinstance(error, _WrongValueError) else format_exception(error, kind)


def pack(value: object, kind: Any = None) -> bytes:
    packed: bytes = msgpack.packb(_writer(kind or cast(Any, type(value)))(value))
    return packed


def pack_in_pieces(value: object, kind: Any = None) -> Iterator[bytes]:
    """The same bytes. While one call packs megabytes, no other thread can run."""
    return _pieces(_writer(kind or cast(Any, type(value)))(value), 2)


def _pieces(plain: object, depth: int) -> Iterator[bytes]:
    if depth and isinstance(plain, dict):
        yield msgpack.Packer().pack_map_header(len(plain))
        for key, part in plain.items():
            yield msgpack.packb(key)
            yield from _pieces(part, depth - 1)
    else:
        yield msgpack.packb(plain)


def unpack_plain(data: bytes | str, longest: int = -1) -> object:
    """`longest` is for a stranger's lists and maps: room is made for all that each one claims."""
    if isinstance(data, str):
        raise DecodeError("expected a binary frame of msgpack, not a text frame")
    try:
        return msgpack.unpackb(
            data, max_ext_len=0, max_bin_len=0, max_array_len=longest, max_map_len=longest
        )
    except (ValueError, msgpack.UnpackException):
        raise DecodeError("it is not msgpack made of maps, lists, UTF-8 text and numbers") from None


def unpack(data: bytes | str, kind: type[T] | UnionType, *, strict: bool = True) -> T:
    return from_plain(unpack_plain(data), kind, strict=strict)
