"""Read a file as a table, in the format that its name or its first line gives."""

from pathlib import Path

from netchron.core.errors import InputError
from netchron.io.cells.table import Table
from netchron.io.files import require_file
from netchron.io.formats.columnar import COLUMNAR, read_columnar
from netchron.io.formats.delimited import read_text_table
from netchron.io.formats.edgelists import is_edgelist, read_edgelist
from netchron.io.formats.gml_pajek import GML, PAJEK, read_gml, read_pajek
from netchron.io.formats.graphs import read_graph
from netchron.io.formats.matrices import BANNER, read_matrix_market
from netchron.io.formats.publishers import KONECT, read_konect, with_conventions
from netchron.io.formats.request import Request
from netchron.io.formats.sif import read_sif
from netchron.io.formats.unpacking import read_text, unpacked_name
from netchron.io.formats.workbooks import read_workbook

ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".rar", ".zst")
OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".json", ".paj", ".dot", ".gephi")
WORKBOOKS = (".xlsx", ".xlsm")


def read_table(path: Path, request: Request) -> Table:
    require_file(path)
    suffix = unpacked_name(path).suffix.lower()
    if suffix in ARCHIVES or (suffix in (*COLUMNAR, *WORKBOOKS) and suffix != path.suffix.lower()):
        raise InputError(f"{path}: this is an archive; unpack it, and name the file of edges in it")
    if suffix in OTHER_FORMATS:
        raise InputError(f"{path}: cannot read {suffix} files; save it as CSV, xlsx or GraphML")
    if suffix in (".graphml", ".gexf", ".xml"):
        return read_graph(path, request)
    if suffix in COLUMNAR:
        return read_columnar(path, request)
    if suffix in WORKBOOKS:
        return with_conventions(read_workbook(path, request), request)
    text = read_text(path, request.options.encoding)
    if banner := KONECT.match(text):
        return read_konect(path, banner, request)
    if suffix == ".mtx" or BANNER.match(text):
        return read_matrix_market(path, text, request.options)
    if suffix == ".gml" or GML.match(text):
        return read_gml(path, text, request)
    if PAJEK.match(text):
        return read_pajek(path, text, request)
    if suffix == ".sif":
        return read_sif(path, text, request)
    if is_edgelist(text, request.options):
        return read_edgelist(path, text)
    if text.startswith(("<?xml", "<graphml", "<gexf")):
        raise InputError(f"{path}: this is XML; give it as a file that ends in .graphml or .gexf")
    return with_conventions(read_text_table(path, text, request), request)
