"""Fit a model on dated networks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from netchron.core.errors import InputError
from netchron.core.paths import FilePath, as_path
from netchron.dating.models import (
    DEFAULT_LEARNER,
    TRANSFERABLE,
    create_learner,
)
from netchron.verbs.command import Argument, Command, output_argument
from netchron.verbs.options import (
    COMPUTING,
    READING,
    takes,
)

if TYPE_CHECKING:
    from netchron.dating.models.learner import Learner


@takes(*COMPUTING, *READING)
def train(
    networks: Any,
    output: FilePath | None = None,
    *,
    model: str = DEFAULT_LEARNER,
    nearest_to: Any = None,
    seed: int = 0,
    threads: int | None = None,
    device: str = "cpu",
    progress: bool = True,
    **reading: Any,
) -> Learner:
    """Fit one model on dated networks, to restore other networks with.

    Each network counts the same, whatever its size. Times are compared only within a network.

    Parameters
    ----------
    networks : path, DataFrame, graph or sparse matrix, or a list of them
        Each as for `infer`.
    output : path, optional
        Where to save the model: a .safetensors file.
    model : str, default 'gtr'
        One of r, gr and gtr.
    nearest_to : path, DataFrame, graph or sparse matrix, optional
        A network that needs no dates. Only the one of `networks` that is most like it is used.

    Returns
    -------
    Learner
        The fitted model, to give as the `model` of the other functions.
    """
    from netchron.core.computing import computing
    from netchron.dating.distance import find_nearest
    from netchron.dating.features import Features
    from netchron.dating.models.learner import Example
    from netchron.dating.models.storage import save_model
    from netchron.io.edges import read_undated
    from netchron.io.files import check_output
    from netchron.verbs.common import inputs_of, read_edges, require_dates

    inputs = list(networks) if isinstance(networks, list | tuple) else [networks]
    if not inputs:
        raise InputError("there is no network to train on; give at least one")
    if model not in TRANSFERABLE:
        raise InputError(
            f"{model!r} cannot be trained for other networks; choose from {', '.join(TRANSFERABLE)}"
        )
    if output is not None:
        # Otherwise `train -o *.csv` would write the model over the first network.
        if as_path(output).suffix.lower() != ".safetensors":
            raise InputError(f"{output}: a model's name must end in .safetensors")
        check_output(as_path(output), inputs_of(reading, *inputs, nearest_to))
    read = [read_edges(edges, reading) for edges in inputs]
    ranker = create_learner(model, seed, device)
    with computing(seed, threads, progress):
        for network in read:
            require_dates(ranker, network)
        examples = [Example(Features(network.topology), [network.dates]) for network in read]
        if nearest_to is not None:
            target = Features(read_undated(nearest_to, **reading))
            sources, labels = [each for each, _ in examples], [each.label for each in read]
            examples = [examples[find_nearest(target, sources, labels)]]
        ranker.fit(examples)
    if output is not None:
        save_model(ranker, as_path(output))
    return ranker


COMMAND = Command(
    train,
    "fit a model on dated networks, to restore others",
    [
        output_argument("MODEL", "a .safetensors file"),
        Argument(
            "--model",
            "M",
            f"one of {', '.join(TRANSFERABLE)} (default: {DEFAULT_LEARNER})",
            str.lower,
        ),
        Argument("--nearest-to", "EDGES", "use only the network that is most like this one"),
    ],
    takes_several=True,
)
