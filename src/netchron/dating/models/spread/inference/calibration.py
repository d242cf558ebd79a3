"""Make the graph network's guesses and intervals hold, on a network that it has never seen."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from netchron.core.scores import interval_quality
from netchron.core.timeline import COVERAGE, GUESS

# How many held-out dates weigh as much as the default does.
PRIOR_DATES, STRETCH_PRIOR_DATES = 64, 200
USUAL_BOLDNESS = 1.3
"""A median lies further from the middle than a mean does."""


class Calibration(NamedTuple):
    trust: float = 0.3
    """The weight of the network's intervals, against those of a guess."""
    stretch: float = 1.0
    boldness: float = 1.0
    """The factor on the log odds of a place, which turns its mean into the best guess."""

    @classmethod
    def fit(
        cls,
        places: np.ndarray,
        bands: np.ndarray,
        count: int,
        random: np.random.Generator,
        explained: float = 0,
    ) -> Self:
        """From `count` held-out batches: the boldness that misses least, the trust that scores
        best, and then a stretch that covers. Attributes have `explained` a share of the variance,
        and that part needs no mistrust, since it was learned on this very network."""
        truths, fitted = random.uniform(*bands), cls()

        def miss(boldness: float) -> float:
            return abs(cls(boldness=boldness).apply(places)[0] - truths).mean()

        def score(trust: float) -> float:
            return interval_quality(bands, fitted._replace(trust=trust).apply(places)[1:])[1]

        def weigh(found: float, default: float, dates: int = PRIOR_DATES) -> float:
            return float(np.average([found, default], weights=[count, dates]))

        fitted = cls(boldness=weigh(min(np.linspace(0.2, 2.2, 11), key=miss), USUAL_BOLDNESS))
        usual = fitted.trust + explained * (1 - fitted.trust)
        fitted = fitted._replace(trust=weigh(min(np.linspace(0, 1, 11), key=score), usual))
        centre, low, high = fitted.apply(places)
        reach = np.where(truths < centre, centre - low, high - centre).clip(1e-3)
        needed = np.quantile(abs(truths - centre) / reach, COVERAGE)
        return fitted._replace(stretch=weigh(needed, 1, STRETCH_PRIOR_DATES))

    def apply(self, places: np.ndarray) -> np.ndarray:
        """`places` has three rows, the expected place and its interval, and so has the result."""
        centre = places[0]
        if self.boldness != 1:
            centre = expit(self.boldness * logit(centre.clip(1e-9, 1 - 1e-9)))
        intervals = self.trust * places[1:] + (1 - self.trust) * GUESS
        intervals = centre + self.stretch * (intervals - centre)
        return np.vstack([centre, np.sort(intervals, axis=0).clip(0, 1)])


def centred_on(places: np.ndarray, mean: float, sample: np.ndarray) -> np.ndarray:
    """Shift all log odds alike, by what gives the expected places in `sample` this mean."""
    logits, shift = logit(sample.clip(1e-6, 1 - 1e-6)), 0.0
    for step in 0.5 ** np.arange(12):
        shift += step if expit(logits + shift).mean() < mean else -step
    return expit(logit(places.clip(1e-9, 1 - 1e-9)) + shift)
