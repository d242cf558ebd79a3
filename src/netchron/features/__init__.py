"""Measures of a topology. Nothing here can see a date."""

import numpy as np

Measures = dict[str, np.ndarray]

NODE_MEASURES = (
    *("degree", "clustering", "betweenness", "harmonic_closeness", "pagerank", "core_number"),
    *("onion_layer", "triangles", "h_index", "component_size", "effective_size", "ego_boundary"),
    *("three_step_walks", "neighbour_degree_mean", "neighbour_degree_min", "neighbour_degree_max"),
    *("neighbour_degree_spread", "neighbour_clustering", "neighbour_core", "neighbour_attention"),
)
"""In the order in which GTR reads them. They stand here so that a model file can name them
where numba is not installed."""
