"""Say in plain words how far to trust the groups' times."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from netchron.core.ages import users_times
from netchron.core.timeline import COVERAGE
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.spans import spell_span
from netchron.dating.restoration.summary import NAMED_DOUBTS, Note, summarise


def summarise_groups(restoration: GroupRestoration) -> Iterator[Note]:
    """The notes on the edges, and then those on the groups, whose dates are the ones to doubt."""
    yield from (note for note in summarise(restoration) if note.topic != "doubts")
    own = restoration.of_groups
    dates, expectation = own.network.dates, own.estimate.expectation
    undated = ~dates.placed
    if undated.any() and own.estimate.intervals is not None:
        text = f"Groups with no date: {undated.sum():,} of {len(undated):,}."
        if expectation:
            text += f" Expected accuracy among them: {expectation.accuracy:.3f}."
        if own.estimate.timeline is not None:
            period = np.flatnonzero(~own.stray_times)
            steps = (own.placement.slots[1:, undated] // 2).clip(period[0], period[-1])
            span = spell_span(dates.times, *steps)
            text += f" Their {COVERAGE:.0%} intervals span {span} on average."
        yield Note(text, topic="accuracy")
    yield from _doubts(own)


def _doubts(own: Restoration) -> Iterator[Note]:
    if own.estimate.doubts is None:
        return
    dates, doubts = own.network.dates, own.estimate.doubts[0]
    if count := int((doubts > 0.5).sum()):
        worst = np.argsort(-doubts, kind="stable")[: min(count, NAMED_DOUBTS)]
        times = dates.times.take(dates.steps[worst]), own.apparent_times(worst)
        shown = (users_times(own.network, each).cast(pa.string()) for each in times)
        rows = zip(own.network.names[worst], *shown, strict=True)
        named = "; ".join(
            f"{str(name)!r} is dated {given} but looks like {apparent}"
            for name, given, apparent in rows
        )
        yield Note(
            f"Groups whose date does not fit the others, with a `doubt` over a half: {count:,} of "
            f"{dates.dated.sum():,}. The dates are kept as given. The worst: {named}.",
            topic="doubts",
        )
