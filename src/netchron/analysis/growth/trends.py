"""Say of each measure how it changed, and whether a random order of the edges would do the same."""

import numpy as np
import pandas as pd
from scipy.special import stdtr

from netchron.analysis.growth.bands import DIGITS, SHARES, band, widened
from netchron.analysis.growth.curves import MEASURES

LEVEL = 0.01
"""How often chance may pass for a difference. A table has several, so it is below the usual 5%."""
SHOWN_DIGITS = {"nodes": 0, "path_length": 2}
NO_VERDICT = "There is too little to go on."


def differs(values: np.ndarray, random: np.ndarray) -> bool:
    """Whether the histories' values lie clear of those of the random orders.

    A few values must be far apart by Student's t. Many need not be normal, as where only the odd
    order has a triangle, so their pairs must agree too.
    """
    values, random = values[~np.isnan(values)], random[~np.isnan(random)]
    if not len(values) or len(random) < 2:
        return False
    gap = values.mean() - random.mean()
    against = np.mean(np.sign(gap) * (values[:, None] - random) <= 0)
    spread = np.sqrt(values.var() + random.var(ddof=1) * (1 + 1 / len(random)))
    chance = 2 * stdtr(len(random) - 1, -abs(gap) / spread) if spread else 0
    return bool(max(against, chance) <= LEVEL)


def trend(
    measure: str, values: np.ndarray, random: np.ndarray, final: float, when: str | None
) -> dict[str, object]:
    """A row of `trends`. `values` and `random` have a row for each order, and a column for a cut.

    `when` names the first cut in words. It is None if nothing may be claimed.
    """
    means, random_means = values.mean(axis=1), random.mean(axis=1)
    excess = band("excess", means - band("random", random_means)["random"])
    ours = widened(pd.DataFrame([band(measure, values[:, 0]) | excess], dtype=float), final)
    early = {f"early{end}": ours[measure + end][0] for end in SHARES}
    ends = zip(SHARES, ("early", "early_high", "early_low"), strict=True)
    row = early | {"final": final} | {f"change{end}": final - early[name] for end, name in ends}
    row |= band("random", random[:, 0]) | ours[list(excess)].iloc[0].to_dict()
    row = {name: round(float(value), DIGITS) for name, value in row.items()}
    is_found = when is not None and differs(means, random_means)
    verdict = NO_VERDICT if when is None else _verdict(measure, row, when, is_found)
    return {**row, "differs": is_found, "verdict": verdict}


def spell_band(median: float, low: float, high: float, digits: int) -> str:
    """A band that is too narrow to show is left out.

    >>> spell_band(0.5, 0.41, 0.62, 1), spell_band(1500, 1500, 1500.2, 0)
    ('0.5 (0.4 to 0.6)', '1,500')
    """
    middle, first, last = (f"{value:z,.{digits}f}" for value in (median, low, high))
    return middle + f" ({first} to {last})" * (first != last)


def _verdict(measure: str, row: dict[str, float], when: str, is_found: bool) -> str:
    name = "The count of nodes" if measure == "nodes" else MEASURES[measure]
    if np.isnan([row["change"], row["excess"]]).any():
        return f"{name} cannot be measured where all nodes have the same degree."
    digits = SHOWN_DIGITS.get(measure, 3)
    early = spell_band(row["early"], row["early_low"], row["early_high"], digits)
    final, random = (f"{row[each]:z,.{digits}f}" for each in ("final", "random"))
    if not is_found:
        return (
            f"{name} was {early} {when}, and {final} at the end. "
            f"That cannot be told from a random order, which starts at {random}."
        )
    change = f"was {early} {when}, and {final}"
    if early != final and row["change_low"] * row["change_high"] > 0:
        change = f"{'rose' if row['change'] > 0 else 'fell'} from {early} {when} to {final}"
    side = "above" if row["excess"] > 0 else "below"
    return f"{name} {change} at the end. It ran {side} a random order, which starts at {random}."
