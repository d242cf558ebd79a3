"""What a simulation gives, and how its settings are drawn."""

from typing import NamedTuple, Self

import numpy as np


class TimedEvents(NamedTuple):
    """Events between nodes. A pair of nodes may have many."""

    sources: np.ndarray
    targets: np.ndarray
    times: np.ndarray
    kind: str | None
    directed: bool
    weights: np.ndarray | None = None
    """What each event adds to its edge's weight."""

    @classmethod
    def of(cls, rows: np.ndarray, kind: str | None, directed: bool, counted: bool = False) -> Self:
        sources, targets, times = rows.T
        return cls(sources, targets, times, kind, directed, np.ones(len(rows)) if counted else None)


def log_uniform(random: np.random.Generator, low: float, high: float) -> float:
    """A number whose logarithm is uniform."""
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def draw_lives(
    random: np.random.Generator, count: int, span: float
) -> tuple[np.ndarray, np.ndarray]:
    """Births and deaths, where the record runs from 0 to 1. It may open on a living network."""
    # Arrivals may speed up, or boom and then fade.
    fading = random.choice([1, log_uniform(random, 1, 5)])
    births = random.beta(log_uniform(random, 0.6, 3), fading, count)
    if random.random() < 0.7:  # interests come into fashion, so neighbours arrive together
        waves = random.integers(3, max(5, count // 10))
        fashion = np.interp(
            np.linspace(0, waves - 1, count), np.arange(waves), random.random(waves)
        )
        order = np.argsort(np.argsort(births + log_uniform(random, 0.2, 5) * fashion))
        births = np.sort(births)[order]
    start = random.choice([0, 0, random.uniform(0, 0.9)])
    births = (births - start) / (1 - start)
    spans = span * random.lognormal(0, random.uniform(0.3, 1.5), count)
    return births, births.clip(0) + spans
