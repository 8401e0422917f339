"""Runs the examples of each page in order, in an empty folder.

A pycon block is a doctest, and a python block is executed. In a console block, each `$ ` line runs
in bash and must print what follows it. In expected output, `...` stands for any text.
"""

import doctest
import os
import re
import subprocess
import sysconfig
import textwrap
from pathlib import Path

import pytest
from optional import require

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("benchmarks/*.md")])
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
IMPORT = re.compile(r"^(?:>>> )?(?:import|from) (\w+)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    for name in ("benchmarks", "rules", "tests"):
        Path(name).symlink_to(ROOT / name)
    names = {"__name__": "example"}
    for _, kind, block in FENCE.findall(page.read_text("utf-8")):
        block = textwrap.dedent(block)
        if kind in ("python", "pycon"):
            require(*IMPORT.findall(block))
        if kind == "python":
            exec(block, names)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif kind == "console":
            for command, expected in COMMAND.findall(block):
                shell = ["bash", "-c", f"exec 2>&1; {command}"]
                output = subprocess.run(shell, input="", capture_output=True, text=True).stdout
                matches = doctest.OutputChecker().check_output(expected, output, FLAGS)
                assert matches, f"$ {command}\n{output}"


@every_page
def test_links_lead_somewhere(page):
    text = FENCE.sub("", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_ci_runs_the_readme_test_command():
    command = 'python3 -m venv .venv && .venv/bin/pip install -e ".[test]" && .venv/bin/pytest'
    assert command in (ROOT / "README.md").read_text("utf-8")
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")
