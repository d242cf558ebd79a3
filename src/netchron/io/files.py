"""Check paths before the work, and write files so that none is ever seen half written."""

import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from netchron.core.errors import InputError
from netchron.core.paths import STANDARD, as_path, can_write_in, nearest_existing


def require_file(path: Path) -> None:
    if path == STANDARD:
        return
    if not path.exists():
        raise InputError(f"{path}: no such file; check the name and the folder")
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file")


def snapshot_files(folder: Path) -> list[Path]:
    """A folder's files, without those that a file manager or an open spreadsheet leaves."""
    clutter = re.compile(r"\.|~\$|(readme|licen[cs]e|thumbs|desktop)(\.\w+)?$", re.IGNORECASE)
    files = sorted(path for path in folder.iterdir() if not clutter.match(path.name))
    if not files:
        raise InputError(f"{folder}: no edges, since the folder is empty; put the snapshots in it")
    return files


def is_stream(path: Path) -> bool:
    """Whether an output is read as it comes, and has no file that could be replaced."""
    return path == STANDARD or path.is_fifo() or path.is_char_device()


def output_suffix(path: Path) -> str:
    """The ending that gives an output's format. A stream that has none gets CSV."""
    return path.suffix.lower() or (".csv" if is_stream(path) else "")


def check_output(path: Path, inputs: Iterable[object]) -> None:
    """Refuse an output that could not be written, or would harm an input, before any work."""
    if is_stream(path):
        return
    place = Path(os.path.realpath(path))  # new/../edges.csv is edges.csv, once new has been made
    if place.is_dir():
        raise InputError(f"{path}: this is a folder; name a file to write")
    if not can_write_in(place.parent):
        folder = nearest_existing(place.parent)
        raise InputError(f"{path}: cannot write in {folder}; choose another place")
    for input_path in find_input_paths(inputs):
        if place.exists() and place.samefile(input_path):
            raise InputError(f"{path}: this is an input; give the output another name")
        if place.parent.exists() and place.parent.samefile(input_path):
            raise InputError(f"{path}: it would pass for a snapshot; write outside {input_path}")


def find_input_paths(inputs: Iterable[object]) -> list[Path]:
    """Return the paths of those `inputs` that name an existing file or directory."""
    paths = (as_path(each) for each in inputs if isinstance(each, str | os.PathLike))
    paths = (Path("/dev/stdin") if path == STANDARD else path for path in paths)
    return [path for path in paths if path.exists()]


@contextmanager
def atomic_output(path: Path) -> Iterator[Path]:
    """A temporary path to write to, whose contents reach `path` only if the block succeeds."""
    try:
        with (_streamed if is_stream(path) else _replacing)(path) as temporary:
            yield temporary
    except BrokenPipeError:  # the reader has seen enough, which is nobody's mistake
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot write ({error.strerror or error})") from error


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    path = Path(os.path.realpath(path))  # a symlink stays, and its file is replaced
    temporary = path.with_name(f".netchron-{secrets.token_hex(6)}.partial")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        if path.exists():  # it may be private, and so must its successor be from the start
            temporary.touch(0o600)
        yield temporary
        with temporary.open("rb+") as file:  # a network disk may only now find that it is full
            os.fsync(file.fileno())
        with suppress(FileNotFoundError, PermissionError):  # a new file, or a disk with no modes
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def _streamed(path: Path) -> Iterator[Path]:
    """By way of a file, since some formats are not written from front to back."""
    with tempfile.TemporaryDirectory(prefix="netchron-") as folder:
        yield (temporary := Path(folder, "output"))
        with (
            temporary.open("rb") as file,
            nullcontext(sys.stdout.buffer) if path == STANDARD else path.open("wb") as stream,
        ):
            shutil.copyfileobj(file, stream)
            stream.flush()
