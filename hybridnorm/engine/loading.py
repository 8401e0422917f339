"""Opening a language's model and putting its parts together, once in each process."""

import os
import threading
from functools import cache, lru_cache, partial
from pathlib import Path

from hybridnorm.engine import Engine
from hybridnorm.engine.analysis import Analyser
from hybridnorm.engine.cascade import Cascade
from hybridnorm.engine.gates import Gates
from hybridnorm.engine.network import for_use
from hybridnorm.engine.ranker import Ranker
from hybridnorm.engine.table import compile_table
from hybridnorm.errors import UserError
from hybridnorm.languages import DEFAULT_LANGUAGE, LANGUAGES
from hybridnorm.model import Model
from hybridnorm.model.arrays import read_mapped, write_mappable
from hybridnorm.model.derived import derive
from hybridnorm.model.folder import MANIFEST, check_files, read_arrays, read_json, read_manifest
from hybridnorm.model.index import RowIndex
from hybridnorm.model.migration import migrated
from hybridnorm.paths import DATA

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def installed_languages() -> list[str]:
    return [lang for lang in LANGUAGES if (DATA / lang / MANIFEST).exists()]


def load_engine(lang: str | None = None, folder: str | os.PathLike[str] | None = None) -> Engine:
    """For a shipped language, by default English, or for the model in a folder."""
    if folder is None:
        with _lock:
            return _shipped(DEFAULT_LANGUAGE if lang is None else lang)
    path = Path(folder).resolve()
    manifest = read_manifest(path)
    check_files(path, manifest)
    if lang not in (None, manifest.lang):
        raise UserError(f"{folder} is a model of {manifest.lang!r}, not of {lang!r}")
    with _lock:
        return _trained(path, repr(manifest))


@cache
def _shipped(lang: str) -> Engine:
    if lang not in LANGUAGES:
        raise UserError(
            f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)} or auto, "
            "or give a model written by `hybridnorm train`"
        )
    if lang not in installed_languages():
        raise UserError(
            f"this installation leaves out {lang!r}: install it again without HYBRIDNORM_LANGUAGES"
        )
    return open_engine(DATA / lang)


@lru_cache(maxsize=4)
def _trained(folder: Path, manifest: str) -> Engine:
    # The manifest is in the cache's key so that a folder that was trained again is opened again.
    return open_engine(folder)


def open_engine(folder: Path, announce: bool = True) -> Engine:
    """The package build and `train` call this, so that users find everything compiled."""
    manifest = read_manifest(folder)
    current = migrated(folder, manifest)
    model = Model(current, read_manifest(current), announce)
    compiled = derive(current, "words", model.sources, partial(_compile, model))
    return Engine(open_cascade(model, compiled))


def open_cascade(model: Model, compiled: Path | None = None) -> Cascade:
    """Without a compiled table, each row is worked out when its word is first met."""

    @cache
    def analyser() -> Analyser:
        return Analyser(model, model.labels, for_use(read_arrays(model.folder, "prior")))

    gates = Gates(**read_json(model.folder, "gates"))
    if compiled is None:
        ranker = Ranker(model, for_use(read_arrays(model.folder, "ranker")))
        return Cascade(model, analyser, ranker, gates)
    ranker = Ranker(model, for_use(read_mapped(compiled, "ranker")))
    return Cascade(model, analyser, ranker, gates, RowIndex(read_mapped(compiled, "words")))


def _compile(model: Model, compiled: Path) -> None:
    write_mappable(compiled, "ranker", read_arrays(model.folder, "ranker"))
    compile_table(model, open_cascade(model).read, compiled)
