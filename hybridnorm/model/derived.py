"""The files that are derived from a model folder, and are built again when they are out of date."""

import atexit
import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

COMPILED = "compiled"
# Raise this whenever the same sources would compile to something else.
_COMPILER = 15
_SIZES = "sizes.json"


def derive(folder: Path, name: str, sources: object, build: Callable[[Path], None]) -> Path:
    """The subfolder that `build` fills from these sources, built now unless it is there whole.

    Its name holds a checksum of the sources, so no file is ever changed under a running process.
    """
    stamp = zlib.crc32(repr((_COMPILER, sources)).encode())
    parent = folder / COMPILED
    target = parent / f"{name}-{stamp:08x}"
    if _is_whole(target):
        return target
    if not os.access(parent if parent.exists() else folder, os.W_OK):
        return derive(_scratch_folder(), name, sources, build)
    draft = parent / f".{name}-{os.urandom(8).hex()}"
    draft.mkdir(parents=True)
    try:
        build(draft)
        sizes = {path.name: path.stat().st_size for path in draft.iterdir()}
        (draft / _SIZES).write_text(json.dumps(sizes))
        _install(draft, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for outdated in set(parent.glob(f"{name}-*")) - {target}:
        shutil.rmtree(outdated, ignore_errors=True)
    return target


def _install(draft: Path, target: Path) -> None:
    # Another process may build the same folder at the same time, and either copy will do.
    if not _is_whole(target):
        shutil.rmtree(target, ignore_errors=True)
        try:
            draft.rename(target)
        except OSError:
            if not _is_whole(target):
                raise


def _is_whole(target: Path) -> bool:
    with suppress(OSError, ValueError):
        sizes = json.loads((target / _SIZES).read_bytes())
        return all((target / name).stat().st_size == size for name, size in sizes.items())
    return False


@cache
def _scratch_folder() -> Path:
    """For a read-only model folder that this release has not compiled."""
    import tempfile

    folder, owner = tempfile.mkdtemp(prefix="hybridnorm-"), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # and not a forked child
            shutil.rmtree(folder, ignore_errors=True)

    return Path(folder)
