"""Where R, GR and GTR compute: on torch in this process, or on DGL in a worker process.

DGL has no build for netchron's Python, so the worker runs `netchron.portable` in DGL's own.
"""

import re
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, cast

from netchron.core.errors import InputError
from netchron.core.home import PACKAGE
from netchron.core.progress import progress_bar
from netchron.core.provenance import record_provenance
from netchron.portable.messages import read_message, write_message


class DglError(InputError):
    """The worker ended without an answer. Its note has all that the worker printed."""

    def __init__(self, python: str, cause: str, output: str = "") -> None:
        super().__init__(
            f"GTR failed on DGL, in {python}: {cause}; repair that environment, or set "
            "gtr_backend: torch"
        )
        self.add_note(output)


class TorchBackend:
    """Computes in this process. It loads torch at once, so that `computing` can set its threads."""

    def __init__(self) -> None:
        import_module("netchron.portable.gtr")

    def call(self, function: str, **arguments: Any) -> Any:
        from netchron.portable.gtr import call_function

        if function == "train_runs":
            arguments["progress_bar"] = progress_bar
        return call_function("torch", function, **arguments)


class DglBackend:
    """Computes in a worker that starts on the first call, under the Python of `find_python`."""

    def __init__(self, find_python: Callable[[], str], resources: ExitStack) -> None:
        self._find_python, self._resources = find_python, resources
        self.loaded_files: list[Path] = []
        """The modules of netchron that the worker has loaded."""
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def call(self, function: str, **arguments: Any) -> Any:
        with self._lock:
            self._process = self._process or self._start_worker()
            with suppress(BrokenPipeError):  # reading the response reports the cause
                write_message(
                    cast("IO[bytes]", self._process.stdin), {"function": function, **arguments}
                )
            return self._read_response(self._process)

    def _start_worker(self) -> subprocess.Popen[bytes]:
        record_provenance(backend="dgl")
        self._python = self._find_python()
        self._output = self._resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        # -I keeps this environment's PYTHONPATH and the user's own packages out of DGL's.
        command = [self._python, "-I", str(PACKAGE / "portable/worker.py")]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._output
            )
        except OSError as error:
            raise DglError(self._python, str(error.strerror)) from error
        self._resources.callback(_stop_worker, process)
        environment = self._read_response(process)
        self.loaded_files = [Path(file).resolve() for file in environment["files"]]
        record_provenance(backend_versions=environment["versions"])
        return process

    def _read_response(self, process: subprocess.Popen[bytes]) -> Any:
        try:
            return read_message(cast("IO[bytes]", process.stdout))
        except EOFError:
            exit_status = process.wait()
            self._output.seek(0)
            output = self._output.read().decode(errors="replace").strip()
            cause = f"{_find_last_error(output)} (exit status {exit_status})".strip()
            raise DglError(self._python, cause, output) from None


_dgl_backend: DglBackend | None = None
"""Not a context variable, since the threads of a job share its worker."""


def get_backend() -> TorchBackend | DglBackend:
    """Return the backend for a new model: DGL within `use_dgl`, and otherwise torch."""
    return _dgl_backend or TorchBackend()


@contextmanager
def use_dgl(find_python: Callable[[], str]) -> Iterator[DglBackend]:
    """Run the models that the block creates on DGL. `find_python` returns its interpreter."""
    global _dgl_backend
    with ExitStack() as resources:
        _dgl_backend = DglBackend(find_python, resources)
        try:
            yield _dgl_backend
        finally:
            _dgl_backend = None


def _find_last_error(output: str) -> str:
    """Return the line of the last exception in `output`. DGL puts a native stack trace after it.

    >>> _find_last_error("Traceback:\\nDGLError: no CUDA\\nStack trace:\\n  [bt] (0)")
    'DGLError: no CUDA'
    """
    lines = output.splitlines()
    errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]
    return (errors or lines or [""])[-1]


def _stop_worker(process: subprocess.Popen[bytes]) -> None:
    """It holds no state, so it need not spend time on an orderly exit."""
    process.kill()
    process.communicate()
