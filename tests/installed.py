"""Lets a test run code that imports `chalkstat.core`, as the scripts and the docs do."""

import io
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[1]

# Each process starts with the libraries loaded, which takes longer than most scripts, and with nothing of Chalkstat.
_PROCESSES = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
_PROCESSES.set_forkserver_preload(["numba.np.arraymath", "pandas", "scipy.stats", "sklearn.datasets", "streamlit"])


def run_python(code, folder):
    """What `code` prints, run by a new process in `folder`, with this checkout as the `chalkstat` package."""
    link = folder / "chalkstat"
    if not link.exists():
        link.symlink_to(ROOT, target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch, ProcessPoolExecutor(1, _PROCESSES) as process:
        # AppTest leaves app.py as the main module, which the new process would import.
        patch.setitem(sys.modules, "__main__", ModuleType("__main__"))
        return process.submit(_run, code, folder).result()


def _run(code, folder):
    os.chdir(folder)
    sys.path[:] = [str(folder), *(path for path in sys.path if path and Path(path) != ROOT)]
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, {"__name__": "__main__"})
    return printed.getvalue()
