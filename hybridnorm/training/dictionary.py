"""Outside word lists: which words are standard, and how frequent in this and other languages."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from math import log10
from pathlib import Path
from types import ModuleType

import wordfreq

from hybridnorm.errors import UserError, import_extra
from hybridnorm.languages import Language
from hybridnorm.model.lexicon import RARE, STANDARD
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.corpus import read_lines

_SCOWL, _HUNSPELL = Path("/usr/share/dict/scowl"), Path("/usr/share/hunspell")
# SCOWL's sizes: up to 50 is a desk dictionary, up to 70 a large one, beyond that word games.
_COMMON, _LARGE = 50, 70
# Languages that often turn up in Latin-script messages, and how many words of each to know.
_OTHERS = {"en": 32_000} | dict.fromkeys(
    ("es", "fr", "de", "pt", "it", "id", "fil", "nl", "tr"), 8_000
)
_FREQUENT = 250_000
# Languages that wordfreq lists under another code.
_WORDFREQ_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil"}
# Ten times the Zipf frequency from which a word of a list without levels counts as standard.
_EVERYDAY = 25


def is_installed(language: Language) -> bool:
    """Whether this machine has the dictionary that the language's record names."""
    if language.dictionary == "scowl":
        return _SCOWL.is_dir()
    if language.dictionary in ("", "pythainlp"):
        return True
    return bool(shutil.which("hunspell")) and (_HUNSPELL / f"{language.dictionary}.dic").exists()


def hunspell_files(name: str, language: Language) -> list[Path]:
    """The two files of a dictionary that a user names: nl_NL, or the path of either."""
    stem = name.removesuffix(".dic").removesuffix(".aff")
    if not language.spaced:
        raise UserError(f"{language.name} is cut into words by its own dictionary, and no other")
    if not shutil.which("hunspell"):
        raise UserError("--dictionary needs the hunspell program, which is not on PATH")
    for path in (Path(stem).resolve(), _HUNSPELL / stem):
        files = [Path(f"{path}.dic"), Path(f"{path}.aff")]
        if all(map(Path.is_file, files)):
            return files
    raise UserError(
        f"no Hunspell dictionary {name}: expected {stem}.dic and .aff, here or in {_HUNSPELL}"
    )


def frequencies(language: Language, corpora: Path | None) -> dict[str, int]:
    """Ten times the Zipf frequency of each word, commonest first."""
    if language.dictionary == "pythainlp":
        counts = dict(_pythainlp("corpus.tnc").word_freqs())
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


def other_languages(language: Language) -> list[dict[str, int]]:
    """The common words of each language that may be mixed with this one, with their frequencies."""
    if language.letters:
        return []
    others = {code: size for code, size in _OTHERS.items() if code != language.code}
    return [_zipf(code, size) for code, size in others.items()]


def foreign_frequencies(language: Language) -> dict[str, int]:
    found: dict[str, int] = {}
    for words in other_languages(language):
        for word, zipf in words.items():
            # People who mix languages seldom type the other one's accents.
            for form in {word, bare(word)} if word.isalpha() else [word]:
                found[form] = max(zipf, found.get(form, 0))
    return found


def _zipf(code: str, limit: int) -> dict[str, int]:
    # For a language that it lacks, wordfreq answers with the nearest: English for Swahili.
    base = code.partition("-")[0]
    listed = _WORDFREQ_CODES.get(base, base)
    if listed not in wordfreq.available_languages():
        return {}
    shares = wordfreq.get_frequency_dict(listed)
    ranked = (pair for pair in list(shares.items())[:limit] if is_word(pair[0]))
    return {fold(w): round(10 * log10(1e9 * share)) for w, share in ranked if "00" not in w}


def standard_words(language: Language, seen: Iterable[str]) -> dict[str, int]:
    """STANDARD or RARE for each spelling, capitals included. Hunspell is asked about `seen`."""
    if language.dictionary == "scowl":
        return _scowl()
    if language.dictionary == "pythainlp":
        zipf, words = frequencies(language, None), _pythainlp("corpus").thai_words()
        listed = sorted(filter(is_word, words))
        return {word: STANDARD if zipf.get(word, 0) >= _EVERYDAY else RARE for word in listed}
    return _hunspell(_HUNSPELL / language.dictionary, seen) if language.dictionary else {}


def obscure_words(language: Language) -> list[str]:
    """Real words that are too rare for the lexicon, and so stand for all that it lacks."""
    if language.dictionary != "scowl" or not is_installed(language):
        return []
    paths = (path for path in _SCOWL.glob("english-words.*") if int(path.suffix[1:]) > _LARGE)
    return sorted(word for path in paths for word in read_lines(path) if word.isalpha())


def _scowl() -> dict[str, int]:
    found: dict[str, int] = {}
    for path in sorted(_SCOWL.iterdir()):
        size = int(path.suffix[1:])
        if size <= _LARGE and not path.name.startswith(("special", "variant_3")):
            everyday = size <= _COMMON and path.stem.endswith(("words", "contractions"))
            level = STANDARD if everyday and "variant_2" not in path.name else RARE
            for word in path.read_text(encoding="utf-8").split():
                found[word] = max(level, found.get(word, level))
    return found


def _hunspell(path: Path, seen: Iterable[str]) -> dict[str, int]:
    stated = re.search(rb"\bSET[ \t]+(?:microsoft-)?([\w-]+)", Path(f"{path}.aff").read_bytes())
    encoding = stated[1].decode().replace("TIS620-2533", "tis620") if stated else "latin-1"
    try:
        entries = Path(f"{path}.dic").read_bytes().decode(encoding, "replace")
    except LookupError as error:
        raise UserError(f"{path}.aff names an unknown encoding, {encoding}") from error
    # The dictionary's own stems hold the words that are too rare for any corpus.
    stems = (fold(re.split("[/\t]", line)[0].strip()) for line in entries.splitlines())
    words = {word for word in (*seen, *filter(str.isalpha, stems)) if not re.search(r"\d", word)}

    def accepted(asked: Iterable[str]) -> list[str]:
        # Hunspell passes any word that its encoding cannot spell.
        asked = sorted(w for w in asked if w.encode(encoding, "ignore").decode(encoding) == w)
        done = subprocess.run(
            ["hunspell", "-d", f"./{path.name}", "-i", "utf-8", "-L"],
            input="\n".join(asked) + "\n",
            capture_output=True,
            encoding="utf-8",
            cwd=path.parent,  # it would read a comma in the path as a list
            env={"PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"},
        )
        wrong = set(done.stdout.split())
        return [word for word in asked if word not in wrong and not done.returncode]

    common = accepted(words)
    if not any(map(str.isalpha, common)):
        raise UserError(f"hunspell finds no word in {path}.dic")
    names = accepted(word.title() for word in words.difference(common))
    return {word: STANDARD if word.islower() else RARE for word in (*names, *common)}


def _pythainlp(module: str) -> ModuleType:
    # Without this setting, the import creates a folder in the user's home.
    os.environ.setdefault("PYTHAINLP_READ_ONLY", "1")
    return import_extra(f"pythainlp.{module}", "train")
