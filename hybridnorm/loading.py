"""Finding and opening a model, and compiling it first if its sources have changed."""

import atexit
import os
import threading
import zlib
from functools import lru_cache
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.languages import LANGUAGES, language_of
from hybridnorm.model import Model
from hybridnorm.paths import DATA, RULES
from hybridnorm.store.database import is_current
from hybridnorm.store.folder import COMPILED, MANIFEST, read_manifest
from hybridnorm.store.rules import Rules, compile_rules, load_rules, rules_stamp

# Raise this whenever the same sources would compile to something else.
_COMPILER = 4
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def load_model(lang: str | None = None, folder: str | os.PathLike[str] | None = None) -> Model:
    """The shipped model of a language, by default English, or the one in a folder."""
    if folder is None:
        lang = "en" if lang is None else lang
        if lang not in LANGUAGES:
            raise UserError(
                f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)}, "
                "or give a model written by `hybridnorm train`"
            )
        with _lock:
            return _shipped(lang)
    path = Path(folder).resolve()
    manifest = read_manifest(path)
    if lang not in (None, manifest["lang"]):
        raise UserError(f"{folder} is a model of {manifest['lang']!r}, not of {lang!r}")
    with _lock:
        return _trained(path, _stamp(manifest))


def compile_shipped() -> None:
    """For the package build."""
    from concurrent.futures import ProcessPoolExecutor

    folders = sorted(manifest.parent for manifest in DATA.glob(f"*/{MANIFEST}"))
    with ProcessPoolExecutor(min(len(folders), os.cpu_count() or 1)) as pool:
        list(pool.map(_compile, folders))


def _compile(folder: Path) -> None:
    open_model(folder)  # a Model cannot be sent back to another process


@lru_cache
def _shipped(lang: str) -> Model:
    return open_model(DATA / lang)


@lru_cache(maxsize=4)
def _trained(folder: Path, stamp: int) -> Model:
    # The stamp is in the cache's key so that a folder that was trained again is opened again.
    return open_model(folder)


def open_model(folder: Path) -> Model:
    """The package build and `train` leave the compiled files current, so users do not wait."""
    manifest = read_manifest(folder)
    lang = manifest["lang"]
    stamps = {"lexicon": lexicon_stamp(manifest["files"]), "analyses": _stamp(manifest)}
    source = folder / "rules" if (folder / "rules").is_dir() else RULES / lang
    if manifest["rules"]:
        stamps["rules"] = _stamp(rules_stamp(source))
    compiled = folder / COMPILED
    stale = {name for name in stamps if not is_current(compiled / f"{name}.sqlite", stamps[name])}
    if stale and not os.access(compiled if compiled.exists() else folder, os.W_OK):
        compiled, stale = _scratch_folder(), set(stamps)
    if "rules" in stale:
        compile_rules(source, lang, compiled / "rules.sqlite", stamps["rules"])
    rules = load_rules(compiled / "rules.sqlite") if manifest["rules"] else Rules()
    if stale - {"rules"}:
        from hybridnorm.compiler import compile_analyses, compile_lexicon

        if "lexicon" in stale:
            compile_lexicon(folder, compiled, language_of(lang), stamps["lexicon"])
        compile_analyses(Model(lang, folder, compiled, rules), compiled, stamps["analyses"])
    return Model(lang, folder, compiled, rules)


def lexicon_stamp(files: dict[str, dict[str, int]]) -> int:
    return _stamp([files.get(name) for name in ("lexicon.json.xz", "ngrams.npz.xz")])


def _stamp(sources: object) -> int:
    return zlib.crc32(repr((_COMPILER, sources)).encode()) >> 1


def _scratch_folder() -> Path:
    """For a read-only model folder that an earlier release compiled."""
    import tempfile

    scratch = tempfile.TemporaryDirectory(prefix="hybridnorm-")
    owner = os.getpid()
    atexit.register(lambda: scratch.cleanup() if os.getpid() == owner else None)
    return Path(scratch.name)
