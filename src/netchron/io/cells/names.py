"""Read a column of node names."""

from functools import reduce
from operator import and_, or_

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.io.cells.absent import are_absent
from netchron.io.cells.spreadsheet import unescape_formulas
from netchron.io.cells.table import Table
from netchron.io.cells.values import all_match

ROUNDED_ID = r"\d(?:[.,]\d+)?[eE]\+(?:1[1-9]|2\d)"  # as in 7.20576E+17
SHORTENED_ID = r"[1-9](?:\.\d{1,5})?e\+(?:0[5-9]|10)"  # R writes 100000 as 1e+05


def is_named(names: pd.Series) -> pd.Series:
    if names.dtype.kind not in "OU":
        return names.notna()
    text = names.astype("str")
    return names.notna() & (text != "") & ~text.str.isspace()


def have_names(table: Table, *columns: pd.Series) -> pd.Series:
    """Which rows have a name in each of these columns, whose nodes are of one kind."""
    if table.marks_gaps:
        return ~reduce(or_, are_absent(*columns))
    return reduce(and_, map(is_named, columns))


def parse_names(table: Table, names: pd.Series, others: pd.Series) -> pd.Series:
    """A file's names as text, and an object's as they are. `others` name nodes of the same kind."""
    names = _undo_floats(table, names, others)
    if table.origin == "object":
        return names
    codes, texts = _spellings(table, names)
    return texts.iloc[codes].set_axis(names.index)


def parse_ends(table: Table, sources: pd.Series, targets: pd.Series) -> list[pd.Series]:
    """`parse_names` of both ends. As categories, a file's names are not copied for every row."""
    ends = [_undo_floats(table, sources, targets), _undo_floats(table, targets, sources)]
    if table.origin == "object":
        return ends
    codes, texts = zip(*(_spellings(table, end) for end in ends), strict=True)
    nodes, names = pd.factorize(pd.concat(texts))
    kind = pd.CategoricalDtype(names)
    return [
        pd.Series(pd.Categorical.from_codes(own[code], dtype=kind), sources.index)
        for own, code in zip(np.split(nodes, [len(texts[0])]), codes, strict=True)
    ]


def name_two_modes(cells: pd.DataFrame) -> pd.DataFrame:
    """Where each side numbers its own nodes, the same number names two. The ends come first."""
    sides = dict(zip(cells.columns, ("left:", "right:"), strict=False))
    names = {end: side + cells[end].astype("str") for end, side in sides.items()}
    return cells.assign(**{end: names[end].mask(names[end] == sides[end], "") for end in sides})


def as_text(names: pd.Series, unescape: bool = False) -> pd.Series:
    codes, distinct = pd.factorize(names)
    return _clean(distinct, unescape).iloc[codes].set_axis(names.index)


def _clean(names: pd.Index, unescape: bool) -> pd.Series:
    # Names that look the same are the same: an accent may be stored apart from its letter, and
    # text from a web page has no-break spaces.
    texts = pd.Series(names.astype("str")).str.normalize("NFC").str.replace("\xa0", " ").str.strip()
    return unescape_formulas(pa.array(texts)).to_pandas() if unescape else texts


def _spellings(table: Table, names: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Each row's place among the distinct cells, and the names that those spell."""
    codes, distinct = pd.factorize(names)
    texts = _clean(distinct, table.origin == "text")
    if not texts.str.contains("+", regex=False).any():
        return codes, texts
    if (rounded := texts.str.fullmatch(ROUNDED_ID).to_numpy()).any():
        raise table.error(
            f"the id {texts[rounded].iloc[0]!r} was stored as a number and has lost digits; "
            "take the ids from their source again, as text",
            names.index[rounded[codes]][0],
        )
    if all_match(texts, rf"\d+|{SHORTENED_ID}"):
        shortened = texts[texts.str.fullmatch(SHORTENED_ID)]
        texts.loc[shortened.index] = [f"{float(text):.0f}" for text in shortened]
    return codes, texts


def _undo_floats(table: Table, names: pd.Series, others: pd.Series) -> pd.Series:
    """One gap makes pandas turn a column of ids into floats, and then write 7 as 7.0."""
    if names.dtype.kind == "f":
        if (rounded := names.abs() >= 2**53).any():
            problem = "a long id is stored as a float and has lost digits; store ids as text"
            raise table.error(problem, names.index[rounded][0])
        return names.astype("int64") if (names % 1 == 0).all() else names
    if table.origin == "text" and all_match(names, r"\d+\.0"):
        return names.str[:-2] if others.str.fullmatch(r"\d+").all() else names
    if table.origin == "object" and _spells_out(names, others):
        raise table.error("one end is text and the other a number; give both one type")
    return names


def _spells_out(text: pd.Series, ids: pd.Series) -> bool:
    return text.dtype == "str" and ids.dtype.kind in "iu" and text.isin(ids.astype("str")).any()
