"""Read what networkx's `write_edgelist` writes: two nodes, and a dict of attributes."""

import ast
import datetime
import re
from functools import cache
from pathlib import Path

import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.table import Table
from netchron.io.limits import check_shape
from netchron.io.options import ReadOptions

FIRST_ROW = re.compile(r"(?:(?:#.*)?\n){0,50}[^{\n]+[ \t,;|]\{(?:'.*)?\}[ \t]*$", re.MULTILINE)
ROW = re.compile(r"(.+?)([ \t,;|])(\{(?:['\"].*)?\})")
MOMENTS = {"datetime.date": datetime.date, "datetime.datetime": datetime.datetime}


def is_edgelist(text: str, options: ReadOptions) -> bool:
    """Without any attribute, or with ends that an option names, it is plain text."""
    is_open = options.source is None and options.target is None and not options.has_groups
    return is_open and bool(FIRST_ROW.match(text)) and "{'" in text


def read_edgelist(path: Path, text: str) -> Table:
    rows, attributes = {}, cache(_attributes)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        row = ROW.fullmatch(line)
        if not row and line[:1] in ("", "#"):
            continue
        ends = row[1].split(row[2].strip(" ") or None) if row else []
        if not row or len(ends) != 2:
            raise InputError(
                f"{path}, line {number}: not two nodes and a dict; "
                "if names have spaces, give networkx's write_edgelist delimiter='\\t'"
            )
        try:
            rows[number] = attributes(row[3]) | {"source": ends[0], "target": ends[1]}
        except (SyntaxError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise InputError(
                f"{path}, line {number}: cannot read {row[3][:80]}; keep to numbers, text and dates"
            ) from error
    names = dict.fromkeys(["source", "target", *(name for row in rows.values() for name in row)])
    check_shape(path, len(rows), len(names))
    columns = {name: [row.get(name, "").strip() for row in rows.values()] for name in names}
    return Table(pd.DataFrame(columns, list(rows), dtype="str"), str(path), "text")


def _attributes(text: str) -> dict[str, str]:
    """The dict is parsed, and never run."""
    parsed = ast.parse(text, mode="eval").body
    if not isinstance(parsed, ast.Dict):
        raise ValueError(text)
    pairs = zip(parsed.keys, parsed.values, strict=True)
    return {_spell(key): _spell(value) for key, value in pairs if key}


def _spell(value: ast.expr) -> str:
    if isinstance(value, ast.Constant):
        return "" if value.value is None else str(value.value)
    if isinstance(value, ast.Call):
        if moment := MOMENTS.get(ast.unparse(value.func)):
            if not any(keyword.arg == "tzinfo" for keyword in value.keywords):
                return moment(*map(ast.literal_eval, value.args)).isoformat()
        elif len(value.args) == 1:  # np.float64(2.5), or Timestamp('2020-01-31 00:00:00')
            return _spell(value.args[0])
    return ast.unparse(value)
