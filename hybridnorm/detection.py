"""Which of our languages a message is in, judged by its script and its words.

This is naive Bayes over one small table, so that no model is loaded only to be ruled out.
"""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from hybridnorm.paths import DATA
from hybridnorm.text.tokens import fold

TABLE = DATA / "detection.npz"
# The key of the row that every word without a row of its own adds.
UNLISTED = "-"
# The start of a long text tells enough, and the limit bounds the work.
_MOST_CHARACTERS = 2000
_AFFIX_LETTERS = 3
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


def detect(text: str) -> str | None:
    """The code of the message's language, or None if it is none of ours.

    A message that tells too little ("ok", "12:30") gets the language with the highest prior.
    """
    table = _table()
    found = words(text[:_MOST_CHARACTERS])
    script = _other_script("".join(found), table)
    if script:
        return table.other_scripts.get(script)
    rows = [0]
    for word in found:
        row = table.rows.get(word)
        if row:
            rows.append(row)
        else:
            rows += _rows_of_unlisted(word, table)
    totals = table.scores.take(rows, axis=0).sum(axis=0)
    return table.languages[totals.argmax()] or None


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


def _words_in(chunk: str) -> list[str]:
    bare = chunk.rstrip(".,!?")
    if bare.isalpha():
        return [bare]
    return [word for word in _WORD.findall(_NOT_LANGUAGE.sub(" ", bare)) if not word.isdigit()]


def _other_script(letters: str, table: Table) -> str | None:
    """The script of the letters, unless it is that of the table's words."""
    if letters.isascii():
        return None
    counts = Counter(filter(None, map(script_of, letters)))
    total = counts.total()
    del counts[table.script]
    # A letter or two belong to an emoticon or a unit, if there is anything else.
    if not counts or counts.total() < min(3, total):
        return None
    script = max(counts, key=counts.__getitem__)
    needed = _OUR_SCRIPT_SHARE if script in table.other_scripts else _OTHER_SCRIPT_SHARE
    return script if counts.total() >= needed * total else None


def _rows_of_unlisted(word: str, table: Table) -> list[int]:
    word = _STRETCH.sub(r"\1", word)
    keys = [word] if word in table.rows else affixes(word)
    return [table.rows[key] for key in keys if key in table.rows]


@cache
def _table() -> Table:
    with np.load(TABLE) as arrays:
        keys = arrays["keys"].tobytes().decode().split("\n")
        return Table(
            languages=arrays["languages"].tolist(),
            rows=dict(zip(keys, range(len(keys)), strict=True)),
            scores=np.ascontiguousarray(arrays["scores"]),
            script=arrays["script"].item(),
            other_scripts=dict(arrays["other_scripts"].tolist()),
        )
