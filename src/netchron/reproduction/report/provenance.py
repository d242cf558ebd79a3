"""What the jobs behind the report ran on, as their logs record it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from netchron.core.provenance import LOG_PREFIX

KEYS = ("backend", "engine", "device", "seed")


def summarise_provenance(log_directory: Path, results: Iterable[str]) -> list[dict[str, Any]]:
    """Return a row for each combination of `KEYS` among the jobs that `results` derive from.

    A row has those jobs' count, their rules and their libraries' versions.
    """
    producers, pending, jobs = _read_producers(log_directory), list(results), {}
    while pending:
        if job := producers.pop(pending.pop(), None):
            jobs[job["log"]] = job
            pending += job["inputs"]
    groups = defaultdict(list)
    for job in jobs.values():
        groups[tuple(job[key] for key in KEYS)].append(job)
    return [
        dict(zip(KEYS, values, strict=True))
        | {"job_count": len(group), "rules": sorted({job["rule"] for job in group})}
        | {key: _list_versions(group, key) for key in ("versions", "backend_versions")}
        for values, group in sorted(groups.items())
    ]


def _read_producers(log_directory: Path) -> dict[str, dict[str, Any]]:
    """Return, for each output, the record of the job that wrote it last."""
    producers: dict[str, dict[str, Any]] = {}
    for path in sorted(log_directory.rglob("*.log"), key=lambda path: path.stat().st_mtime):
        last_line = path.read_text("utf-8", "replace").rstrip().rpartition("\n")[2]
        if last_line.startswith(LOG_PREFIX):
            rule = path.relative_to(log_directory).parts[0].removesuffix(".log")
            job = json.loads(last_line.removeprefix(LOG_PREFIX)) | {"log": path, "rule": rule}
            producers |= dict.fromkeys(job.get("outputs", []), job)
    return producers


def _list_versions(jobs: list[dict[str, Any]], key: str) -> list[str]:
    pairs = {pair for job in jobs for pair in job.get(key, {}).items()}
    return [f"{library} {version}" for library, version in sorted(pairs)]
