"""Read a file's bytes or text, unpacked if need be."""

import bz2
import codecs
import gzip
import lzma
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import webencodings

from netchron.core.errors import InputError
from netchron.core.paths import STANDARD
from netchron.io.limits import MAX_TEXT_BYTES, check_shape, check_unpacked

PACKINGS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
CHUNK_BYTES = 2**22
KEPT_BYTES = 2**28
"""A larger file is measured first and then read again, so that refusing it takes no memory."""


def unpacked_name(path: Path) -> Path:
    """
    >>> str(unpacked_name(Path("data/edges.csv.GZ")))
    'edges.csv'
    """
    return Path(path.stem if path.suffix.lower() in PACKINGS else path.name)


def read_bytes(path: Path) -> bytes:
    if path == STANDARD:
        return _read_within_limits(path, sys.stdin.buffer)
    check_unpacked(path, path.stat().st_size, MAX_TEXT_BYTES)
    try:
        with PACKINGS.get(path.suffix.lower(), open)(path, "rb") as file:
            return _read_within_limits(path, file)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path}: cannot be read ({error}); check that it is whole") from error


def read_text(path: Path, encoding: str) -> str:
    try:
        unless_marked = webencodings.Encoding(encoding, codecs.lookup(encoding))
        text = webencodings.decode(read_bytes(path), unless_marked, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: not {encoding} text; save it as CSV in UTF-8, "
            "or add --encoding, such as --encoding windows-1252"
        ) from error
    except LookupError as error:
        raise InputError(f"--encoding {encoding} is unknown; try windows-1252") from error
    if (place := text.find("\0")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise InputError(
            f"{path}, line {line}: a zero byte, so it is damaged or not {encoding} text; "
            "save it as CSV in UTF-8, or add --encoding, such as --encoding utf-16-le"
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "")  # files that were joined keep a byte-order mark inside


def _read_within_limits(path: Path, file: IO[bytes]) -> bytes:
    chunks: list[bytes] = []
    size = lines = 0
    while chunk := file.read(CHUNK_BYTES):
        size, lines = size + len(chunk), lines + chunk.count(b"\n")
        check_unpacked(path, size, MAX_TEXT_BYTES)
        check_shape(path, lines - 1)
        if size <= KEPT_BYTES or not path.is_file():  # a pipe can be read only once
            chunks.append(chunk)
    if sum(map(len, chunks)) == size:
        return b"".join(chunks)
    chunks.clear()
    file.seek(0)
    return file.read(size)
