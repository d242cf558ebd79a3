"""Rerun a job when code that it ran has changed. Snakemake itself watches only the script.

A job records the files of the package that it loaded, as a compiler does for make. Unlike a
search of the source, that knows which lazy imports happened, and which model was asked for.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from netchron.core.home import BUNDLED, PACKAGE, STATE
from netchron.io.files import atomic_output


def code_version(log: str) -> str:
    """A param for the job with this log, which changes when one of its recorded files does.

    The job's next record takes the new value over, so that one change gives one rerun.
    """
    record = _read_record(log)
    now = {name: _digests().get(name) for name in record["files"]}
    changed = [name for name, digest in record["files"].items() if digest != now[name]]
    if not changed:
        return record["version"]
    return f"{', '.join(changed)} ({_digest(repr([record['version'], now]).encode())})"


@contextmanager
def recording_code(log: str) -> Iterator[list[Path]]:
    """Note the modules that a job loads, and their data, such as the shipped models.

    The block adds the modules that another process has loaded for it to the yielded list.
    """
    # Read first, so that an edit while the job runs counts as a change.
    digests, version = _digests(), code_version(log)
    other_files: list[Path] = []
    yield other_files
    modules = [module for name, module in list(sys.modules.items()) if name.startswith("netchron")]
    loaded = {Path(file).resolve() for each in modules if (file := vars(each).get("__file__"))}
    loaded.update(other_files)
    files = {name: digest for name, digest in digests.items() if _owner(name) in loaded}
    with atomic_output(_record_path(log)) as temporary:
        temporary.write_text(json.dumps({"version": version, "files": files}))


def _owner(name: str) -> Path:
    """A module stands for itself, and data belongs to the package in whose folder it lies."""
    path = PACKAGE / name
    return path if path.suffix == ".py" else path.with_name("__init__.py")


@cache
def _digests() -> dict[str, str]:
    """By content, so that a checkout of the same code reruns nothing."""
    return {
        path.relative_to(PACKAGE).as_posix(): _digest(path.read_bytes())
        for path in sorted(PACKAGE.rglob("[!.]*[!~]"))  # without an editor's own files
        if "__pycache__" not in path.parts and BUNDLED not in path.parents and path.is_file()
    }


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _read_record(log: str) -> dict[str, Any]:
    path = _record_path(log)
    return json.loads(path.read_text()) if path.exists() else {"version": "", "files": {}}


def _record_path(log: str) -> Path:
    return STATE / "code" / f"{_digest(bytes(Path(log)))}.json"
