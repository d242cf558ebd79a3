"""Score a model on a dated network."""

from __future__ import annotations

import logging
import math
import re
from functools import partial
from typing import TYPE_CHECKING, Any

from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.dating.models import (
    BASELINES,
    DEFAULT_MODEL,
    create,
)
from netchron.dating.sampling import MISSING, OWN_GAPS
from netchron.verbs.command import TABLE, Argument, Command, output_argument
from netchron.verbs.options import (
    INFERENCE,
    takes,
)

if TYPE_CHECKING:
    import pandas as pd

    from netchron.core.network import Dates
    from netchron.dating.features import Features
    from netchron.dating.sampling.splits import Pattern
    from netchron.verbs.common import Model

log = logging.getLogger(__name__)

SHOWN_SCORES = ("strict", "published", "error", "coverage", "expected", "bias")
PATTERN_NAMES = ", ".join(name.replace(" ", "-") for name in (OWN_GAPS, *MISSING))
LEGEND = """
strict: the share of pairs of hidden edges that are put in the right order; 0.5 is chance.
published: the same, with pairs of a hidden and a dated edge too, as in the papers.
error: the typical distance from the true position, on a scale of 0 to 1.
coverage: the share of hidden edges within their 80% interval.
expected: the strict accuracy that the model printed, from the dates that it was given.
bias: how much too early or too late the hidden edges' times are on average, on a scale of 0 to 1.
In brackets: the standard deviation over runs."""


@takes(*INFERENCE)
def evaluate(
    edges: Any,
    output: FilePath | None = None,
    *,
    model: Model = DEFAULT_MODEL,
    kind: str | None = None,
    dated: float = 0.2,
    missing: str = OWN_GAPS,
    runs: int = 10,
    seed: int = 0,
    threads: int | None = None,
    device: str = "cpu",
    progress: bool = True,
    **reading: Any,
) -> pd.DataFrame:
    """Hide some of the known dates, restore them, and score the model beside the baselines.

    Parameters
    ----------
    edges : path, DataFrame, graph or sparse matrix
        A file or a folder of snapshots, a pandas frame, a networkx or igraph graph, or a SciPy
        sparse matrix. The options name a column by its name, or by its number from 1.
    output : path, optional
        Where to write the scores: a .csv, .tsv, .xlsx or .parquet file.
    dated : float, default 0.2
        The dates to keep: a share below 1, or a count.
    missing : str, default 'own'
        Which dates to hide. 'own' follows the pattern of the file's own gaps, which is 'random'
        if it has none. The others are 'recent', 'early' and 'famous', which keep mostly the dates
        of such edges, and 'by node', 'among nodes', 'by group' and 'by region'.
    runs : int, default 10
        How many times to repeat, each time with other dates.

    Returns
    -------
    DataFrame
        A row for each model, with the mean and standard deviation over runs of the `strict` and
        `published` pairwise accuracy and the prediction `error` ε. A model that says how sure it
        is also gets its intervals' `coverage` and `interval_score`, the accuracy it `expected`, and
        the `bias`, `time_error` and `time_coverage` of its times.

    Examples
    --------
    >>> from netchron.generators import barabasi_albert
    >>> evaluate(barabasi_albert(100), runs=1)["model"].tolist()
    ['spread', 'random', 'degree_product', 'onion_layer']
    """
    from netchron.core.computing import computing
    from netchron.dating.evaluation.experiments import score_models, summarise
    from netchron.dating.features import Features
    from netchron.dating.models.learner import fit_and_estimate, needs_fitting
    from netchron.dating.sampling.splits import split
    from netchron.output.tables import write_result
    from netchron.verbs.common import check_kind, check_table, find_ranker, inputs_of, read_edges

    check_table(output, inputs_of(reading, edges, model))
    if runs < 1:
        raise InputError(f"--runs {runs} is too few; give 1 or more")
    if (missing := re.sub("[-_]", " ", missing.lower())) not in (OWN_GAPS, *MISSING):
        raise InputError(f"--missing {missing} is unknown; use {PATTERN_NAMES}")
    kind, network = check_kind(kind), read_edges(edges, reading)
    topology, chosen = network.topology, find_ranker(model or DEFAULT_MODEL, seed, device)
    features = Features(topology, kind=kind, attributes=network.attributes)
    if bounded := (network.dates.placed & ~network.dates.dated).sum():
        log.warning(f"Edges with only a bound count as undated, and are not scored: {bounded:,}.")
    with computing(seed, threads, progress):
        pattern = _pattern(missing, features, network.dates, seed)
        known = split(network.dates, dated, runs, seed, network.label, pattern)
        if chosen.has_seen(topology):
            raise InputError(
                f"{network.label}: the model was trained on this same graph, so its score would "
                "flatter it; evaluate it on another network"
            )
        if needs_fitting(chosen) and not any(dates.has_order for dates in known):
            raise InputError(f"{network.label}: no two kept edges differ in date; raise --dated")
        rankers = [chosen, *(create(name, seed) for name in BASELINES if name != chosen.name)]
        estimates = ((ranker.name, fit_and_estimate(ranker, features, known)) for ranker in rankers)
        summary = summarise(
            score_models(topology, network.dates, known, estimates, seed), ["model"]
        )
    if output is not None:
        write_result(summary, as_path(output))
    return summary


def _pattern(missing: str, features: Features, dates: Dates, seed: int) -> Pattern | None:
    """None stands for the usual split, which takes its share from each snapshot."""
    from netchron.dating.evaluation.gaps import own_gaps
    from netchron.dating.sampling.patterns import PATTERNS

    if missing != OWN_GAPS:
        return None if missing == "random" else partial(PATTERNS[missing], features.topology)
    if (found := own_gaps(features, dates, create(DEFAULT_MODEL, seed))) is None:
        return None
    log.info(f"The file's dates are missing by {found[1]}, so they are hidden in that way too.")
    return found[0]


def _print_scores(summary: pd.DataFrame) -> None:
    def cell(row: dict[str, Any], score: str) -> str:
        spread = f" ({row[f'{score}_sd']:.3f})" if row["runs"] > 1 else ""
        return "-" if math.isnan(row[score]) else f"{row[score]:.3f}{spread}"

    rows = [["model", *SHOWN_SCORES]]
    for row in summary.to_dict("records"):
        rows.append([row["model"], *(cell(row, score) for score in SHOWN_SCORES)])
    for cells in rows:
        print("".join(f"{cell:16}" for cell in cells).rstrip())
    print(LEGEND)


COMMAND = Command(
    evaluate,
    "hide dates, restore them, and score beside baselines",
    [
        output_argument("OUT", f"also write the scores to {TABLE}", required=False),
        Argument("--dated", "X", "share or count of dates to keep (default: 0.2)", float),
        Argument("--missing", "HOW", f"which dates to hide: {PATTERN_NAMES} (default: {OWN_GAPS})"),
        Argument("--runs", "N", "how many times to repeat (default: 10)", int),
    ],
    show=_print_scores,
)
