"""What a restoration says of each edge, node or group by itself."""

from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np

from netchron.core.timeline import GUESS, TAIL, Timeline, slots_at
from netchron.dating.restoration.clock import Clock, counts
from netchron.dating.restoration.placement import allowed_slots, outside_edges
from netchron.dating.restoration.restoration import Restoration

REACH = NormalDist().inv_cdf(1 - TAIL)
LEAST_DEVIATION = 1e-9


class Marginals(NamedTuple):
    """Each position is normal on either side of its best guess, with a deviation for each side."""

    guesses: np.ndarray
    deviations: np.ndarray
    """Two rows: towards earlier and towards later."""
    allowed: np.ndarray
    """Two rows: the first and the last slot in which each may lie."""
    slots: np.ndarray
    """That of each guess."""
    pins: np.ndarray
    """How firmly each goes with the dates around it, from 0 to 1, and not with its position."""

    @classmethod
    def of(cls, positions: np.ndarray, allowed: np.ndarray, timeline: Timeline) -> Self:
        """`positions` has three rows: the best guess and its interval."""
        guesses, low, high = positions.clip(*timeline.starts[allowed + np.array([[0], [1]])])
        deviations = (np.stack([guesses - low, high - guesses]) / REACH).clip(LEAST_DEVIATION)
        slots = slots_at(timeline.shares, guesses).clip(*allowed)
        pins = np.where(allowed[0] == allowed[1], 1, (1 - 2 * (high - low)).clip(0))
        return cls(guesses, deviations, allowed, slots, pins)

    @classmethod
    def of_edges(cls, restoration: Restoration, positions: np.ndarray, timeline: Timeline) -> Self:
        """A stray date such as 9999 says nothing, so that it does not draw the neighbours in."""
        network, is_stray = restoration.network, outside_edges(restoration.timeline)
        dates = network.dates.without(is_stray)
        allowed = np.stack(allowed_slots(network.topology, dates, restoration.ceilings))
        if restoration.clock:
            allowed = np.where(is_stray, allowed, _with_a_time(allowed, restoration.clock))
        return cls.of(np.where(is_stray, np.vstack([[0.5], GUESS]), positions), allowed, timeline)

    def along(self, usual: np.ndarray, starts: np.ndarray) -> Self:
        """The same where the slots start at `starts`, in place of the `usual` positions."""
        within = (self.guesses - usual[self.slots]) / np.diff(usual).clip(1e-12)[self.slots]
        moved = starts[self.slots] + within * np.diff(starts)[self.slots]
        return self._replace(guesses=self.guesses + self.pins * (moved - self.guesses))

    def shifted(self, scores: np.ndarray) -> Self:
        """With each guess moved by so many of its deviations."""
        return self._replace(guesses=self.at(scores))

    def at(self, scores: np.ndarray) -> np.ndarray:
        """The positions that have these standard scores."""
        return self.guesses + scores * np.where(scores < 0, *self.deviations)

    def limits(self, starts: np.ndarray) -> np.ndarray:
        """Two rows: the lowest and the highest position that each may have. The ends are open."""
        return np.concatenate([[-np.inf], starts[1:-1], [np.inf]])[
            self.allowed + np.array([[0], [1]])
        ]


def _with_a_time(allowed: np.ndarray, clock: Clock) -> np.ndarray:
    """Among whole years, what came after 2005 came in 2006 or later, and not between the two."""
    slots = [
        np.where(side.is_valid(), clock.slots_of(counts(side)), own)
        for side, own in zip(clock.limits(), allowed, strict=True)
    ]
    return np.where(slots[0] <= slots[1], np.clip(slots, *allowed), allowed)


def within(positions: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """What lies beyond a limit is mirrored at it, or many would pile up there."""
    return (2 * positions.clip(*limits) - positions).clip(*limits)


def standardised(values: np.ndarray) -> np.ndarray:
    return ((values - values.mean()) / (values.std() + 1e-9)).clip(-2, 2)
