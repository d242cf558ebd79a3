"""What a paper says, what we measure, and whether the two agree."""

from typing import NamedTuple

import pandas as pd

TOLERANCE = 0.02
"""Of a mean accuracy or error. The papers give two digits."""
VERDICTS = {True: "reproduced", False: "not reproduced", None: "not comparable"}


class Claim(NamedTuple):
    statement: str
    published: str
    ours: str
    rule: str
    """What it takes to agree."""
    holds: bool | None
    """None if our experiment differs too much to tell."""


def close(statement: str, published: float, ours: float, tolerance: float = TOLERANCE) -> Claim:
    holds = abs(ours - published) <= tolerance
    return Claim(statement, f"{published:.3f}", f"{ours:.3f}", f"within {tolerance}", holds)


def count(flags: pd.Series) -> str:
    return f"{flags.sum()} of {len(flags)}"


def verdict_rows(item: str, claims: list[Claim]) -> pd.DataFrame:
    """`item` is the name of the table's or the figure's file."""
    rows = [(item, *claim[:-1], VERDICTS[claim.holds]) for claim in claims]
    return pd.DataFrame(rows, columns=["item", *Claim._fields[:-1], "verdict"])
