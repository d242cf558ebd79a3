"""The headline accuracy, on the real networks."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import netchron
from netchron.io.catalogue import read_catalogue

RESOURCES = Path(__file__).parents[1] / "resources"
NETWORKS = pd.read_csv(RESOURCES / "networks.tsv", sep="\t", index_col="name")


def test_the_pinned_checksums_match_the_files(shared):
    files = pd.DataFrame(file for network in read_catalogue().values() for file in network.files)
    found = [hashlib.sha256((shared / "data" / f).read_bytes()).hexdigest() for f in files["file"]]
    assert len(found) == 46
    assert found == files["checksum"].tolist()


def test_gtr_scores_069_on_the_papers_16_networks(shared):
    names = pd.read_csv(RESOURCES / "zhang2025_table1.tsv", sep="\t")["network"]
    files = [shared / "data" / NETWORKS["file"][name] for name in names]
    scores = [netchron.evaluate(file, time=3, model="gtr", runs=3)["strict"][0] for file in files]
    assert len(scores) == 16
    # From topology alone, much more than this would point to a leak.
    assert 0.69 <= np.mean(scores) < 0.78


def test_the_default_model_is_far_ahead_of_gtr_on_the_papers_16_networks(shared):
    files = [shared / "data" / file for file in NETWORKS.query("set == 'papers'")["file"]]
    scores = pd.concat(netchron.evaluate(file, time=3, runs=3).head(1) for file in files)
    assert len(scores) == 16
    # Three runs leave the means uncertain by 0.007. docs/accuracy.md has those of ten.
    assert scores["strict"].mean() >= 0.775
    assert scores["published"].mean() >= 0.825
    assert 0.75 <= scores["coverage"].mean() <= 0.86


def test_cpnn_comes_close_to_the_published_figures_on_the_small_networks(shared):
    paper = pd.read_csv(RESOURCES / "zhang2025_table1.tsv", sep="\t", index_col="network")["cpnn"]
    names = ["fruit_fly", "complex_networks", "thermodynamics", "ferry", "ants", "weaver", "WTW"]
    files = [shared / "data" / NETWORKS["file"][name] for name in names]
    scores = [netchron.evaluate(f, time=3, model="cpnn", runs=5)["published"][0] for f in files]
    assert np.mean(scores) == pytest.approx(paper[names].mean(), abs=0.02)
