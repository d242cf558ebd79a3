"""Progress bars for long work. They are off unless a verb turns them on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUIET_SECONDS = 2
_shown = ContextVar("progress_shown", default=False)


@contextmanager
def show_progress(shown: bool) -> Iterator[None]:
    """Turn the bars on or off within a block."""
    token = _shown.set(shown)
    try:
        yield
    finally:
        _shown.reset(token)


@contextmanager
def progress_bar(label: str, steps: int) -> Iterator[Callable[[], object]]:
    """A function to call after each step. A bar shows on standard error once the work is slow."""
    if not _shown.get():
        yield lambda: None
        return
    from tqdm import tqdm  # slow to load, and most calls show no bar

    with tqdm(desc=label, total=steps, delay=QUIET_SECONDS, mininterval=1, unit="step") as bar:
        yield bar.update
