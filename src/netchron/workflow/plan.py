"""Which networks the workflow works on, and where each comes from. The rules ask here."""

import re
import sys
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from netchron.core.errors import InputError
from netchron.core.kinds import KINDS
from netchron.dating.models import LEARNERS, RANKERS, TRANSFERABLE
from netchron.embeddings import CPNN_EMBEDDINGS, complete_settings
from netchron.io.catalogue import FULL, ROWS, Benchmark, read_catalogue, read_pinned
from netchron.io.files import require_file, snapshot_files
from netchron.io.options import ReadOptions
from netchron.reproduction.choices import PAPER_FLY_SOURCE, SYNTHETIC, TABLE_SHARES
from netchron.workflow.config import (
    NEAREST,
    Config,
    Embedding,
    NetworkEntry,
    parse_config,
    refuse_misread_yaml,
)
from netchron.workflow.environments import resolve_environments

WRITTEN = ("restored", "growth", "links", "tables", "figures", "scores", "wider", "logs", "timings")
"""The folders of results whose names a user's own might have too."""


def load_plan(
    settings: dict[str, Any], files: Iterable[str | Path], resources: Path, uses_conda: bool
) -> Plan:
    """The plan, or one line about a mistake in the settings before any job has run."""
    with exit_on_input_error():
        for file in files:
            refuse_misread_yaml(Path(file))
        return Plan(resolve_environments(parse_config(settings), uses_conda), resources)


@contextmanager
def exit_on_input_error() -> Iterator[None]:
    """Snakemake would print a traceback around the message."""
    try:
        yield
    except InputError as error:
        print(f"netchron: {error}", file=sys.stderr)
        sys.exit(2)


def require_inputs(paths: Iterable[str]) -> None:
    """Refuse the user's files if any cannot be an input, and name all those that are missing."""
    files = {path: Path(path).expanduser() for path in paths}
    if missing := [path for path, file in files.items() if not file.exists()]:
        raise InputError(
            f"{', '.join(missing)}: no such file; put it there, correct its path in config.yaml, "
            "or remove the entry that names it"
        )
    for path, file in files.items():
        require_file(file)
        if re.search(r"\{.*\}", str(file)):
            raise InputError(f"{path}: Snakemake takes braces in a path for a wildcard; rename it")


def refuse_overwritten(config: Config, path: str | None) -> None:
    """Snakemake deletes a job's outputs before it runs the job, whoever put them there."""
    given = Path(path or "/").expanduser().resolve()
    for folder in WRITTEN:
        if given.is_relative_to(Path(config.results, folder).resolve()):
            raise InputError(
                f"{path}: the workflow writes in {Path(config.results, folder)}, and could delete "
                "it; move it out, or change `results`"
            )


