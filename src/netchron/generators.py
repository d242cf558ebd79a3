"""Growth models, which give networks whose whole history is known.

Each returns a frame of `source`, `target` and `time`. Nodes are numbered in order of arrival,
and an edge's time is the number of the node that brought it.

>>> len(barabasi_albert(100, links=2, seed=1))
197
"""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from netchron.core.errors import InputError
from netchron.core.seeds import random_stream


def barabasi_albert(nodes: int, links: int = 3, seed: int = 0) -> pd.DataFrame:
    """Each new node links to `links` older ones, chosen in proportion to their degree."""
    return _attach(nodes, links, random_stream(seed, "barabasi_albert"), np.ones)


def fitness(nodes: int, links: int = 3, seed: int = 0) -> pd.DataFrame:
    """As `barabasi_albert`, in proportion to degree times a fitness that is uniform on 0 to 1."""
    random = random_stream(seed, "fitness")
    return _attach(nodes, links, random, random.random)


def popularity_similarity(
    nodes: int, links: int = 3, fading: float = 0.5, seed: int = 0
) -> pd.DataFrame:
    """Each new node links to the `links` older ones that are nearest in the hyperbolic plane.

    A node gets a random angle, and a radius that grows with its time of birth. With `fading`
    from 0 to 1 the old nodes drift outwards, and the degree exponent is 1 + 1 / (1 - fading).
    This is the model at temperature 0. Its time is quadratic in `nodes`.
    """
    _require(0 < links < nodes and 0 <= fading < 1, "0 < links < nodes and 0 <= fading < 1")
    angles = random_stream(seed, "popularity_similarity").uniform(0, 2 * np.pi, nodes)
    obscurity = np.arange(1, nodes + 1) ** (1 - fading)

    def nearest(new: int) -> Iterable[int]:
        # The distance is r + r' + 2 ln(gap / 2), which grows with this product.
        gaps = np.pi - np.abs(np.pi - np.abs(angles[:new] - angles[new]))
        return np.argpartition(obscurity[:new] * gaps, min(links, new) - 1)[:links]

    return _grow(nodes, nearest)


def duplication_divergence(nodes: int, retention: float = 0.4, seed: int = 0) -> pd.DataFrame:
    """Each new node copies a random older one, and keeps each link with chance `retention`.

    A copy that keeps no link is discarded.
    """
    _require(nodes > 1 and 0 < retention <= 1, "nodes > 1 and 0 < retention <= 1")
    random = random_stream(seed, "duplication_divergence")
    neighbours: list[list[int]] = [[]]

    def copied(new: int) -> Iterable[int]:
        kept = [0] if new == 1 else []
        while not kept:
            model = neighbours[random.integers(new)]
            kept = [model[i] for i in np.flatnonzero(random.random(len(model)) < retention)]
        for old in kept:
            neighbours[old].append(new)
        neighbours.append(kept)
        return kept

    return _grow(nodes, copied)


GENERATORS: dict[str, Callable[..., pd.DataFrame]] = {
    generator.__name__: generator
    for generator in (barabasi_albert, fitness, popularity_similarity, duplication_divergence)
}


def _attach(
    nodes: int, links: int, random: np.random.Generator, draw_fitness: Callable[[int], np.ndarray]
) -> pd.DataFrame:
    """Preferential attachment in linear time: pick an edge's end, and accept it by its fitness."""
    _require(0 < links < nodes, "0 < links < nodes")
    fitnesses = draw_fitness(nodes).tolist()
    ends: list[int] = []

    def preferred(new: int) -> Iterable[int]:
        chosen = set(range(new)) if new <= links else set()
        while len(chosen) < min(links, new):
            for pick, acceptance in random.random((links - len(chosen), 2)).tolist():
                old = ends[int(pick * len(ends))]
                if acceptance < fitnesses[old]:
                    chosen.add(old)
        ends.extend([*sorted(chosen), *[new] * len(chosen)])
        return chosen

    return _grow(nodes, preferred)


def _grow(nodes: int, partners: Callable[[int], Iterable[int]]) -> pd.DataFrame:
    rows = [(new, old, new) for new in range(1, nodes) for old in sorted(partners(new))]
    return pd.DataFrame(np.array(rows), columns=["source", "target", "time"])


def _require(holds: bool, condition: str) -> None:
    if not holds:
        raise InputError(f"this generator needs {condition}")
