"""Build the shipped models, from simulated networks and from real ones that are wholly dated."""

from collections.abc import Sequence

import numpy as np

from netchron.core.network import Dates, Topology
from netchron.core.seeds import random_stream
from netchron.dating.models.devices import find_device
from netchron.dating.models.spread.inputs.encoding import input_names
from netchron.dating.models.spread.network.weights import Sizes, Weights
from netchron.dating.models.spread.parts import Parts
from netchron.dating.models.spread.ranker import Spread
from netchron.dating.models.spread.training.examples import (
    GENERAL,
    PARTLY_DATED,
    Mixture,
    training_examples,
)
from netchron.dating.models.spread.training.optimisation import initial_weights, optimise
from netchron.dating.models.spread.training.simulation.events import TimedEvents

RealNetworks = Sequence[tuple[Topology, Dates, str]]
"""Each with its kind."""
SIZES = Sizes(width=48, layers=4, line_width=16)
FURTHER_PACE = 0.4


def pretrain(networks: RealNetworks, steps: int, seed: int, device: str = "cpu") -> Spread:
    """One graph network, from scratch, in every role. Without `networks` it sees simulations."""
    random = random_stream(seed, "networks" if networks else "simulations")
    start = initial_weights(input_names(), SIZES, random)
    weights = _train(start, networks, GENERAL, steps, 1, device, random)
    return _model(Parts(weights, weights, weights), networks, seed)


def complete(
    simulated: Spread,
    prior: Spread,
    networks: RealNetworks,
    steps: int,
    seed: int,
    device: str = "cpu",
) -> Spread:
    """Train a model that knows only simulations on `networks`, twice over, and add the `prior`."""
    start, random = simulated.parts.few_dates, random_stream(seed, "further training")
    general = _train(start, networks, GENERAL, steps, FURTHER_PACE, device, random)
    special = _train(start, networks, PARTLY_DATED, steps * 3 // 2, FURTHER_PACE, device, random)
    # From a common start, the mean of the weights does as well as that of the answers.
    means = {name: (array + special.arrays[name]) / 2 for name, array in general.arrays.items()}
    return _model(Parts(general._replace(arrays=means), general, prior.parts.prior), networks, seed)


def _train(
    start: Weights,
    networks: RealNetworks,
    mixture: Mixture,
    steps: int,
    pace: float,
    device: str,
    random: np.random.Generator,
) -> Weights:
    real = [
        TimedEvents(each.sources, each.targets, dates.steps, kind, each.directed, each.weights)
        for each, dates, kind in networks
    ]
    examples = training_examples(real, mixture, random)
    start = start.for_inputs(input_names())
    return optimise(start, examples, steps, pace, find_device(device), random)


def _model(parts: Parts, networks: RealNetworks, seed: int) -> Spread:
    model = Spread(parts, seed)
    model.trained_on = [topology.fingerprint for topology, _, _ in networks]
    return model
