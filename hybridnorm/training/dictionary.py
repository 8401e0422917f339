"""Outside word lists: which words are standard, and how frequent in this and other languages."""

import subprocess
from collections.abc import Iterable
from math import log10
from pathlib import Path

import wordfreq

from hybridnorm.errors import UserError
from hybridnorm.languages import Language
from hybridnorm.store.lexicon import RARE, STANDARD
from hybridnorm.text.segment import import_pythainlp
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.corpus import read_lines

_SCOWL, _HUNSPELL = Path("/usr/share/dict/scowl"), Path("/usr/share/hunspell")
# SCOWL's sizes: up to 50 is a desk dictionary, up to 70 a large one, beyond that word games.
_COMMON, _LARGE = 50, 70
# Languages that often turn up in Latin-script messages, and how many words of each to know.
_OTHERS, _OTHER_WORDS = ("en", "es", "fr", "de", "pt", "it", "id", "fil", "nl", "tr"), 8_000
_FREQUENT = 250_000


def frequencies(language: Language, corpora: Path | None) -> dict[str, int]:
    """Ten times the Zipf frequency of each word, commonest first."""
    if language.dictionary == "pythainlp":
        counts = dict(import_pythainlp("corpus.tnc").word_freqs())
        found = {}
    else:
        paths = sorted(corpora.glob("words/frequencies.txt*")) if corpora else []
        rows = (line.rpartition(" ") for path in paths for line in read_lines(path))
        counts = {fold(word): int(count) for word, _, count in rows}
        found = _zipf(language.code, _FREQUENT)
    total = sum(counts.values())
    for word in sorted(filter(is_word, counts), key=lambda word: (-counts[word], word)):
        found.setdefault(word, round(10 * log10(1e9 * counts[word] / total)))
    return found


def segmenting_words(language: Language) -> dict[str, int]:
    """The words that text without spaces is cut into, with their frequencies."""
    zipf, standard = frequencies(language, None), standard_words(language, ())
    # A frequency list holds fragments of words too; its rare entries need a dictionary's word.
    frequent = {
        word: z for word, z in zipf.items() if word in standard or (z >= 30 and len(word) > 2)
    }
    return dict.fromkeys(standard, 10) | frequent


def foreign_frequencies(language: Language) -> dict[str, int]:
    found: dict[str, int] = {}
    for code in _OTHERS:
        if code != language.code and language.spaced:
            # English is borrowed from the most.
            for word, zipf in _zipf(code, _OTHER_WORDS * (4 if code == "en" else 1)).items():
                found[word] = max(zipf, found.get(word, 0))
    return found


def _zipf(code: str, limit: int) -> dict[str, int]:
    try:
        shares = wordfreq.get_frequency_dict(code)
    except (LookupError, ValueError):
        return {}
    ranked = (pair for pair in list(shares.items())[:limit] if is_word(pair[0]))
    return {fold(w): round(10 * log10(1e9 * share)) for w, share in ranked if "00" not in w}


def standard_words(language: Language, seen: Iterable[str]) -> dict[str, int]:
    """STANDARD or RARE for each spelling, capitals included. Hunspell is asked about `seen`."""
    if language.dictionary == "scowl":
        return _scowl()
    if language.dictionary == "pythainlp":
        corpus = import_pythainlp("corpus")
        rare = dict.fromkeys(sorted(filter(is_word, corpus.thai_words())), RARE)
        return rare | dict.fromkeys(sorted(filter(is_word, corpus.thai_orst_words())), STANDARD)
    if not language.dictionary:
        return {}
    # The dictionary's own stems hold the words that are too rare for any corpus.
    listed = _HUNSPELL / f"{language.dictionary}.dic"
    lines = read_lines(listed) if listed.exists() else ()
    seen = [*seen, *filter(str.isalpha, (fold(line.partition("/")[0]) for line in lines))]
    words = sorted({word for word in seen if not any(map(str.isdigit, word))})
    common = _hunspell(language.dictionary, words)
    names = _hunspell(language.dictionary, [word.title() for word in words if word not in common])
    return names | common


def _scowl() -> dict[str, int]:
    if not _SCOWL.is_dir():
        raise UserError(f"training English needs the SCOWL word lists in {_SCOWL} (Debian: scowl)")
    found: dict[str, int] = {}
    for path in sorted(_SCOWL.iterdir()):
        size = int(path.suffix[1:])
        if size <= _LARGE and not path.name.startswith(("special", "variant_3")):
            everyday = size <= _COMMON and path.stem.endswith(("words", "contractions"))
            level = STANDARD if everyday and "variant_2" not in path.name else RARE
            for word in path.read_text(encoding="utf-8").split():
                found[word] = max(level, found.get(word, level))
    return found


def _hunspell(name: str, words: list[str]) -> dict[str, int]:
    try:
        done = subprocess.run(
            ["hunspell", "-d", name, "-i", "utf-8", "-L"],
            input="\n".join(words) + "\n",
            capture_output=True,
            encoding="utf-8",
            env={"PATH": "/usr/local/bin:/usr/bin:/opt/homebrew/bin", "LC_ALL": "C.UTF-8"},
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(
            f"training this language needs hunspell and its {name} dictionary"
        ) from error
    wrong = set(done.stdout.split())
    return {word: STANDARD if word.islower() else RARE for word in words if word not in wrong}
