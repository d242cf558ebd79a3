"""Name all the downloads that a run needs and cannot get, before any job starts."""

import os
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from netchron.core.errors import InputError
from netchron.reproduction.fly.files import DOWNLOADS as FLY_DOWNLOADS
from netchron.workflow.plan import Plan
lazy from netchron.io.download import MIRROR, get_mirror_path, probe_url

PROBE_THREADS = 8


def require_downloads(plan: Plan, names: Collection[str], probe_urls: bool) -> None:
    """Refuse a run if some of its downloads cannot be had.

    The `names` are looked for in the mirror if one is set, and otherwise, with `probe_urls`, at
    their URLs.
    """
    if not names:
        return
    files = {name: plan.downloads[name]["file"] for name in sorted(names)}
    if mirror := os.environ.get(MIRROR):
        missing = {name: file for name, file in files.items() if not _is_mirrored(file)}
        problem = f"the mirror {mirror} lacks"
        remedy = f"put them there, or unset {MIRROR} to download them"
    else:
        urls = {name: plan.downloads[name]["url"] for name in files if probe_urls}
        with ThreadPoolExecutor(PROBE_THREADS) as pool:
            causes = zip(urls, pool.map(probe_url, urls.values()), strict=True)
        missing = {name: f"{files[name]} ({cause})" for name, cause in causes if cause}
        problem = "cannot download"
        remedy = f"try again, or set {MIRROR} to a folder that holds them under these names"
    if missing:
        remedies = "; or ".join([remedy, *_list_remedies(plan, set(missing))])
        raise InputError(f"{problem} {', '.join(missing.values())}. No job has started: {remedies}")


def _is_mirrored(file: str) -> bool:
    return (path := get_mirror_path(file)) is not None and path.is_file()


def _list_remedies(plan: Plan, missing: set[str]) -> list[str]:
    """Return the changes to config.yaml with which a run would need fewer `missing` files."""
    remedies = []
    networks = [
        name
        for name in plan.config.benchmark
        if missing & {Path(path).name for path in plan.downloaded(name)}
    ]
    if networks:
        remedies.append(f"remove {', '.join(networks)} from benchmark in config.yaml")
    if roles := [key for key in ("connections", "annotations") if FLY_DOWNLOADS[key] in missing]:
        remedies.append(f"name your own {' and '.join(roles)} under drosophila in config.yaml")
    if missing & set(FLY_DOWNLOADS.values()):
        remedies.append("leave the fly out, with --config 'drosophila={skip: true}'")
    return remedies
