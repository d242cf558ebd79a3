from pathlib import Path

from netchron.dating.models.storage import load_model
from netchron.io.catalogue import read_catalogue
from netchron.io.store import read_topology, read_truth
from netchron.reproduction.benchmark.model_card import card_entry, write_card
from netchron.workflow.job import run_job

with run_job(snakemake):
    given, catalogue = snakemake.input, read_catalogue(Path(snakemake.params.resources))
    models = [load_model(Path(path)) for path in given.models]
    entries = [
        card_entry(row, read_topology(topology), read_truth(dates), models[row.fold - 1])
        for row, topology, dates in zip(
            catalogue.values(), given.topologies, given.dates, strict=True
        )
    ]
    write_card(entries, Path(snakemake.output.card))
