"""How a verb describes itself to the command line."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

TABLE = "a .csv, .tsv, .xlsx or .parquet file"
EDGES = "an edge list, or a folder of snapshots"
EDGES_OR_HISTORY = "an edge list, a folder of snapshots, or a history from `restore --save`"


class Argument(NamedTuple):
    """An option of one verb alone. Its value goes to the keyword of the same name."""

    flags: str
    metavar: str
    help: str
    type: Callable[[str], Any] = str
    required: bool = False
    writes: bool = False
    """Whether it names an output, of which the command says that it wrote it."""

    @property
    def keyword(self) -> str:
        return self.flags.split()[-1].lstrip("-").replace("-", "_")


class Command(NamedTuple):
    """The command adds those of the shared options that the function takes."""

    function: Callable[..., Any]
    summary: str
    arguments: Sequence[Argument]
    edges: str = EDGES
    takes_several: bool = False
    show: Callable[[Any], None] | None = None
    """Prints the function's result."""
    draws: bool = False
    """Only then can it import matplotlib."""


CATEGORY_ARGUMENTS = (
    Argument("--categories", "FILE", "a table of nodes and their categories"),
    Argument("--category-column", "C", "which of its columns has the categories"),
)


def output_argument(metavar: str, help: str, required: bool = True) -> Argument:
    return Argument("-o --output", metavar, help, required=required, writes=True)
