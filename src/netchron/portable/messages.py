"""Send JSON values with NumPy arrays in them through a pipe. Nothing is pickled.

A message is one line of JSON, followed by the bytes of its arrays in the order of that line.
"""

import json
import math
from typing import IO, Any

import numpy as np


def write_message(stream: IO[bytes], message: Any) -> None:
    """Write `message` to `stream`. Its tuples arrive as lists."""
    arrays = []

    def describe_array(array: np.ndarray) -> dict[str, Any]:
        arrays.append(array)
        return {"__array__": [array.dtype.str, array.shape]}

    stream.write(json.dumps(message, default=describe_array).encode() + b"\n")
    for array in arrays:
        stream.write(array.tobytes())
    stream.flush()


def read_message(stream: IO[bytes]) -> Any:
    """Read the next message, or raise `EOFError` if `stream` ends before the message does."""

    def read_array(value: dict[str, Any]) -> Any:
        if "__array__" not in value:
            return value
        dtype, shape = value["__array__"]
        byte_count = np.dtype(dtype).itemsize * math.prod(shape)
        content = bytearray(stream.read(byte_count))
        if len(content) < byte_count:
            raise EOFError(f"expected {byte_count} bytes of an array, and read {len(content)}")
        return np.frombuffer(content, dtype).reshape(shape)

    line = stream.readline()
    if not line.endswith(b"\n"):
        raise EOFError("expected a line of JSON")
    return json.loads(line, object_hook=read_array)
