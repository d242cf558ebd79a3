"""Measure a network's growth over sampled histories, beside null models."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import logit

from netchron.analysis.growth import categories as by_category
from netchron.analysis.growth.attachment import Gains, attachment_table, degree_gains
from netchron.analysis.growth.bands import band, stacked, time_band, time_quantile, widened
from netchron.analysis.growth.courses import (
    PURE,
    RANDOM,
    REAL,
    RESTORED,
    Course,
    even_cuts,
    history_count,
    pure_course,
    random_course,
    real_course,
)
from netchron.analysis.growth.curves import communities, curve_table, measure
from netchron.analysis.growth.cuts import CUTS
from netchron.analysis.growth.signal import LEAST_SCORE, signal_score
from netchron.analysis.growth.trends import trend
from netchron.core.parallel import in_threads
from netchron.core.progress import progress_bar
from netchron.core.timeline import Timeline
from netchron.dating.histories.sampler import Sampler
from netchron.dating.restoration.clock import Limits
from netchron.dating.restoration.summary import is_all_given
from netchron.io.nodes.categories import Categories

COMPARED_SHARES = (0.25, 0.5, 0.75)
NEAR_ENOUGH = 0.025


class Kept(NamedTuple):
    """What is needed of one history."""

    order: np.ndarray
    times: pa.Array
    """At each cut."""
    node_positions: np.ndarray = np.empty(0)
    category_times: pa.Array | None = None
    """These two only if there are categories."""


class Study:
    """Each table is made on first use.

    A brief study has the same curves and trends, less the modularity and the preferential network.
    """

    def __init__(
        self,
        sampler: Sampler,
        cuts: int = CUTS,
        categories: Categories | None = None,
        is_brief: bool = False,
        histories: int | None = None,
    ) -> None:
        restoration = sampler.restoration
        self.restoration, self.sampler, self.seed = restoration, sampler, restoration.seed
        self.topology, self.dates = restoration.network.topology, restoration.network.dates
        self.categories, self.is_brief = categories, is_brief
        self.histories = histories or history_count(self.topology.edge_count)
        self.real = real_course(self.topology, self.dates, cuts, self.seed)
        self.best_known = REAL if self.real else RESTORED
        self.cuts = even_cuts(self.topology.edge_count, cuts)
        self.compared = np.unique([self._cut_near(share) for share in COMPARED_SHARES])
        """The counts of edges at which the trends are judged. A change counts from the first."""
        self.start = self._cut_near(0.5)
        """The count of edges from which the gains in degree are measured."""

    @cached_property
    def caveat(self) -> str | None:
        """Why nothing may be claimed, if that is so."""
        topology, dates, estimate = self.topology, self.dates, self.restoration.estimate
        if self.real:
            return None
        if not (dates.has_order or dates.of_nodes(topology).has_order):
            reason = "nothing is known to be older than anything else"
        elif estimate.intervals is None:
            reason = "this model cannot say how sure it is"
        elif signal_score(topology, dates, estimate) < LEAST_SCORE:
            reason = "the given dates follow the structure no better than shuffled ones might"
        else:
            return None
        return (
            f"There is too little to go on: {reason}. So no trend is claimed, and the restored "
            "curves are only what the model expects of a network of this shape."
        )

    @cached_property
    def courses(self) -> dict[str, Course]:
        restored = Course(self.topology, [kept.order for kept in self._histories], self.cuts)
        courses = {REAL: self.real} if self.real else {}
        courses |= {RESTORED: restored, RANDOM: random_course(restored, self.histories, self.seed)}
        return courses if self.is_brief else courses | {PURE: pure_course(restored, self.seed)}

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The null models are given the restored times."""
        return stacked(
            {
                name: table[table["edges"].isin(self.courses[name].cuts)]
                for name, table in self._curves.items()
            }
        )

    @cached_property
    def trends(self) -> pd.DataFrame:
        """How each measure changed, and whether that differs from a random order."""
        known, early = self.best_known, self.compared[0]
        when = None if self.caveat else f"at {early / self.topology.edge_count:.0%} of the edges"
        ours, random = self._compared_values(known), self._compared_values(RANDOM)
        table = pd.DataFrame(
            {"measure": name} | trend(name, ours[name], random[name], rows[0, -1], when)
            for name, rows in self._values[known].items()
        )
        moment = self._times[known].query(f"edges == {early}")[["edges", "time"]]
        return table[["measure"]].merge(moment, how="cross").merge(table)

    @cached_property
    def attachment(self) -> pd.DataFrame:
        return stacked(
            {
                name: self._widened(name, attachment_table(gains))
                for name, gains in self._gains.items()
            }
        )

    @cached_property
    def powers(self) -> dict[str, np.ndarray]:
        """The power of attachment along each order of each course."""
        return {
            name: np.array([each.power() for each in gains]) for name, gains in self._gains.items()
        }

    @cached_property
    def power(self) -> pd.DataFrame:
        bands = {name: band("power", row[:, None]) for name, row in self.powers.items()}
        return stacked(
            {
                name: self._widened(name, pd.DataFrame({"edges": self.start} | each))
                for name, each in bands.items()
            }
        )

    def category_tables(self, categories: Categories) -> dict[str, pd.DataFrame]:
        positions = [kept.node_positions for kept in self._histories]
        times = self._time_band([kept.category_times for kept in self._histories])
        arrivals = by_category.arrivals(positions, categories).join(times)
        nodes, links = {}, {}
        for name, course in self.courses.items():
            links[name] = self._timed(name, by_category.category_links(course, categories))
            if name != PURE:  # its nodes arrive as the restored ones do
                nodes[name] = self._timed(name, by_category.category_nodes(course, categories))
        return {
            "categories": arrivals.sort_values("position", kind="stable", ignore_index=True),
            "category_nodes": stacked(nodes),
            "category_links": stacked(links),
        }

    def _cut_near(self, share: float) -> int:
        """No date can vouch for the order within itself, so a cut moves to where it changes."""
        edges = self.topology.edge_count
        timeline = Timeline(self.dates) if self.real else self.restoration.timeline
        ends = np.rint(timeline.starts * edges).astype(int)
        ends, wanted = ends[(ends > 0) & (ends < edges)], int(np.ceil(share * edges))
        if self.caveat or not self.dates.has_order or not len(ends):
            return wanted
        nearest = int(ends[abs(logit(ends / edges) - logit(share)).argmin()])
        return nearest if self.real or abs(nearest - wanted) > NEAR_ENOUGH * edges else wanted

    def _cuts_of(self, name: str) -> np.ndarray:
        """Those that are shown, and those of the trends."""
        shown = self.real.cuts if self.real and name == REAL else self.cuts
        return np.union1d(shown, self.compared)

    @cached_property
    def _histories(self) -> list[Kept]:
        sampler, categories, cuts = self.sampler, self.categories, self._cuts_of(RESTORED)

        def draw(number: int) -> Kept:
            drawn = sampler.draw(number)
            kept = Kept(drawn.order.astype(np.int32), sampler.times(drawn, drawn.order[cuts - 1]))
            if categories is None:
                return kept
            positions = sampler.node_positions(drawn)
            times = time_quantile(sampler.node_times(drawn), categories.codes, self.dates.times)
            return kept._replace(node_positions=positions, category_times=times)

        count = 1 if is_all_given(self.dates) else self.histories
        with progress_bar("Drawing histories", count) as advance:
            return [(kept, advance())[0] for kept in in_threads(draw, range(count))]

    @cached_property
    def _values(self) -> dict[str, dict[str, np.ndarray]]:
        """The modularity is that of the categories, or else of each final network's communities."""
        values, groups = {}, {}
        steps = sum(len(course.orders) for course in self.courses.values())
        with progress_bar("Measuring growth", steps) as advance:
            for name, course in self.courses.items():
                topology = course.topology
                if not self.is_brief and topology not in groups:
                    given = self.categories
                    groups[topology] = given.codes if given else communities(topology, self.seed)
                course = course._replace(cuts=self._cuts_of(name))
                values[name] = measure(course, groups.get(topology), advance)
        return values

    def _compared_values(self, name: str) -> dict[str, np.ndarray]:
        columns = self._cuts_of(name).searchsorted(self.compared)
        return {each: rows[:, columns] for each, rows in self._values[name].items()}

    @cached_property
    def _curves(self) -> dict[str, pd.DataFrame]:
        return {
            name: self._times[name].merge(
                self._widened(name, curve_table(self._cuts_of(name), values))
            )
            for name, values in self._values.items()
        }

    @cached_property
    def _times(self) -> dict[str, pd.DataFrame]:
        """For each course, the time at each cut."""
        axis, tables = self.dates.times, {}
        for name, course in self.courses.items():
            cuts, times = self._cuts_of(name), [kept.times for kept in self._histories]
            if name == REAL:
                steps = self.dates.steps[course.orders[0][cuts - 1]]
                times = [axis.take(steps).cast(times[0].type)]
            tables[name] = pd.DataFrame({"edges": cuts}).join(self._time_band(times))
        return tables

    def _time_band(self, times: list[pa.Array]) -> pd.DataFrame:
        times = list(map(self._within_period, times))
        return time_band(times, self.dates.times, self.restoration.network.has_ages)

    def _within_period(self, times: pa.Array) -> pa.Array:
        """A history keeps a stray date such as 9999, which would take up the whole axis."""
        clock = self.restoration.clock
        if not clock or not clock.trusted_times.null_count:
            return times
        period = clock.trusted_times.drop_null()
        return Limits(*(pa.repeat(period[end], len(times)) for end in (0, -1))).clip(times)

    def _widened(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        return widened(table, self.topology.node_count) if name == RESTORED else table

    def _timed(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        return self._times[name][["edges", "time"]].merge(table)

    @cached_property
    def _gains(self) -> dict[str, list[Gains]]:
        return {
            name: [degree_gains(topology, order, self.start) for order in orders]
            for name, (topology, orders, _) in self.courses.items()
        }
