"""Independent random streams from one seed."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


def random_stream(seed: int, purpose: str, run: int = 0) -> np.random.Generator:
    """The generator for one purpose in one run.

    Were two purposes to share a stream, a tie-break could repeat the shuffle that drew the split,
    and so tell the snapshots apart.
    """
    return np.random.default_rng([seed, run, *purpose.encode()])


def derive_seed(seed: int, purpose: str) -> int:
    """Return a seed for another library's generator, from the stream of `purpose`."""
    return int(random_stream(seed, purpose).integers(2**32))


@contextmanager
def seeded_igraph(seed: int) -> Iterator[None]:
    """igraph draws from Python's shared generator, which belongs to the caller."""
    import igraph

    igraph.set_random_number_generator(random.Random(seed))
    try:
        yield
    finally:
        igraph.set_random_number_generator(random)
