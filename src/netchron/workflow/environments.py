"""Which software the jobs run on: GTR's backend, the embedding engines, and conda itself."""

import os
import shutil
import subprocess
import sys

from netchron.core.errors import InputError
from netchron.core.home import STATE
from netchron.workflow.config import Config

CONDA_PACKAGE = "conda=26.7"


def resolve_environments(config: Config, uses_conda: bool) -> Config:
    """Return `config` with its `gtr_backend` settled, or refuse one that no job could run with."""
    for name, embedding in config.embeddings.items():
        if embedding.engine != "netchron" and not uses_conda:
            raise InputError(
                f"config.yaml, embeddings.{name}: {embedding.engine} needs an environment of its "
                "own; add --sdm conda"
            )
    has_dgl = uses_conda or config.dgl_python is not None
    backend = config.gtr_backend or ("dgl" if has_dgl else "torch")
    if backend == "dgl" and not has_dgl:
        raise InputError(
            "config.yaml, gtr_backend: DGL has no build for this Python; add --sdm conda, name a "
            "Python that has DGL as dgl_python, or set gtr_backend: torch"
        )
    # Path would turn "./python" into "python", which names a program on the PATH.
    python = config.dgl_python and os.path.expanduser(config.dgl_python)  # noqa: PTH111
    if backend == "dgl" and python and not shutil.which(python):
        raise InputError(
            f"config.yaml, dgl_python: {python} is no program; correct it, or leave it out and "
            "add --sdm conda"
        )
    return config.model_copy(update={"gtr_backend": backend, "dgl_python": python})


def provide_conda() -> None:
    """Where micromamba alone is installed, install conda with it and put that on the PATH.

    Snakemake builds and activates environments only through a `conda` executable.
    """
    # The shell function of `micromamba shell init` names its executable in MAMBA_EXE.
    micromamba = shutil.which("micromamba") or os.environ.get("MAMBA_EXE")
    if shutil.which("conda") or not micromamba:
        return
    prefix = (STATE / "conda").absolute()
    settings = prefix / ".condarc"  # written last, so that it marks a complete install
    if not settings.exists():
        print(f"netchron: installing conda in {STATE / 'conda'}", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        options = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
        command = [micromamba, "create", *options, "--prefix", str(prefix), CONDA_PACKAGE]
        if exit_status := subprocess.run(command, stdout=sys.stderr, check=False).returncode:
            raise InputError(
                f"micromamba could not install {CONDA_PACKAGE} (exit status {exit_status}); "
                "try again, install conda yourself, or leave out --sdm conda"
            )
        settings.write_text("channel_priority: strict\n")
    os.environ["PATH"] += f"{os.pathsep}{prefix / 'condabin'}"
