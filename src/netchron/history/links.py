"""A history's next links, with what there is to say of them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from netchron.analysis.links import backtest as backtesting
from netchron.analysis.links.backtest import MOST_PREDICTED, REMOVED_SHARE
from netchron.analysis.links.forecast import Forecaster, PredictedLinks
from netchron.analysis.links.methods import METHODS
from netchron.analysis.links.modes import find_sides
from netchron.core.errors import InputError
from netchron.dating.restoration.listing import Listing
from netchron.dating.restoration.summary import Note

if TYPE_CHECKING:
    from netchron.history.history import History


class NextLinks(NamedTuple):
    listing: Listing
    notes: list[Note]

    def frame(self) -> pd.DataFrame:
        frame = self.listing.frame()
        frame.attrs["notes"] = [note.text for note in self.notes]
        return frame


def check_request(count: int, method: str) -> str:
    """The method, as we spell it."""
    if not 1 <= count <= MOST_PREDICTED:
        raise InputError(f"cannot predict {count:,} links; give -n from 1 to {MOST_PREDICTED:,}")
    if (method := method.lower().replace("-", "_")) not in METHODS:
        raise InputError(f"--method {method} is unknown; use {', '.join(METHODS)}")
    return method


def check_backtest(history: History) -> None:
    network, dates = history.network, history.network.dates
    if not (dates.dated.all() and dates.has_order) or REMOVED_SHARE * len(dates.steps) < 1:
        raise InputError(
            f"{network.label}: a backtest needs a date for every edge, two dates or more, and "
            "ten edges or more; leave out --backtest"
        )
    if history.ranker.has_seen(network.topology):
        raise InputError(
            f"{network.label}: the model was trained on this same graph, and knows the edges that "
            "a backtest removes; leave out --model or --backtest"
        )


def next_links(history: History, count: int, method: str) -> NextLinks:
    method, network, notes = check_request(count, method), history.network, []
    if find_sides(network.topology) is not None:
        if method in ("common_neighbours", "adamic_adar"):
            raise InputError(
                f"{network.label}: it has two modes, so nodes that can be linked have no common "
                "neighbour; leave out --method"
            )
        notes.append(
            Note("The network has two modes, so only links from one to the other are predicted.")
        )
    with history.computing():
        forecaster = _forecaster(history)
        links = forecaster.predict(method, count)
    notes += _describe(links, forecaster, method, count)
    ends = dict(zip(("source", "target"), np.divmod(links.keys, len(network.names)), strict=True))
    rounded = np.array([float(f"{score:.6g}") for score in links.scores])
    values = {"rank": np.arange(len(rounded)) + 1, "score": rounded}
    return NextLinks(Listing(network, ends, values), notes)


def backtest_methods(history: History, method: str) -> tuple[pd.DataFrame, Note]:
    """Every method's hits on the newest edges, and those of `method` in words."""
    with history.computing():
        split = _forecaster(history).split(int(REMOVED_SHARE * history.network.topology.edge_count))
        table = backtesting.summarise(backtesting.backtest(split), ["method"]).round(4)
    row = table.set_index("method").loc[method]
    return table, Note(
        f"Backtest: of the {split.removed:,} newest edges, {method} finds "
        f"{row['hits_restored']:,.0f} by the restored order and {row['hits_dates']:,.0f} by the "
        "dates alone."
    )


def _forecaster(history: History) -> Forecaster:
    topology, dates = history.network.topology, history.network.dates
    ranker, estimate = history.ranker.for_parts_of(topology), history.restoration().estimate
    return Forecaster(topology, dates, ranker, history.kind, history.seed, estimate)


def _describe(
    links: PredictedLinks, forecaster: Forecaster, method: str, count: int
) -> Iterator[Note]:
    found = len(links.keys)
    yield Note(f"Predicted {found:,} links with {method}, set on earlier splits: {links.settings}.")
    if found < count:
        yield Note(f"These are all the unlinked pairs that {method} scores: {found:,}.", warns=True)
    if not forecaster.dates.has_order:
        yield Note(
            "No edge is known to be newer than another, so these are likely links, "
            "whether missing or still to come.",
            warns=True,
        )
    elif forecaster.dates.dated.all():
        split = forecaster.earlier[0]
        yield Note(
            f"Of the newest {split.removed:,} edges, {len(split.future):,} joined two nodes that "
            "were there before and not yet linked. Only such edges can be predicted."
        )
    if forecaster.topology.directed:
        yield Note("A predicted link has no direction.")
