"""Write a result table as CSV, TSV, xlsx or Parquet."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from netchron.core.errors import InputError
from netchron.io.cells.spreadsheet import escape_formulas
from netchron.io.files import atomic_output, check_output, output_suffix
from netchron.io.store import write_parquet
from netchron.output.workbooks import write_workbook

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

SEPARATORS = {".csv": ",", ".tsv": "\t"}
TABLE_FORMATS = (*SEPARATORS, ".xlsx", ".parquet")


def check_table_output(path: Path, inputs: Iterable[object]) -> None:
    if output_suffix(path) not in TABLE_FORMATS:
        raise InputError(
            f"{path}: cannot write this format; end it in .csv, .tsv, .xlsx or .parquet"
        )
    check_output(path, inputs)


def write_table(table: pa.Table, path: Path) -> None:
    separator = SEPARATORS.get(output_suffix(path))
    if separator is None:
        write = write_workbook if path.suffix.lower() == ".xlsx" else write_parquet
        write(table, path)
        return
    escaped, needs_quotes, quoted = 0, False, f'[{separator}"\r\n]'
    for place, field in enumerate(table.schema):
        if pa.types.is_string(field.type) or pa.types.is_large_string(field.type):
            # Each distinct name is examined once.
            encoded = table[place].combine_chunks().dictionary_encode()
            safe = escape_formulas(encoded.dictionary)
            escaped += pc.sum(pc.not_equal(safe, encoded.dictionary), min_count=0).as_py()
            special = pc.match_substring_regex(safe, f"{quoted}|^[#%]")
            needs_quotes |= bool(pc.any(special).as_py())
            table = table.set_column(place, field.name, safe.take(encoded.indices))
    # Arrow quotes either all text or none, and plain files suit awk and cut better.
    options = pyarrow.csv.WriteOptions(
        delimiter=separator,
        quoting_style="needed" if needs_quotes else "none",
        quoting_header="needed" if re.search(quoted, "".join(table.column_names)) else "none",
    )
    with atomic_output(path) as temporary:
        pyarrow.csv.write_csv(table, temporary, options)
    if escaped:
        log.warning("Names that a spreadsheet would run as formulas have a ' put before them.")


def write_result(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


def write_rounded(table: pd.DataFrame, path: str) -> None:
    write_result(table.round(4), Path(path))
