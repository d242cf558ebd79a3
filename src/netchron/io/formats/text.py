"""Cut a text file into rows of fields."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netchron.core.errors import InputError
from netchron.io.cells.values import matches
from netchron.io.formats.request import Request

SEPARATORS = ("\t", ";", ",", "|")
WHITESPACE = " "
TOP_LINES = 50


class Rows(NamedTuple):
    fields: pa.ListArray
    lines: np.ndarray
    """The line, from 1, on which each row starts."""
    is_comment: np.ndarray
    separator: str
    """Empty for the cells of a sheet."""
    is_trimmed: bool = False
    """Whether it is known that no field has spaces around it."""


def split_rows(path: Path, text: str, request: Request) -> Rows:
    lines = pc.split_pattern(pa.array([text]), "\n").flatten()
    lines = lines[:-1] if text.endswith("\n") else lines
    pa.default_memory_pool().release_unused()
    is_comment = matches(lines, r"^[ \t]*(?:[#%]+(?:[ \t]|$)|%%)")
    separator = _find_separator(
        path, lines.take(np.flatnonzero(~is_comment)[:500]).to_pylist(), request
    )
    # "#tag" may be a node. It is one in a delimited row, or where other nodes are named like it.
    if separator != WHITESPACE:
        is_comment |= matches(lines, f"^[#%][^{separator}]*$")
    elif not matches(lines.filter(~is_comment), r"^\s*\S+\s+[#%]\S").any():
        is_comment |= matches(lines, r"^\s*[#%]")

    if separator == WHITESPACE:
        lines = pc.ascii_trim_whitespace(lines)
        fields = pc.ascii_split_whitespace(lines)
    else:
        fields = pc.split_pattern(lines, separator)
    if '"' in text and (fields := _unquote(lines, fields, is_comment, separator)) is None:
        return _split_quoted(path, lines, is_comment, separator)
    is_trimmed = text.isascii() and not any(space in text for space in {*" \t\v\f"} - {separator})
    return Rows(fields, np.arange(1, len(lines) + 1), is_comment, separator, is_trimmed)


def _find_separator(path: Path, lines: list[str], request: Request) -> str:
    """The separator that shows a header, or else the one that most rows have.

    General sniffers do not know runs of whitespace, which is how most networks are published.
    """
    options = request.options
    if options.separator is not None:
        given = {"tab": "\t", "\\t": "\t", "space": WHITESPACE}.get(
            options.separator.lower(), options.separator
        )
        if given not in (*SEPARATORS, WHITESPACE):
            raise InputError(f"--separator {given!r} is unknown; use tab, space, ',', ';' or '|'")
        return given
    top = [line.replace('"', "") for line in lines[:TOP_LINES]]
    for line in top:
        for separator in SEPARATORS:
            if separator in line and request.is_heading(line.split(separator)):
                return separator
        if len(line.split()) > 1 and request.is_heading(line.split()[:2]):
            return WHITESPACE
    if any(request.is_heading([line]) for line in top):  # one column, of lists of members
        return "\t"
    text = "\n".join(lines)
    unquoted = re.sub(r'"[^"]*"', "x", text)
    # A mark between members can part the columns too only where such lists are quoted.
    between = options.member_separator
    if between and between.strip() and text.count(between) == unquoted.count(between):
        unquoted = unquoted.replace(between, "x")
    rows = [row.strip(" ") for row in unquoted.split("\n") if row.strip()]
    having = Counter({mark: sum(mark in row for row in rows) for mark in SEPARATORS})
    mark, count = having.most_common(1)[0]
    if between and not count and str(options.member) == "1" and options.time is None:
        return "\t"
    # Either numbers with a space between them, or a decimal comma in the third field.
    spaced_anyway = re.compile(r"\d+ +\d+\s|[^\s,]+ +[^\s,]+ +-?\d+,\d+$")
    spaced = sum(
        len(row.split()) > 1 and (mark not in row or bool(spaced_anyway.match(row))) for row in rows
    )
    if count <= spaced:
        return WHITESPACE
    if mark == "|" and all(re.search(r"[^\s|] +[^\s|]", row) for row in rows):  # TP53|7157 ATM
        raise InputError(f"{path}: every row has a | and a space; add --separator '|' or space")
    return mark


def _unquote(
    lines: pa.Array, fields: pa.ListArray, is_comment: np.ndarray, separator: str
) -> pa.ListArray | None:
    """The fields without their quotes, or None if a pair of quotes may hold several of them."""
    cells, widths = pc.ascii_trim_whitespace(fields.flatten()), np.diff(fields.offsets)
    is_quoted = matches(cells, r'^"(?:[^"]|"")*"$')
    is_open = matches(cells, '^"') & ~is_quoted & ~np.repeat(is_comment, widths)
    # Databases export tabs without quoting, so in even rows a lone quote is just a character.
    is_row = ~is_comment & (pc.binary_length(lines).to_numpy() > 0)
    if is_open.any() and not (separator == "\t" and np.ptp(widths[is_row]) == 0):
        return None
    inner = pc.replace_substring(pc.utf8_slice_codeunits(cells, 1, -1), '""', '"')
    return pa.ListArray.from_arrays(fields.offsets, pc.if_else(is_quoted, inner, cells))


def _split_quoted(path: Path, lines: pa.Array, is_comment: np.ndarray, separator: str) -> Rows:
    """The slower way, for files whose fields may hold a separator or a line break."""
    lines = pc.if_else(is_comment, pc.replace_substring(lines, '"', ""), lines)
    if separator == WHITESPACE:
        lines = pc.replace_substring(lines, "\t", WHITESPACE)
    text = io.StringIO("\n".join(lines.to_pylist()))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    fields: list[str] = []
    ends, starts = [0], [1]
    try:
        for row in reader:
            fields += row or [""]
            ends.append(len(fields))
            starts.append(reader.line_num + 1)
    except csv.Error as error:
        raise InputError(f"{path}, line {starts[-1]}: a stray quote ({error}); mend it") from error
    numbers = np.array(starts[:-1])
    return Rows(pa.ListArray.from_arrays(ends, fields), numbers, is_comment[numbers - 1], separator)
