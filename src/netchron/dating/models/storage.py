"""A model in one safetensors file, with its description as JSON in the header."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from netchron.core.errors import InputError
from netchron.dating.models import DEFAULT_MODEL, LEARNERS, RANKERS, create, create_learner
from netchron.dating.models.format1 import from_format1
from netchron.dating.models.learner import Learner
from netchron.dating.models.ranker import Ranker
from netchron.io.files import atomic_output, require_file

MODEL_FORMAT = 2
Description = dict[str, Any]
Arrays = Mapping[str, np.ndarray]


def save_model(ranker: Ranker, path: Path) -> None:
    description, arrays = pack_model(ranker)
    with atomic_output(path) as temporary:
        temporary.write_bytes(save(dict(arrays), {"netchron": json.dumps(description)}))


def load_model(path: Path, device: str = "cpu") -> Ranker:
    """Read a saved ranker. The format holds only numbers and text, so loading runs no code."""
    require_file(path)
    try:
        with safe_open(path, framework="numpy") as file:
            description = json.loads(file.metadata()["netchron"])
            if description["format"] > MODEL_FORMAT:
                raise InputError(f"{path}: saved by a newer netchron; upgrade to read it")
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        return unpack_model(description, arrays, device)
    except InputError:
        raise
    except (
        SafetensorError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        OverflowError,
        RecursionError,
    ) as error:
        problem = "damaged, or not a model; make one with `netchron train`"
        raise InputError(f"{path}: {problem}") from error


def load_learner(path: Path, device: str = "cpu") -> Learner:
    ranker = load_model(path, device)
    if not isinstance(ranker, Learner):
        raise InputError(f"{path}: this is {ranker.name}; give one of {', '.join(LEARNERS)}")
    return ranker


def pack_model(ranker: Ranker) -> tuple[Description, Arrays]:
    """What a file holds of any ranker. One that has no weights is just its name and its seed."""
    own, arrays = ranker.description(), ranker.arrays()
    shared = {"model": ranker.name, "seed": ranker.seed, "trained_on": ranker.trained_on}
    return {"format": MODEL_FORMAT, **shared, **own, "sha256": _checksum(arrays)}, arrays


def unpack_model(description: Description, arrays: Arrays, device: str = "cpu") -> Ranker:
    found = _checksum(arrays)
    name, seed = description["model"], int(description["seed"])
    is_finite = all(each.dtype.kind in "fi" and np.isfinite(each).all() for each in arrays.values())
    if (
        description.get("sha256", found) != found
        or not is_finite
        or seed < 0
        or name not in RANKERS
    ):
        raise ValueError("the contents are not those of a model")
    if description["format"] == 1:
        description, arrays = from_format1(description, arrays)
    if not arrays:
        return create(name, seed, device)
    if name == DEFAULT_MODEL:
        # A job that trains GTR may have no numba.
        from netchron.dating.models.spread.parts import Parts
        from netchron.dating.models.spread.ranker import Spread

        ranker: Ranker = Spread(Parts.from_file(description, arrays), seed, device)
    else:
        ranker = _fitted(create_learner(name, seed, device), description, arrays)
    ranker.trained_on = list(description["trained_on"])
    return ranker


def _fitted(learner: Learner, description: Description, arrays: Arrays) -> Learner:
    learner.weights = dict(arrays)
    shapes = {name: (learner.runs, *shape) for name, shape in learner.weight_shapes().items()}
    if not learner.runs or shapes != {name: array.shape for name, array in arrays.items()}:
        raise ValueError("the weights do not have this model's sizes")
    if any(description[key] != value for key, value in learner.description().items()):
        raise ValueError("the weights are for other inputs")
    return learner


def _checksum(arrays: Arrays) -> str:
    """Any bytes are valid weights, so nothing else shows that some have changed."""
    return hashlib.sha256(b"".join(arrays[name].tobytes() for name in sorted(arrays))).hexdigest()
