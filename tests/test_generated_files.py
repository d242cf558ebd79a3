"""The files that are made from others. `python tests/test_generated_files.py` renews them."""

import json
import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

import jsonschema
import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from netchron import InputError
from netchron.workflow.config import build_json_schema, parse_config

ROOT = Path(__file__).parents[1]
SCHEMA = ROOT / "resources/config.schema.json"
ENVIRONMENT = ROOT / "envs/netchron.yaml"
DOWNLOADERS = ["pooch", "requests"]
# These follow torch on Linux, and exist on no other system.
CUDA_PACKAGES = re.compile("nvidia-|cuda-|triton")


def list_pins():
    """Return the locked versions of what a job needs, with all that those need in turn."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pending, names = [*project["dependencies"], *DOWNLOADERS], set()
    for requirement in map(Requirement, pending):
        name = canonicalize_name(requirement.name)
        is_needed = not requirement.marker or requirement.marker.evaluate({"extra": ""})
        if is_needed and name not in names and not CUDA_PACKAGES.match(name):
            names.add(name)
            pending += requires(name) or []
    lock = (ROOT / "requirements.lock").read_text().splitlines()[1:]
    return [pin for pin in lock if canonicalize_name(Requirement(pin).name) in names]


def format_environment():
    header = ENVIRONMENT.read_text().partition("  - pip:\n")[:2]
    return "".join([*header, *(f"      - {pin}\n" for pin in list_pins())])


def test_the_jobs_environment_has_the_locked_versions():
    assert ENVIRONMENT.read_text() == format_environment()
    assert {"torch", "llvmlite", "pooch"} <= {Requirement(pin).name for pin in list_pins()}


def test_the_schema_is_that_of_the_model():
    assert json.loads(SCHEMA.read_text()) == build_json_schema()


@pytest.mark.parametrize("path", ["config.yaml", "resources/demo.yaml"])
def test_the_shipped_settings_fit_the_schema(path):
    settings = yaml.safe_load((ROOT / path).read_text())
    assert jsonschema.Draft202012Validator(build_json_schema()).is_valid(settings)


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("runs: 3", True),
        ("runs: {sweeps: 1}", True),
        ("runs: 0", False),
        ("networks:\nbenchmark:\nembeddings:\ndrosophila:", True),
        ("gtr_backend: dgl", True),
        ("gtr_backend: jax", False),
        ("rnus: 3", False),
        ("models: [gpt]", False),
        ("embeddings: {hope: {engine: karateclub}, line: {epochs: 2}}", True),
        ("embeddings: {line: {epochs: many}}", False),
        ("networks: {a: {path: a.csv, time: 3, attributes: [b, 4], transfer_from: b}}", True),
        ("networks: {a: {path: 2020, transfer_from: 2021}}", True),
        ("networks: {a: {pth: a.csv}}", False),
        ("networks: {a b: {path: a.csv}}", False),
    ],
)
def test_the_schema_and_the_workflow_accept_the_same_settings(text, is_valid):
    settings = yaml.safe_load(text)
    assert jsonschema.Draft202012Validator(build_json_schema()).is_valid(settings) == is_valid
    if is_valid:
        parse_config(settings)
    else:
        with pytest.raises(InputError):
            parse_config(settings)


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(build_json_schema(), indent=2) + "\n")
    ENVIRONMENT.write_text(format_environment())
