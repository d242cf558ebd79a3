"""Write a restored history as GEXF, for Gephi's timeline, or as GraphML, for Cytoscape.

networkx and igraph would first hold the whole graph as objects. Here Arrow spells the lines a
block at a time, so millions of edges need little memory.
"""

import logging
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from netchron.io.files import atomic_output

log = logging.getLogger(__name__)

GRAPH_FORMATS = (".gexf", ".graphml")
NAME_COLUMNS = ("node", "source", "target")
ROWS_PER_BLOCK = 20_000
MIN_DAYS = 100
"""Over a history this long, days are fine enough for a timeline."""
# A parser turns a bare tab or line break in an attribute into a space.
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    character: f"&#{ord(character)};" for character in "\t\n\r"
}
NOT_IN_XML = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in ENTITIES]
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_graph(
    nodes: pa.Table, edges: pa.Table, whole: tuple[pa.Table, ...], directed: bool, path: Path
) -> None:
    """The tables are those of `restore`, and their columns become attributes of the same names.

    `whole` has the `time` and `position` of nodes, edges and ends in one whole history, for GEXF.
    """
    nodes, edges = _escape_texts(nodes, edges)
    spell = partial(_gexf, whole) if path.suffix.lower() == ".gexf" else _graphml
    with (
        atomic_output(path) as temporary,
        temporary.open("w", encoding="utf-8", newline="\n") as file,
    ):
        file.writelines(spell(nodes, edges, "directed" if directed else "undirected"))


def _graphml(nodes: pa.Table, edges: pa.Table, direction: str) -> Iterator[str]:
    nodes = nodes.append_column("name", nodes["node"])  # what Cytoscape and igraph call a node
    yield DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for kind, table in (("node", nodes), ("edge", edges)):
        for name, type_ in _attributes(table).items():
            key = _key(kind, name)
            yield f'<key id="{key}" for="{kind}" attr.name="{name}" attr.type="{type_}"/>\n'
    yield f'<graph edgedefault="{direction}">\n'
    for kind, table, opening in (
        ("node", nodes, '<node id="{node}">'),
        ("edge", edges, '<edge source="{source}" target="{target}">'),
    ):
        data = [f'<data key="{_key(kind, name)}">{{{name}}}</data>' for name in _attributes(table)]
        yield from _lines(table, opening, *data, f"</{kind}>\n")
    yield "</graph>\n</graphml>\n"


def _key(kind: str, name: str) -> str:
    """An id in GraphML has no spaces or signs."""
    return re.sub(r"\W", lambda sign: f".{ord(sign[0])}.", f"{kind}_{name}", flags=re.ASCII)


def _gexf(
    whole: tuple[pa.Table, ...], nodes: pa.Table, edges: pa.Table, direction: str
) -> Iterator[str]:
    time_format, (node_starts, edge_starts, edge_ends) = _timeline(*whole)
    yield DECLARATION + '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield f'<graph mode="dynamic" timeformat="{time_format}" defaultedgetype="{direction}">\n'
    for kind, table in (("node", nodes), ("edge", edges)):
        yield f'<attributes class="{kind}" mode="static">\n'
        for name, type_ in _attributes(table).items():
            yield f'<attribute id="{name}" title="{name}" type="{type_}"/>\n'
        yield "</attributes>\n"
    nodes = nodes.append_column("start", node_starts)
    edges = edges.append_column("start", edge_starts).append_column("end", edge_ends)
    for kind, table, opening in (
        ("node", nodes, ['<node id="{node}" label="{node}"']),
        ("edge", edges, ['<edge id="{rank}" source="{source}" target="{target}"', ' end="{end}"']),
    ):
        values = [f'<attvalue for="{name}" value="{{{name}}}"/>' for name in _attributes(table)]
        yield f"<{kind}s>\n"
        yield from _lines(
            table, *opening, ' start="{start}"><attvalues>', *values, f"</attvalues></{kind}>\n"
        )
        yield f"</{kind}s>\n"
    yield "</graph>\n</gexf>\n"


def _timeline(
    nodes: pa.Table, edges: pa.Table, ends: pa.Table
) -> tuple[str, list[pa.ChunkedArray]]:
    """GEXF's `timeformat`, and the times of all three, or else their positions."""
    starts, type_ = [nodes["time"], edges["time"], ends["time"]], edges["time"].type
    if _is_text(type_) or edges["time"].null_count or len(edges["time"].unique()) < 2:
        return "double", [nodes["position"], edges["position"], ends["position"]]
    if pa.types.is_timestamp(type_):  # GEXF has a format for these, but networkx cannot read it
        days = pc.days_between(pc.min(edges["time"]), pc.max(edges["time"])).as_py()
        per_second = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[type_.unit]
        starts = [
            pc.divide(times.cast(pa.int64()).cast(pa.float64(), safe=False), per_second)
            if days < MIN_DAYS
            else times.cast(pa.date32())
            for times in starts
        ]
    return "date" if pa.types.is_date(starts[0].type) else "double", starts


def _attributes(table: pa.Table) -> dict[str, str]:
    """The type of each column that has a value. Both formats spell the types alike."""
    types = {pa.bool_(): "boolean", pa.int64(): "long", pa.float64(): "double"}
    return {
        name: types.get(column.type, "string")
        for name, column in zip(table.column_names, table.columns, strict=True)
        if name not in (*NAME_COLUMNS, "start", "end") and column.null_count < len(column)
    }


def _lines(table: pa.Table, *templates: str) -> Iterator[str]:
    """Fill in the `{column}`s for each row. A template is left out where its value is missing."""
    for block in table.to_batches(ROWS_PER_BLOCK):
        filled = []
        for template in templates:
            pieces = template.replace("}", "{").split("{")
            pieces[1::2] = [block[name].cast(pa.string()) for name in pieces[1::2]]
            filled.append(pc.binary_join_element_wise(*pieces, ""))
        yield "".join(pc.binary_join_element_wise(*filled, "", null_handling="skip").to_pylist())


def _is_text(type_: pa.DataType) -> bool:
    return pa.types.is_string(type_) or pa.types.is_large_string(type_)


def _escape_texts(nodes: pa.Table, edges: pa.Table) -> tuple[pa.Table, pa.Table]:
    texts = [column for column in (*nodes.columns, *edges.columns[2:]) if _is_text(column.type)]
    characters = set().union(
        *nodes.column_names,
        *edges.column_names,
        *("".join(column.unique().drop_null().to_pylist()) for column in texts),
    )
    spellings = ENTITIES
    if illegal := characters.intersection(NOT_IN_XML):
        log.warning(
            "XML cannot hold the control characters in some names. They are spelled as in "
            r"\u0001, and each \ is doubled so that no two names become one."
        )
        spellings = {"\\": "\\\\"} | {each: f"\\u{ord(each):04x}" for each in illegal} | ENTITIES
    translation = str.maketrans(spellings)

    def escape(column: pa.ChunkedArray) -> pa.ChunkedArray:
        if not _is_text(column.type):
            return column
        encoded = column.combine_chunks().dictionary_encode()
        distinct = [text.translate(translation) for text in encoded.dictionary.to_pylist()]
        return pa.chunked_array([pa.array(distinct, pa.large_string()).take(encoded.indices)])

    in_names = translation | {ord(brace): f"&#{ord(brace)};" for brace in "{}"}  # see `_lines`
    nodes, edges = (
        pa.table({name.translate(in_names): escape(table[name]) for name in table.column_names})
        for table in (nodes, edges)
    )
    return nodes, edges
