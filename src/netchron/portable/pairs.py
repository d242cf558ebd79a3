"""Draw pairs of edges whose order is known, without ever listing all pairs."""

from collections.abc import Sequence

import numpy as np
import torch

from netchron.portable.architecture import Observations


class PairSampler:
    """Uniform draws from the pairs of edges whose order is known, for a batch of runs, on a device.

    With a run's dated or bounded edges sorted by time, each edge pairs with a tail of that list.
    Counting through those tails numbers all pairs, and a binary search finds a number's pair.
    """

    def __init__(self, runs: Sequence[Observations], device: torch.device) -> None:
        width = max(1, *(len(dated) for dated, _ in runs))
        edges, first_later, partners = np.zeros((3, len(runs), width), dtype=np.int64)
        for run, (dated, time_bins) in enumerate(runs):
            order = np.argsort(time_bins[0], kind="stable")
            (first, last), filled = time_bins[:, order], np.s_[run, : len(dated)]
            edges[filled] = dated[order]
            first_later[filled] = first.searchsorted(last, side="right")
            partners[filled] = len(dated) - first_later[filled]
        ends = partners.cumsum(axis=1)
        self.edges = torch.as_tensor(edges, device=device)
        """Each run's dated edges, oldest first, padded with edges that are never drawn."""
        self.pair_counts = torch.as_tensor(ends[:, -1:].copy(), device=device)
        self._ends = torch.as_tensor(ends, device=device)
        self._number_to_partner = torch.as_tensor(first_later - (ends - partners), device=device)

    def draw(self, count: int, generator: torch.Generator) -> torch.Tensor:
        """Places in `edges`, shaped (runs, 2 * count): the older edges, then their newer partners.

        All runs use the same random numbers, so a run's pairs do not depend on its batch.
        A run that has no pairs gets valid places that mean nothing.
        """
        lots = torch.rand(count, generator=generator, device=generator.device, dtype=torch.float64)
        numbers = (lots * self.pair_counts).long()
        last = self.edges.shape[1] - 1
        older = torch.searchsorted(self._ends, numbers, right=True).clamp_(max=last)
        newer = (numbers + self._number_to_partner.gather(1, older)).clamp_(max=last)
        return torch.cat([older, newer], dim=1)
