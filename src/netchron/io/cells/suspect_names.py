"""Warn of names that are read as they stand, but may not be what the user meant."""

import logging

import pandas as pd

from netchron.io.cells.absent import NO_NUMBER
from netchron.io.cells.spreadsheet import EXACT_DIGITS

log = logging.getLogger(__name__)

MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
# MARCH3 as a spreadsheet shows it, or as it stores it.
GENE_AS_DATE = rf"\d\d?-{MONTH}|{MONTH}-\d\d|\d{{4}}-\d\d-\d\d"


def warn_of_suspect_names(names: pd.Series) -> None:
    """`names` are a network's, each once."""
    _warn_of_look_alikes(names)
    _warn_of_rounding(names)
    dates = names[names.str.fullmatch(GENE_AS_DATE)]
    if 0 < len(dates) <= len(names) / 2:
        log.warning(
            f"Some names look like dates ({len(dates):,} found), such as {dates.min()!r}. "
            "A spreadsheet does that to genes such as SEPT7; if so, import the names as text."
        )
    if len(marks := names[names.isin(NO_NUMBER)]):
        log.warning(f"{marks.min()!r} is read as a node. If it means none, empty those cells.")


def _warn_of_look_alikes(names: pd.Series) -> None:
    looks = names.str.normalize("NFKC").str.lower().str.strip()
    looks = looks.str.replace(r"\.0?$", "", regex=True)
    repeats = looks[looks.duplicated()]
    if len(repeats):
        one, other = sorted(names[looks == repeats.min()])[:2]
        log.warning(
            f"Names that look alike are kept as different nodes ({len(repeats):,} found), "
            f"such as {one!r} and {other!r}."
        )


def _warn_of_rounding(names: pd.Series) -> None:
    long = names[names.str.len() > EXACT_DIGITS]
    long = long[long.str.isdecimal()]
    rounded = long[long.str.fullmatch(rf"\d{{{EXACT_DIGITS}}}0+")]
    by_chance = (0.1 ** (long.str.len() - EXACT_DIGITS)).sum()
    if len(rounded) > 1 + 3 * by_chance:
        log.warning(
            f"Long ids have only zeros after digit {EXACT_DIGITS} ({len(rounded):,} found), such "
            f"as {rounded.min()!r}. A spreadsheet rounds them so, and different nodes become one; "
            "take the ids from their source again, as text."
        )
