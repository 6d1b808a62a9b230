"""Lets a test run code that imports `chalkstat.core`, as the scripts and the docs do."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_python(code, folder):
    """What `code` prints, run in `folder` with this checkout as the `chalkstat` package."""
    link = folder / "chalkstat"
    if not link.exists():
        link.symlink_to(ROOT, target_is_directory=True)
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
