"""Open a model file of format 1, which named neither its inputs nor its parts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from netchron.dating.models import DEFAULT_MODEL, create

SPREAD_INPUTS = {
    "edge": """
    scaled_common scaled_resource_allocation scaled_strength scaled_squares
    scaled_degree_product in_no_triangle log_common log_resource_allocation strength
    triangle_share square_share degree_ratio weight_rank source_is_minor mutual source_balance
    source_out_degree source_in_degree target_balance target_out_degree target_in_degree
    later_birth_rank later_birth_position end_has_birth is_placed band_low band_high link_date
    later_first_date earlier_last_date triangle_date triangle_date_weight triangle_later
    triangle_earlier triangle_pairs triangle_shared_date triangle_shared_weight triangle_count
    minor_sibling_date minor_closest_sibling_date minor_sibling_likeness minor_siblings_before
    minor_siblings_after major_sibling_date major_closest_sibling_date major_sibling_likeness
    major_siblings_before major_siblings_after trend
""",
    "node": """
    scaled_degree scaled_clustering scaled_pagerank scaled_core_number scaled_onion_layer
    scaled_triangles scaled_h_index scaled_component_size scaled_effective_size
    scaled_ego_boundary scaled_three_step_walks scaled_neighbour_degree_mean
    scaled_neighbour_degree_min scaled_neighbour_degree_max scaled_neighbour_degree_spread
    scaled_neighbour_clustering scaled_neighbour_core scaled_neighbour_attention log_degree
    is_leaf degree_rank clustering core_share component_share log_neighbour_attention
    mean_weight_rank balance sends_none receives_none birth_rank has_birth has_date date_count
    dated_share mean_date shrunken_mean_date date_deviation first_date last_date date_within_1
    dates_met_within_1 date_within_2 dates_met_within_2 date_within_4 dates_met_within_4
    date_within_8 dates_met_within_8 date_within_16 dates_met_within_16 date_within_32
    dates_met_within_32
""",
    "network": """
    size mean_degree density is_animal is_brain is_citation is_collaboration is_contact
    is_internet is_messaging is_online is_protein is_trade is_transport weighted directed
    mutual_share birth_share has_dates date_count dated_share adjacent_dates date_agreement
    trend_fit band_width date_deviation
""",
}
SPREAD_SIZES = {"width": 48, "layers": 4, "line_width": 16}
SPREAD_RUNS = {"many_dates": 0, "few_dates": -2, "prior": -1}
"""The run that played each role. A single run played them all."""


def from_format1(
    description: dict[str, Any], arrays: Mapping[str, np.ndarray]
) -> tuple[dict[str, Any], Mapping[str, np.ndarray]]:
    """The description and the arrays that format 2 has for the same model."""
    runs = int(description["runs"])
    if runs < 1 or any(len(array) != runs for array in arrays.values()):
        raise ValueError("the weights do not have the described runs")
    if description["model"] != DEFAULT_MODEL:
        return description | create(description["model"]).description(), arrays
    inputs = {level: names.split() for level, names in SPREAD_INPUTS.items()}
    parts = {role: {"inputs": inputs, "sizes": SPREAD_SIZES} for role in SPREAD_RUNS}
    if arrays:  # it had no outputs for the doubt about a date
        arrays = {**arrays, "edge_head": np.pad(arrays["edge_head"], [(0, 0), (0, 0), (0, 2)])}
    return description | {"parts": parts}, {
        f"{role}/{name}": array[run % runs]
        for role, run in SPREAD_RUNS.items()
        for name, array in arrays.items()
    }
