"""What the cascade found out about a token, which is worked out once and remembered."""

from collections.abc import Callable, Container

from hybridnorm.model import Model
from hybridnorm.model.bigrams import TOPICS
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.ranking.analysis import Analysis
from hybridnorm.text.phrases import head
from hybridnorm.text.shapes import SHAPES, STATUSES, shape
from hybridnorm.text.tokens import LONGEST_WORD

# The chance of a change from which a word is a sure sign of a noisy message.
_SURE = 0.9
# For each shape: its number, and whether it is code, a lone letter, or has one capital or all.
_LOOKS = {
    name: (number, (name == "code", "letter" in name, "title" in name, "upper" in name))
    for name, number in SHAPES.items()
}


class Word:
    __slots__ = (
        *("key", "analysis", "replacement", "stage", "is_open", "head", "followers"),
        *("is_notable", "shape", "topic", "signs"),
    )

    def __init__(
        self,
        token: str,
        key: str,
        analysis: Analysis,
        model: Model,
        replacement: str = "",
        stage: str = "direct",
    ) -> None:
        self.key, self.analysis = key, analysis
        # The one reading that needs no weighing, if it has one, and the stage that found it.
        self.replacement, self.stage = replacement, stage
        # A rare word in lower case may be a piece of one that was broken apart: wait ing.
        may_be_piece = analysis.unknown or (analysis.standard != STANDARD and token.islower())
        self.is_open = bool(replacement or analysis.readings or may_be_piece)
        # How it starts, and how the tokens start that follow it in a phrase of ours.
        self.head = head(key, model.language.spaced)
        self.followers: Container[str] = model.rules.phrases.followers.get(key, ())
        # False for most words of most messages, which the cascade then passes over.
        self.is_notable = self.is_open or bool(self.followers)

        status = "foreign" if analysis.foreign else STATUSES[analysis.standard]
        self.shape, looks = _LOOKS[shape(token, status)]
        self.topic = model.bigrams.topic_of[analysis.last] or TOPICS + self.shape
        # What it tells of the message as a whole; empty if nothing.
        self.signs: tuple[float, ...] = ()
        change = analysis.change
        if change or analysis.unknown or analysis.foreign or any(looks):
            self.signs = (change, analysis.unknown, analysis.foreign, change > _SURE, *looks)


class WordCache(dict[str, Word]):
    """Maps a token as typed to its Word."""

    def __init__(self, read: Callable[[str], Word], size: int) -> None:
        self._read, self._size = read, size

    def __missing__(self, token: str) -> Word:
        # Handles and hashtags seldom recur, and we treat them all alike: one stands for the rest.
        if token[0] in "@#" and len(token) > 2:
            return self[token[0] + "a"]
        word = self._read(token)
        if len(self) >= self._size:
            # The tokens met first are mostly the common ones; tracking use would cost more.
            for rare in list(self)[self._size * 3 // 4 :]:
                self.pop(rare, None)
        # Links and blocks of code would make the cache's size unbounded.
        if len(token) <= LONGEST_WORD:
            self[token] = word
        return word
