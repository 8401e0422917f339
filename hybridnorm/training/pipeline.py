"""`hybridnorm train`, step by step."""

import gc
import shutil
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from tqdm import tqdm

from hybridnorm import __version__
from hybridnorm.engine import open_engine
from hybridnorm.errors import UserError
from hybridnorm.io.pairs import read_pairs
from hybridnorm.languages import Language, language_of
from hybridnorm.model import Labels, Model
from hybridnorm.model import folder as files
from hybridnorm.model.lexicon import RARE, STANDARD, UNKNOWN
from hybridnorm.model.rules import RuleSource, read_rules
from hybridnorm.paths import DATA, RULES
from hybridnorm.ranking.analysis import Analyser, is_common
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training import dictionary, output
from hybridnorm.training.convention import conform, overruled
from hybridnorm.training.corpus_labels import labelled_lines
from hybridnorm.training.entities import entity_words
from hybridnorm.training.estimate import estimate
from hybridnorm.training.labelled import read_messages, shared_words
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.lexicon import build_lexicon, corpus_state
from hybridnorm.training.prose import count_prose
from hybridnorm.training.trainer import Trainer
from hybridnorm.training.word_lists import WordLabel, read_word_labels

LEAST_MESSAGES = 20


def train(
    labelled: Sequence[Path],
    lang: str,
    out: Path,
    corpora: Path | None = None,
    rules: Path | None = None,
    cache: Path | None = None,
    report: Callable[[str], None] = print,
) -> None:
    """Write a model to `out`, which stays as it was unless training succeeds.

    `corpora` and `rules` are the language's own folders. `cache` keeps what was counted.
    """
    out = out.resolve()
    output.old_files(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".training-") as name:
        scratch = Path(name)
        try:
            score = _build(labelled, lang, scratch, corpora, rules, cache or scratch, report)
        finally:
            gc.collect()  # closes the draft's files, which Windows would refuse to remove
        if rules and (out, rules.resolve()) == (DATA / lang, RULES / lang):
            (scratch / "model" / "rules.json.xz").unlink()  # a shipped model follows rules/
        files.write_manifest(scratch / "model", lang, has_rules=bool(rules))
        output.install(scratch / "model", out)
    open_engine(out, announce=False)
    report(f"Wrote {out}. {score}")


def _build(
    labelled: Sequence[Path],
    lang: str,
    scratch: Path,
    corpora: Path | None,
    rules: Path | None,
    cache: Path,
    report: Callable[[str], None],
) -> str:
    """Write the model's files to scratch/model, and give the estimate of its score."""
    language, draft, final = language_of(lang), scratch / "draft", scratch / "model"
    if not dictionary.is_installed(language):
        report(f"The dictionary {language.dictionary} is not installed; using word frequencies")
        language = language._replace(dictionary="")
    source = read_rules(rules, lang) if rules else {}

    report("Counting words")
    extra = _extra_words(labelled, language, source)
    _draft_lexicon(draft, language, corpora, extra, read_word_labels(rules), cache)
    if rules:
        files.write_json(draft, "rules", source)
    model = _with_labels(draft, lang, bool(rules), Labels({}, {}, {}, {}))

    report("Reading labels")
    as_read = [read_messages(path, model.tokenizer) for path in labelled]
    by_file = as_read
    if rules:
        # Ours are conformed apart: a file that mends more would overrule what they rightly keep.
        ours = [list(labelled_lines(corpora, rules, model.tokenizer))]
        as_read, by_file = as_read + ours, conform(as_read, model) + conform(ours, model)
    read, messages = (list(chain.from_iterable(each)) for each in (as_read, by_file))
    if sum(message.labels != message.keys for message in messages) < LEAST_MESSAGES:
        raise UserError(
            f"training needs at least {LEAST_MESSAGES} messages in which a word changes; "
            "500 messages give a useful model"
        )
    counter = LabelCounter(model, messages)
    model = _with_labels(
        draft, lang, bool(rules), counter.final(messages, overruled(read, messages))
    )
    trainer = Trainer(model, counter, by_file, corpora, rules)

    report("Fitting without some of the messages, to estimate the score")
    score = estimate(trainer, counter, by_file, as_read)
    report("Fitting on all of them")
    prior, ranker = trainer.learn()

    report("Analysing words")
    shutil.copytree(draft, final, ignore=shutil.ignore_patterns("compiled"))
    lexicon = files.read_json(draft, "lexicon")
    analyser = Analyser(model, model.labels, prior)
    lexicon["words"]["shortlist"] = _shortlists(lexicon["words"]["word"], analyser)
    files.write_json(final, "lexicon", lexicon)
    files.write_json(final, "labels", _without_settled(model.labels, lexicon["words"])._asdict())
    files.write_json(final, "prose", count_prose(model.tokenizer, corpora, labelled))
    if rules:
        files.write_json(final, "entities", entity_words(corpora, model))
    files.write_arrays(final, "prior", prior)
    files.write_arrays(final, "ranker", ranker)
    return score


def _extra_words(labelled: Sequence[Path], language: Language, rules: RuleSource) -> dict[str, int]:
    """Spellings to add to the dictionary, or to strike from it."""
    extra = dict.fromkeys(rules.get("names", ()), RARE)
    if not language.dictionary:
        # The labellers' vocabulary is all there is. A rarer word would give its own label away.
        messages = (rows for path in labelled for rows in read_pairs(path, language.code).messages)
        normal = ((repr(rows), [fold(text) for _, text in rows]) for rows in messages)
        extra |= dict.fromkeys(sorted(filter(is_word, shared_words(normal, least=3))), RARE)
    elisions = [word + "'" for word in language.elisions]
    extra |= dict.fromkeys([*rules.get("words", ()), *elisions], STANDARD)
    return extra | dict.fromkeys(rules.get("informal", ()), UNKNOWN)


def _draft_lexicon(
    draft: Path,
    language: Language,
    corpora: Path | None,
    extra: dict[str, int],
    labels: dict[str, WordLabel],
    cache: Path,
) -> None:
    sources = __version__, language.code, language.dictionary, corpus_state(corpora), extra, labels
    built = cache / f"lexicon-{joblib.hash(sources)}"
    if not (built / "bigrams.npz.xz").exists():
        built.mkdir(parents=True, exist_ok=True)
        build_lexicon(built, language, corpora, extra, labels, cache)
    shutil.copytree(built, draft)


def _with_labels(draft: Path, lang: str, has_rules: bool, labels: Labels) -> Model:
    files.write_json(draft, "labels", labels._asdict())
    model = Model(draft, files.Manifest(files.FORMAT, lang, has_rules, files.checksums(draft)))
    # Training meets every word many times over, and has the memory to keep them all.
    model.lexicon.get = cache(model.lexicon.get)  # type: ignore[assignment]
    return model


def _without_settled(labels: Labels, words: dict[str, list]) -> Labels:
    """The counts of a word that always stays are seldom asked for, and take much memory."""
    shortlists = dict(zip(words["word"], words["shortlist"], strict=True))
    counts = {
        key: found
        for key, found in labels.counts.items()
        if shortlists.get(key) != "" or list(found) != [key]
    }
    return labels._replace(counts=counts)


def _shortlists(words: list[str], analyser: Analyser) -> list[str | None]:
    """Each word's plausible readings, so that nobody need search for them again.

    A word without a list is searched when it is met, with the same result.
    """
    # A full search of every rare word would take many minutes.
    is_quick = analyser.model.has_rules
    return [
        "\n".join(map(fold, analyser.analyse(word).readings[1:]))
        if is_quick or is_common(analyser.lexicon.get(word))
        else None
        for word in tqdm(words, disable=None, leave=False)
    ]
