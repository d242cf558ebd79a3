"""The benchmark's settings: ways in which a user may know part of a history."""

from functools import partial

import numpy as np
import pyarrow as pa

from netchron.core.network import UNDATED, Dates, Topology
from netchron.core.ranks import quantiles
from netchron.dating.sampling.patterns import PATTERNS
from netchron.dating.sampling.splits import split

AMOUNTS = {"20%": 0.2, "64": 64, "16": 16}
UNEVEN_SETTINGS = ("recent", "early", "famous", "by node")
SETTINGS = (*AMOUNTS, "none", "coarse", "latest", *UNEVEN_SETTINGS)
LATEST_SHARE = 0.3


def known_in(setting: str, topology: Topology, truth: Dates, runs: int, seed: int) -> list[Dates]:
    """What each run knows of a wholly dated network. A setting that draws nothing has one run."""
    if setting in AMOUNTS:
        return split(truth, AMOUNTS[setting], runs, seed)
    if setting in PATTERNS:
        return split(
            truth, AMOUNTS["20%"], runs, seed, pattern=partial(PATTERNS[setting], topology)
        )
    positions = quantiles(truth.steps)  # edges of one date stay together
    if setting == "coarse":
        return [Dates.from_steps((3 * positions).astype(int), pa.array(range(3)))]
    dated = (positions > 1 - LATEST_SHARE) & (setting == "latest")
    if not dated.any():
        return [truth.keep(dated)]
    earlier = np.tile([[0], [2 * truth.steps[dated].min()]], len(dated))
    return [Dates.from_steps(np.where(dated, truth.steps, UNDATED), truth.times, earlier)]
