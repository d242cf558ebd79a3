"""Choose the undated edges whose dates would teach the most about all the others."""

import numpy as np

from netchron.core.groups import Groups
from netchron.core.network import UNDATED, Dates
from netchron.features.structure import Structure

CANDIDATES = 4000
CANDIDATES_PER_CHOICE = 4
MAX_CHOICES = 5000
FIELD_WIDTH = 128
FIELD_STEPS = {0: 0.7, 2: 1.0, 16: 1.0}
"""How much edges are alike by sharing an end, a neighbourhood and a region."""
NOISE = 1.0


def choose_edges(
    structure: Structure, known: Dates, count: int, random: np.random.Generator
) -> np.ndarray:
    """`count` edges that have no date, the most telling first.

    Take time for a random linear function of an edge's measures and its place in the graph. Each
    choice is the edge whose date would remove the most of the variance that is left over all
    edges: a greedy A-optimal design. That favours typical edges, far from any that are dated.
    """
    if known.dated.all():
        return np.arange(0)
    size = max(CANDIDATES, CANDIDATES_PER_CHOICE * count)
    candidates = random.permutation(np.flatnonzero(~known.dated))[:size]
    dated = random.permutation(np.flatnonzero(known.dated))[:CANDIDATES]
    described = _describe(structure, np.concatenate([candidates, dated]), random)
    points, seen = np.split(described, [len(candidates)])

    # Each candidate's covariance with the function's slopes, and its reach over the candidates.
    spread = np.linalg.solve(np.eye(points.shape[1]) + seen.T @ seen / NOISE, points.T).T
    reach = spread @ (points.T @ points)
    chosen: list[int] = []
    for _ in range(min(count, len(candidates))):
        variances = np.einsum("ij,ij->i", spread, points) + NOISE
        gains = np.einsum("ij,ij->i", spread, reach) / variances
        gains[chosen] = -np.inf
        best = int(gains.argmax())
        chosen.append(best)
        explained = points @ spread[best] / variances[best]
        spread -= np.outer(explained, spread[best])
        reach -= np.outer(explained, reach[best])
    return candidates[chosen]


def choose_groups(
    structure: Structure,
    groups: Groups,
    known: Dates,
    of_groups: Dates,
    count: int,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """`count` groups that have no date or bound, and an edge of each.

    They are those of the most telling edges, and then any others that make an edge.
    """
    own, edges = groups.pairs[:, random.permutation(groups.pairs.shape[1])]
    own, edges = own[~of_groups.placed[own]], edges[~of_groups.placed[own]]
    placed = Dates(np.where(known.placed, 0, UNDATED), known.times)
    telling = choose_edges(structure, placed, count, random)
    turns = np.full(len(known.steps), count)
    turns[telling] = np.arange(len(telling))
    turns = turns[edges]
    is_further = np.ones(len(edges), dtype=bool)  # an edge's first group tells the most
    is_further[np.unique(edges, return_index=True)[1]] = False
    order = np.argsort(np.where(is_further, count, turns), kind="stable")
    chosen = order[np.sort(np.unique(own[order], return_index=True)[1])[:count]]
    return own[chosen], edges[chosen]


def _describe(structure: Structure, edges: np.ndarray, random: np.random.Generator) -> np.ndarray:
    measures = np.hstack([structure.edges[edges], *structure.at_ends(edges, structure.nodes)])
    # Noise that is smoothed over the graph makes edges alike where they are near.
    field = random.standard_normal((structure.topology.node_count, FIELD_WIDTH), dtype=np.float32)
    place = np.zeros((len(edges), FIELD_WIDTH))
    for step in range(max(FIELD_STEPS) + 1):
        if step in FIELD_STEPS:
            directions = field / (np.linalg.norm(field, axis=1, keepdims=True) + 1e-12)
            place += FIELD_STEPS[step] * _standard(np.add(*structure.at_ends(edges, directions)))
        field = structure.walk @ field
        field -= field.mean(axis=0)
    described = np.hstack([_standard(measures), place])
    # Of one length, or on a large network the oddest edges would seem to teach the most.
    return 2 * described / (np.linalg.norm(described, axis=1, keepdims=True) + 1e-12)


def _standard(columns: np.ndarray) -> np.ndarray:
    """Centred, with a variance of 1 in all."""
    return (columns - columns.mean(axis=0)) / np.sqrt(columns.var(axis=0).sum() + 1e-6)
