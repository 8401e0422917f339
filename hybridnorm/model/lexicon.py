"""What a model knows about single words, and the indexes that find similar ones."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from hybridnorm.languages import Language
from hybridnorm.model.arrays import read_mapped
from hybridnorm.model.index import DeleteIndex, KeyIndex, LineIndex
from hybridnorm.text.letters import LetterModel
from hybridnorm.text.sound import pronounce, read_aloud, transcribe
from hybridnorm.text.spelling import bare, substituted, unstretched

UNKNOWN, RARE, STANDARD = 0, 1, 2

# The fields of a compiled line, those that most words have first.
_STORED = (
    *("word", "zipf", "standard", "foreign", "noisy", "clean", "capitals", "id"),
    *("neighbours", "sound", "cased", "shortlist"),
)
_NO_FIELDS, _NOT_SEARCHED = "\t" * len(_STORED), "\0"


class Lexeme(NamedTuple):
    word: str
    # Its number in the bigram tables; 0 for a word too rare to be there.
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
    # Its plausible readings, one a line; None if training did not search for them.
    shortlist: str | None = None


def to_line(lexeme: Lexeme) -> str:
    """Most words have little but a frequency, and what is 0 or empty at the end is left out."""
    *fields, shortlist = (getattr(lexeme, name) for name in _STORED)
    listed = _NOT_SEARCHED if shortlist is None else shortlist.replace("\n", "\r")
    return "\t".join([str(field or "") for field in (*fields, listed)]).rstrip("\t")


def _from_line(line: str) -> Lexeme:
    fields = (line + _NO_FIELDS).split("\t")
    word, zipf, standard, foreign, noisy, clean, capitals, number, near, sound, cased, listed = (
        fields[:12]
    )
    counts = [int(x) if x else 0 for x in (number, standard, clean, noisy, zipf, foreign, capitals)]
    shortlist = None if listed == _NOT_SEARCHED else listed.replace("\r", "\n")
    return Lexeme(word, *counts, cased, sound, near, shortlist)  # type: ignore[arg-type, call-arg]


class Lexicon:
    def __init__(self, compiled: Path, language: Language) -> None:
        self._compiled = compiled
        self._words = LineIndex(read_mapped(compiled, "lexemes"))
        self.language = language
        self.get = lru_cache(maxsize=5_000)(self._get)
        self.pronounce = lru_cache(maxsize=100)(self._pronounce)

    def _get(self, word: str) -> Lexeme:
        line = self._words.get(word)
        return _from_line(line) if line else Lexeme(word)

    def all(self) -> Iterator[Lexeme]:
        return map(_from_line, self._words.lines())

    @cached_property
    def lexemes(self) -> list[Lexeme]:
        """All of them in alphabetical order, for training."""
        return sorted(self.all())

    def _list(self, name: str) -> list[str]:
        text = (self._compiled / f"{name}.txt").read_bytes().decode()
        return text.split("\n") if text else []

    def cased(self, text: str) -> str:
        """A folded text with the capitals that its words always have."""
        return " ".join([self.get(word).cased or word for word in text.split(" ")])

    @cached_property
    def _target_list(self) -> list[str]:
        return self._list("targets")

    @cached_property
    def targets(self) -> dict[str, int]:
        """The words that may be proposed, each with its rank by frequency."""
        return dict(zip(self._target_list, range(len(self._target_list)), strict=True))

    @cached_property
    def deletes(self) -> DeleteIndex:
        return DeleteIndex(read_mapped(self._compiled, "deletes"), self._target_list)

    @cached_property
    def similar(self) -> KeyIndex:
        return KeyIndex(read_mapped(self._compiled, "similar"), self._target_list)

    @cached_property
    def trigrams(self) -> dict[str, tuple[int, int]]:
        """Tenths of the log probability of each run of three letters, in words and in names."""
        runs = self._list("trigrams")
        in_words, in_names = (map(int, self._list(name)) for name in ("in_words", "in_names"))
        return dict(zip(runs, zip(in_words, in_names, strict=True), strict=True))

    @cached_property
    def _sounds(self) -> dict[str, str]:
        return dict(zip(self._list("letters"), self._list("phones"), strict=False))

    @cached_property
    def _accents(self) -> dict[str, str]:
        return dict(zip(self._list("unaccented"), self._list("accented"), strict=True))

    @property
    def has_accents(self) -> bool:
        return bool(self._accents)

    @cached_property
    def letters(self) -> LetterModel:
        return LetterModel(self._target_list)

    def accented(self, word: str) -> str:
        """The word with the accents that its letters usually have in such surroundings."""
        if not self._accents or not word.isalpha() or len(plain := bare(word)) != len(word):
            return word
        if not self.language.dictionary:
            # Slower, but far better on words that no list has, of which there are then many.
            return self.letters.spellings(word)[0]
        guesses = zip(word, plain, transcribe(plain, self._accents), strict=True)
        return "".join(
            guess if guess and typed == letter else typed for typed, letter, guess in guesses
        )

    def _pronounce(self, word: str) -> str:
        if not self._sounds:
            return ""
        spoken = read_aloud(unstretched(word)[0], self.language.digits)[0]
        return pronounce(substituted(spoken, self.language.spoken_order), self._sounds)
