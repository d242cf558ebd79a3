"""What all figures share."""

import io
from collections.abc import Sequence
from string import ascii_lowercase

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure


class NotebookFigure(Figure):
    """A notebook shows a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()


def panels(titles: Sequence[str], columns: int, height: float = 3) -> tuple[Figure, list[Axes]]:
    """A figure with a lettered panel for each title."""
    rows = -(-len(titles) // columns)
    figure = NotebookFigure(figsize=(11, height * rows), layout="constrained")
    axes = [figure.add_subplot(rows, columns, place + 1) for place in range(len(titles))]
    for panel, letter, title in zip(axes, ascii_lowercase, titles, strict=False):
        panel.set_title(f"{letter}   {title}", loc="left", fontsize=10, fontweight="bold")
        panel.spines[["top", "right"]].set_visible(False)
    return figure, axes


def as_svg(figure: Figure) -> bytes:
    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "netchron"}):  # the same bytes on every run
        figure.savefig(
            svg, format="svg", dpi=150, metadata=dict.fromkeys(["Date", "Creator", "Type"])
        )
    return svg.getvalue()
