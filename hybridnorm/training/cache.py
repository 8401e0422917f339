"""Keeping the results of training's slow steps for the next run."""

import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

import joblib

_PACKAGE = Path(__file__).parents[1]
# The folders whose code decides what a step gives.
_CODE = ("engine", "languages", "model", "text", "training")


def cached(cache: Path, step: str, sources: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, built now unless this code has built it from these sources."""
    code = state_of(*(path for name in _CODE for path in sorted(_PACKAGE.glob(f"{name}/**/*.py"))))
    folder = cache / f"{step}-{joblib.hash((code, sources))}"
    if not folder.exists():
        for outdated in cache.glob(f"{step}-*"):
            shutil.rmtree(outdated, ignore_errors=True)
        draft = cache / f"{step}-draft"
        draft.mkdir(parents=True)
        build(draft)
        draft.rename(folder)
    return folder


def state_of(*paths: Path | None) -> list[tuple[str, int]]:
    """The name and the checksum of each of these files, and of each file in these folders."""
    found = (file for path in paths if path for file in (path, *sorted(path.rglob("*"))))
    return [(file.name, zlib.crc32(file.read_bytes())) for file in found if file.is_file()]
