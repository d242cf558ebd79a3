"""The tables of the wider benchmark."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import stdtrit

from netchron.dating.evaluation.experiments import TIME_SCORES, summarise
from netchron.dating.sampling.splits import MAX_SNAPSHOTS_TO_STRATIFY
from netchron.io.catalogue import Benchmark
from netchron.io.store import read_frames

MEANS = ["strict", "published", "coverage", "interval_score", "expected_error", *TIME_SCORES]


def read_scores(catalogue: Mapping[str, Benchmark], *files: Sequence[str]) -> pd.DataFrame:
    """The runs of every network in the catalogue, from lists of files in its order."""
    return pd.concat(
        read_frames(paths).assign(network=row.name, set=row.set, kind=row.kind, format=row.format)
        for row, *paths in zip(catalogue.values(), *files, strict=True)
    ).reset_index(drop=True)


def wider_tables(runs: pd.DataFrame, hinted: pd.DataFrame) -> dict[str, pa.Table]:
    runs = runs.assign(expected_error=abs(runs["expected"] - runs["strict"]))
    wider = runs[runs["set"] == "wider"]
    sets = {
        "all": runs,
        "papers": runs[runs["set"] == "papers"],
        "wider": wider,
        "wider without derived times": wider[wider["format"] != "ppi"],
        "wider with fine times": wider[wider["times"] > MAX_SNAPSHOTS_TO_STRATIFY],
    }
    by_set = pd.concat(rows.assign(set=name) for name, rows in sets.items())
    tables = {
        "settings": _means(by_set, ["set", "setting", "model"]),
        "kinds": _means(runs, ["kind", "setting", "model"]),
        "hints": _gains(hinted),
        "networks": summarise(runs, ["network", "set", "kind", "setting", "model"]),
    }
    return {name: pa.Table.from_pandas(table.round(4)) for name, table in tables.items()}


def _means(runs: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Means over networks. `strict_ci` is half the width of the 95% interval over runs."""
    networks = runs.groupby([*by, "network"], sort=False)
    strict = networks["strict"].agg(["sem", "count"]).groupby(by, sort=False)
    table = networks[MEANS].mean().groupby(by, sort=False).mean()
    # The networks' runs are independent, so the variances of their means add up.
    error = strict["sem"].agg(lambda errors: np.sqrt((errors**2).sum(min_count=1)) / len(errors))
    table.insert(1, "strict_ci", stdtrit(strict["count"].sum() - strict.size(), 0.975) * error)
    table.insert(0, "networks", networks["strict"].mean().groupby(by, sort=False).count())
    return table.reset_index()


def _gains(hinted: pd.DataFrame) -> pd.DataFrame:
    """Each hint beside the same networks and dates without it."""
    plain = hinted[hinted["hint"] == "none"].set_index(["network", "setting"])["strict"]
    given = hinted[hinted["hint"] != "none"].join(plain.rename("without"), on=plain.index.names)
    columns = {"networks": ("strict", "count"), "without": ("without", "mean")}
    return given.groupby(["hint", "setting"]).agg(**columns, given=("strict", "mean")).reset_index()
