"""Say what each attribute added, and which went unused."""

from collections.abc import Iterator

from netchron.core.attributes import Gains
from netchron.core.network import Network
from netchron.dating.models.ranker import Estimate


def describe_attributes(network: Network, estimate: Estimate) -> Iterator[str]:
    of_nodes = estimate.nodes.gains if estimate.nodes else ()
    yield from _describe(estimate.gains, "groups" if estimate.groups else "edges")
    yield from _describe(of_nodes, "nodes")

    own = (*network.attributes.edges, *(network.groups.attributes if network.groups else ()))
    untried = () if estimate.gains else own if of_nodes else own + network.attributes.nodes
    if untried:
        yield (
            f"Attributes that went unused: {', '.join(name for name, _ in untried)}. To learn "
            "from them takes the default model, a few dozen dates, and something that has none."
        )


def _describe(gains: Gains, items: str) -> Iterator[str]:
    """
    >>> print(*_describe((("size", 0.0), ("title", 0.0312), ("kind", 1e-4)), "edges"), sep="\\n")
    What the attributes add to the accuracy for edges: title 0.031, kind under 0.001.
    Attributes that went unused for edges, since held-out dates show no gain: size.
    """
    added = [
        f"{name} {gain:.3f}" if gain >= 0.001 else f"{name} under 0.001"
        for name, gain in sorted(gains, key=lambda each: -each[1])
        if gain
    ]
    if added:
        yield f"What the attributes add to the accuracy for {items}: {', '.join(added)}."
    if unused := [name for name, gain in gains if not gain]:
        yield (
            f"Attributes that went unused for {items}, since held-out dates show no gain: "
            f"{', '.join(unused)}."
        )
