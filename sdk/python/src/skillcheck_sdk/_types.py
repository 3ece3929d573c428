"""Type hints as the protocol describes them, and values as JSON carries them."""

import dataclasses
import functools
import json
import types
from typing import Any, Union, get_args, get_origin, get_type_hints

from . import _wire
from ._facts import Item, Skill, Trace

_KINDS: dict[Any, str] = {
    str: "string",
    int: "int",
    float: "float",
    bool: "bool",
    Any: "any",
    Item: "item",
    Skill: "skill",
    Trace: "trace",
}


@functools.cache
def members(record: Any) -> dict[str, tuple[str, Any]]:
    """Return the attribute and the hint of each field of a dataclass, by its name in JSON."""
    hints = get_type_hints(record)
    fields = dataclasses.fields(record)
    return {f.metadata.get("json", f.name): (f.name, hints[f.name]) for f in fields}


def describe(hint: Any, outer: tuple[Any, ...] = ()) -> bytes:
    """Return the Type message of a hint, which is part of each of the outer ones."""
    if hint in outer:
        raise TypeError(f"the type {hint.__name__} contains itself")
    origin, args = get_origin(hint), get_args(hint)
    if hint in _KINDS:
        return _wire.field(1, _KINDS[hint])
    if origin is list and args:
        return _wire.field(1, "list") + _wire.field(2, describe(args[0], outer))
    if origin is dict and args and args[0] is str:
        return _wire.field(1, "map") + _wire.field(2, describe(args[1], outer))
    if _is_record(hint):
        fields = {name: member for name, (_, member) in members(hint).items()}
        return _wire.field(1, "object") + _wire.field(3, *describe_fields(fields, (*outer, hint)))
    raise TypeError(
        f"expressions have no type for {hint}; use str, int, float, bool, Any, Skill, Trace, "
        "Item, list[T], dict[str, T] or a dataclass"
    )


def describe_fields(hints: dict[str, Any], outer: tuple[Any, ...] = ()) -> list[bytes]:
    """Return a Field message for each named hint."""
    return [_wire.field(1, name) + _wire.field(2, describe(hints[name], outer)) for name in hints]


def encode(value: Any) -> bytes:
    """Return a value as JSON."""

    def record(item: Any) -> dict[str, Any]:
        kind: type = type(item)
        if not _is_record(kind):
            raise TypeError(f"expressions have no type for {kind.__name__}")
        return {name: getattr(item, attr) for name, (attr, _) in members(kind).items()}

    return json.dumps(value, default=record, allow_nan=False).encode()


def convert(value: Any, hint: Any, where: str) -> Any:
    """Return a parsed JSON value as the hinted type. A TypeError starts with where."""
    origin, args = get_origin(hint), get_args(hint)
    if hint is Any or (type(value) is hint and hint in _KINDS):
        return value
    if hint is float and type(value) is int:
        return float(value)
    if origin in (types.UnionType, Union) and type(None) in args:
        other = next(arg for arg in args if arg is not type(None))
        return None if value is None else convert(value, other, where)
    if origin is list and isinstance(value, list):
        return [convert(item, args[0], f"{where}: item {i}") for i, item in enumerate(value, 1)]
    if origin is dict and isinstance(value, dict):
        return {key: convert(item, args[1], f"{where}: {key}") for key, item in value.items()}
    if _is_record(hint) and isinstance(value, dict):
        given = {
            attribute: convert(value[name], member, f"{where}: {name}")
            for name, (attribute, member) in members(hint).items()
            if name in value
        }
        return hint(**given)
    raise TypeError(f"{where}: want {_name(origin or hint)}, not {_name(type(value))}")


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and dataclasses.is_dataclass(hint)


def _name(kind: Any) -> str:
    return _KINDS.get(kind) or ("null" if kind is type(None) else str(kind.__name__))
