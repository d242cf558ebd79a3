"""Read GML and Pajek files, through igraph."""

import html
import re
import tempfile
import warnings
from pathlib import Path
from typing import Any

import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.spreadsheet import spell_cell
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.formats.labels import node_labels
from netchron.io.formats.request import Request

GML = re.compile(r"(?:[ \t]*(?:(?:#|Creator|Version).*)?\n){0,50}\s*graph\s*\[")
PAJEK = re.compile(r"(?i)(?:[ \t]*(?:(?:%|\*network).*)?\n){0,50}[ \t]*\*vertices\s")
# What igraph would misread or refuse, and its equal that igraph reads. No line changes its number.
PAJEK_SPELLINGS = (
    (r"^[ \t]*\n", "%\n"),  # it would stop at an empty line
    (r"^[ \t]*\*(?:arcs|edges).*(?=(?:\n%.*)*\s*(?:\*|\Z))", "%"),  # an empty section
    (r"^([ \t]*\*\w+)[ \t]+:\d.*", r"\1"),  # the number and the name of a relation
    (r'^([ \t]*\d+[ \t]+"[^"\n]*").*(?= \[\d)', r"\1 0 0 box"),  # a time must follow a shape
    (r"[ \t]\[(\d+)[-\d,* ]*\][ \t]*$", r" time \1"),  # when it is present, as in [5-10,12]
)
PAJEK_EDGES = re.compile(r"^[ \t]*\*edges", re.IGNORECASE | re.MULTILINE)
ENTITY = re.compile(r"&#?\w+;")


def read_gml(path: Path, text: str, request: Request) -> Table:
    # igraph decodes only some entities. So it is made to return them all as they stand.
    graph = _parse(path, text.replace("&", "&amp;"), "gml")
    nodes, edges = (
        {name: [ENTITY.sub(_decoded, cell) for cell in cells] for name, cells in columns.items()}
        for columns in (_attributes(graph.vs), _attributes(graph.es))
    )
    ids = nodes.pop("id", [""] * graph.vcount())
    return _table(path, graph, nodes | {"node": ids}, edges, graph.is_directed(), request)


def read_pajek(path: Path, text: str, request: Request) -> Table:
    for theirs, plain in PAJEK_SPELLINGS:
        text = re.sub(theirs, plain, text, flags=re.IGNORECASE | re.MULTILINE)
    graph = _parse(path, text, "pajek")
    nodes = _attributes(graph.vs) | {"node": [str(node + 1) for node in range(graph.vcount())]}
    # igraph goes by the last section alone.
    directed = graph.is_directed() and not PAJEK_EDGES.search(text)
    return _table(path, graph, nodes, _attributes(graph.es), directed, request)


def _parse(path: Path, text: str, kind: str) -> Any:
    import igraph

    # It reads only from a real file, and warns of each attribute that is about the drawing.
    with tempfile.TemporaryFile() as file, warnings.catch_warnings(action="ignore"):
        file.write(text.encode())
        file.seek(0)
        try:
            return igraph.read(file, format=kind)
        except igraph.InternalError as error:
            cause = re.sub(r"^Error at \S+ |\.? -- .*", "", str(error))
            raise InputError(f"{path}: cannot be read ({cause}); mend it") from error


def _attributes(items: Any) -> dict[str, list[str]]:
    return {
        name: ["" if pd.isna(value) else spell_cell(value) for value in items[name]]
        for name in items.attributes()
        if name.lower() not in ("node", "source", "target")
    }


def _decoded(entity: re.Match[str]) -> str:
    return html.unescape(entity[0])


def _table(
    path: Path,
    graph: Any,
    nodes: dict[str, list[str]],
    edges: dict[str, list[str]],
    directed: bool,
    request: Request,
) -> Table:
    rows = [dict(zip(nodes, row, strict=True)) for row in zip(*nodes.values(), strict=True)]
    labels = node_labels(path, rows)
    names = [labels.get(node, node) for node in nodes.pop("node")]
    if request.nodes:
        cells = pd.DataFrame({"node": names} | nodes, range(1, len(names) + 1), dtype="str")
        return Table(cells, str(path), "nodes")
    if not (pairs := graph.get_edgelist()):
        raise NoRowsError(f"{path}: no edges; save a graph that has some")
    ends = {"source": [names[one] for one, _ in pairs], "target": [names[two] for _, two in pairs]}
    cells = pd.DataFrame(ends | edges, range(1, len(pairs) + 1), dtype="str")
    return Table(cells, str(path), "edges", directed=directed)
