"""Tables 1 to 3 of Zhang et al. 2025, with our figures beside theirs."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from netchron.dating.evaluation.experiments import SCORES, summarise

PAPER_MEAN = "mean of the paper's networks"
OWN_MEAN = "mean of the added networks"
TITLES = {
    "spread": "Spread",
    "gtr": "GTR",
    "gr": "GR",
    "r": "R",
    "cpnn": "CPNN",
    "degree_product": "Degree product",
    "onion_layer": "Onion layer",
    "random": "Random",
}


def read_paper(path: str, benchmark: Sequence[str]) -> pd.DataFrame:
    """The published figures, for the benchmark alone: a user's "worm" is not the paper's."""
    paper = pd.read_csv(path, sep="\t", index_col="network")
    return paper[paper.index.isin(benchmark)].rename(columns=lambda name: f"paper_{name}")


def accuracy_table(runs: pd.DataFrame, paper: pd.DataFrame, kinds: Mapping[str, str]) -> pa.Table:
    columns: dict[str, pd.Series] = {}
    for model, scores in summarise(runs, ["network", "model"]).groupby("model", sort=False):
        for score in ("strict", "strict_sd", "published", "published_sd"):
            columns[f"{model}_{score}"] = scores.set_index("network")[score]
    return _beside(columns, paper, kinds)


def error_table(
    supervised: pd.DataFrame, transfer: pd.DataFrame, paper: pd.DataFrame, kinds: Mapping[str, str]
) -> pa.Table:
    columns: dict[str, pd.Series] = {}
    for name, runs, model in (
        ("supervised", supervised, "gtr"),
        ("transfer", transfer, "gtr"),
        ("random", supervised, "random"),
        ("spread_supervised", supervised, "spread"),
        ("spread_undated", transfer, "spread"),
    ):
        errors = runs[runs["model"] == model].groupby("network")["error"]
        columns |= {name: errors.mean(), f"{name}_sd": errors.std()}
    return _beside(columns, paper, kinds)


def transfer_table(runs: pd.DataFrame, paper: pd.DataFrame, kinds: Mapping[str, str]) -> pa.Table:
    """A row for each source: the mean over the others of its kind. Spread has no source, and is
    scored on the same targets."""
    learned = runs[runs["source"].map(kinds) == runs["network"].map(kinds)]
    pairs = learned[["source", "network"]].drop_duplicates()
    runs = pd.concat([learned, pairs.merge(runs[runs["model"] == "spread"].drop(columns="source"))])
    means = runs.groupby(["source", "model", "run"], sort=False)[SCORES].mean().reset_index()
    sources = {name: kind for name, kind in kinds.items() if name in set(pairs["source"])}
    return accuracy_table(means.rename(columns={"source": "network"}), paper, sources)


def read_rows(path: str | Path) -> pd.DataFrame:
    """A table that was written here. Names stay text, even `NA` or `007`."""
    texts = ["network", "kind", "published", "ours"]
    return pd.read_csv(path, converters=dict.fromkeys(texts, str))


def _beside(ours: dict[str, pd.Series], paper: pd.DataFrame, kinds: Mapping[str, str]) -> pa.Table:
    table = pd.DataFrame(ours).reindex(list(kinds)).join(paper).dropna(axis=1, how="all")
    in_paper = table.index.isin(paper.index)
    parts = []
    for rows, label in ((table[in_paper], PAPER_MEAN), (table[~in_paper], OWN_MEAN)):
        parts.append(rows)
        if len(rows) > 1:
            figures = rows[[name for name in rows if not name.endswith("_sd")]]
            parts.append(figures.mean().to_frame(label).T)
    table = pd.concat(parts).round(4)
    table.insert(0, "kind", table.index.map(lambda name: kinds.get(name, "")))
    return pa.Table.from_pandas(table.rename_axis("network").reset_index())
