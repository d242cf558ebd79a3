"""Read GraphML and GEXF as a table whose columns are the edges' attributes.

networkx would hold the whole document and then the whole graph. Here only the cells are kept.
igraph 1.0 is about twice as fast, but reads no GEXF, and loses parts of GraphML without a warning:
yEd's labels, edges in nested graphs, an edge's own direction, and the last digits of a `long`.
It also passes over hyperedges and a second graph, which are refused here.
"""

import re
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

import pandas as pd

from netchron.core.errors import InputError
from netchron.io.cells.columns import TIME_NAMES, name_key
from netchron.io.cells.table import NoRowsError, Table
from netchron.io.formats.labels import node_labels
from netchron.io.formats.request import Request
from netchron.io.formats.unpacking import read_bytes
from netchron.io.limits import MAX_TEXT_BYTES, check_shape, check_unpacked

Attributes = dict[str, str]
ENDS = {"node": ("node",), "edge": ("source", "target")}
# Other elements may open within a text: yEd puts some after the words of a label.
FRESH_TEXT = {"data", "default", "NodeLabel", *ENDS}
DIRECTED = ("directed", "true", "1")
FIRST_VALUE = "\0first value"  # no attribute can have this name
LAST_END = "\0last end"
# Gephi writes several as <[1.0, 2.0]; [4.0, 5.0]>, in order.
FIRST_TIME = re.compile(r"[\s<\[(]*(?:-Infinity|([^,;\])>]*))")
LAST_TIME = re.compile(r"([^,\s]*)\s*[\])]\s*>?\s*$")


def read_graph(path: Path, request: Request) -> Table:
    document = _Document(path)
    labels = node_labels(path, document.rows["node"])
    if request.nodes:
        cells = document.cells("node")
        if labels:
            cells["node"] = cells["node"].map(labels).fillna(cells["node"])
        return Table(cells, str(path), "nodes")
    if not document.rows["edge"]:
        raise NoRowsError(f"{path}: no edges; save a graph that has some")
    cells = document.cells("edge")
    if labels:
        for end in ENDS["edge"]:
            cells[end] = cells[end].map(labels).fillna(cells[end])
    return Table(cells, str(path), "edges", directed=document.is_directed)


class _Document:
    """The nodes and edges of either format, each as a dict of texts."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_directed, self.direction = path, True, ""
        self.rows: dict[str, list[Attributes]] = {"node": [], "edge": []}
        self.open: list[tuple[str, Attributes]] = []
        """The nodes and edges that have begun and not ended: a node may hold a graph."""
        self.titles: dict[tuple[str, str], str] = {}
        self.defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
        self.kinds: list[str] = []
        self.title = ""
        self.text: list[str] = []
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._root, self._end
        parser.CharacterDataHandler = self.text.append
        data = memoryview(read_bytes(path))
        try:
            parser.Parse(data, True)
        except InputError:
            raise
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise InputError(f"{path}: not whole XML ({error}); save it again") from error

    def cells(self, kind: str) -> pd.DataFrame:
        rows, defaults = self.rows[kind], self.defaults[kind]
        names = list(dict.fromkeys([*ENDS[kind], *(key for row in rows for key in row), *defaults]))
        check_shape(self.path, len(rows), len(names))
        check_unpacked(self.path, len(rows) * sum(map(len, defaults.values())), MAX_TEXT_BYTES)
        columns = {name: [row.get(name, defaults.get(name)) for row in rows] for name in names}
        cells = pd.DataFrame(columns, pd.RangeIndex(1, len(rows) + 1), dtype="str")
        cells, ends = cells.drop(columns=LAST_END, errors="ignore"), cells.get(LAST_END)
        if any(name_key(name) in TIME_NAMES for name in names):
            return cells
        if {"dated", "bound"} <= set(names):  # netchron's output leaves out an empty attribute
            return cells.assign(time=None)
        if ends is not None and (ends := ends.replace("Infinity", None)).notna().any():
            cells = cells.assign(end_low=ends, end_high=ends)
        return cells.rename(columns={"start": "time"})

    def _refuse(self, problem: str) -> NoReturn:
        raise InputError(f"{self.path}, line {self.parser.CurrentLineNumber}: {problem}")

    def _doctype(self, name: str, system: object, public: object, has_definitions: int) -> None:
        if has_definitions:
            self._refuse("its DOCTYPE defines entities, which may unpack to any size; remove it")

    def _root(self, tag: str, given: Attributes) -> None:
        if tag.rpartition(":")[2] not in ("graphml", "gexf"):
            self._refuse(f"<{tag}> is neither GraphML nor GEXF; save the graph as one of those")
        self.is_gexf = tag.endswith("gexf")
        self.parser.StartElementHandler = self._start

    def _start(self, tag: str, given: Attributes) -> None:
        tag = tag.rpartition(":")[2]
        if tag in FRESH_TEXT:
            self.text.clear()
        if tag in ("data", "attvalue") and self.open:
            kind, row = self.open[-1]
            key = given.get("key") or given.get("for") or given.get("id", "")
            self.title = self.titles.get((kind, key), key)
            if tag == "attvalue":
                self._set(given.get("value", ""))
                self._note_time(row, FIRST_VALUE, _start_of(given))
        elif tag in ENDS:
            self._begin(tag, given)
        elif tag in ("spell", "slice", "timestamp") and self.open:
            self._note_time(self.open[-1][1], "start", given.get("value", _start_of(given)))
            self._note_end(_end_of(given) or "Infinity")
        elif tag in ("key", "attribute"):
            if tag == "key":
                self.kinds = [kind for kind in ENDS if given.get("for", "all") in (kind, "all")]
            key = given.get("id", "")
            self.title = given.get("attr.name") or given.get("title") or key
            self.titles |= {(kind, key): self.title for kind in self.kinds}
        elif tag == "attributes":
            self.kinds = [kind for kind in ENDS if given.get("class") == kind]
        elif tag == "graph" and not self.open:
            if self.direction:
                self._refuse("a second graph; save each in a file of its own")
            self.direction = given.get("edgedefault") or given.get("defaultedgetype", "undirected")
        elif tag == "hyperedge":
            self._refuse("cannot read a hyperedge; give a table of groups, with --group")

    def _note_time(self, row: Attributes, key: str, time: str) -> None:
        if time or key == "start":
            row[key] = min(row.get(key, time), time, key=_time_order)

    def _note_end(self, time: str) -> None:
        kind, row = self.open[-1]
        if time and kind == "edge":
            row[LAST_END] = max(row.get(LAST_END, time), time, key=_time_order)

    def _begin(self, kind: str, given: Attributes) -> None:
        row = {end: given.get("id" if kind == "node" else end, "") for end in ENDS[kind]}
        row |= {name: given[name] for name in ("label", "weight") if name in given}
        if "weight" in row and self.is_gexf:  # Gephi leaves out a weight of 1, the default
            self.defaults[kind].setdefault("weight", "1")
        if start := _start_of(given):
            row["start"] = start
        if kind == "edge":
            self.is_directed &= given.get("directed", given.get("type", self.direction)) in DIRECTED
        self.rows[kind].append(row)
        self.open.append((kind, row))
        if self.is_gexf:
            self._note_end(_end_of(given))

    def _end(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "data" and self.open:
            self._set("".join(self.text).strip())
        elif tag in ENDS:
            row = self.open.pop()[1]
            if FIRST_VALUE in row:  # with no start of its own, it is there once it has a value
                row.setdefault("start", row.pop(FIRST_VALUE))
        elif tag == "NodeLabel" and self.open and (label := "".join(self.text).strip()):  # yEd's
            self.open[-1][1].setdefault("label", label)
        elif tag == "default":
            for kind in self.kinds:
                self.defaults[kind][self.title] = "".join(self.text).strip()

    def _set(self, value: str) -> None:
        kind, row = self.open[-1]
        if value and self.title.lower() not in ENDS[kind]:
            row[self.title] = value


def _start_of(given: Attributes) -> str:
    if (several := given.get("timestamps") or given.get("intervals")) is None:
        start = given.get("start") or given.get("startopen") or given.get("timestamp", "")
        return "" if start == "-Infinity" else start
    found = FIRST_TIME.match(several)
    return (found and found[1]) or ""


def _end_of(given: Attributes) -> str:
    found = "intervals" in given and LAST_TIME.search(given["intervals"])
    return found[1] if found else given.get("end") or given.get("endopen", "")


def _time_order(time: str) -> tuple[float, str]:
    """GEXF's times are numbers, or ISO dates, which sort as text. An open start comes first."""
    try:
        return float(time or "-inf"), ""
    except ValueError:
        return 0, time
