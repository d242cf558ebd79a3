"""Groups: events such as papers or letters, each of which has one time and makes some edges."""

from dataclasses import dataclass

import numpy as np

from netchron.core.attributes import Attribute


@dataclass(frozen=True, eq=False)
class Groups:
    """An edge formed with the earliest of its groups. The groups are in a neutral order."""

    names: np.ndarray
    """Each group's name, or else the number of its row."""
    slots: np.ndarray
    """Two rows: the first and the last slot in which each may lie, on the axis of the network's
    dates. That axis holds the times of all groups, also those at which no edge formed."""
    seats: np.ndarray
    """Two rows, sorted: a group and one of its members. A member who is in no edge has a number
    after those of the network's nodes."""
    pairs: np.ndarray
    """Two rows, sorted: a group and one of its edges."""
    attributes: tuple[Attribute, ...] = ()

    def __len__(self) -> int:
        return len(self.names)

    def earliest_at_edges(self, values: np.ndarray) -> np.ndarray:
        """For each edge, the least of its groups' values."""
        return _least(values, *self.pairs)

    def earliest_at_members(self, values: np.ndarray) -> np.ndarray:
        """The same for each member."""
        return _least(values, *self.seats)

    def first_of_edges(self, *keys: np.ndarray) -> np.ndarray:
        """For each edge, its group that comes first by these keys, the weightiest first."""
        order = np.lexsort(keys[::-1])
        return order[self.earliest_at_edges(np.argsort(order))]

    def first_of_members(self, *keys: np.ndarray) -> np.ndarray:
        """The same for each member."""
        order = np.lexsort(keys[::-1])
        return order[self.earliest_at_members(np.argsort(order))]


def _least(values: np.ndarray, groups: np.ndarray, owners: np.ndarray) -> np.ndarray:
    least = np.full(owners.max() + 1, values.max())
    np.minimum.at(least, owners, values[groups])
    return least
