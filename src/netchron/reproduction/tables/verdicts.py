"""The audit's tables, Table 1 of Wang et al., and the verdicts on tables."""

from collections.abc import Mapping, Sequence

import pandas as pd

from netchron.reproduction.claims import Claim, close, count, verdict_rows
from netchron.reproduction.tables.zhang import TITLES

WINS_TOLERANCE = 2


def audit_tables(
    scores: pd.DataFrame, papers: Mapping[int, pd.DataFrame]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each network's accuracy beside the published one, and a summary over the networks."""
    published = pd.concat(papers, names=["table"]).rename(
        columns=lambda c: c.removeprefix("paper_")
    )
    rows = scores.join(published.stack().rename("paper"), on=["table", "network", "model"])
    rows = rows.dropna().sort_values("table", kind="stable")

    def compare(group: pd.DataFrame) -> pd.Series:
        ours, paper = group["accuracy"], group["paper"]
        figures = (
            ours.mean(),
            paper.mean(),
            ours.corr(paper, min_periods=3),
            abs(ours - paper).mean(),
        )
        return pd.Series(figures, ["accuracy", "paper", "correlation", "distance"])

    summary = rows.groupby(["table", "variant", "model"], sort=False).apply(compare).reset_index()
    return rows[["table", "variant", "model", "network", "accuracy", "paper"]], summary


def alignment_table(scores: pd.DataFrame, paper: pd.DataFrame) -> pd.DataFrame:
    pairs = scores.groupby(["source", "target"], sort=False)
    ours = pairs.mean().join(pairs.std().add_suffix("_sd"))
    ours = ours[["transfer", "transfer_sd", "direct", "direct_sd"]]
    return ours.join(paper.set_index(["source", "target"]).add_prefix("paper_")).reset_index()


def all_verdicts(
    zhang: Sequence[pd.DataFrame], wang: pd.DataFrame, figures: pd.DataFrame
) -> pd.DataFrame:
    """`zhang` holds Tables 1 to 3, and `figures` the verdicts that came with the figures."""
    claims = {
        "zhang2025_table1": _accuracy_claims(zhang[0]),
        "zhang2025_table2": _error_claims(zhang[1]),
        "zhang2025_table3": _accuracy_claims(zhang[2]),
        "wang2024_table1": _alignment_claims(wang),
    }
    return pd.concat([*(verdict_rows(*each) for each in claims.items()), figures])


def _alignment_claims(table: pd.DataFrame) -> list[Claim]:
    gains = table["transfer"] > table["direct"]
    return [
        *_mean_claims(table, {"transfer": "aligned transfer", "direct": "direct use"}, "accuracy"),
        Claim("Pairs where aligning helps", "8 of 8", count(gains), "all", gains.all()),
    ]


def _accuracy_claims(table: pd.DataFrame) -> list[Claim]:
    """For Table 1 or 3, whose `published` columns are what the paper's compare with."""
    table = table.rename(columns=lambda name: name.removesuffix("_published"))
    models = {name: TITLES[name] for name in ("cpnn", "r", "gr", "gtr") if name in table}
    claims, rivals = _mean_claims(table, models, "accuracy"), [*models.keys() - {"gtr"}]
    if "gtr" in models and rivals:
        rounded = table.round(2)  # as the paper's figures are
        published, ours = (
            rounded[f"{side}gtr"] > rounded[[side + name for name in rivals]].max(axis=1)
            for side in ("paper_", "")
        )
        holds, rule = (
            abs(ours.sum() - published.sum()) <= WINS_TOLERANCE,
            f"within {WINS_TOLERANCE}",
        )
        claims.append(Claim("Networks where GTR leads", count(published), count(ours), rule, holds))
    return claims


def _error_claims(table: pd.DataFrame) -> list[Claim]:
    settings = {"supervised": "GTR, supervised", "transfer": "GTR, transferred", "random": "chance"}
    return _mean_claims(table, settings, "error ε")


def _mean_claims(table: pd.DataFrame, columns: Mapping[str, str], figure: str) -> list[Claim]:
    return [
        close(f"Mean {figure} of {title}", table[f"paper_{name}"].mean(), table[name].mean())
        for name, title in columns.items()
        if name in table
    ]
