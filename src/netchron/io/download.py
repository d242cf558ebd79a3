"""Fetch a pinned file, from its URL or from a local mirror, under one checksum."""

import logging
import os
import shutil
import time
from pathlib import Path

import pooch
import requests

from netchron.core.errors import InputError
from netchron.core.version import VERSION
from netchron.io.files import atomic_output

MIRROR = "NETCHRON_MIRROR"
# Zenodo has refused the agent that requests sends by itself.
AGENT = f"netchron/{VERSION}"
TIMEOUT_SECONDS, PROBE_TIMEOUT_SECONDS = 60, 10
PAUSES_SECONDS = (5, 20, 60)
"""Before each retry. Together they outlast a limit on the requests of one minute."""

logger = logging.getLogger(__name__)


def download(path: Path, file: str, url: str, checksum: str) -> None:
    """Write `path` from `url`, or from `file` under the mirror folder if one is set.

    The checksum is "sha256:..." or "md5:..."; bare digits are a SHA-256.
    """
    prefix, _, expected = checksum.lower().rpartition(":")
    algorithm = prefix or "sha256"
    with atomic_output(path) as temporary:
        if mirrored := get_mirror_path(file):
            origin = str(mirrored)
            if not Path(origin).is_file():
                raise InputError(f"{origin}: no such file; put it there, or correct {MIRROR}")
            shutil.copyfile(origin, temporary)
        else:
            origin = url
            _fetch(url, temporary, file)
        found = pooch.file_hash(temporary, algorithm)
        if found != expected:
            raise InputError(
                f"{origin}: wrong checksum ({algorithm} {found[:12]}, not {expected[:12]}); "
                f"set {MIRROR} to a folder that holds an unchanged {file}"
            )


def get_mirror_path(file: str) -> Path | None:
    """Return the path of `file` in the mirror, or None if no mirror is set."""
    mirror = os.environ.get(MIRROR)
    return Path(mirror, file).expanduser() if mirror else None


def probe_url(url: str) -> str | None:
    """Return why `url` cannot be downloaded, or None if it can or its server is merely busy."""
    headers = {"User-Agent": AGENT}
    try:
        with requests.get(
            url, headers=headers, timeout=PROBE_TIMEOUT_SECONDS, stream=True
        ) as response:
            response.raise_for_status()
    except requests.ReadTimeout:
        return None
    except requests.RequestException as error:
        cause, is_transient = _describe_failure(error)
        return None if is_transient and isinstance(error, requests.HTTPError) else cause
    return None


def _describe_failure(error: requests.RequestException) -> tuple[str, bool]:
    """Return the cause, and whether another attempt may succeed."""
    if not isinstance(error, requests.HTTPError):
        return type(error).__name__, True
    status = error.response.status_code
    return f"HTTP {status} {error.response.reason}".strip(), status in (408, 429) or status >= 500


def _fetch(url: str, path: Path, file: str) -> None:
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS, headers={"User-Agent": AGENT})
    for pause in (*PAUSES_SECONDS, None):
        try:
            downloader(url, path, None)
            return
        except requests.RequestException as error:
            cause, is_transient = _describe_failure(error)
        if pause is None or not is_transient:
            raise InputError(
                f"{url}: the download failed ({cause}); try again, "
                f"or set {MIRROR} to a folder that holds {file}"
            )
        logger.warning(f"{url}: {cause}; trying again in {pause} s")
        time.sleep(pause)
