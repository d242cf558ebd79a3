"""A history's growth: its tables, what they show, and their files."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
lazy from matplotlib.figure import Figure

from netchron.analysis.growth.courses import RANDOM, RESTORED
from netchron.analysis.growth.cuts import MAX_CUTS
from netchron.analysis.growth.study import Study
from netchron.analysis.growth.trends import differs, spell_band
from netchron.core.errors import InputError
from netchron.core.paths import STANDARD
from netchron.dating.restoration.summary import Note
from netchron.io.files import atomic_output
from netchron.io.nodes.categories import read_categories
from netchron.io.options import Column
from netchron.output.tables import check_table_output, write_result

if TYPE_CHECKING:
    from netchron.history.history import History

TABLES = ("curves", "trends", "attachment", "power")
CATEGORY_TABLES = ("categories", "category_nodes", "category_links")
NAMED_CATEGORIES, FEWEST_TO_NAME = 3, 10


class GrowthTables(dict[str, pd.DataFrame]):
    """The tables of a network's growth, by name."""

    caveat: str | None
    """Why no trend is claimed, if there is too little to go on."""
    summary: list[Note]
    """The notes, each with whether it warns, for netchron's own use."""

    @property
    def notes(self) -> list[str]:
        """What the command prints: how far to trust the restoration, and then the findings."""
        return [note.text for note in self.summary]

    def plot(self) -> Figure:
        """Draw the attachment function and the curves, with their bands.

        Returns
        -------
        matplotlib.figure.Figure
            The one that the command writes as growth.svg.
        """
        from netchron.output.figures.growth import growth_figure

        with _figure_style():
            return growth_figure(self, self.caveat)

    def plot_categories(self) -> Figure:
        """Draw when the nodes of the ten largest categories joined, and how they linked.

        Returns
        -------
        matplotlib.figure.Figure
            The one that the command writes as categories.svg.
        """
        from netchron.output.figures.categories import category_figure

        if "categories" not in self:
            raise InputError("there are no categories to draw; give growth its `categories`")
        with _figure_style():
            return category_figure(self, self.caveat)


def check_request(categories: Any, category_column: Column | None, cuts: int) -> None:
    if not 1 <= cuts <= MAX_CUTS:
        raise InputError(f"cannot measure at {cuts:,} cuts; give --cuts from 1 to {MAX_CUTS}")
    if categories is None and category_column is not None:
        raise InputError("--category-column needs a table; name it with --categories")


def check_folder(folder: Path, has_categories: bool, inputs: list[object]) -> None:
    if folder == STANDARD:
        raise InputError("-: growth writes several files; name a folder to write in")
    if folder.is_file():
        raise InputError(f"{folder}: this is a file; name a folder to write in")
    for name in TABLES + CATEGORY_TABLES * has_categories:
        check_table_output(folder / f"{name}.csv", inputs)


def measure_growth(
    history: History, categories: Any, category_column: Column | None, cuts: int, encoding: str
) -> GrowthTables:
    check_request(categories, category_column, cuts)
    if categories is not None:
        categories = read_categories(categories, history.network, category_column, encoding)
    with history.computing():
        study = Study(history.sampler(), cuts, categories)
        tables = GrowthTables({name: getattr(study, name) for name in TABLES})
        if categories is not None:
            tables |= study.category_tables(categories)
    findings = [Note(study.caveat, warns=True)] if study.caveat else _findings(study, tables)
    tables.summary, tables.caveat = [*history.summary(), *findings], study.caveat
    return tables


def _findings(study: Study, tables: Mapping[str, pd.DataFrame]) -> Iterator[Note]:
    yield from map(Note, study.trends["verdict"])
    powers = study.power.dropna().set_index("order").filter(like="power")
    if RESTORED in powers.index:
        listed = ", ".join(
            f"{order} {spell_band(power, low, high, 2)}"
            for order, power, low, high in powers.itertuples()
        )
        is_found = differs(study.powers[study.best_known], study.powers[RANDOM])
        yield Note(
            f"After edge {study.start:,}, a node's gain grows with its degree to the power: "
            f"{listed}. The {study.best_known} power "
            f"{'differs' if is_found else 'cannot be told'} from that of a random order."
        )
    if "categories" in tables:
        yield from _first_and_last(tables["categories"].query(f"nodes >= {FEWEST_TO_NAME}"))


def _first_and_last(arrivals: pd.DataFrame) -> Iterator[Note]:
    """Only those whose bands lie clear of all that are named at the other end.

    No date can vouch for an order within itself, so their times must differ too.
    """
    for count in range(min(NAMED_CATEGORIES, len(arrivals) // 2), 0, -1):
        first, last = arrivals[:count], arrivals[-count:]
        is_tied = first["time"].isin(last["time"].dropna()).any()
        if first["position_high"].max() < last["position_low"].min() and not is_tied:
            yield Note(
                f"Of the categories with {FEWEST_TO_NAME} nodes or more, the first to join are "
                f"{'; '.join(first['category'])}. The last are {'; '.join(last['category'])}."
            )
            return


def write_growth(tables: GrowthTables, folder: Path) -> None:
    from netchron.output.figures.panels import as_svg

    with _figure_style():
        drawings = {"growth": as_svg(tables.plot())}
        if "categories" in tables:
            drawings["categories"] = as_svg(tables.plot_categories())
    for name, svg in drawings.items():
        with atomic_output(folder / f"{name}.svg") as temporary:
            temporary.write_bytes(svg)
    for name, table in tables.items():
        write_result(table, folder / f"{name}.csv")


@contextmanager
def _figure_style() -> Iterator[None]:
    import matplotlib  # it is slow to import, and the tables alone need none

    # A user's category may hold a $, which is no mathematics, or letters that our font lacks.
    style: dict[Any, Any] = {"text.parse_math": False, "svg.fonttype": "none"}
    style |= {"font.size": 9, "legend.frameon": False}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield
