"""The analyses of common words, worked out when a model is compiled and then only read."""

import json
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from hybridnorm.model import Model
from hybridnorm.model.bigrams import SPECIAL
from hybridnorm.model.database import Database, lists, write_database
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.model.rules import Rule
from hybridnorm.model.weights import WIDTH
from hybridnorm.ranking.analysis import Analyser, Analysis

_FILE = "analyses.sqlite"


def store_analyses(analyser: Analyser, compiled: Path) -> None:
    common = analyser.lexicon.where("shortlist NOT NULL AND id > 0")
    ruled = [key for key, rule in analyser.rules.direct.items() if rule.readings]
    keys = {*(lexeme.word for lexeme in common if lexeme.shortlist), *ruled}
    # Standard words with no other reading, each at the place of its bigram number.
    plain = [""] * len(analyser.model.bigrams.class_of)
    for lexeme in common:
        if lexeme.standard == STANDARD and lexeme.id >= len(SPECIAL) and lexeme.word not in keys:
            plain[lexeme.id] = lexeme.word

    def rows() -> Iterator[tuple[str, str, str, bytes]]:
        for key in sorted(keys):
            *facts, features = analyser.analyse(key)
            rule = _described(analyser.rules.get(key))
            yield (
                key,
                rule,
                json.dumps(facts, ensure_ascii=False, separators=(",", ":")),
                _packed(features),
            )

    table = ("key", "rule", "facts", "features"), rows()
    write_database(compiled / _FILE, {"analyses": table, **lists(plain=plain)})


class StoredAnalyses:
    def __init__(self, model: Model, compiled: Path) -> None:
        self._rules, self._db = model.rules, Database(compiled / _FILE)

    @cached_property
    def plain(self) -> dict[str, int]:
        """The bigram numbers of the plain standard words, which are too many to query singly."""
        words = self._db.lines("plain")
        return dict(zip(words, range(len(words)), strict=True))

    def get(self, key: str) -> Analysis | None:
        """The word's analysis, unless it has none or its rule has been edited since."""
        query = "SELECT rule, facts, features FROM analyses WHERE key = ?"
        row = self._db.execute(query, (key,)).fetchone()
        if row is None or row[0] != _described(self._rules.get(key)):
            return None
        return Analysis(*json.loads(row[1]), features=_unpacked(row[2]))  # type: ignore[misc]


def _described(rule: Rule | None) -> str:
    return "\n".join([rule.use, *rule.readings]) if rule else ""


def _packed(features: np.ndarray) -> bytes:
    # Most features are 0 or 1, or the same in every row, so they shrink to a third.
    return zlib.compress(features.astype(np.float16).tobytes())


def _unpacked(packed: bytes) -> np.ndarray:
    return np.frombuffer(zlib.decompress(packed), np.float16).reshape(-1, WIDTH).astype(np.float32)
