"""Say how far apart two sets of times lie, in the unit that a person would use."""

import numpy as np
import pyarrow as pa

DAY = np.timedelta64(1, "D")
SECONDS = {"years": 31_557_600, "months": 2_629_800, "days": 86_400, "hours": 3600, "minutes": 60}


def are_years(times: pa.Array) -> bool:
    is_number = pa.types.is_integer(times.type) or pa.types.is_floating(times.type)
    return is_number and times[0].as_py() >= 1500 and times[-1].as_py() <= 2100


def spell_span(times: pa.Array, steps: np.ndarray, others: np.ndarray) -> str:
    """The mean distance between the `times` at `steps` and at `others`.

    >>> spell_span(pa.array([1990, 1996, 2003]), np.array([1, 2]), np.array([0, 1]))
    '6.5 years'
    """
    values = np.arange(len(times)) if pa.types.is_string(times.type) else np.array(times)
    gaps = values[steps] - values[others]
    gap = np.mean(gaps / DAY if pa.types.is_temporal(times.type) else gaps, keepdims=True)
    [number], unit = spell_gaps(times.take(np.sort(np.append(steps, others))), abs(gap))
    return f"{number} {unit}"


def spell_gaps(times: pa.Array, gaps: np.ndarray) -> tuple[list[str], str]:
    """Differences between such `times`, in days for dates, as texts. And the unit of the first."""
    if pa.types.is_string(times.type):
        unit = "stages"
    elif pa.types.is_temporal(times.type):
        seconds = gaps * SECONDS["days"]
        longest = abs(seconds).max()
        unit = next((unit for unit, size in SECONDS.items() if longest >= 2 * size), "seconds")
        gaps = seconds / SECONDS.get(unit, 1)
    else:
        unit = "years" if are_years(times) else "in your units of time"
    texts = list(map(_rounded, gaps))
    return texts, unit.removesuffix("s") if texts[0] == "1" else unit


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):z,.12g}"
