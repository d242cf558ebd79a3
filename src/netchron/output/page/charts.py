"""The numbers behind the charts of the structure and of the hidden dates."""

import numpy as np

from netchron.analysis.growth.courses import RANDOM
from netchron.analysis.growth.study import Study
from netchron.core.seeds import random_stream
from netchron.dating.restoration.trial import Trial

MAX_POINTS = 2000
MAX_GROUPS, MIN_GROUP_SIZE = 10, 20


def curves(study: Study) -> dict[str, dict[str, list[float | None]]]:
    """The growth curves with their bands, beside those of the same edges in random order."""
    table = study.curves.drop(columns=study.curves.filter(like="time")).set_index("order").round(4)
    table = table.astype(object).where(table.notna(), None)
    orders = {"own": study.best_known, "random": RANDOM}
    return {name: table.loc[[order]].to_dict("list") for name, order in orders.items()}


def trial_points(trial: Trial, seed: int) -> dict[str, list[float]]:
    """Hidden against restored positions, and the medians of groups of like age."""
    # Edges that share a date are scattered over its span, or they would hide each other.
    hidden = random_stream(seed, "scatter").uniform(*trial.bands)
    middles = trial.bands.mean(axis=0)
    count = int(np.clip(len(hidden) // MIN_GROUP_SIZE, 2, MAX_GROUPS))
    group = (middles * count).astype(int)
    groups = [group == number for number in np.unique(group)]
    columns = {
        "hidden": hidden[:MAX_POINTS],
        "restored": trial.positions[:MAX_POINTS],
        "median_hidden": [np.median(middles[members]) for members in groups],
        "median_restored": [np.median(trial.positions[members]) for members in groups],
    }
    return {name: np.round(values, 3).tolist() for name, values in columns.items()}
