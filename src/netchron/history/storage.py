"""A history in one file: a NumPy archive of arrays of numbers, one of which is the JSON."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.dating.models import RANKERS
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.models.storage import MODEL_FORMAT, pack_model, unpack_model
from netchron.history.packing import pack, unpack
from netchron.io.files import atomic_output, require_file

HISTORY_FORMAT = 1
SUFFIX = ".netchron"
DESCRIPTION, WEIGHTS = "netchron", "model."
# The archive's checksums, or whatever first meets the wrong contents.
DAMAGE = (BadZipFile, EOFError, LookupError, RuntimeError, StopIteration, TypeError, ValueError)


class Contents(NamedTuple):
    """What the file holds beside the model."""

    network: Network
    kind: str | None
    seed: int
    estimate: Estimate


def is_history_file(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and Path(given).suffix.lower() == SUFFIX


def write_history(
    contents: Contents, ranker: Ranker, input_paths: Iterable[Path], path: Path
) -> None:
    """Write the history to `path`, with the absolute `input_paths` that it was read from."""
    if ranker.name not in RANKERS:
        raise InputError(
            f"{path}: a history is saved with its model, and {ranker.name} is not one of "
            f"netchron's; use {', '.join(RANKERS)}"
        )
    model, weights = pack_model(ranker)
    arrays: dict[str, Any] = {WEIGHTS + name: array for name, array in weights.items()}
    packed = pack(contents, arrays, "history")
    inputs = _format_input_paths(input_paths, path.resolve().parent)
    description = {"format": HISTORY_FORMAT, "history": packed, "model": model, "inputs": inputs}
    arrays[DESCRIPTION] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    with atomic_output(path) as temporary, temporary.open("wb") as file:
        np.savez(file, **arrays)


def read_history(path: Path) -> tuple[Contents, Ranker]:
    """The format holds only numbers and text, so loading runs no code."""
    with _open_archive(path) as (description, arrays):
        weights = {
            name.removeprefix(WEIGHTS): arrays[name] for name in arrays if name.startswith(WEIGHTS)
        }
        ranker = unpack_model(description["model"], weights)
        return unpack(description["history"], arrays, Contents), ranker


def read_input_paths(path: Path) -> tuple[Path, ...]:
    """Return the absolute paths at which the inputs of the history in `path` may be found."""
    with _open_archive(path) as (description, _):
        # A file without "inputs" has only the edge list's path, as it was typed.
        label = description["history"]["fields"]["network"]["fields"]["label"]
        inputs = description.get("inputs", [label, Path(label).absolute()])
        return tuple(dict.fromkeys((path.resolve().parent / each).resolve() for each in inputs))


def _format_input_paths(paths: Iterable[Path], directory: Path) -> list[str]:
    """Spell each path as absolute and as relative to the history's `directory`.

    The first stays valid if the history alone is moved, and the second if all files move together.
    """
    spellings = []
    for path in paths:
        spellings.append(str(path))
        with suppress(ValueError):  # no relative path leads to another Windows drive
            spellings.append(os.path.relpath(path, directory))
    return spellings


@contextmanager
def _open_archive(path: Path) -> Iterator[tuple[dict[str, Any], Mapping[str, np.ndarray]]]:
    """Yield the JSON description and the arrays, each of which is read on access."""
    require_file(path)
    with path.open("rb") as file:
        try:
            with np.load(file, allow_pickle=False) as arrays:
                description = json.loads(arrays[DESCRIPTION].tobytes())
                if (
                    description["format"] > HISTORY_FORMAT
                    or description["model"]["format"] > MODEL_FORMAT
                ):
                    raise InputError(f"{path}: saved by a newer netchron; upgrade to read it")
                yield description, arrays
        except InputError:
            raise
        except (*DAMAGE, OSError) as error:
            problem = "damaged, or not a history; make one with `netchron restore --save`"
            raise InputError(f"{path}: {problem}") from error
