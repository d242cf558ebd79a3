"""Choose the edges whose dates a run may know."""

from collections.abc import Callable

import numpy as np

from netchron.core.errors import InputError
from netchron.core.network import Dates
from netchron.core.seeds import random_stream

MAX_SNAPSHOTS_TO_STRATIFY = 20
Pattern = Callable[[np.ndarray, np.random.Generator], np.ndarray]
"""From the edges' times to a key for each. The highest keep their dates."""


def split(
    dates: Dates,
    dated: float,
    runs: int,
    seed: int,
    label: str = "the network",
    pattern: Pattern | None = None,
) -> list[Dates]:
    """For each run, `dates` with all hidden but a share (below 1) or a count (from 2) of them.

    A share is taken from each snapshot, rounding up, where there are at most 20 snapshots.
    With a `pattern`, that chooses the edges instead.
    A run's split does not depend on how many runs there are.
    """
    if not (0 <= dated < 1 or (dated >= 2 and float(dated).is_integer())):
        raise InputError(f"--dated {dated:g} is neither a share below 1 nor a count from 2")
    dates = dates.keep(dates.dated)  # a bound can be neither scored nor hidden as a date is
    if not dates.has_order:
        raise InputError(
            f"{label}: scoring needs edges with different dates; name their column with --time"
        )
    candidates = np.flatnonzero(dates.dated)
    strata = [candidates]
    snapshots = np.unique(dates.steps[candidates])
    # Rounding up within snapshots of an edge or two would hide nothing.
    if dated < 1 and len(snapshots) <= min(MAX_SNAPSHOTS_TO_STRATIFY, len(candidates) / 2):
        strata = [np.flatnonzero(dates.steps == step) for step in snapshots]

    def draw(run: int) -> Dates:
        random = random_stream(seed, "split", run)
        if pattern is not None:
            keys = pattern(dates.steps, random)[candidates]
            # A shuffle settles which edges of the last node or group are kept.
            order = np.lexsort((random.random(len(keys)), -keys))
            return dates.keep(candidates[order[: _quota(dated, len(keys))]])
        kept = [random.permutation(edges)[: _quota(dated, len(edges))] for edges in strata]
        return dates.keep(np.concatenate(kept))

    known = [draw(run) for run in range(runs)]
    if not any(dates.keep(~kept.dated).has_order for kept in known):
        raise InputError(f"{label}: no two hidden edges differ in date; lower --dated {dated:g}")
    return known


def _quota(dated: float, available: int) -> int:
    # Without the rounding, 0.2 * 15 would be just above 3, and go up to 4.
    return int(dated if dated >= 1 else np.ceil(round(dated * available, 6)))
