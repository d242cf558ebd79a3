"""Turn attributes into numbers that a learner can use. No date goes into them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from scipy.spatial import KDTree
from sklearn.feature_extraction.text import TfidfVectorizer

from netchron.core.attributes import Attribute
from netchron.core.ranks import quantiles
from netchron.io.cells.columns import name_key

LATITUDE, LONGITUDE = re.compile("latitude|lat"), re.compile("longitude|long|lon|lng")
PLACE = r"^\(?(?P<north>-?\d\d?\.\d+), ?(?P<east>-?\d{1,3}\.\d+)\)?$"
NEAR_PLACES = 8
YEAR = r".*\b(?P<year>(?:1[5-9]|20)\d\d)\b"
CONTEXT = ""
"""The name of a column that is no attribute, but may change what an attribute means."""
WORD, SEVERAL = re.compile(r"[^\W_]+"), re.compile(r"\s*[;|]\s*")


class Encoded(NamedTuple):
    """One attribute of the things that are to be dated, or one pair of coordinates."""

    name: str
    numbers: np.ndarray
    """A row for each distinct value, and a last one for a gap."""
    tokens: csr_array
    """The same rows: a text's categories and words, by TF-IDF."""
    points: np.ndarray
    """The same rows: coordinates, in which two values have a distance."""
    rows: np.ndarray
    """Each thing's row in those tables. There are two such rows of numbers for an edge's ends."""
    is_mean: bool = False
    """Whether the numbers are means of other things' values."""

    @classmethod
    def of_numbers(cls, name: str, numbers: np.ndarray) -> Encoded:
        """From a row for each thing, with no gaps."""
        return _encoded(name, _with_gap(numbers), np.arange(len(numbers)))

    def at_ends(self, *ends: np.ndarray) -> Encoded:
        """An attribute of nodes, as one of the things that have these nodes."""
        return self._replace(rows=self.rows[0][np.stack(ends)])


def encode(attributes: Iterable[Attribute]) -> list[Encoded]:
    """A latitude and its longitude become one."""
    columns = dict(attributes)
    numbers = {name: read for name in columns if (read := _as_numbers(columns[name])) is not None}
    encoded = []
    for north, east in _coordinates(numbers):
        encoded.append(_places(f"{north} and {east}", numbers[north], numbers[east]))
        del columns[north], columns[east]
    for name, values in columns.items():
        if name in numbers:
            encoded.append(_quantities(name, numbers[name]))
        elif pc.all(pc.match_substring_regex(values, PLACE)).as_py():
            sides = pc.extract_regex(values, PLACE).flatten()
            encoded.append(_places(name, *(np.array(side.cast(pa.float64())) for side in sides)))
        else:
            encoded += _texts(name, values)
    return encoded


def _as_numbers(values: pa.Array) -> np.ndarray | None:
    """None for text. A few words among many numbers, such as "about 30", count as gaps."""
    if pa.types.is_temporal(values.type):
        values = values.cast(pa.int64())
    if not pa.types.is_large_string(values.type):
        return values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    is_number = pc.match_substring_regex(values, r"^-?(0|[1-9]\d{0,14})(\.\d+)?$")
    numbers = pc.if_else(is_number, values, None)
    if pc.count_distinct(numbers).as_py() <= 0.9 * pc.count_distinct(values).as_py():
        return None
    return _as_numbers(numbers.cast(pa.float64()))


def _coordinates(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Columns of numbers whose names differ only as `from_lat` and `from_lon` do."""
    keys = {name: name_key(name) for name in names}
    norths, easts = (
        {word.sub("\0", key): name for name, key in keys.items() if word.search(key)}
        for word in (LATITUDE, LONGITUDE)
    )
    return ((north, easts[key]) for key, north in norths.items() if key in easts)


def _quantities(name: str, numbers: np.ndarray) -> Encoded:
    rows, distinct = pd.factorize(numbers, sort=True)
    points = _with_gap(_spread(rows[rows >= 0], len(distinct))[:, None])
    return _encoded(name, points, rows, points=points)


def _places(name: str, latitudes: np.ndarray, longitudes: np.ndarray) -> Encoded:
    """Points on a sphere, with how crowded each is: the middle of a town tends to be oldest."""
    rows, places = pd.factorize(np.radians(latitudes) + 1j * np.radians(longitudes), sort=True)
    north, east = places.real, places.imag
    points = np.column_stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    )
    near = KDTree(points).query(points, NEAR_PLACES)[0].clip(0, 2).mean(axis=1)
    numbers = np.column_stack([quantiles(column) - 0.5 for column in (north, east, near)])
    return _encoded(name, _with_gap(numbers), rows, points=_with_gap(points))


def _texts(name: str, values: pa.Array) -> Iterator[Encoded]:
    """Its words, and as a second view the last year that it mentions."""
    distinct = values.unique().drop_null().sort()
    rows = np.array(pc.index_in(values, distinct).fill_null(-1))
    texts, counts = distinct.to_pylist(), np.bincount(rows[rows >= 0])
    tokens = csr_array(
        TfidfVectorizer(analyzer=_tokens, dtype=np.float32).fit_transform([*texts, ""])
    )
    shared = np.flatnonzero(np.append(counts, 0) @ (tokens > 0) > 1)
    sizes = counts, np.array(pc.utf8_length(distinct))
    numbers = np.column_stack([quantiles(column) - 0.5 for column in sizes])
    yield _encoded(name, _with_gap(numbers), rows, tokens=tokens[:, shared])
    years = pc.struct_field(pc.extract_regex(distinct, YEAR), 0)
    if pc.count_distinct(years).as_py() > 1:
        yield _quantities(name, np.append(np.array(years.cast(pa.float64())), np.nan)[rows])


def _tokens(text: str) -> list[str]:
    """A text may be a category, a list of them, a path or a title, so it is read as each.

    >>> _tokens("Docs/a b|c")
    ['docs/a b', 'docs/', 'docs', 'a', 'b', 'c']
    """
    text = text.casefold()
    folders = [text[: slash.end()] for slash in re.finditer("/", text[:200])]
    parts = [part for part in SEVERAL.split(text) if not WORD.fullmatch(part)]
    return [*parts, *folders, *WORD.findall(text)]


def _spread(rows: np.ndarray, count: int) -> np.ndarray:
    """Each distinct number's quantile, around 0. So no unit, skew or outlier matters."""
    sizes = np.bincount(rows, minlength=count)
    return (np.cumsum(sizes) - sizes / 2) / max(len(rows), 1) - 0.5


def _with_gap(table: np.ndarray) -> np.ndarray:
    return np.pad(table, [(0, 1), (0, 0)]).astype(np.float32)


def _encoded(
    name: str,
    numbers: np.ndarray,
    rows: np.ndarray,
    tokens: csr_array | None = None,
    points: np.ndarray | None = None,
) -> Encoded:
    count = len(numbers)
    if (rows < 0).any():
        numbers = np.column_stack([numbers, np.arange(count) == count - 1])
    return Encoded(
        name,
        numbers,
        csr_array((count, 0), dtype=np.float32) if tokens is None else tokens,
        np.empty((count, 0), np.float32) if points is None else points,
        (rows % count).astype(np.int32)[None],
    )
