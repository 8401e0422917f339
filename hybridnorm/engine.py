"""Opening a language's model and putting its parts together, once in each process."""

import os
import threading
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from hybridnorm.cascade import Cascade
from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES, Glossary
from hybridnorm.languages import DEFAULT_LANGUAGE, LANGUAGES
from hybridnorm.model import Model
from hybridnorm.model.arrays import read_mapped, write_mappable
from hybridnorm.model.derived import derive
from hybridnorm.model.folder import MANIFEST, check_files, read_arrays, read_json, read_manifest
from hybridnorm.model.migration import migrated
from hybridnorm.paths import DATA, RULES
from hybridnorm.ranking.analysis import Analyser
from hybridnorm.ranking.lookup import Analyses
from hybridnorm.ranking.network import for_use
from hybridnorm.ranking.ranker import Ranker
from hybridnorm.ranking.stored import StoredAnalyses, store_analyses

if TYPE_CHECKING:
    from hybridnorm.prose.style import Prose

_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class Engine:
    """Read-only, and shared by every Normalizer of a process."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.analyser = cache(self._load_analyser)
        compiled = derive(model.folder, "ranking", model.manifest.files, self._compile)
        analyses = Analyses(model, self.analyser, StoredAnalyses(model, compiled))
        self.cascade = Cascade(analyses, Ranker(model, read_mapped(compiled, "ranker")))

    def _load_analyser(self) -> Analyser:
        prior = for_use(read_arrays(self.model.folder, "prior"))
        return Analyser(self.model, self.model.labels, prior)

    def _compile(self, compiled: Path) -> None:
        write_mappable(compiled, "ranker", for_use(read_arrays(self.model.folder, "ranker")))
        store_analyses(self.analyser(), compiled)

    @cached_property
    def prose(self) -> "Prose":
        from hybridnorm.prose.style import Prose  # slow to import, and most runs never need it

        model = self.model
        statistics = read_json(model.folder, "prose")
        return Prose(statistics, model.rules.prose, model.rules.words, model.tokenizer)

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(RULES / self.model.language.code / GLOSSES, self.model.tokenizer)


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
    return Engine(Model(current, read_manifest(current), announce))
