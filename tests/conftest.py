import os
import subprocess
import sys

import pytest


@pytest.fixture
def run():
    """Runs Python in a new process; by default, the command line."""

    def run(*arguments, code=None, env=None, **options):
        start = ["-c", code] if code else ["-m", "hybridnorm"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b""}
        return subprocess.run(
            [sys.executable, *start, *arguments],
            env=os.environ | (env or {}),
            **(streams | options),
        )

    return run
