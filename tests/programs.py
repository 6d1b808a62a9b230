import os
import shutil

import pytest


def program(name):
    """Its path. Without it the test is skipped, and in CI it fails."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"{name} is not on the path.")
