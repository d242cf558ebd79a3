"""Run the tutorial and the guides as they are written, and hold them to what they show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

DOCS = Path(__file__).parents[1] / "docs"
NUMBER = r"-?\d+(?:\.\d+)?"


def follow(page, folder):
    """Run a page's code. What that prints must be what its blocks of text show."""
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    shells = {"python": [sys.executable, "-c"], "sh": ["bash", "-ec"]}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = messages = ""
    for language, code in blocks:
        if language in shells:
            done = subprocess.run(
                [*shells[language], code],
                cwd=folder,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
                check=False,
            )
            assert done.returncode == 0, done.stderr
            printed, messages = printed + done.stdout, messages + done.stderr

    shown = "".join(text for language, text in blocks if language == "text")
    assert shown
    assert re.sub(NUMBER, "0", printed).split() == re.sub(NUMBER, "0", shown).split(), printed
    for ours, theirs in zip(re.findall(NUMBER, printed), re.findall(NUMBER, shown), strict=True):
        # Another machine may round otherwise. A share of a year would let any year pass.
        leeway = {"rel": 0.03, "abs": 0.03} if "." in theirs else {"abs": 2}
        assert float(ours) == pytest.approx(float(theirs), **leeway), printed
    return dict(blocks), messages


@pytest.mark.parametrize("guide", sorted(DOCS.glob("guides/*.md")), ids=lambda guide: guide.stem)
def test_a_guide_prints_what_it_shows(guide, tmp_path):
    follow(guide, tmp_path)


def test_the_tutorial_runs_and_its_finding_holds(tmp_path):
    shown, messages = follow(DOCS / "tutorial.md", tmp_path)
    assert (tmp_path / "college.csv").read_text().startswith(shown["csv"])
    assert "nodes: 861; dated edges: 806" in messages
    assert float(re.search(r"\d\.\d+", messages)[0]) == pytest.approx(0.81, abs=0.02)
    assert "How college.csv grew" in (tmp_path / "college.html").read_text("utf-8")
    assert (tmp_path / "growth/growth.svg").exists()
    assert len(pd.read_csv(tmp_path / "next.csv")) == 10
    assert nx.read_gexf(tmp_path / "college.gexf").size() == 4032
