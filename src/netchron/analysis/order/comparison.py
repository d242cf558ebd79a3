"""Compare two subjects over whole histories."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netchron.analysis.growth.bands import band
from netchron.analysis.order.subjects import Subject
from netchron.core.timeline import TAIL
from netchron.dating.histories.sampler import Drawn, Sampler
from netchron.dating.restoration.clock import counts
from netchron.dating.restoration.spans import DAY


def probability_before(histories: Iterable[Drawn], one: Subject, other: Subject) -> float:
    """The share of the histories in which `one` came first. One moment for both counts half."""
    gaps = [_middle(drawn, other)[0] - _middle(drawn, one)[0] for drawn in histories]
    return _share_first(np.array(gaps))


def comparison(
    sampler: Sampler, histories: Iterable[Drawn], one: Subject, other: Subject
) -> pd.DataFrame:
    """One row, with the probability, and how much later `other` came: in time and in position."""
    gaps, timed = [], []
    for drawn in histories:
        moments, rows = zip(*(_middle(drawn, each) for each in (one, other)), strict=True)
        gaps.append((np.diff(moments)[0], np.diff(drawn.positions_at(np.array(moments)))[0]))
        timed += [_time(sampler, drawn, *each) for each in zip((one, other), rows, strict=True)]
    signs, positions = np.transpose(gaps)
    row = {"probability": _share_first(signs), "together": np.mean(signs == 0)}
    times, open_ends = zip(*timed, strict=True)
    row |= band("gap", _time_gaps(pa.concat_arrays(times), sampler.restoration.network.dates.times))
    # As in the restoration, an interval is open where nothing says how far it reaches.
    one_is_open, other_is_open = np.reshape(open_ends, (-1, 2, 2)).mean(axis=0) >= 0.5
    for end, is_open in zip(("low", "high"), one_is_open[::-1] | other_is_open, strict=True):
        row[f"gap_{end}"] = np.where(is_open, np.nan, row[f"gap_{end}"])[()]
    return pd.DataFrame([row | band("position_gap", positions) | {"histories": len(gaps)}])


def _share_first(gaps: np.ndarray) -> float:
    return float(np.mean(np.sign(gaps) + 1) / 2)


def _middle(drawn: Drawn, subject: Subject) -> tuple[float, int]:
    """The moment by which half of the subject had come, and which of its members came then."""
    kinds = drawn.nodes, drawn.edges, drawn.events
    moments = np.concatenate([each[rows] for each, rows in zip(kinds, subject, strict=True)])
    half = (len(moments) - 1) // 2
    member = int(np.argpartition(moments, half)[half])
    return moments[member], member


def _time(
    sampler: Sampler, drawn: Drawn, subject: Subject, member: int
) -> tuple[pa.Array, np.ndarray]:
    """The member's time in this history, and whether it may lie before every time, and after."""
    kind = np.cumsum(list(map(len, subject))).searchsorted(member, side="right")
    times = (sampler.node_times, sampler.times, sampler.event_times)[kind]
    row = np.concatenate(subject)[member]
    return times(drawn, np.array([row])), sampler.open_ends[kind][:, row]


def _time_gaps(times: pa.Array, axis: pa.Array) -> np.ndarray:
    """`times` are those of the two subjects in turn. Dates differ in days, and stages by 1.

    A time that a bound puts beyond every date is null. More than a few leave the gap unknown.
    """
    if pa.types.is_string(times.type):
        times = pc.index_in(times, axis)
    is_known = np.array(times.is_valid()).reshape(-1, 2).all(axis=1)
    if is_known.mean() < 1 - TAIL:
        return np.array([np.nan])
    first, second = (times.take(2 * np.flatnonzero(is_known) + side) for side in (0, 1))
    if not pa.types.is_temporal(times.type):
        return (counts(second) - counts(first)).astype(float)
    return (np.array(second) - np.array(first)) / DAY
