"""A network's restored history, and all that can be asked of it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
lazy from matplotlib.figure import Figure

from netchron.analysis.growth.cuts import CUTS
from netchron.analysis.links.methods import DEFAULT_COUNT, DEFAULT_METHOD
from netchron.core.computing import computing
from netchron.core.keywords import checks_keywords
from netchron.core.network import Network
from netchron.core.paths import FilePath, as_path
from netchron.dating.features import Features
from netchron.dating.groups.estimation import estimate_groups
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.groups.summary import summarise_groups
from netchron.dating.models.learner import Learner, fit_and_estimate
from netchron.dating.models.ranker import Estimate, Ranker
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.standing import standing_at
from netchron.dating.restoration.summary import Note, is_all_given, summarise
from netchron.history.outputs import check_history_output, check_page_output
from netchron.history.storage import Contents, write_history
from netchron.io.files import atomic_output
from netchron.io.options import Column
lazy from netchron.dating.histories.sampler import Sampler
lazy from netchron.history.comparison import Comparer
lazy from netchron.history.growth import GrowthTables, measure_growth


@dataclass(eq=False, repr=False)
class History:
    """When a network's edges formed. `netchron.infer` makes one, and `netchron.load` reads one.

    The network is restored once, however much is asked. The methods use the `seed`, `threads`,
    `device` and `progress` that the history was made with.

    Examples
    --------
    >>> import netchron
    >>> from netchron.generators import barabasi_albert
    >>> history = netchron.infer(barabasi_albert(100))
    >>> history
    <History of the frame: 294 edges, 100 nodes, by spread>
    >>> history.predict_links(3)["rank"].tolist()
    [1, 2, 3]
    """

    network: Network
    ranker: Ranker
    kind: str | None = None
    seed: int = 0
    estimate: Estimate | None = None
    """Made on first use, so that a verb can refuse a request before the work."""
    threads: int | None = None
    progress: bool = True
    input_paths: tuple[Path, ...] = ()
    """The absolute paths of the files that it was read from, which no output may replace."""

    def __repr__(self) -> str:
        topology = self.network.topology
        size = f"{topology.edge_count:,} edges, {topology.node_count:,} nodes"
        return f"<History of {self.network.label}: {size}, by {self.ranker.name}>"

    def _repr_html_(self) -> str:
        """What a notebook shows: the summary, and the page unless that would take long."""
        from netchron.output.page import MAX_INLINE_EDGES, in_notebook  # as below

        is_quick = self.network.topology.edge_count <= MAX_INLINE_EDGES
        return in_notebook(self.restoration(), self._inline_page if is_quick else None)

    @cached_property
    def edges(self) -> pd.DataFrame:
        """A row for each edge, oldest first, as `netchron.restore` returns them."""
        frame = self.restoration().edges.frame()
        if expectation := self.restoration().estimate.expectation:
            frame.attrs["expected_accuracy"] = expectation.accuracy
        return frame

    @cached_property
    def nodes(self) -> pd.DataFrame:
        """A row for each node, in the order in which they first appeared."""
        return self.restoration().nodes.frame()

    @cached_property
    def groups(self) -> pd.DataFrame | None:
        """A row for each group or event, such as a paper or a letter, oldest first.

        It is None unless the table is one of groups or events, each of which has one time.
        """
        restoration = self.restoration()
        return restoration.groups.frame() if isinstance(restoration, GroupRestoration) else None

    @property
    def accuracy(self) -> float | None:
        """The share of pairs of edges to expect in the right order, where 0.5 is chance.

        With times of nodes and hardly any of edges, it is that for pairs of undated nodes.
        It is None if the model cannot tell, or if every edge was given a date of its own.
        """
        expectation = self.restoration().estimate.expectation
        if expectation is None or is_all_given(self.network.dates):
            return None
        return expectation.accuracy

    @property
    def notes(self) -> list[str]:
        """What the command prints of the restoration: how far to trust it, and what it assumes."""
        return [note.text for note in self.summary()]

    def at(self, time: Any) -> pd.DataFrame:
        """Tell which edges stood at a time: they had formed by then, and not ended before.

        Parameters
        ----------
        time : number, date or str
            A time of the same kind as those of the edges.

        Returns
        -------
        DataFrame
            `source`, `target` and `probability` for every edge, in the order of `edges`.
        """
        return standing_at(self.restoration(), time).frame()

    def sample(self, n: int = 100) -> pd.DataFrame:
        """Draw whole histories, each of which keeps every date, bound and node time.

        Parameters
        ----------
        n : int, default 100
            How many histories. Together they may have 50 million rows.

        Returns
        -------
        DataFrame
            `sample` (from 1), `source`, `target`, `position` and `time`, oldest first in each.
        """
        from netchron.history.samples import sample_histories  # a restoration needs none of it

        return sample_histories(self, n).frame()

    @checks_keywords
    def before(self, a: Any, b: Any, *, categories: Any = None) -> float:
        """Tell how probable it is that `a` came before `b`.

        Parameters
        ----------
        a, b : name, pair of names, or list
            Each is a node, a group, a category, an edge as a tuple of its ends, or a list of
            those. A list or a category came when the middle one of its members did.
        categories : path, dict, Series or DataFrame, optional
            The nodes and their categories, whose names can then be compared.

        Returns
        -------
        float
            The share of drawn histories in which `a` came first. Coming at once counts half.
        """
        return self._comparer.probability(*self._comparer.subjects(a, b, categories))

    @checks_keywords
    def compare(
        self,
        a: Any,
        b: Any,
        *,
        categories: Any = None,
        category_column: Column | None = None,
        encoding: str = "utf-8",
    ) -> pd.DataFrame:
        """Tell how probable it is that `a` came before `b`, and by how long.

        Parameters
        ----------
        a, b, categories
            As for `before`.
        category_column, encoding
            As for `growth`.

        Returns
        -------
        DataFrame
            One row: `probability`, and how much later `b` came, as a `gap` in time and as a
            `position_gap`, each with an 80% interval. A gap between dates is in days.
            `attrs["notes"]` says the same in words.
        """
        subjects = self._comparer.subjects(a, b, categories, category_column, encoding)
        return self._comparer.table(a, b, *subjects)

    @checks_keywords
    def growth(
        self,
        *,
        categories: Any = None,
        category_column: Column | None = None,
        cuts: int = CUTS,
        encoding: str = "utf-8",
    ) -> GrowthTables:
        """Measure how the structure changed, as `netchron.growth` does.

        Parameters
        ----------
        categories : path, dict, Series or DataFrame, optional
            The nodes and their categories.
        category_column : str or int, optional
            Which column of that table has the categories.
        cuts : int, default 20
            How many times to measure, at most 200.
        encoding : str, default 'utf-8'
            The encoding of the file of categories.

        Returns
        -------
        dict of DataFrame
            The tables by name. Its `notes` are what the command prints, and `plot()` draws them.
        """
        return measure_growth(self, categories, category_column, cuts, encoding)

    @checks_keywords
    def predict_links(
        self, n: int = DEFAULT_COUNT, *, method: str = DEFAULT_METHOD
    ) -> pd.DataFrame:
        """Tell which unlinked pairs of nodes come next, as `netchron.predict_links` does.

        Parameters
        ----------
        n : int, default 100
            How many links, at most 100,000.
        method : str, default 'blend'
            One of blend, svd, common_neighbours, adamic_adar and perturbation.

        Returns
        -------
        DataFrame
            The likeliest first. `attrs["notes"]` has what the command prints of them.
        """
        from netchron.history.links import next_links  # as above

        return next_links(self, n, method).frame()

    def plot(self) -> Figure:
        """Draw when the edges and nodes appeared, and how sure the edges' positions are.

        Returns
        -------
        matplotlib.figure.Figure
            Its `savefig` writes it to a file.
        """
        from netchron.output.figures.history import history_figure  # as above

        return history_figure(self.restoration())

    @checks_keywords
    def report(self, path: FilePath, *, title: str | None = None, home: str | None = None) -> None:
        """Write a page to explore the history in, which opens offline.

        Parameters
        ----------
        path : path
            A file whose name ends in .html.
        title : str, optional
            What the page calls the network. The default is the name of its file.
        home : str, optional
            The relative path of a report that the page links back to, such as `../report.html`.
        """
        check_page_output(path, self.input_paths)
        page = self._page(title, home)
        with atomic_output(as_path(path)) as temporary:
            temporary.write_text(page, encoding="utf-8")

    @checks_keywords
    def save(self, path: FilePath) -> None:
        """Write the history, with its network and its model, for `netchron.load` and the verbs.

        Parameters
        ----------
        path : path
            A file whose name ends in .netchron.
        """
        check_history_output(path, self.input_paths)
        contents = Contents(self.network, self.kind, self.seed, self.restoration().estimate)
        write_history(contents, self.ranker, self.input_paths, as_path(path))

    # The rest is for netchron's own verbs.

    def restoration(self) -> Restoration:
        """The order by node numbers, for netchron's own use. The first call makes it."""
        return self._restoration

    def sampler(self) -> Sampler:
        """What draws whole histories, for netchron's own use."""
        return self._sampler

    def summary(self) -> Iterator[Note]:
        """The notes, each with whether it warns, for netchron's own use."""
        ranker, topology, restoration = self.ranker, self.network.topology, self.restoration()
        if isinstance(ranker, Learner) and ranker.is_fitted and not ranker.has_seen(topology):
            yield Note(
                "The model learned from other networks, which on real data often carries over "
                "poorly. Try it first with `netchron evaluate --model` on a dated network like "
                "this."
            )
        yield Note(f"Ordered {topology.edge_count:,} edges with {ranker.name}.")
        if isinstance(restoration, GroupRestoration):
            yield from summarise_groups(restoration)
        else:
            yield from summarise(restoration)

    def computing(self) -> AbstractContextManager[None]:
        """A block that keeps to this history's threads and progress, for netchron's own use."""
        return computing(self.seed, self.threads, self.progress)

    def _page(self, title: str | None = None, home: str | None = None) -> str:
        from netchron.output.page import explorer  # as above

        with self.computing():
            return explorer(self.sampler(), self._features, self.ranker, title, home)

    @cached_property
    def _inline_page(self) -> str:
        return self._page()

    @cached_property
    def _features(self) -> Features:
        return Features(self.network.topology, kind=self.kind, attributes=self.network.attributes)

    @cached_property
    def _sampler(self) -> Sampler:
        with self.computing():
            return Sampler(self.restoration(), self._features)

    @cached_property
    def _comparer(self) -> Comparer:
        return Comparer(self)

    @cached_property
    def _restoration(self) -> Restoration:
        with self.computing():
            if self.estimate is None and self.network.groups:
                self.estimate = estimate_groups(
                    self.network, self.ranker, self._features, self.seed
                )
            elif self.estimate is None:
                known = [self.network.dates]
                [self.estimate] = fit_and_estimate(self.ranker, self._features, known)
            restoration = GroupRestoration if self.estimate.groups else Restoration
            return restoration(self.network, self.estimate, self.seed)
