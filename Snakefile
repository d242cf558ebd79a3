# download → parse → features, embeddings → pairs → train → score, restore → tables, figures

import json
import os
import re
import shlex
from functools import cache, partial

from snakemake.settings.types import DeploymentMethod
from snakemake.utils import min_version

from netchron.embeddings import EMBEDDINGS, GTR_EMBEDDINGS
from netchron.core.home import DEMO, HOME, package_alone
from netchron.dating.models import LEARNERS, RANKERS, TRANSFERABLE
from netchron.reproduction import choices
from netchron.workflow import costs
from netchron.workflow.code import code_version
from netchron.workflow.downloads import require_downloads
from netchron.workflow.environments import provide_conda
from netchron.workflow.plan import exit_on_input_error, load_plan

min_version("9.27")

# As a module from a URL, the workflow takes its data files from the installed package.
BASE = Path(str(workflow.current_basedir))
BASE = BASE if BASE.is_dir() else HOME
GIVEN = [Path(file).resolve() for file in workflow.configfiles]
HAS_SETTINGS = GIVEN or Path("config.yaml").exists()

# The demo is the same in any folder, and a folder without settings gets those that ship.
if DEMO not in GIVEN:

    configfile: "config.yaml" if HAS_SETTINGS else f"{BASE}/config.yaml"


report: "rules/captions/workflow.rst"


RESOURCES = f"{BASE}/resources"
DEPLOYMENT = workflow.deployment_settings.deployment_method
USES_CONDA = DeploymentMethod.CONDA in DEPLOYMENT
PLAN = load_plan(config, workflow.configfiles, Path(RESOURCES), USES_CONDA)
CONFIG = PLAN.config
# Every job reads these two, so they must be there even if the user gave neither.
config = config | {"seed": CONFIG.seed, "gtr_backend": CONFIG.gtr_backend}
RESULTS = CONFIG.results
CACHE = f"{RESULTS}/cache/{{network}}"
CATALOGUE = [PLAN.cache_name(name) for name in PLAN.catalogue]
PAPER = PLAN.paper_networks
PAPER_FIGURES = expand("zhang2025_figure{n}", n=[2, 3, 4]) + expand(
    "wang2024_figure{n}", n=range(2, 7)
)
SCORES = f"{RESULTS}/scores"
TABLES = f"{RESULTS}/tables"
FIGURES = f"{RESULTS}/figures"
LOGS = f"{RESULTS}/logs"
TIMINGS = f"{RESULTS}/timings"
GPUS = int(CONFIG.device != "cpu")
# Relative to rules/.
ENVIRONMENT = "../envs/netchron.yaml"
GPU_ENVIRONMENT = ENVIRONMENT  # its torch has CUDA
DGL_ENVIRONMENT = "../envs/dgl-cuda.yaml" if GPUS else "../envs/dgl.yaml"
# The input `dgl` of a rule that runs R, GR or GTR.
DGL = f"{RESULTS}/environments/dgl_python.txt" if CONFIG.gtr_backend == "dgl" else []

if DEPLOYMENT:
    # A conda environment has netchron's dependencies, and gets netchron itself from here.
    shell.prefix(f"set -euo pipefail; export PYTHONPATH={shlex.quote(str(package_alone()))}; ")

if USES_CONDA:
    with exit_on_input_error():
        provide_conda()
    if GPUS:
        # A login node has no GPU, and conda would refuse to install CUDA there.
        os.environ.setdefault("CONDA_OVERRIDE_CUDA", "12.0")

# A training job is sized to have a GPU to itself. In a profile, any --resources would lift this.
if GPUS and "gpu" not in workflow.global_resources:
    workflow.register_resource("gpu", 1)


# On a cluster each job has a GPU of its own, so that limit is not one on them all.
resource_scopes:
    gpu="local",


wildcard_constraints:
    network="[^/]+",
    model="[a-z_]+",
    setting="supervised|source",


onstart:
    check_downloads()


rule all:
    input:
        f"{RESULTS}/report.html",


include: "rules/common.smk"
include: "rules/networks.smk"
include: "rules/features.smk"
include: "rules/embeddings.smk"
include: "rules/training.smk"
include: "rules/scores.smk"
include: "rules/restore.smk"
include: "rules/experiments.smk"
include: "rules/analysis.smk"
include: "rules/drosophila.smk"
include: "rules/tables.smk"
include: "rules/figures.smk"
include: "rules/report.smk"
include: "rules/wider.smk"
include: "rules/pretraining.smk"


if GPUS:

    include: "rules/on_cpu.smk"
