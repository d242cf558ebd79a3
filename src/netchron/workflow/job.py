"""The frame around every script of the workflow."""

import json
import logging
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any

from netchron.core.errors import InputError
from netchron.core.provenance import LOG_PREFIX, get_provenance, record_provenance
from netchron.core.startup import start_quickly
from netchron.dating.models.gtr.backends import use_dgl
from netchron.io.files import atomic_output
from netchron.workflow.code import recording_code


@contextmanager
def run_job(snakemake: Any, **options: Any) -> Iterator[None]:
    """`job`, with the seed, the device and the GTR backend of a script's `snakemake` object.

    `options` are those of `job`.
    """
    device = snakemake.params.get("device", "cpu")
    record_provenance(engine="netchron", device=device, seed=snakemake.config["seed"])
    files = {"inputs": list(snakemake.input), "outputs": list(snakemake.output)}
    with job(snakemake.log[0], files=files, **options) as loaded_files, ExitStack() as stack:
        if snakemake.config["gtr_backend"] == "dgl":
            backend = stack.enter_context(use_dgl(partial(_read_dgl_python, snakemake)))
            stack.callback(lambda: loaded_files.extend(backend.loaded_files))
        yield


@contextmanager
def job(
    log: str,
    summary: str | None = None,
    draws: bool = False,
    frames: bool = True,
    files: Mapping[str, list[str]] | None = None,
) -> Iterator[list[Path]]:
    """Send messages to the job's log, and end a user's mistake with one line, not a traceback.

    The log ends with the job's provenance and its `files`, the inputs and the outputs. With
    `summary`, the messages of a job that succeeds are kept there too. Only a job that `draws` can
    import matplotlib, and only one with `frames` pandas. It yields the list of `recording_code`.
    """
    start_quickly(draws, frames)
    # Line by line, so that the log of a job that is killed has all that came before.
    with Path(log).open("w", buffering=1, encoding="utf-8") as file:
        provenance = get_provenance()
        provenance.pop("backend", None)  # only the job's work settles it
        print(f"Started: {json.dumps(provenance)}", file=file)
        messages, to_screen = StringIO(), logging.StreamHandler()
        to_screen.setLevel(logging.WARNING)
        logger = logging.getLogger("netchron")
        logger.setLevel(logging.INFO)
        logger.handlers = [logging.StreamHandler(file), logging.StreamHandler(messages), to_screen]
        try:
            with recording_code(log) as loaded_files:
                yield loaded_files
            if summary:
                with atomic_output(Path(summary)) as temporary:
                    temporary.write_text(messages.getvalue(), encoding="utf-8")
        except Exception as error:
            is_mistake = isinstance(error, InputError)
            details = getattr(error, "__notes__", []) if is_mistake else [traceback.format_exc()]
            print(*details, f"Failed: {json.dumps(get_provenance())}", sep="\n", file=file)
            if not is_mistake:
                raise
            logger.error(f"netchron: {_in_config_terms(str(error))}")
            sys.exit(2)
        print(LOG_PREFIX + json.dumps({**get_provenance(), **(files or {})}), file=file)


def _read_dgl_python(snakemake: Any) -> str:
    if not (path := snakemake.input.get("dgl")):
        raise InputError(f"rule {snakemake.rule} runs GTR, so give it the input dgl=DGL")
    return Path(path).read_text(encoding="utf-8").removesuffix("\n")


def _in_config_terms(message: str) -> str:
    """Spell the command's options as config.yaml does.

    >>> _in_config_terms("add --min-weight 3, or --no-header")
    'add min_weight: 3, or header: false'
    """
    message = message.replace("--no-header", "header: false").replace("--header", "header: true")
    return re.sub(r"(?<= )--([a-z-]+)", lambda option: option[1].replace("-", "_") + ":", message)
