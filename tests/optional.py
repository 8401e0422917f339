"""For tests that need more than `pip install -e ".[test]"` brings."""

import os
import shutil
from importlib.util import find_spec

import pytest


def require(*libraries, program=None):
    """Skip the test, or the whole file, if something is missing. CI must have it, so fail there."""
    missing = [name for name in libraries if not find_spec(name)]
    if missing:
        reason = f'needs {", ".join(missing)}: pip install -e ".[test-all]"'
    elif program and not shutil.which(program):
        reason = f"needs {program} on PATH"
    else:
        return
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason, allow_module_level=True)
