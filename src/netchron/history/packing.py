"""Take a record apart into JSON and arrays of numbers, by its fields, and put it together again.

A record is a NamedTuple or a dataclass. A new field is stored with no change here, and takes its
default when an older file is read. The types come from our annotations, never from the file.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, get_args, get_type_hints

import numpy as np
import pyarrow as pa

from netchron.core.errors import InputError


def pack(value: Any, arrays: dict[str, np.ndarray], key: str) -> Any:
    """The JSON for `value`. Its arrays are added to `arrays`, under names that start with `key`."""
    if names := _field_names(type(value)):
        parts = {name: pack(getattr(value, name), arrays, f"{key}.{name}") for name in names}
        return {"fields": parts}
    if isinstance(value, tuple):
        return [pack(part, arrays, f"{key}.{place}") for place, part in enumerate(value)]
    if isinstance(value, pa.Array):
        batch, stream = pa.record_batch({"values": value}), pa.BufferOutputStream()
        with pa.ipc.new_stream(stream, batch.schema) as writer:
            writer.write(batch)
        arrays[key] = np.frombuffer(stream.getvalue(), np.uint8)
        return {"arrow": key}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"names": [_pack_name(name) for name in value]}
        arrays[key] = value
        return {"array": key}
    return value.item() if isinstance(value, np.generic) else value


def unpack(packed: Any, arrays: Mapping[str, np.ndarray], annotation: Any) -> Any:
    match packed:
        case {"fields": parts}:
            [record] = set(_records_in(annotation))
            hints = get_type_hints(record)
            return record(**{name: unpack(parts[name], arrays, hints[name]) for name in parts})
        case list():
            return tuple(unpack(part, arrays, annotation) for part in packed)
        case {"arrow": key}:
            return pa.ipc.open_stream(pa.py_buffer(arrays[key])).read_next_batch()["values"]
        case {"names": names}:
            return np.fromiter(map(_unpack_name, names), object)
        case {"array": key}:
            return arrays[key]
    return packed


def _field_names(kind: Any) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind))
    return getattr(kind, "_fields", ())


def _records_in(annotation: Any) -> Iterator[Any]:
    if _field_names(annotation):
        yield annotation
    for inner in get_args(annotation):
        yield from _records_in(inner)


def _pack_name(name: Any) -> Any:
    if isinstance(name, tuple):
        return [_pack_name(part) for part in name]
    if isinstance(name, np.integer | np.floating | np.bool_):
        return name.item()
    if name is None or isinstance(name, str | int | float):
        return name
    raise InputError(
        f"cannot save a history with {name!r}, a {type(name).__name__}, in a node's name; "
        "name the nodes by text, numbers or tuples of those"
    )


def _unpack_name(name: Any) -> Any:
    return tuple(map(_unpack_name, name)) if isinstance(name, list) else name
