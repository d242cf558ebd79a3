"""A path as a user gives it."""

import os
from pathlib import Path

FilePath = str | os.PathLike[str]
STANDARD = Path("-")
"""Standard input, or standard output."""


def as_path(path: FilePath) -> Path:
    return Path(path).expanduser()


def nearest_existing(path: Path) -> Path:
    path = path.absolute()
    return next(place for place in (path, *path.parents) if os.access(place, os.F_OK))


def can_write_in(folder: Path) -> bool:
    """Whether the folder takes new files, or can be made."""
    there = nearest_existing(folder)
    return there.is_dir() and os.access(there, os.W_OK)
