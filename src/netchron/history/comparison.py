"""Ask a history which of two things came first."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netchron.analysis.order.comparison import comparison, probability_before
from netchron.analysis.order.subjects import Names, Subject
from netchron.core.errors import InputError
from netchron.core.timeline import COVERAGE
from netchron.dating.histories.sampler import Drawn
from netchron.dating.restoration.spans import spell_gaps
from netchron.io.nodes.categories import read_categories
from netchron.io.options import Column

if TYPE_CHECKING:
    from netchron.history.history import History

EDGE_BUDGET, FEWEST_HISTORIES, MOST_HISTORIES = 10_000_000, 25, 400
LONGEST_NAME = 60


class Comparer:
    """It keeps its histories for the next question, unless they would fill the memory."""

    def __init__(self, history: History) -> None:
        self._history, self._names = history, Names(history.network)
        self._affordable = EDGE_BUDGET // history.network.topology.edge_count

    def subjects(
        self, a: Any, b: Any, categories: Any, column: Column | None = None, encoding: str = "utf-8"
    ) -> list[Subject]:
        if categories is None and column is not None:
            raise InputError("--category-column needs a table; name it with --categories")
        if categories is not None:
            categories = read_categories(categories, self._history.network, column, encoding)
        return [self._names.find(each, categories) for each in (a, b)]

    def probability(self, one: Subject, other: Subject) -> float:
        return probability_before(self._histories(), one, other)

    def table(self, a: Any, b: Any, one: Subject, other: Subject) -> pd.DataFrame:
        """`a` and `b` are what the user called the two subjects."""
        table = comparison(self._history.sampler(), self._histories(), one, other)
        names = _called(a, one, "first"), _called(b, other, "second")
        table.attrs["notes"] = list(self._findings(*names, table))
        return table

    def _histories(self) -> Iterable[Drawn]:
        return self._kept if self._affordable >= FEWEST_HISTORIES else self._draw()

    @cached_property
    def _kept(self) -> list[Drawn]:
        return list(self._draw())

    def _draw(self) -> Iterator[Drawn]:
        count = int(np.clip(self._affordable, FEWEST_HISTORIES, MOST_HISTORIES))
        sampler = self._history.sampler()
        with self._history.computing():
            yield from sampler.draw_many(count, lambda drawn: drawn)

    def _findings(self, a: str, b: str, table: pd.DataFrame) -> Iterator[str]:
        [row] = table.to_dict("records")
        probability = f"{row['probability']:.2f}"
        if row["gap_low"] != row["gap_high"]:  # then it is an estimate, and never certain
            probability = {"0.00": "under 0.01", "1.00": "over 0.99"}.get(probability, probability)
        yield (
            f"The probability that {a} came before {b} is {probability}, "
            f"over {row['histories']} drawn histories."
        )
        if row["together"] >= 0.01:
            yield f"In {row['together']:.0%} of them both came at once, which counts half."
        if row["position_gap"] < 0:
            b, sides, sign = a, ("", "_high", "_low"), -1
        else:
            sides, sign = ("", "_low", "_high"), 1
        shares, gaps = (
            np.array([sign * row[name + side] for side in sides])
            for name in ("position_gap", "gap")
        )
        if np.isfinite(gaps[1:]).any() and np.nan_to_num(gaps).any():
            strays = self._history.restoration().stray_times
            later = _time_gap(self._history.network.dates.times.filter(~strays), gaps)
        elif shares.any():
            later = _with_interval([f"{share:z.0%}" for share in shares], "of the edges")
        else:
            return
        yield f"{b[0].upper()}{b[1:]} came later by {later}."


def _time_gap(times: pa.Array, gaps: np.ndarray) -> str:
    """`gaps` are the median and the ends of its interval, of which one may be open."""
    texts, unit = spell_gaps(times, np.where(np.isnan(gaps), gaps[0], gaps))
    if np.isnan(gaps).any():
        reach = f"{texts[2]} or less" if np.isnan(gaps[1]) else f"{texts[1]} or more"
        return f"{texts[0]} {unit} ({COVERAGE:.0%} interval: {reach})"
    is_exact = (gaps == float(texts[0].replace(",", ""))).all()
    return "about " * (texts[1] == texts[2] and not is_exact) + _with_interval(texts, unit)


def _with_interval(texts: list[str], unit: str) -> str:
    middle, low, high = texts
    return f"{middle} {unit}" + f" ({COVERAGE:.0%} interval: {low} to {high})" * (low != high)


def _called(given: Any, subject: Subject, place: str) -> str:
    name = repr(given) if isinstance(given, str) else str(given)
    if subject.size == 1 and len(name) <= LONGEST_NAME:
        return name
    has_name = isinstance(given, str) and len(name) <= LONGEST_NAME
    return f"the middle one of {name if has_name else f'the {place} list of {subject.size:,}'}"