class Plan:
    def __init__(self, config: Config, resources: Path) -> None:
        self.config = config
        self.catalogue = read_catalogue(resources)
        """The benchmark networks by name, whether or not the config asks for them."""
        self._benchmarks = read_catalogue(resources, full=True)
        self.downloads = {
            Path(file).name: {"file": file, "url": url, "checksum": checksum}
            for file, _, checksum, url in read_pinned(resources)
        }
        """Where each download comes from, by its name."""
        self.networks = {name: self._benchmark_entry(name) for name in config.benchmark}
        connectome = config.drosophila.connections, config.drosophila.annotations
        inputs = list(filter(None, connectome))
        for name, entry in config.networks.items():
            # Some file systems take names that differ only in case for the same.
            if name.casefold() in map(str.casefold, self.networks):
                raise InputError(f"config.yaml, networks.{name}: the name is taken; choose another")
            self.networks[name] = entry
            inputs += self.files(name) if entry.path else self._node_files(name)
            inputs += [*self.model_files(name), *filter(None, [entry.categories])]
            refuse_overwritten(config, entry.path)
            if not all(Path(path).is_file() for path in self.model_files(name)):
                raise InputError(
                    f"config.yaml, networks.{name}.model: {entry.model} is no file, "
                    f"and not one of {', '.join(RANKERS)}"
                )
        require_inputs(inputs)
        for path in inputs:
            refuse_overwritten(config, path)

        self.evaluated = [name for name, entry in self.networks.items() if entry.evaluate]
        self.transferred = [name for name in self.evaluated if self.sources(name)]
        self.kinds = {name: self.networks[name].kind or "" for name in self.evaluated}
        self.credits = {name: entry.credit for name, entry in self.networks.items() if entry.credit}
        # Any other network of the catalogue is built when a rule asks for it.
        for name in self._benchmarks:
            self.networks.setdefault(self.cache_name(name), self._benchmark_entry(name))
        for name, growth in SYNTHETIC.items():
            self.networks[self.cache_name(name)] = NetworkEntry(**growth)

        papers = [name for name, row in self.catalogue.items() if row.set == "papers"]
        self.paper_networks = [name for name in dict.fromkeys(config.benchmark) if name in papers]
        """Those of Zhang et al.'s 16 that the config asks for."""
        is_whole = len(self.paper_networks) == len(papers) and {*LEARNERS} <= {*config.models}
        self.compares_with_papers = self._unlike_the_papers() is None
        """Whether Figure 4 shows the papers' networks, with verdicts, or all evaluated ones."""
        self.reproduces = is_whole and self.compares_with_papers
        """Whether the default target goes on to the figures, the audit and the verdicts."""
        self.transfer_sources = {
            name: self._find_sources(f"networks.{name}", entry.transfer_from, name)
            for name, entry in config.networks.items()
            if entry.transfer_from
        }
        """For each network with `transfer_from`, the networks among which its source is chosen."""
        needed = {self.networks[name].transfer_model for name in self.transfer_sources}
        self.transfer_models = [m for m in TRANSFERABLE if m in {"gtr", *config.models, *needed}]

        fly_source = config.drosophila.transfer_from
        sources = [self.cache_name(PAPER_FLY_SOURCE), *self.paper_networks]
        if fly_source:
            sources = [*self._find_sources("drosophila", fly_source), *self.evaluated]
        self.fly_sources = list(dict.fromkeys(sources))
        """The networks that GTR learns from for the fly. The one that is named comes first."""
        self.fly_source_name = None if fly_source == NEAREST else fly_source or PAPER_FLY_SOURCE

    def require_papers(self, wildcards: object) -> list[str]:
        """An input function with no files, for rules that compare with the papers."""
        with exit_on_input_error():
            if problem := self._unlike_the_papers():
                raise InputError(f"config.yaml: to compare with the papers, {problem}")
        return []

    def require_two_networks(self, wildcards: object) -> list[str]:
        """An input function with no files, for rules that transfer between evaluated networks."""
        with exit_on_input_error():
            if len(self.evaluated) < 2:
                raise InputError(
                    f"config.yaml: transfer needs two evaluated networks, not {len(self.evaluated)}"
                    "; give dated networks evaluate: true, or list some under benchmark"
                )
        return []

    def get_compared_sources(self, embedding: str) -> dict[str, list[str]]:
        """Return the networks that GTR is transferred to on `embedding`, each with its sources.

        The papers' networks keep to each other, so that adding a network changes no verdict. Nor
        does it add to their cost, unless the user asks for it: only the node measures are cheap.
        """
        papers = self.paper_networks if self.compares_with_papers else []
        takes_all = embedding == "topological" or self.config.compare_embeddings or not papers
        targets = self.evaluated if takes_all else papers
        pools = {name: papers if name in papers else targets for name in targets}
        return {name: [each for each in pool if each != name] for name, pool in pools.items()}

    def _find_sources(self, key: str, source: str, target: str | None = None) -> list[str]:
        """Return the candidates for `transfer_from: source`, which stands under `key`."""
        prefix = f"config.yaml, {key}.transfer_from"
        if source == NEAREST:
            if NEAREST in self.config.networks:
                raise InputError(f"{prefix}: a network is named {NEAREST}; rename it")
            if not (candidates := [name for name in self.evaluated if name != target]):
                raise InputError(
                    f"{prefix}: {NEAREST} chooses among the other evaluated networks, and there "
                    "is none; give dated networks evaluate: true, or name one"
                )
            return candidates
        known = [name for name in (*self.config.networks, *self.catalogue) if name != target]
        if source not in known:
            names = ", ".join(get_close_matches(source, known) or known)
            raise InputError(f"{prefix}: no other network {source!r}; use {NEAREST}, or {names}")
        return [source if source in self.config.networks else self.cache_name(source)]

    def _unlike_the_papers(self) -> str | None:
        if (self.config.dated, self.config.transfer_dated) != TABLE_SHARES:
            return "keep dated: {} and transfer_dated: {}".format(*TABLE_SHARES)
        if len({self.kinds[name] for name in self.paper_networks}) == len(self.paper_networks):
            return "list at least two of their networks of one kind under benchmark"
        return None

    def told_kind(self, name: str) -> str | None:
        """Any word may group networks for transfer, but a model is told only one that it knows."""
        kind = (self.networks[name].kind or "").lower()
        return kind if kind in KINDS else None

    def runs(self, model: str) -> int:
        return self.config.runs.costly if model in ("cpnn", "spread") else self.config.runs.tables

    def engine(self, embedding: str) -> str:
        return self.config.embeddings.get(embedding, Embedding()).engine

    def embedding_settings(self, embedding: str) -> dict[str, float]:
        given = self.config.embeddings.get(embedding, Embedding()).model_extra
        return complete_settings(embedding, given or {})

    def cached(self, network: str, model: str) -> dict[str, Any]:
        """The files of a network that a model reads. `cached_features` opens them."""
        folder = f"{self.config.results}/cache/{network}"
        files: dict[str, Any] = {"topology": f"{folder}/topology.parquet"}
        if model == "cpnn":
            embeddings = [f"{folder}/embeddings/{name}.parquet" for name in CPNN_EMBEDDINGS]
            return files | {"edges": f"{folder}/edge_measures.parquet", "embeddings": embeddings}
        return files | {"measures": f"{folder}/node_measures.parquet"}

    def cache_name(self, name: str) -> str:
        """What the rules call a network of the catalogue: its name, unless the user's has that."""
        is_taken = name.casefold() in map(str.casefold, self.config.networks)
        return f"{name}.catalogue" if is_taken else name

    def richest(self, name: str) -> str:
        """A network of the catalogue with whatever direction and weights it has."""
        return self.cache_name(name + FULL if name + FULL in self._benchmarks else name)

    def outside_fold(self, model: str) -> list[Benchmark]:
        """The networks that a shipped model, `all` or such as `without_2`, learns from."""
        return [row for row in self.catalogue.values() if model != f"without_{row.fold}"]

    def pretraining_files(self, model: str) -> dict[str, list[str]]:
        cache = f"{self.config.results}/cache"
        folders = [f"{cache}/{self.richest(row.name)}" for row in self.outside_fold(model)]
        return {
            "topologies": [f"{folder}/topology.parquet" for folder in folders],
            "dates": [f"{folder}/dates.parquet" for folder in folders],
        }

    def downloaded(self, name: str) -> list[str]:
        """The files of a network of the catalogue."""
        names = [Path(pinned.file).name for pinned in self._benchmarks[name].files]
        return [f"{self.config.results}/downloads/{name}" for name in names]

    def path(self, name: str) -> str:
        """The network's file, or its folder of snapshots."""
        entry = self.networks[name]
        if entry.path is None:
            return f"{self.config.results}/generated/{name}.parquet"
        if entry.package is None:
            return str(Path(entry.path).expanduser())
        package = find_spec(entry.package)
        if package is None or package.origin is None:
            raise InputError(f"config.yaml, networks.{name}: install the package {entry.package}")
        return str(Path(package.origin).parent / entry.path)

    def files(self, name: str) -> list[str]:
        """The files whose change calls for a new run. A folder's own time misses an edit."""
        path = Path(self.path(name))
        edges = snapshot_files(path) if path.is_dir() else [path]
        return [*map(str, edges), *self._node_files(name)]

    def model_files(self, name: str) -> list[str]:
        model = self.networks[name].model
        return [] if model is None or model.lower() in RANKERS else [str(Path(model).expanduser())]

    def get_model_inputs(self, name: str) -> dict[str, Any]:
        """Return the files that `choose_model` reads to restore the network `name`."""
        if not (sources := self.transfer_sources.get(name)):
            return {"model": self.model_files(name)}
        model, cache = self.networks[name].transfer_model, f"{self.config.results}/cache"
        files = {"model": [f"{cache}/{source}/sources/{model}.safetensors" for source in sources]}
        if len(sources) == 1:
            return files
        cached = [self.cached(source, model) for source in sources]
        return {
            **files,
            **self.cached(name, model),
            "source_topologies": [each["topology"] for each in cached],
            "source_measures": [each["measures"] for each in cached],
        }

    def may_use(self, name: str, models: Container[str]) -> bool:
        """Whether one of these learners may restore the network. A saved model may be any."""
        entry = self.networks[name]
        is_saved = bool(entry.transfer_from or self.model_files(name))
        return is_saved or (entry.model or "").lower() in models

    def reading(self, name: str) -> dict[str, Any]:
        entry = self.networks[name]
        return {option.name: getattr(entry, option.name) for option in fields(ReadOptions)}

    def alike(self, source: str) -> list[str]:
        """The targets of Table 3: the others of the same kind."""
        return [name for name in self.sources(source) if self.kinds[name] == self.kinds[source]]

    def dated(self, setting: str) -> float:
        return self.config.dated if setting == "supervised" else self.config.transfer_dated

    def sources(self, target: str) -> list[str]:
        """The networks to transfer from: the others of the same kind, or else all the others.

        The benchmark keeps to itself, so that adding a network does not change its figures.
        """
        is_own = target in self.config.networks
        others = [
            name
            for name in self.evaluated
            if name != target and (name in self.config.networks) == is_own
        ]
        kind = self.networks[target].kind
        return [name for name in others if self.networks[name].kind == kind] or others

    def _node_files(self, name: str) -> list[str]:
        tables = self.networks[name].node_times, self.networks[name].node_table
        return [str(Path(path).expanduser()) for path in tables if path is not None]

    def _benchmark_entry(self, name: str) -> NetworkEntry:
        if name not in self._benchmarks:
            known = ", ".join(self._benchmarks)
            raise InputError(f"config.yaml, benchmark: no network {name!r}; choose from {known}")
        benchmark = self._benchmarks[name]
        table = f"{self.config.results}/tabulated/{name.removesuffix(FULL)}.parquet"
        return NetworkEntry(
            path=self.downloaded(name)[0] if benchmark.format == ROWS else table,
            evaluate=name in self.config.benchmark,
            kind=benchmark.kind,
            credit=f"{benchmark.credit} ({benchmark.licence})",
            **benchmark.reading,
        )
