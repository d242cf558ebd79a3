"""What the verbs share: their input, their choice of model, their checks and their messages."""

import logging
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from netchron.core.errors import InputError
from netchron.core.kinds import KINDS
from netchron.core.network import Network
from netchron.core.paths import FilePath, as_path
from netchron.dating.models import DEFAULT_MODEL, RANKERS, create
from netchron.dating.models.learner import needs_fitting
from netchron.dating.models.ranker import Ranker
from netchron.dating.models.storage import load_model
from netchron.dating.restoration.summary import Note
from netchron.history.history import History
from netchron.history.storage import is_history_file, read_history, read_input_paths
from netchron.io.edges import read_network
from netchron.io.files import find_input_paths
from netchron.output.tables import check_table_output
from netchron.verbs.options import DEVICE, INFERENCE, PROGRESS, READING, THREADS, flag_of

log = logging.getLogger(__name__)

Model = FilePath | Ranker
"""A ranker's name, the path of a saved model, or what `train` returned."""


def history_of(edges: Any, options: Mapping[str, Any], uses: Collection[str] = ()) -> History:
    """The history that `edges` is, or else that of the network, to be restored on first use.

    Of a finished history, only the threads, the progress and what the verb `uses` can be set.
    """
    if not is_history(edges):
        return _new_history(edges, options)
    given = {name: value for name, value in options.items() if value is not None}
    if ignored := sorted(given.keys() - {THREADS.name, PROGRESS.name, *uses}):
        flags = ", ".join(map(flag_of, ignored))
        raise InputError(
            f"{'the history' if isinstance(edges, History) else edges}: it is restored already, "
            f"so {flags} would change nothing; leave that out, or give the edge list instead"
        )
    history = edges if isinstance(edges, History) else load_history(edges)
    ranker = history.ranker
    ranker = ranker.using(ranker.seed, given.get(DEVICE.name, ranker.device))
    settings = {name: given[name] for name in (THREADS.name, PROGRESS.name) if name in given}
    return replace(history, ranker=ranker, **settings)


def is_history(edges: Any) -> bool:
    return isinstance(edges, History) or is_history_file(edges)


def load_history(path: FilePath) -> History:
    contents, ranker = read_history(as_path(path))
    return History(ranker=ranker, input_paths=read_input_paths(as_path(path)), **contents._asdict())


def _new_history(edges: Any, options: Mapping[str, Any]) -> History:
    chosen = {option.name: options.get(option.name, option.default) for option in INFERENCE}
    kind, seed = check_kind(chosen["kind"]), chosen["seed"]
    network = read_network(edges, **{option.name: chosen[option.name] for option in READING})
    ranker = find_ranker(chosen["model"] or DEFAULT_MODEL, seed, chosen["device"])
    require_dates(ranker, network)
    paths = tuple(path.resolve() for path in find_input_paths(inputs_of(options, edges)))
    return History(network, ranker, kind, seed, None, chosen["threads"], chosen["progress"], paths)


def read_edges(edges: Any, reading: Mapping[str, Any]) -> Network:
    """For a verb that has no use for a history."""
    if is_history(edges):
        raise InputError(
            "evaluate, suggest and train do not take a history; give the edge list instead"
        )
    return read_network(edges, **reading)


def check_kind(kind: str | None) -> str | None:
    """The kind, as we spell it."""
    if kind is not None and kind.lower() not in KINDS:
        raise InputError(f"--kind {kind} is unknown; leave it out, or use {', '.join(KINDS)}")
    return kind and kind.lower()


def find_ranker(model: Model, seed: int, device: str) -> Ranker:
    if isinstance(model, Ranker):
        return model.using(seed, device)
    if isinstance(model, str) and model.lower() in RANKERS:
        return create(model.lower(), seed, device)
    if not as_path(model).exists():
        raise InputError(f"{model}: no such model file, and not one of {', '.join(RANKERS)}")
    return load_model(as_path(model), device)


def require_dates(ranker: Ranker, network: Network) -> None:
    if needs_fitting(ranker) and not network.dates.has_order:
        raise InputError(
            f"{network.label}: {ranker.name} learns from edges with different dates, and there "
            "are none; name their column with --time, or restore with a saved --model"
        )


def inputs_of(options: Mapping[str, Any], *more: Any) -> list[object]:
    """All that may name a file which is read, and so must not be written.

    A history among `more` adds the files that it was read from.
    """
    inputs = [*more, options.get("model"), options.get("node_times"), options.get("node_table")]
    for edges in more:
        if isinstance(edges, History):
            inputs += edges.input_paths
        elif is_history_file(edges):
            inputs += read_input_paths(as_path(edges))
    return inputs


def check_table(output: FilePath | None, inputs: Iterable[object]) -> None:
    if output is not None:
        check_table_output(as_path(output), inputs)


def is_same_file(one: FilePath | None, other: FilePath | None) -> bool:
    return bool(one and other and as_path(one).resolve() == as_path(other).resolve())


def log_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        log.log(logging.WARNING if note.warns else logging.INFO, note.text)
