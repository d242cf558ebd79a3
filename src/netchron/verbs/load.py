"""Read a saved history."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.core.paths import FilePath
from netchron.verbs.options import (
    DEVICE,
    PROGRESS,
    THREADS,
    takes,
)

if TYPE_CHECKING:
    from netchron.history.history import History


@takes(THREADS, DEVICE, PROGRESS)
def load(path: FilePath, **options: Any) -> History:
    """Read a history that `History.save` or `netchron restore --save` wrote.

    The file holds only numbers and text, so loading runs no code.

    Parameters
    ----------
    path : path
        The saved history.

    Returns
    -------
    History
        As it was saved. The network is not restored again.
    """
    from netchron.verbs.common import history_of, load_history

    return history_of(load_history(path), options, uses=[DEVICE.name])
