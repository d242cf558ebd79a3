from netchron.dating.features import Features
from netchron.io.store import write_frame
from netchron.reproduction.experiments.transfer import distance_rows
from netchron.workflow.job import run_job

with run_job(snakemake):
    networks = map(
        Features.from_cache, snakemake.input.topologies, snakemake.input.measures, strict=True
    )
    write_frame(
        distance_rows(snakemake.params.networks, list(networks)), snakemake.output.distances
    )
