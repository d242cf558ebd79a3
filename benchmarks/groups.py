"""Date the papers of NBER and VIS, against gradient boosting on titles and authors' other years.

    python benchmarks/groups.py MIRROR [--dated 0.4] [--patterns random recent] [--runs 1]

MIRROR is a folder of the benchmark's downloads. Errors are in years. The graphs are the
benchmark's own, so Spread reads each with the weights that never saw it.
"""

import argparse
import logging
import time
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

import netchron
from netchron.core.scores import pairwise_accuracy
from netchron.core.seeds import random_stream
from netchron.dating.sampling.patterns import PATTERNS

READING = {"group": "paper", "member": "authors", "member_separator": "::"}


def read_nber(mirror):
    papers = pd.read_csv(mirror / "nber/papers.csv")
    authors = pd.read_csv(mirror / "nber/paper_authors.csv").dropna().groupby("paper")["author"]
    return papers.assign(authors=papers["paper"].map(authors.agg("::".join)))


def read_vis(mirror):
    names = ["paper", "title", "authors", "year", "link"]  # the file's own header lacks the key
    return pd.read_csv(mirror / "vis/VIS-author-articles.csv", skiprows=1, names=names)


def boost(papers):
    """The undated papers' years. No feature of a dated paper has seen that paper's own year."""
    is_dated, years = papers["year"].notna(), papers["year"].dropna()
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    titles, rows = words.fit_transform(papers["title"].fillna("")), is_dated.to_numpy()
    by_title = np.zeros(len(papers))
    by_title[rows] = cross_val_predict(Ridge(), titles[rows], years)
    by_title[~rows] = Ridge().fit(titles[rows], years).predict(titles[~rows])

    seats = papers.assign(author=papers["authors"].str.split("::")).explode("author")
    others = seats[["paper", "author"]].merge(seats[seats["year"].notna()], on="author")
    others = others[others["paper_x"] != others["paper_y"]]
    summaries = ["mean", "median", "min", "max", "count"]
    of_each = others.groupby(["paper_x", "author"])["year"].agg(summaries)
    parts = (
        seats.groupby("paper").size(),
        others.groupby("paper_x")["year"].agg([*summaries, "std"]),
        of_each.groupby("paper_x").agg(["mean", "min", "max"]),
    )
    table = np.column_stack([by_title, *(part.reindex(papers["paper"]) for part in parts)])
    model = HistGradientBoostingRegressor(loss="absolute_error", random_state=0)
    return model.fit(table[rows], years).predict(table[~rows])


def errors(found, years):
    """An empty end of an interval is open."""
    is_outside = (found["time_low"] > years) | (found["time_high"] < years)
    misses = found["time"] - years
    return {"error": abs(misses).mean(), "bias": misses.mean(), "coverage": 1 - is_outside.mean()}


def score(papers, given):
    start = time.process_time()
    history = netchron.infer(given, attributes="title", progress=False, **READING)
    seconds = time.process_time() - start
    groups = history.groups[~history.groups["dated"]]
    hidden = papers["year"][given["year"].isna()]
    scores = errors(groups, papers["year"].to_numpy()[groups["group"].astype(int)])
    scores |= {"boosting": abs(boost(given) - hidden).mean(), "seconds": seconds}

    truth = netchron.read_network(papers, **READING).dates
    edges, years = history.edges, truth.times.to_numpy()[truth.steps[history.restoration().order]]
    undated = ~edges["dated"] & edges["bound"].isna()
    scores |= {
        f"edge_{name}": each for name, each in errors(edges[undated], years[undated]).items()
    }
    accuracy = pairwise_accuracy(years[undated], edges["position"][undated].to_numpy())
    before = {"before_1990": history.at(1989)["probability"].sum(), "truly": (years < 1990).sum()}
    return scores | {"edge_accuracy": accuracy, "printed": history.accuracy} | before


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--dated", type=float, default=0.4)
    parser.add_argument("--patterns", nargs="+", choices=["random", "recent", "early"])
    parser.add_argument("--runs", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    results = {}
    for name, read in {"nber": read_nber, "vis": read_vis}.items():
        papers = read(options.mirror).dropna(subset=["authors", "year"])
        papers = papers.sample(
            frac=1, random_state=0, ignore_index=True
        )  # the order tells the time
        papers = papers[["title", "authors", "year"]].reset_index(names="paper")
        for pattern, run in product(options.patterns or ["random", "recent"], range(options.runs)):
            keys = PATTERNS[pattern](None, papers["year"], random_stream(0, "papers", run))
            years = papers["year"].where(keys >= np.quantile(keys, 1 - options.dated))
            results[name, pattern, run] = score(papers, papers.assign(year=years))
    table = pd.DataFrame(results).T.groupby(level=[0, 1]).mean()
    print(table.round(3).to_string())
    error, boosting, coverage = table[["error", "boosting", "coverage"]].mean()
    print(f"Error {error:.2f}, {error / boosting:.3f} of boosting's {boosting:.2f}")
    print(f"Coverage {coverage:.1%}")
