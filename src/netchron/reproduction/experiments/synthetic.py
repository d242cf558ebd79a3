"""Table 1 of Wang et al.: CPNN from one growth model to another, aligned and as it is."""

from collections.abc import Iterable

import pandas as pd

from netchron.core.network import Dates
from netchron.core.scores import pairwise_accuracy
from netchron.dating.features import Features
from netchron.dating.models.cpnn.ranker import CPNN
from netchron.dating.models.learner import Example


def score_alignment(
    source: Example, targets: Iterable[tuple[str, Features, Dates]], seed: int, device: str
) -> pd.DataFrame:
    """A row for each target and run."""
    ranker, rows = CPNN(seed, device).fit([source]), []
    for name, features, truth in targets:
        runs = zip(
            ranker.transfer(source.features, features), ranker.predict(features), strict=True
        )
        rows += [(name, *(pairwise_accuracy(truth.steps, each) for each in run)) for run in runs]
    return pd.DataFrame(rows, columns=["target", "transfer", "direct"])
