"""`netchron workflow`: Snakemake on the workflow that ships with the package, in any folder."""

import os
import runpy
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from netchron.core.home import DEMO, HOME

HELP = f"""usage: netchron workflow [--demo] [SNAKEMAKE ARGS]

Run the workflow in this folder, with the settings in ./config.yaml. Without that file, it
downloads the two papers' networks, about 1 GB, and reproduces their tables and figures.

  --demo             six networks that need no download; writes results/demo/report.html
  --dry-run          list the jobs, and run none
  --cores N          (default: all)
  --config runs=1    change a setting for this run
  --sdm conda        run the jobs in conda environments
  --profile slurm    submit the jobs to Slurm; slurm-gpu trains on its GPUs
  --report FILE      after a run: Snakemake's report of every table and figure

Any other argument goes to Snakemake too; see `snakemake --help`.
For settings to start from, copy {HOME / "config.yaml"}"""


def main(arguments: Sequence[str]) -> None:
    if {"-h", "--help"} & set(arguments):
        print(HELP)
        sys.exit(0)
    _require("snakemake", "workflow")
    sys.argv[1:] = snakemake_arguments(arguments)
    runpy.run_module("snakemake", run_name="__main__")


def snakemake_arguments(arguments: Sequence[str]) -> list[str]:
    passed = [part for each in arguments if each != "--demo" for part in _split(each)]
    for place, name in enumerate(passed[1:], 1):
        if passed[place - 1] == "--profile":
            passed[place] = _find_profile(name)
    # Of an option that is given twice, Snakemake keeps the last.
    first = []
    if "--demo" in arguments:
        first += ["--configfile", str(DEMO)]
        for place in reversed(range(len(passed))):
            if passed[place] in ("--configfile", "--configfiles"):
                passed.insert(place + 1, str(DEMO))
    sets_cores = any(each.startswith(("-j", "--jobs", "--profile")) for each in passed)
    if not sets_cores and not os.environ.get("SNAKEMAKE_PROFILE"):
        first += ["--cores", "all"]
    return [*first, "--snakefile", str(HOME / "Snakefile"), *passed]


def _split(argument: str) -> list[str]:
    is_joined = argument.startswith(("--profile=", "--configfile=", "--configfiles="))
    return argument.split("=", 1) if is_joined else [argument]


def _find_profile(name: str) -> str:
    """Ours, for `slurm` or `profiles/slurm`, unless the user has a profile of that name."""
    from platformdirs import site_config_path, user_config_path

    folder = HOME / "profiles" / name.removeprefix("profiles/")
    searched = Path(), user_config_path("snakemake"), site_config_path("snakemake")
    if not folder.is_dir() or any(any((each / name).glob("*.yaml")) for each in searched):
        return name
    if folder.name.startswith("slurm"):
        _require("snakemake_executor_plugin_slurm", "slurm")
    return str(folder)


def _require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        print(
            f"netchron: {module} is not installed; install netchron[{extra}], "
            f"as with `pip install '.[{extra}]'` in a checkout",
            file=sys.stderr,
        )
        sys.exit(2)
