"""Turn the files of a benchmark network into one plain table of edges or groups."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from netchron.core.errors import InputError
from netchron.core.network import Network
from netchron.io.catalogue import RESOURCES, ROWS, read_catalogue
from netchron.io.edges import read_network
from netchron.io.files import require_file


def read_benchmark(name: str, data: str | Path, resources: Path = RESOURCES) -> Network:
    """A network of the catalogue, or NAME.full, from a folder laid out like a mirror."""
    catalogue = read_catalogue(resources, full=True)
    if name not in catalogue:
        raise InputError(f"there is no network {name!r}; choose from {', '.join(catalogue)}")
    benchmark = catalogue[name]
    paths = [Path(data, pinned.file).expanduser() for pinned in benchmark.files]
    for path in paths:
        require_file(path)
    edges = paths[0] if benchmark.format == ROWS else TABULATORS[benchmark.format](*paths)
    return replace(read_network(edges, **benchmark.reading), label=name)


def _nber(papers: Path, authors: Path) -> pd.DataFrame:
    months = pd.read_csv(papers, index_col="paper", usecols=["paper", "year", "month"])
    table = pd.read_csv(authors, dtype="str")
    return table.assign(time=table["paper"].map(pd.to_datetime(months.assign(day=1))))


def _vis(articles: Path) -> pd.DataFrame:
    names = ["key", "title", "authors", "year", "link"]  # the file's own header lacks the key
    return pd.read_csv(articles, skiprows=1, names=names, usecols=["authors", "year"])


def _ppi(interactions: Path, ages: Path) -> pd.DataFrame:
    """An edge takes the age of its younger protein. 0 is the oldest age, and -1 unknown.

    The ages are not given as node times, since they would tell every edge's time.
    """
    edges = pd.read_csv(interactions, sep=" ", names=["source", "target"], dtype="str")
    age = pd.read_csv(ages, sep=" ", names=["protein", "age"], dtype={"protein": "str"})
    of_ends = edges.apply(lambda end: end.map(age.set_index("protein")["age"]))
    return edges.assign(time=of_ends.max(axis=1))[of_ends.min(axis=1) >= 0]


def _celegans(*stages: Path) -> pd.DataFrame:
    """The chemical synapses. The last two animals are both adults, so they share a time."""
    chemical, adult = 0, len(stages) - 1
    synapses = pd.concat(
        pd.read_json(path).assign(time=min(stage, adult)) for stage, path in enumerate(stages, 1)
    )
    synapses = synapses.rename(columns={"pre": "source", "post": "target"})
    return synapses.loc[synapses["typ"] == chemical, ["source", "target", "time"]]


TABULATORS: dict[str, Callable[..., pd.DataFrame]] = {
    "nber": _nber,
    "vis": _vis,
    "ppi": _ppi,
    "celegans": _celegans,
}
"""Each takes the network's files in the order of files.tsv."""
