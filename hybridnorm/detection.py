"""Which of our languages a message is in, judged by its script and its words.

This is naive Bayes over one small table, so that no model is loaded only to be ruled out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from heapq import nsmallest
from math import log10
from struct import Struct
from typing import NamedTuple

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
_LAST_LATIN = "\u024f"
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


class Table(NamedTuple):
    # For each column, the language that it stands for, or "" if that is none of ours.
    languages: list[str]
    # For each word or affix, its row of scores. Row 0 holds the columns' priors.
    rows: dict[str, int]
    # Log probabilities, less a constant for each row.
    scores: np.ndarray
    # The script in which the table's words are written.
    script: str
    # Each other script that one of our languages uses, and that language.
    other_scripts: dict[str, str]


class Detector:
    """Tells the shipped languages apart, and with them that of a trained model, if there is one.

    `ranks` gives each of that model's words its place by frequency.
    """

    def __init__(self, trained: str = "", ranks: Mapping[str, int] | None = None) -> None:
        self._table = table = _table()
        # A model of a shipped language takes its place.
        renamed = {code_of(trained): trained}
        self._languages = [renamed.get(lang, lang) or None for lang in table.languages]
        self._scripts = {
            name: renamed.get(lang, lang) for name, lang in table.other_scripts.items()
        }
        self._priors: list[int] = table.scores[0].tolist()
        self._ranks: Mapping[str, int] = {}
        if ranks and code_of(trained) not in LANGUAGES:
            self._join(trained, ranks)
        self._layout = Struct(f"<{len(self._priors)}H")
        self._start = self._packed(self._priors)
        self._cached_scores = lru_cache(_MOST_CACHED)(self._scores)

    def detect(self, text: str, usual: Collection[str | None] = ()) -> str | None:
        """The code of the message's language, or None if it is none of ours.

        A message that tells too little ("ok", "12:30") gets a language that is `usual` for its
        writer, or else the one with the highest prior.
        """
        found = words(text[:_MOST_CHARACTERS])
        if not text.isascii() and (script := _other_script("".join(found), self._scripts)):
            return self._scripts.get(script)
        start = self._start
        if usual:
            favoured = max(self._priors) + _USUAL_LEAD
            columns = zip(self._languages, self._priors, strict=True)
            start = self._packed([favoured if lang in usual else prior for lang, prior in columns])
        totals = self._unpacked(sum(map(self._cached_scores, found), start))
        return self._languages[totals.index(max(totals))]

    def _packed(self, scores: list[int]) -> int:
        """A row of scores as one integer, since Python adds those faster than numpy adds rows."""
        return int.from_bytes(self._layout.pack(*scores), "little")

    def _unpacked(self, scores: int) -> tuple[int, ...]:
        return self._layout.unpack(scores.to_bytes(self._layout.size, "little"))

    def _scores(self, word: str) -> int:
        """What the word says for each column, packed."""
        rows = self._table.rows
        if word not in rows and word not in self._ranks:
            word = _STRETCH.sub(r"\1", word)
        scores = 0
        for key in [word] if word in rows else affixes(word):
            if key in rows:
                scores += int.from_bytes(self._table.scores[rows[key]].tobytes(), "little")
        if not self._ranks:
            return scores
        *others, _ = self._unpacked(scores)
        # The model has no counts of affixes, so by those it is taken for an average language.
        by_affixes = 0 if word in rows else sum(others) // len(others)
        return self._packed([*others, by_affixes + _score_of_rank(self._ranks.get(word))])

    def _join(self, trained: str, ranks: Mapping[str, int]) -> None:
        commonest = nsmallest(_COMMONEST, ranks, key=ranks.__getitem__)
        script = Counter(script_of(word[0]) for word in commonest).most_common(1)[0][0]
        if script != self._table.script:
            self._scripts[script] = trained
            return
        # The table may have this language among those that it leaves alone. Codes differ between
        # sources, so it is found by its words.
        rows = [self._table.rows[word] for word in commonest if word in self._table.rows]
        totals = self._table.scores.take(rows, axis=0).sum(axis=0)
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


def _score_of_rank(rank: int | None) -> int:
    # Zipf's law, made steep because the tail of such a list holds other languages' texting.
    frequency = 0 if rank is None else 0.1 / (rank + 3) ** 1.3
    return round(STEPS * log10(1 + frequency / FLOOR))


def words(text: str) -> list[str]:
    """The words that tell a language, in lower case: no links, handles, code, numbers or names."""
    found = []
    without_names = []
    opens_sentence = True
    for chunk in _MARKUP.sub(" ", text).split():
        for word in [chunk] if chunk.isalpha() else _words_in(chunk):
            found.append(word)
            if opens_sentence or not word.istitle() or len(word) == 1:
                without_names.append(word)
            opens_sentence = False
        if chunk[-1] in ".!?":
            opens_sentence = True
    # Capitals mark names only where some word has none.
    if not all(map(str.istitle, without_names)):
        found = without_names
    return fold(" ".join(found)).split()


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


@lru_cache(maxsize=4096)
def _words_in(chunk: str) -> list[str]:
    bare = chunk.rstrip(".,!?")
    if bare.isalpha():
        return [bare]
    return [word for word in _WORD.findall(_NOT_LANGUAGE.sub(" ", bare)) if not word.isdigit()]


def _other_script(letters: str, ours: Collection[str]) -> str | None:
    """The script of the letters, unless it is that of the table's words."""
    if max(letters, default="") <= _LAST_LATIN:
        return None
    counts = Counter(filter(None, map(script_of, letters)))
    total = counts.total()
    del counts[_table().script]
    # A letter or two belong to an emoticon or a unit, if there is anything else.
    if not counts or counts.total() < min(3, total):
        return None
    script = max(counts, key=counts.__getitem__)
    needed = _OUR_SCRIPT_SHARE if script in ours else _OTHER_SCRIPT_SHARE
    return script if counts.total() >= needed * total else None


@cache
def _table() -> Table:
    with np.load(TABLE) as arrays:
        keys = arrays["keys"].tobytes().decode().split("\n")
        return Table(
            languages=arrays["languages"].tolist(),
            rows=dict(zip(keys, range(len(keys)), strict=True)),
            scores=np.ascontiguousarray(arrays["scores"], "<u2"),
            script=arrays["script"].item(),
            other_scripts=dict(arrays["other_scripts"].tolist()),
        )
