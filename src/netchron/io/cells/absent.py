"""Tell the marks that programs write for a missing name from the names themselves."""

import pandas as pd

from netchron.io.cells.values import all_match

NO_NAME = (
    *("", "-", "N/A", "n/a", "NaN", "<NA>", "None"),
    *("NULL", "null", "\\N"),  # databases
    *("#N/A", "#REF!", "#VALUE!", "#NAME?"),  # spreadsheets
    *("et al.", "[Anonymous]", "[No author name available]"),  # Web of Science and Scopus
)
NO_NUMBER = ("NA", "na", "nan", "none", "unknown", "?")
"""Among words these may be names: NA is Namibia, and nan a gene of the fly."""
NUMERIC_ID = r"-?\d+(?:\.\d+)?(?:e\+\d+)?"


def are_absent(*columns: pd.Series) -> list[pd.Series]:
    """Which cells name no node, in columns of trimmed text that name nodes of one kind."""
    marked = [column.isin(NO_NAME + NO_NUMBER) for column in columns]
    if not any(marks.any() for marks in marked):
        return marked
    names = pd.concat([column[~marks] for column, marks in zip(columns, marked, strict=True)])
    are_numbers = all_match(names, NUMERIC_ID) and names.nunique() > 2  # two may be so by chance
    return marked if are_numbers else [each.isin(NO_NAME) for each in columns]
