"""The word table: compiled rows for the known forms, and in memory those of the tokens met."""

from collections.abc import Callable
from pathlib import Path

from hybridnorm.engine.words import Word
from hybridnorm.model import Model
from hybridnorm.model.arrays import write_mappable
from hybridnorm.model.index import RowIndex
from hybridnorm.text.tokens import LONGEST_WORD, is_word


class WordTable(dict[str, Word]):
    """Maps a token as typed to its row. It keeps at most `size` of them."""

    def __init__(self, read: Callable[[str], Word], size: int = 45_000) -> None:
        self._read, self.size = read, size

    def __missing__(self, token: str) -> Word:
        # Handles and hashtags seldom recur, and we treat them all alike: one stands for the rest.
        if token[0] in "@#" and len(token) > 2 and token[-1] != ":":
            return self[token[0] + "a"]
        word = self._read(token)
        if len(self) >= self.size:
            # The tokens met first are mostly the common ones; tracking use would cost more.
            for rare in list(self)[self.size * 3 // 4 :]:
                self.pop(rare, None)
        # Links and blocks of code would make the table's size unbounded.
        if len(token) <= LONGEST_WORD:
            self[token] = word
        return word


def compile_table(model: Model, read: Callable[[str, str], Word], folder: Path) -> None:
    """Store the row of each form that the rules list or that is common in the corpora."""
    met = (x for x in model.lexicon.all() if x.id)
    keys = {*(lexeme.word for lexeme in met), *model.rules.direct, *model.rules.confusions}
    # Read as if with a capital, a row also has the readings that only such a token needs.
    rows = {key: read(key.title(), key).to_bytes() for key in sorted(filter(is_word, keys))}
    write_mappable(folder, "words", RowIndex.build(rows))
