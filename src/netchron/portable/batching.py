"""How many runs go to a device at a time, and on how many threads."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

# A GPU is bound by kernel launches, so it takes as many runs as fit in about 6 GiB.
# A CPU slows down once a batch's states outgrow its cache.
ROWS_PER_BATCH = {"cuda": 1_500_000, "cpu": 16_000}
ROWS_PER_THREAD = 5000


def run_batches(runs: int, rows_per_run: int, device: torch.device) -> list[range]:
    """Cut the runs into batches that suit the device. The cut changes only rounding."""
    size = max(1, ROWS_PER_BATCH[device.type] // rows_per_run)
    return [range(start, min(start + size, runs)) for start in range(0, runs, size)]


@contextmanager
def threads_for(rows: int) -> Iterator[None]:
    """On few rows, a step of torch is over before a sleeping thread has woken up to help."""
    given = torch.get_num_threads()
    torch.set_num_threads(min(given, max(1, rows // ROWS_PER_THREAD)))
    try:
        yield
    finally:
        torch.set_num_threads(given)
