"""The package as users get it: an sdist, made into a wheel, and installed outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from optional import require

ROOT = Path(__file__).parents[1]
# The build compiles each model, which is slow. One shows that it does; Thai has the most parts.
BUILT = "th"

USE = """
import sys

def watch(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event

sys.addaudithook(watch)
import hybridnorm
from hybridnorm.paths import DATA, RULES, WEB

assert all(str(path).startswith(sys.argv[1]) for path in (hybridnorm.__file__, DATA, RULES, WEB))
for style in ("minimal", "prose"):
    assert hybridnorm.normalize("ขอโทด", "th", style) == "ขอโทษ"
assert hybridnorm.Normalizer("th").suggest("สวัดดี")
assert "hybridnorm.model.compiler" not in sys.modules
auto = hybridnorm.Normalizer("auto")
assert (auto.normalize("ขอโทด"), auto.explain("wt did u sy").lang) == ("ขอโทษ", None)
try:
    hybridnorm.Normalizer("fr")
except hybridnorm.UserError as error:
    assert "HYBRIDNORM_LANGUAGES" in str(error)
else:
    sys.exit("French was to be left out")
"""


def files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    source, site = folder / "source", folder / "site"
    derived = shutil.ignore_patterns(".*", "*.cache", "*.egg-info", "build", "compiled", "*venv")
    shutil.copytree(ROOT, source, ignore=derived)
    build = [sys.executable, "-m", "build", "--no-isolation", source]
    subprocess.run(build, env=os.environ | {"HYBRIDNORM_LANGUAGES": BUILT}, check=True)
    (wheel,) = source.glob("dist/*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, wheel], check=True)
    shutil.rmtree(source)
    return site


def test_it_works_offline_and_writes_nothing(site, tmp_path):
    before = files(site)
    # Permissions do not stop root, so the test also looks for changes.
    subprocess.run(["chmod", "-R", "a-w", site], check=True)
    places = dict.fromkeys(("HOME", "TMPDIR"), str(tmp_path)) | {"PYTHONPATH": str(site)}
    command = [sys.executable, "-c", USE, site]
    subprocess.run(command, env=os.environ | places, cwd=tmp_path, check=True)
    assert files(site) == before
    assert files(tmp_path) == {}


def test_it_holds_the_rules_the_page_and_the_licences(site):
    for pattern in ("hybridnorm/**/*.py", f"rules/{BUILT}/*.*", "web/*/*"):
        for path in ROOT.glob(pattern):
            assert (
                site / "hybridnorm" / str(path.relative_to(ROOT)).removeprefix("hybridnorm/")
            ).exists()
    shipped = {path.name for path in site.glob("*.dist-info/licenses/**/*") if path.is_file()}
    assert shipped == {"LICENSE", "NOTICE", *os.listdir(ROOT / "licenses")}


def test_spacy_finds_the_component_without_an_import(site, run, tmp_path):
    require("spacy")
    code = "import spacy; print(spacy.blank('th').add_pipe('hybridnorm').normalizer.lang)"
    env = {"PYTHONPATH": str(site), "HOME": str(tmp_path)}
    assert run(code=code, env=env, cwd=tmp_path).stdout == b"th\n"
