"""Where the workflow finds the fly's files."""

from pathlib import Path

DOWNLOADS = {
    "connections": "proofread_connections_783.feather",
    "annotations": "Supplemental_file1_neuron_annotations.tsv",
    "odours": "odour_scenes.csv",
}


def fly_file(results: str, role: str, given: str | None = None) -> str:
    """The user's own file, or else the download."""
    return str(Path(given).expanduser()) if given else f"{results}/downloads/{DOWNLOADS[role]}"
