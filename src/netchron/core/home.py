"""Where the package and the workflow's own files are, in a wheel and in a checkout."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = PACKAGE / "bundled"
"""A wheel's copy of the checkout's top level. pyproject.toml lists what goes there."""
HOME = BUNDLED if BUNDLED.is_dir() else PACKAGE.parents[1]
RESOURCES = HOME / "resources"
DEMO = RESOURCES / "demo.yaml"
STATE = Path(".snakemake/netchron")
"""What we keep beside Snakemake's own records, in the working folder."""


def package_alone() -> Path:
    """A folder with netchron and nothing else, for the path of a conda environment's Python.

    The folder that netchron is installed in would hide the environment's own packages.
    """
    folder = (STATE / "paths" / sha256(bytes(PACKAGE)).hexdigest()[:16]).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder / PACKAGE.name).symlink_to(PACKAGE)
    return folder
