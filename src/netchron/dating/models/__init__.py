"""Rankers: each gives every edge a score, lower for older. All share the interface in `ranker`."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from netchron.core.errors import InputError

if TYPE_CHECKING:
    from netchron.dating.models.learner import Learner
    from netchron.dating.models.ranker import Ranker

# By name, so that listing the rankers or using a baseline does not import torch.
BASELINES = {
    "random": "baselines.random_order.RandomOrder",
    "degree_product": "baselines.degree_product.DegreeProduct",
    "onion_layer": "baselines.onion_layer.OnionLayer",
}
TRANSFERABLE = {"r": "gtr.ranker.R", "gr": "gtr.ranker.GR", "gtr": "gtr.ranker.GTR"}
"""The learners whose weights mean the same in every network."""
LEARNERS = TRANSFERABLE | {"cpnn": "cpnn.ranker.CPNN"}
DEFAULT_MODEL = "spread"
RANKERS = {DEFAULT_MODEL: "spread.shipped.ShippedSpread"} | LEARNERS | BASELINES
DEFAULT_LEARNER = "gtr"


def create(name: str, seed: int = 0, device: str = "cpu") -> Ranker:
    """A new ranker. A learner is not yet fitted."""
    if name not in RANKERS:
        raise InputError(f"there is no model {name!r}; choose from {', '.join(RANKERS)}")
    module, ranker_class = RANKERS[name].rsplit(".", 1)
    return getattr(import_module(f"{__name__}.{module}"), ranker_class)(seed, str(device))


def create_learner(name: str, seed: int = 0, device: str = "cpu") -> Learner:
    """`create`, for one of `LEARNERS`."""
    return cast("Learner", create(name, seed, device))
