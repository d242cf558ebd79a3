"""Keep names as text in a spreadsheet, which would run a cell like =1+1 as a formula."""

import pyarrow as pa
import pyarrow.compute as pc

EXACT_DIGITS = 15
"""A spreadsheet keeps this many digits of a number."""
EXACT_BELOW = 10**EXACT_DIGITS


def spell_cell(cell: object) -> str:
    """The text of a cell from a program that holds every number as a float."""
    if isinstance(cell, float) and cell.is_integer():
        # With an exponent, a long id shows that it has been rounded.
        return str(int(cell)) if abs(cell) < EXACT_BELOW else f"{cell:.16e}"
    return str(cell)


def escape_formulas(text: pa.Array) -> pa.Array:
    """Put an apostrophe before each cell that could run.

    >>> escape_formulas(pa.array(["=1+1", "-5", "'=1", "a"])).to_pylist()
    ["'=1+1", '-5', "''=1", 'a']
    """
    return pc.if_else(_needs_escape(text), pc.utf8_replace_slice(text, 0, 0, "'"), text)


def unescape_formulas(text: pa.Array) -> pa.Array:
    rest = pc.utf8_slice_codeunits(text, 1)
    return pc.if_else(pc.and_(pc.starts_with(text, "'"), _needs_escape(rest)), rest, text)


def _needs_escape(text: pa.Array) -> pa.Array:
    # A name that looks escaped already is escaped again, so that reading can undo exactly one.
    risky = pc.match_substring_regex(text, r"^'*\s*[=+@-]")
    return pc.and_not(risky, pc.match_substring_regex(text, r"^-\d+(\.\d+)?$"))
