"""Give numba a folder for its compiled code. Without one it refuses to compile."""

import atexit
import os
import sys
from pathlib import Path

from netchron.core.paths import can_write_in


def provide_cache() -> None:
    """numba tries NUMBA_CACHE_DIR, the package and the home folder. A container may lock all."""
    home = os.path.expanduser("~")  # noqa: PTH111, since Path's raises for a user with no home
    usual = [
        os.environ.get("NUMBA_CACHE_DIR"),
        Path(__file__).with_name("__pycache__"),
        Path(os.environ.get("XDG_CACHE_HOME") or Path(home, ".cache"), "numba"),
    ]
    if any(folder and can_write_in(Path(folder)) for folder in usual):
        return
    import shutil
    import tempfile

    # numba runs what it finds there, so the folder is a new one that only this user can open.
    folder = os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="netchron-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if numba := sys.modules.get("numba"):  # it has read the variable already
        numba.config.CACHE_DIR = folder
