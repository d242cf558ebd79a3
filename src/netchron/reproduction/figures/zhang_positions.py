"""Figure 3 of Zhang et al.: each edge's predicted position against its true one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from netchron.core.ranks import bands, rank
from netchron.core.scores import prediction_error
from netchron.output.figures.panels import panels
from netchron.reproduction.claims import Claim, close
from netchron.reproduction.experiments.positions import PredictedOrder
from netchron.reproduction.figures.accuracy import MARKS

MIN_SHOWN_SNAPSHOT = 0.01


def draw(
    predictions: Sequence[PredictedOrder], paper: pd.DataFrame, seed: int
) -> tuple[Figure, list[Claim]]:
    """`paper` is their Table 2, whose errors are means over runs, and for transfer over sources."""
    titles = [f"{each.source} → {each.target}" for each in predictions]
    figure, axes = panels(titles, columns=len(predictions) // 2, height=3.9)
    claims = []
    for panel, title, (source, target, times, scores) in zip(
        axes, titles, predictions, strict=True
    ):
        ranks = rank(scores, seed)
        # The truth has no order within a snapshot, so a shuffle spreads its edges out.
        places = rank(times, seed + 1) / len(times), ranks / len(times)
        panel.scatter(*places, s=4, alpha=0.5, lw=0, color=MARKS["gtr"][1], rasterized=True)
        for low, high in np.unique(bands(times), axis=1).T:
            if high - low >= MIN_SHOWN_SNAPSHOT:
                panel.add_patch(Rectangle((low, low), high - low, high - low, fill=False, ec="C3"))
        panel.axline((0, 0), slope=1, color="0.5", lw=1, ls="--")
        published = paper["paper_supervised" if source == target else "paper_transfer"][target]
        claims.append(close(f"Error ε, {title}", published, prediction_error(times, ranks)))
        label = f"True position\nε = {claims[-1].ours}; published: {published:.2f}"
        panel.set(xlim=(0, 1), ylim=(0, 1), aspect=1, xlabel=label, ylabel="Predicted position")
    return figure, claims
