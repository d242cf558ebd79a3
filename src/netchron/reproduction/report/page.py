"""The workflow's report: one HTML file that works offline."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from netchron.core.home import HOME
from netchron.io.files import atomic_output
from netchron.reproduction.fly.extent import describe_counts
from netchron.reproduction.tables.zhang import OWN_MEAN, PAPER_MEAN, TITLES, read_rows

OLDEST_SHOWN = 3


def write_page(
    path: Path,
    results: Sequence[Path],
    restored: Iterable[Iterable[Path]],
    settings: Mapping[str, Any],
) -> None:
    """`results` are the tables and figures that were made.

    Each of the `restored` networks has three files: its edges, its answer, and what it printed.
    """
    tables = {file.stem: read_rows(file) for file in results if file.suffix == ".csv"}
    figures = {file.stem: file.read_bytes() for file in results if file.suffix == ".svg"}
    if "zhang2025_table1" in tables:
        from netchron.output.figures.panels import as_svg  # matplotlib is slow to load
        from netchron.reproduction.figures.accuracy import accuracy_figure

        figures["accuracy"] = as_svg(accuracy_figure(tables["zhang2025_table1"]))
    content = {
        "tables": tables,
        "figures": {name: b64encode(svg).decode() for name, svg in figures.items()},
        "captions": {file.stem: _caption(file.stem) for file in results},
        "fly": _went_in(tables["fly_checks"]) if "fly_checks" in tables else None,
        "restored": [_describe(*files) for files in restored],
    }
    credited: dict[str, list[str]] = {}
    for network, credit in settings["credits"].items():
        credited.setdefault(credit, []).append(network)

    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    page = templates.get_template("page.html").render(
        **content, **settings, credited=credited, titles=TITLES, means=(PAPER_MEAN, OWN_MEAN)
    )
    with atomic_output(path) as temporary:
        temporary.write_text(page, encoding="utf-8")


def _caption(name: str) -> str:
    return (HOME / f"rules/captions/{name}.rst").read_text(encoding="utf-8").replace("``", "")


def _went_in(table: pd.DataFrame) -> str:
    return describe_counts(*table[["of_connections", "of_neurons"]].iloc[0])


def _describe(result: Path, answer: Path, summary: Path) -> dict[str, Any]:
    oldest = pd.read_csv(result, nrows=OLDEST_SHOWN, dtype=str, keep_default_na=False)
    lines = summary.read_text(encoding="utf-8").splitlines()
    # The account starts with the input's path, which a shared page need not give away.
    lines = [re.sub(r".*: rows read: (.*)", r"Rows read: \1.", line) for line in lines]
    return {
        "name": result.stem,
        "answer": json.loads(answer.read_text(encoding="utf-8")),
        "printed": lines,
        "oldest": oldest.to_dict("records"),
    }
