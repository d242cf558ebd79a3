"""The CPU time of a small `netchron restore`, with and without each of our shortcuts to its start,
and that of Spread's forward pass on a large network, with and without prefetching.

Usage: python benchmarks/shortcuts.py [REPEATS]

A shortcut earns its place only while it gains a tenth.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from netchron.generators import barabasi_albert

WITHOUT_STARTUP = """
import netchron.core.startup
netchron.core.startup.start_quickly = lambda draws: None
"""
# torch is imported only when the command would, after `start_quickly`.
WITHOUT_OPTIMISER = """
import sys, types

class AdamW:
    def __init__(self, weights, weight_decay):
        import torch
        weights = [weight.requires_grad_() for weight in weights]
        self.adam = torch.optim.AdamW(
            weights, betas=(0.9, 0.99), weight_decay=weight_decay, fused=True
        )

    def step(self, rate):
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()

sys.modules["netchron.portable.optimiser"] = types.SimpleNamespace(AdamW=AdamW)
"""
FORWARD_PASS = """
import time, numba, numpy as np
from netchron.core import products
from netchron.core.network import Dates, Topology
from netchron.core.parallel import limit_threads
from netchron.dating.models.spread.inputs.encoding import Encoder
from netchron.dating.models.spread.network import on_numpy
from netchron.dating.models.spread.shipped import shipped_model
from netchron.features.structure import Structure

# 1.5 million edges in groups of ten, so that all lie in triangles, as a brain's mostly do.
groups = np.random.default_rng(0).integers(60_000, size=(33_000, 10))
pairs = np.sort([groups[:, ends].ravel() for ends in np.triu_indices(10, 1)], axis=0)
pairs = np.unique(pairs[:, pairs[0] < pairs[1]], axis=1)
topology = Topology(*np.unique(pairs, return_inverse=True)[1].reshape(2, -1))
structure, weights = Structure(topology), shipped_model(None).parts.few_dates
inputs = Encoder(structure, topology, None).inputs(Dates.unknown(topology.edge_count))
kernels, seconds = [(products, "_add_product"), (on_numpy, "_gated_means")], []
for prefetch in (on_numpy.prefetch, numba.njit(lambda array, place: None)):
    for module, name in kernels:
        module.prefetch = prefetch
        setattr(module, name, numba.njit(getattr(module, name).py_func, nogil=True))
    with limit_threads(1):
        on_numpy.run_on_numpy(weights, structure, *inputs)  # compiles, and builds the routes
        start = time.process_time()
        on_numpy.run_on_numpy(weights, structure, *inputs)
        seconds.append(time.process_time() - start)
ours, without = seconds
print(f"prefetching: {ours:.1f} s, without it {without:.1f} s: {1 - ours / without:.0%}")
"""
CASES = [
    ("startup.py", "spread", WITHOUT_STARTUP),
    ("startup.py", "gtr", WITHOUT_STARTUP),
    ("optimiser.py", "gtr", WITHOUT_OPTIMISER),
]


def cpu_seconds(setup, model, folder):
    program = f"{setup}\nfrom netchron.cli import run\nrun()"
    arguments = ["restore", "edges.csv", "-o", "out.csv", "--model", model, "--threads", "1"]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-c", program, *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(repeats=5):
    edges = barabasi_albert(300)
    edges["time"] = edges["time"].where(edges.index % 5 == 0)
    with tempfile.TemporaryDirectory() as folder:
        edges.to_csv(Path(folder, "edges.csv"), index=False)
        for name, model, without in CASES:
            # In turns, so that both meet the same load. The first turn fills numba's cache.
            _, *turns = (
                [cpu_seconds(setup, model, folder) for setup in ("", without)]
                for _ in range(int(repeats) + 1)
            )
            ours, plain = map(statistics.median, zip(*turns, strict=True))
            gain = 1 - ours / plain
            print(f"{name}, --model {model}: {ours:.2f} s, without it {plain:.2f} s: {gain:.0%}")
    subprocess.run([sys.executable, "-c", FORWARD_PASS], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
