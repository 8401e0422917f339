"""What a model knows about single words, and the index that finds similar ones."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from hybridnorm.candidates.sound import pronounce, read_aloud, reordered
from hybridnorm.candidates.spelling import unstretched
from hybridnorm.languages import Language
from hybridnorm.store.database import Reader

UNKNOWN, RARE, STANDARD = 0, 1, 2


class Lexeme(NamedTuple):
    word: str
    # Its number in the n-gram tables; 0 for a word too rare to be there.
    id: int = 0
    # STANDARD, RARE for a name or a rare dictionary word, or UNKNOWN.
    standard: int = UNKNOWN
    # Occurrences in the clean and the noisy corpora.
    clean: int = 0
    noisy: int = 0
    # Ten times its Zipf frequency in this language, and the highest in any other.
    zipf: int = 0
    foreign: int = 0
    # How often it has a capital inside a sentence, in percent.
    capitals: int = 0
    # Its spelling if that always has capitals (Monday, I'm).
    cased: str = ""
    sound: str = ""
    neighbours: str = ""


class Lexicon:
    def __init__(self, path: Path, language: Language) -> None:
        self._db = Reader(path)
        self.language = language
        self.get = lru_cache(maxsize=5_000)(self._get)
        self.pronounce = lru_cache(maxsize=100)(self._pronounce)

    def _get(self, word: str) -> Lexeme:
        row = self._db.execute("SELECT * FROM words WHERE word = ?", (word,)).fetchone()
        return Lexeme(*row) if row else Lexeme(word)

    @cached_property
    def targets(self) -> dict[str, int]:
        """The words that may be proposed, each with its rank by frequency."""
        words = self._db.lines("targets")
        return dict(zip(words, range(len(words)), strict=True))

    @cached_property
    def _sounds(self) -> dict[str, str]:
        items = iter(self._db.lines("sounds"))
        return dict(zip(items, items, strict=True))

    def _pronounce(self, word: str) -> str:
        spoken = read_aloud(unstretched(word)[0], self.language.digits)[0]
        spoken = reordered(spoken, self.language.spoken_order)
        return pronounce(spoken, self._sounds) if self._sounds else ""

    def frequent(self, zipf: int) -> list[Lexeme]:
        rows = self._db.execute("SELECT * FROM words WHERE zipf >= ?", (zipf,))
        return [Lexeme(*row) for row in rows]

    def indexed(self, keys: Iterable[str]) -> list[str]:
        """The targets filed under any of these keys, in a fixed order."""
        wanted = tuple(keys)
        query = f"SELECT words FROM similar WHERE key IN ({','.join('?' * len(wanted))})"
        return "\n".join([row[0] for row in self._db.execute(query, wanted)]).splitlines()
