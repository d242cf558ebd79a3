"""The functions of the fungi network's proteins, from the file of orthologous groups."""

from pathlib import Path

import pandas as pd

FUNCTIONS = {
    "A": "RNA processing",
    "B": "Chromatin",
    "C": "Energy",
    "D": "Cell cycle",
    "E": "Amino acids",
    "F": "Nucleotides",
    "G": "Carbohydrates",
    "H": "Coenzymes",
    "I": "Lipids",
    "J": "Translation",
    "K": "Transcription",
    "L": "Replication, repair",
    "M": "Cell wall",
    "O": "Protein turnover",
    "P": "Inorganic ions",
    "Q": "Secondary metabolites",
    "R": "General prediction",
    "S": "Unknown function",
    "T": "Signalling",
    "U": "Trafficking",
    "V": "Defence",
    "Y": "Nuclear structure",
    "Z": "Cytoskeleton",
    "?": "Not annotated",
}
"""The COG categories that occur, in short."""


def read_functions(path: str | Path) -> pd.DataFrame:
    """A protein's `function` is the first letter of the category of its group at level 1.

    After the count of levels, each level has its count of nodes and then three lines a node: its
    index, id and category; its neighbours; and at each level a count and its members.
    """
    lines = [line.split("\t") for line in Path(path).read_text(encoding="ascii").splitlines()]
    count = int(lines[1][0])
    proteins, groups = lines[2 : 2 + 3 * count], lines[3 + 3 * count :: 3]
    rows = [
        (int(node), protein, groups[int(members[1].split()[1])][2].strip("[]")[0])
        for (node, protein), members in zip(proteins[::3], proteins[2::3], strict=True)
    ]
    return pd.DataFrame(rows, columns=["node", "protein_id", "function"])
