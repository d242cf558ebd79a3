"""Learn where the graph network errs on this network, by a Gaussian process over its edges."""

import numba
import numpy as np
from scipy.linalg import solve
from scipy.special import expit

from netchron.core.parallel import in_threads

LANDMARKS, AXES = 1000, 64
"""Twice as many landmarks, on all axes, change the accuracy by about 0.001 either way."""
CACHED_ROWS = 96
PARTNERS = 64
CONFIDENCE = 0.8
"""On a real network, a difference of scores counts for this share of its log odds."""


class Correction:
    """What to add to each score. Edges are compared through the first `landmarks` of those given,
    which bounds the cost. If there are more, the landmarks also keep to their main `AXES`."""

    def __init__(
        self,
        descriptions: np.ndarray,
        scores: np.ndarray,
        times: np.ndarray,
        folds: np.ndarray,
        independent: float,
        importance: np.ndarray | float = 1,
        landmarks: int = LANDMARKS,
    ) -> None:
        """`independent` counts the dates that do not follow from each other, and `importance`
        says how many undated edges each stands for, with a mean of 1."""
        self.centre = descriptions.mean(axis=0)
        self.length = 4 * np.sqrt(descriptions.var(axis=0).sum()) + np.float32(1e-6)
        marks = (descriptions[:landmarks] - self.centre) / self.length
        self.axes = np.eye(len(self.centre), dtype=np.float32)
        if len(times) > landmarks:
            self.axes = np.linalg.eigh(marks.T @ marks)[1][:, -AXES:].copy()
        marks = marks @ self.axes
        # One product then gives the squared distances. Rounding must not take one below 0.
        lengths = np.square(marks).sum(axis=1) + 1e-4
        self.landmarks = np.vstack([-2 * marks.T, np.ones_like(lengths), lengths])
        pushes, stiffness, untied = ranking_slopes(CONFIDENCE * scores, times)
        pushes, stiffness = importance * pushes, importance * stiffness
        # With few dates a pattern is mostly chance. Where most tie, the pretraining knows least.
        caution = max(2000 / independent, 0.3) ** 0.9 * untied**0.7
        self.noise = 0.17 * caution * len(times) / independent + 1e-6
        penalty = self._kernel(_extended(marks, marks)) + 1e-3 * np.eye(len(marks))

        def sum_up(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            kernel = self._kernel(self._points(descriptions[rows]))
            weighted = kernel * np.sqrt(stiffness[rows, None])
            return kernel, weighted.T @ weighted, pushes[rows] @ kernel / CONFIDENCE

        members = [folds == fold for fold in np.unique(folds)]
        kernels, squares, pulls = zip(*in_threads(sum_up, members), strict=True)
        square, pull = sum(squares, self.noise * penalty), np.sum(pulls, axis=0)

        def fit(without: tuple[np.ndarray | int, np.ndarray | int]) -> np.ndarray:
            return solve(square - without[0], pull - without[1], assume_a="pos").astype(np.float32)

        self.weights, *others = in_threads(fit, [(0, 0), *zip(squares, pulls, strict=True)])
        self.left_out = np.zeros(len(times))
        """The correction that each edge gets from the other folds. They had it for a partner,
        which makes this slightly pessimistic."""
        for rows, kernel, weights in zip(members, kernels, others, strict=True):
            self.left_out[rows] = kernel @ weights

    def __call__(self, descriptions: np.ndarray) -> np.ndarray:
        points = self._points(descriptions)
        parts = np.split(points, range(CACHED_ROWS, len(points), CACHED_ROWS))
        return np.concatenate([self._kernel(part) @ self.weights for part in parts])

    def _points(self, descriptions: np.ndarray) -> np.ndarray:
        points = descriptions - self.centre
        points /= self.length
        return _extended(points @ self.axes, points)

    def _kernel(self, points: np.ndarray) -> np.ndarray:
        kernel = points @ self.landmarks
        _decay(kernel.reshape(-1))
        return kernel


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _decay(squares: np.ndarray) -> None:
    """exp(-sqrt(squares)) in place, within 3e-5. The series is four times as fast as NumPy."""
    one, half, third = np.float32(1), np.float32(1 / 2), np.float32(1 / 3)
    for place in range(len(squares)):
        step = np.sqrt(squares[place]) * np.float32(1 / 8)
        growth = one + step * (
            one + half * step * (one + third * step * (one + half * half * step))
        )
        squares[place] = (one / growth) ** 8


def _extended(on_axes: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Points on the axes, then their whole squared lengths, then ones."""
    return np.column_stack(
        [on_axes, np.einsum("ij,ij->i", points, points), np.ones(len(points), np.float32)]
    )


def ranking_slopes(scores: np.ndarray, times: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """How hard RankNet's loss pushes each score up, its curvature, and the share of untied pairs.

    An edge meets `PARTNERS` edges of other times. Its pairs weigh one observation at most, or
    a rare late edge would count once for each edge of a large first snapshot.
    """
    order = np.lexsort((scores, times))
    start, stop = (
        np.searchsorted(times[order], times, side)[:, None] for side in ("left", "right")
    )
    others = len(times) - (stop - start)
    # Evenly spaced, from an offset that differs from edge to edge.
    offsets = np.arange(len(times))[:, None] * 0.618034 % 1
    places = ((np.arange(PARTNERS) + offsets) / PARTNERS * others).astype(int)
    is_later = places < start
    partners = order[np.where(is_later, places, places + stop - start) % len(times)]
    weights = others / np.maximum(others, others[partners, 0]).clip(1)
    believed = expit(scores[:, None] - scores[partners])
    pushes, stiffness = weights * (is_later - believed), weights * believed * (1 - believed)
    return pushes.mean(axis=1), stiffness.mean(axis=1), float(others.mean() / len(times))
