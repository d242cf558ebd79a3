"""What each figure shows. Zhang et al. name few of their networks, so those are our choice."""

from collections.abc import Sequence
from typing import Any

TABLE_SHARES = (0.2, 0.5)
"""Of the dates, in their Tables 1 and 3."""
PAPER_FLY_SOURCE = "worm"
"""The network that their GTR learns from before it restores the fly."""
NOT_IN_MATRIX = ("bacteria", "aircraft", "coach", "ants")
"""Their Figure 4a has the other twelve."""
RATIO_NETWORKS = ("fruit_fly", "fungi", "complex_networks", "fluctuations", "ants", "weaver")
FEW_SHOT_NETWORKS = ("fruit_fly", "fungi", "fluctuations", "weaver")
SWEPT_MODELS = ("cpnn", "r", "gr", "gtr", "spread")
WANG_NETWORKS = ("complex_networks", "fruit_fly", "fungi", "human", "WTW")
SHOWN_TRANSFERS = (("chaos", "fluctuations"), ("human", "fruit_fly"))

SYNTHETIC: dict[str, dict[str, Any]] = {
    f"{name}_{nodes}": {"generator": generator, "nodes": nodes}
    for name, generator in (
        ("BA", "barabasi_albert"),
        ("PSO", "popularity_similarity"),
        ("Fitness", "fitness"),
    )
    for nodes in (500, 1000)
}
SYNTHETIC_TARGETS = ("Fitness_500", "Fitness_1000")
SYNTHETIC_SOURCES = tuple(name for name in SYNTHETIC if name not in SYNTHETIC_TARGETS)

# Wang et al.'s Figures 4 to 6.
ATTACHMENT_STARTS = {"fungi": 5425, "WTW": 2629, "interfaces": 4896}
"""The edges up to their start times, which are 1, 1997 and 700."""
CURVE_NETWORKS = ("bacteria", "WTW", "weaver")
REMOVED_EDGES = {"fungi": 299, "bacteria": 83, "chaos": 1095, "WTW": 381, "weaver": 739}
LINK_GAINS = {"fungi": 0.18, "bacteria": 0.63, "chaos": -0.04, "WTW": 0.18, "weaver": 0.71}
"""In the area under the hits, with one best setting for each network."""


def among(wanted: Sequence[str], present: Sequence[str]) -> list[str]:
    """Those that the benchmark has. With none of them, its first network stands in."""
    return [name for name in wanted if name in present] or list(present[:1])
