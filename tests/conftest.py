import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from hybridnorm.engine.loading import installed_languages, load_engine

# A run in the background inherits an ignored Ctrl-C, and would pass it on to the commands it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart():
    """A checkout compiles each language at its first use, which no single test should wait for."""
    for lang in installed_languages():
        load_engine(lang)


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


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A model of the made-up language "zz". A copy, since opening it compiles into its folder."""
    source = Path(__file__).parent / "fixtures" / "model-format-2"
    return shutil.copytree(source, tmp_path_factory.mktemp("trained") / "zz")


@pytest.fixture
def full_batches(monkeypatch):
    """On a busy machine a file looks like a slow stream, whose small batches need less memory."""
    monkeypatch.setattr("hybridnorm.batches.perf_counter", lambda: 0.0)


@pytest.fixture(scope="session")
def secret():
    """Opens the review page of the servers that `serve` starts."""
    return "a secret that is long enough"


@pytest.fixture(scope="module")
def serve(tmp_path_factory, secret):
    """Starts the real `hybridnorm serve` with these options, and returns its address."""

    def start(*options, db=None):
        db = db or tmp_path_factory.mktemp("serve") / "phrasebook.db"
        command = [sys.executable, "-m", "hybridnorm", "serve", "--port", "0", "--db", db, *options]
        environment = os.environ | {"HYBRIDNORM_SECRET": secret}
        server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        servers.enter_context(server)
        servers.callback(server.terminate)
        return server.stdout.readline().split()[-1]

    with ExitStack() as servers:
        yield start


@pytest.fixture(scope="module")
def address(serve):
    """The server that `visit` goes to. A test file may define its own."""
    return serve()


@pytest.fixture(scope="module")
def browser():
    from browsing import CHROMIUM
    from playwright.sync_api import sync_playwright

    assert CHROMIUM, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def visit(browser, address):
    """Opens a page; a script error, a breach of the policy or an outside request fails the test."""
    faults = []

    def open_page(path="/?lang=en&style=minimal", server=address, **options):
        # Without animations, axe never measures the contrast of something that is fading in.
        context = browser.new_context(base_url=server, reduced_motion="reduce", **options)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        page.on("request", lambda sent: server in sent.url or faults.append(sent.url))
        page.goto(path)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults
