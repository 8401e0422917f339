"""`hybridnorm train`, step by step."""

import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from tqdm import tqdm

from hybridnorm import __version__
from hybridnorm.compiler import compile_lexicon
from hybridnorm.errors import UserError
from hybridnorm.languages import Language, language_of
from hybridnorm.loading import lexicon_stamp, open_model
from hybridnorm.paths import DATA, RULES
from hybridnorm.ranking.analysis import Analyst
from hybridnorm.store import folder as store
from hybridnorm.store.lexicon import RARE, STANDARD, UNKNOWN
from hybridnorm.store.rules import Rules, compile_rules, load_rules, rule_files
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.convention import conform, overruled
from hybridnorm.training.course import Course
from hybridnorm.training.dictionary import segmenting_words
from hybridnorm.training.examples import Draft
from hybridnorm.training.files import read_pairs
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.lexicon import build_lexicon, corpus_state
from hybridnorm.training.prose import count_prose

LEAST_MESSAGES = 20
# Ten times the Zipf frequency from which a model without rules analyses a word ahead of time.
_COMMON = 35


def train(
    files: Sequence[Path],
    lang: str,
    out: Path,
    corpora: Path | None = None,
    rules_folder: Path | None = None,
    cache: Path | None = None,
    report: Callable[[str], None] = print,
) -> None:
    """Write a model to `out`, whole or not at all.

    `corpora` is the language's own folder, and `cache` keeps what was counted from it.
    """
    language = language_of(lang)
    normal = [row[1] for path in files for row in _rows(path, lang)]
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".training-") as scratch:
        folder = Path(scratch) / "model"
        (folder / store.COMPILED).mkdir(parents=True)
        rules = Rules()
        if rules_folder:
            shipped = (out.resolve(), rules_folder.resolve()) == (DATA / lang, RULES / lang)
            rules = _rules(rules_folder, lang, folder, copy=not shipped)
        report("Counting words")
        extra = _extra_words(normal, language, rules)
        _lexicon(folder, language, corpora, extra, cache or Path(scratch))
        draft = Draft(lang, folder, folder / store.COMPILED, rules)
        report("Reading labels")
        read = [m for path in files for m in read_messages(path, draft.tokenizer)]
        messages = [conform(message, draft) for message in read] if rules_folder else read
        if sum(message.labels != message.keys for message in messages) < LEAST_MESSAGES:
            raise UserError(
                f"training needs at least {LEAST_MESSAGES} messages in which a word changes; "
                "500 messages give a useful model"
            )
        course = Course(draft, messages, corpora)
        report("Fitting on nine tenths of the messages")
        score = course.held_out_score()
        report("Fitting on all of them")
        prior, ranker = course.learn()
        report("Analysing words")
        habits = course.habits._replace(overruled=overruled(read, messages))
        analyst = Analyst(draft.lexicon, draft.ngrams, rules, habits, prior)
        store.write_json(folder, "shortlists", _shortlists(folder, analyst, bool(rules_folder)))
        store.write_json(folder, "usage", count_prose(draft.tokenizer, corpora, files))
        store.write_json(folder, "habits", habits._asdict())
        store.write_arrays(folder, "prior", prior)
        store.write_arrays(folder, "ranker", ranker)
        store.write_manifest(folder, lang, rules=bool(rules_folder))
        open_model(folder)
        if out.exists():
            out.rename(Path(scratch) / "old")
        folder.rename(out)
    report(f"Wrote {out}. Held-out ERR, on a tenth of the messages: {score:.1f}")


def _rows(path: Path, lang: str) -> list[tuple[str, str]]:
    return [row for message in read_pairs(path, lang).messages for row in message]


def _rules(source: Path, lang: str, folder: Path, copy: bool) -> Rules:
    if copy:
        (folder / "rules").mkdir()
        for path in rule_files(source):
            shutil.copyfile(path, folder / "rules" / path.name)
    compile_rules(source, lang, folder / store.COMPILED / "rules.sqlite", 0)
    return load_rules(folder / store.COMPILED / "rules.sqlite")


def _extra_words(normal: list[str], language: Language, rules: Rules) -> dict[str, int]:
    """Spellings to add to the dictionary, or to strike from it."""
    extra = dict.fromkeys(rules.lists["names"], RARE)
    if not language.dictionary:
        # The labellers' vocabulary is all there is. A rarer word would give its own label away.
        counts = Counter(word for text in normal for word in fold(text).split())
        extra |= {word: RARE for word, count in counts.items() if count > 2 and is_word(word)}
    elisions = [word + "'" for word in language.elisions]
    extra |= dict.fromkeys(rules.lists["words"] + elisions, STANDARD)
    return extra | dict.fromkeys(rules.lists["informal"], UNKNOWN)


def _lexicon(
    folder: Path, language: Language, corpora: Path | None, extra: dict[str, int], cache: Path
) -> None:
    sources = __version__, language.code, corpus_state(corpora), extra
    built = cache / f"lexicon-{joblib.hash(sources)}"
    if not (built / store.MANIFEST).exists():
        built.mkdir(parents=True, exist_ok=True)
        build_lexicon(built, language, corpora, extra, joblib.Memory(cache, verbose=0))
        if not language.spaced:
            store.write_json(built, "segments", segmenting_words(language))
        stamp = lexicon_stamp(store.checksums(built))
        compile_lexicon(built, built / store.COMPILED, language, stamp)
        store.write_manifest(built, language.code, rules=False)
    shutil.copytree(built, folder, dirs_exist_ok=True)


def _shortlists(folder: Path, analyst: Analyst, everything: bool) -> list[str | None]:
    """Each word's plausible readings, so that compiling need not search for them.

    A word without a list is searched when it is met, with the same result.
    """
    words = store.read_json(folder, "lexicon")["words"]
    rows = list(zip(words["word"], words["id"], words["zipf"], strict=True))
    return [
        "\n".join(map(fold, analyst.analyse(word).readings[1:]))
        if everything or number or zipf >= _COMMON
        else None
        for word, number, zipf in tqdm(rows, disable=None, leave=False)
    ]
