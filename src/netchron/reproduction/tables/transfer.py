"""How well GTR transfers to each network: by the choice of the source, and by the embedding."""

from collections.abc import Mapping

import pandas as pd

from netchron.embeddings import GTR_EMBEDDINGS


def source_table(runs: pd.DataFrame, distances: pd.DataFrame) -> pd.DataFrame:
    """For each target: GTR from the nearest source, from a random one, and from the best."""
    pairs = distances.join(
        runs.groupby(["source", "network"])["strict"].mean(), on=["source", "network"]
    )
    targets = pairs.dropna().groupby("network", sort=False)
    nearest = pairs.loc[targets["distance"].idxmin()].set_index("network")
    others = targets["strict"].agg(any_source="mean", best_source="max")
    return nearest.rename(columns={"strict": "accuracy"}).join(others).reset_index()


def build_embedding_table(runs: pd.DataFrame, kinds: Mapping[str, str]) -> pd.DataFrame:
    """Return a row for each target, with its mean strict accuracy under each embedding.

    The mean is over the sources of the target's kind, or over all where it has none.
    """
    is_alike = runs["source"].map(kinds) == runs["network"].map(kinds)
    runs = runs[is_alike | ~runs["network"].isin(runs["network"][is_alike])]
    table = runs.pivot_table("strict", "network", "embedding")
    return table.reindex(index=list(kinds), columns=GTR_EMBEDDINGS).reset_index()
