"""Draw how the edges are spread over time. The dates tell that only roughly."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from netchron.core.network import Dates
from netchron.core.timeline import Timeline

MAX_TILT = 6


class Timelines:
    """Timelines around an estimated one, which differ in where the undated edges lie."""

    def __init__(self, timeline: Timeline, given: Sequence[Dates], error: float) -> None:
        """It rests on the `given` dates, and `error` is as `Estimate.timeline_error`."""
        dates, slots = timeline.dates, len(timeline.shares)
        self._placed = Timeline(dates).shares * dates.placed.mean()
        self._undated = (timeline.shares - self._placed).clip(0) * (not dates.placed.all())
        self._middles = timeline.starts[:-1] + timeline.shares / 2 - 0.5
        dated = np.concatenate([each.slots[0, each.dated] for each in given])
        self._counts = np.bincount(dated, minlength=slots)
        self._has_gaps = not pa.types.is_string(dates.times.type)
        # Such a slope in the logarithm of the rate moves the middle by an eighth of it.
        self._tilt = min(8 * error / max(self._undated.sum(), 1e-9), MAX_TILT)

    def draw(self, random: np.random.Generator) -> np.ndarray:
        """The position at which each slot starts, and then 1.

        This is the Bayesian bootstrap (Rubin 1981), but one date of each time stands for the gaps
        on its two sides. So edges spread out between rare times, and stay in a busy year.
        """
        counts = self._counts.clip(1)
        each = self._undated / counts * np.exp(random.normal(0, self._tilt) * self._middles)
        # A time that one node alone names keeps its share, or all in it would come at one moment.
        spreads = (self._counts > (self._placed == 0)) & self._has_gaps
        shares = each * random.gamma(counts - spreads)
        for side in (-1, 1):
            shares += np.roll(each * random.gamma(spreads / 2), side)
        shares = self._placed + shares * self._undated.sum() / max(shares.sum(), 1e-300)
        return np.append(0, np.cumsum(shares)) / shares.sum()
