"""Which of our languages a message is in, judged by its script and its words.

This is naive Bayes over one small table, so that no model is loaded only to be ruled out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import pairwise
from math import log10
from statistics import mode
from struct import Struct

import numpy as np

from hybridnorm.languages import LANGUAGES, code_of
from hybridnorm.paths import DATA
from hybridnorm.text.tokens import fold

TABLE = DATA / "detection.npz"
# The key of the row that every word without a row of its own adds.
UNLISTED = "-"
# The start of a long text tells enough, and the limit bounds the work.
_MOST_CHARACTERS = 2000
_AFFIX_LETTERS = 3
# Scores are whole numbers, this many to a power of ten.
STEPS = 4
# Anything rarer counts as this rare, so that no single word outweighs a sentence.
FLOOR = 1e-6
# Steps by which a writer's usual language starts ahead of all, and a trained one ahead of those
# that we leave alone. These and the next were chosen on the dev files.
_USUAL_LEAD, _TRAINED_LEAD = 4, 3
# A column is a model's language if it gives its commonest words this share of their own score.
_COMMONEST, _SAME_LANGUAGE = 200, 0.7
_MOST_CACHED = 20_000
# The script of the table's words. A language that has another is told by that alone.
LATIN = "LATIN"
_NOT_LATIN = re.compile(r"[^\W\0-\u024f]")
# People who write in another script mix in Latin words far more than the reverse, so a small
# share of a message's letters is enough: for the script of one of our languages, and for any other.
_OUR_SCRIPT_SHARE, _OTHER_SCRIPT_SHARE = 0.15, 0.4

_MARKUP = re.compile(r"```.*?```|`[^`\n]+`(?!\w)|</?[A-Za-z][^<>]*>|&#?\w+;", re.DOTALL)
_NOT_LANGUAGE = re.compile(
    r"""(?<![!-~]) [!-~]*? :// \S*                              # links, in any script
      | (?<![!-~]) [!-~]*? (?: www\. | \w[@_=\\(]\w | \.\w+/ | \.[a-z]{2,4}\.[a-z]{2}\b
                             | \.(?:com|org|net)\b ) [!-~]*     # addresses and code
      | [@\#]\S+                                                # handles and hashtags
      | [:;=]-?[A-Za-z]\b                                       # emoticons
    """,
    re.VERBOSE,
)
# \w leaves out combining marks, such as the vowels of South and South-East Asian scripts.
_WORD = re.compile(r"\w[\w\u0300-\u036f\u0900-\u0eff]*(?:['’]\w+)?")
_STRETCH = re.compile(r"(.)\1\1+")


class Detector:
    """Tells the shipped languages apart, and with them that of a trained model, if there is one.

    `ranks` gives each of that model's words its place by frequency.
    """

    def __init__(self, trained: str = "", ranks: Mapping[str, int] | None = None) -> None:
        languages, self._rows, self._table = _load_table()
        # A model of a shipped language takes its place.
        renamed = {code_of(trained): trained}
        self._languages = [renamed.get(lang, lang) or None for lang in languages]
        self._scripts = {script_of(x.vowels[0]): renamed.get(c, c) for c, x in LANGUAGES.items()}
        self._priors: list[int] = self._table[0].tolist()
        self._ranks: Mapping[str, int] = {}
        if ranks and code_of(trained) not in LANGUAGES:
            self._join(trained, ranks)
        # A row of scores is packed in one integer: Python adds those faster than numpy adds rows.
        self._layout = Struct(f"<{len(self._priors)}H")
        self._start = int.from_bytes(self._layout.pack(*self._priors), "little")
        remember = lru_cache(_MOST_CACHED)
        word_scores = remember(self._scores)
        self._chunk_scores = remember(lambda chunk: sum(map(word_scores, _words_in(chunk))))

    def detect(self, text: str, usual: Collection[str | None] = ()) -> str | None:
        """The code of the message's language, or None if it is none of ours.

        A message that tells too little ("ok", "12:30") gets a language that is `usual` for its
        writer, or else the one with the highest prior.
        """
        text = text[:_MOST_CHARACTERS]
        if not text.isascii() and _NOT_LATIN.search(text) and (script := self._script(text)):
            return self._scripts.get(script)
        totals = self._unpacked(sum(map(self._chunk_scores, _chunks(text)), self._start))
        if usual:
            favoured = max(self._priors) + _USUAL_LEAD
            columns = zip(totals, self._languages, self._priors, strict=True)
            totals = tuple(n + (favoured - prior) * (lang in usual) for n, lang, prior in columns)
        return self._languages[totals.index(max(totals))]

    def _script(self, text: str) -> str | None:
        """The script of the text's words, unless it is Latin."""
        counts = Counter(filter(None, map(script_of, "".join(words(text)))))
        total = counts.total()
        del counts[LATIN]
        # A letter or two belong to an emoticon or a unit, if there is anything else.
        if not counts or counts.total() < min(3, total):
            return None
        script = max(counts, key=counts.__getitem__)
        needed = _OUR_SCRIPT_SHARE if script in self._scripts else _OTHER_SCRIPT_SHARE
        return script if counts.total() >= needed * total else None

    def _unpacked(self, scores: int) -> tuple[int, ...]:
        return self._layout.unpack(scores.to_bytes(self._layout.size, "little"))

    def _scores(self, word: str) -> int:
        """What the word says for each column, packed."""
        if word not in self._rows and word not in self._ranks:
            word = _STRETCH.sub(r"\1", word)
        scores = 0
        for key in [word] if word in self._rows else affixes(word):
            if key in self._rows:
                scores += int.from_bytes(self._table[self._rows[key]].tobytes(), "little")
        if not self._ranks:
            return scores
        *others, _ = self._unpacked(scores)
        # The model has no counts of affixes, so by those it is taken for an average language.
        own = 0 if word in self._rows else sum(others) // len(others)
        own += _score_of_rank(self._ranks[word]) if word in self._ranks else 0
        return int.from_bytes(self._layout.pack(*others, own), "little")

    def _join(self, trained: str, ranks: Mapping[str, int]) -> None:
        commonest = nsmallest(_COMMONEST, ranks, key=ranks.__getitem__)
        if (script := mode(script_of(word[0]) for word in commonest)) != LATIN:
            self._scripts[script] = trained
            return
        # The table may have this language among those that it leaves alone. Codes differ between
        # sources, so it is found by its words.
        totals = self._table[[self._rows[w] for w in commonest if w in self._rows]].sum(axis=0)
        twin, own = totals.argmax(), sum(map(_score_of_rank, range(len(commonest))))
        if self._languages[twin] is None and totals[twin] >= _SAME_LANGUAGE * own:
            self._languages[twin] = trained
            self._priors[twin] += _TRAINED_LEAD
        else:
            self._ranks = ranks
            self._languages.append(trained)
            self._priors.append(self._priors[-1] + _TRAINED_LEAD)


@cache
def shipped_detector() -> Detector:
    return Detector()


def detect(text: str) -> str | None:
    """The message's language among the shipped ones, or None."""
    return shipped_detector().detect(text)


def _score_of_rank(rank: int) -> int:
    # Zipf's law, made steep because the tail of such a list holds other languages' texting.
    return round(STEPS * log10(1 + 0.1 / (rank + 3) ** 1.3 / FLOOR))


def words(text: str) -> list[str]:
    """The words that tell a language, in lower case: no links, handles, code, numbers or names."""
    return [word for chunk in _chunks(text) for word in _words_in(chunk)]


def _chunks(text: str) -> list[str]:
    """What stands between spaces, without markup and names."""
    chunks = (_MARKUP.sub(" ", text) if "<" in text or "`" in text or "&" in text else text).split()
    # Capitals mark names only where some word has none.
    if text.islower() or text.istitle():
        return chunks
    pairs = pairwise([".", *chunks])
    return [c for before, c in pairs if not c.istitle() or before[-1] in ".!?" or len(c) == 1]


def _words_in(chunk: str) -> list[str]:
    bare = chunk.rstrip(".,!?")
    if bare.isalpha():
        return [fold(bare)]
    return [fold(w) for w in _WORD.findall(_NOT_LANGUAGE.sub(" ", bare)) if not w.isdigit()]


def affixes(word: str) -> list[str]:
    """The rows that stand in for a word that is too rare to have its own."""
    if len(word) <= _AFFIX_LETTERS or not word.replace("'", "").isalpha():
        return []
    return [UNLISTED, word[:_AFFIX_LETTERS] + "-", "-" + word[-_AFFIX_LETTERS:]]


@lru_cache(maxsize=4096)
def script_of(character: str) -> str:
    """Unicode's name for a letter's script, such as LATIN, or "" for any other character."""
    if unicodedata.category(character) not in ("Ll", "Lu", "Lo", "Mn", "Mc"):
        return ""
    # Decomposing turns styled and full-width letters into plain ones.
    plain = unicodedata.normalize("NFKD", character)[0]
    return unicodedata.name(plain, "").partition(" ")[0]


@cache
def _load_table() -> tuple[list[str], dict[str, int], np.ndarray]:
    """Each column's language, or "" if it is none of ours; each word's or affix's row; the scores.

    Scores are log probabilities, less a constant for each row. Row 0 holds the columns' priors.
    """
    with np.load(TABLE) as arrays:
        keys = arrays["keys"].tobytes().decode().split("\n")
        rows = dict(zip(keys, range(len(keys)), strict=True))
        return arrays["languages"].tolist(), rows, np.ascontiguousarray(arrays["scores"], "<u2")
