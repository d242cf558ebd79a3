"""Store a figure and the verdicts on it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from netchron.io.files import atomic_output
from netchron.io.store import write_frame
from netchron.output.figures.panels import as_svg
from netchron.reproduction.claims import Claim, verdict_rows

STYLE: dict[Any, Any] = {"font.size": 9, "legend.fontsize": 8, "legend.frameon": False}


def save_drawing(draw: Callable[[], tuple[Figure, list[Claim]]], svg: str, verdicts: str) -> None:
    with matplotlib.rc_context(STYLE):
        figure, claims = draw()
    save_figure(lambda: figure, svg)
    write_frame(verdict_rows(Path(svg).stem, claims), verdicts)


def save_figure(draw: Callable[[], Figure], svg: str) -> None:
    with matplotlib.rc_context(STYLE), atomic_output(Path(svg)) as temporary:
        temporary.write_bytes(as_svg(draw()))
