"""`hybridnorm train`, step by step."""

import gc
import shutil
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import joblib
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from hybridnorm.engine.analysis import Analyser, is_common
from hybridnorm.engine.loading import open_engine
from hybridnorm.errors import UserError
from hybridnorm.io.pairs import read_pairs
from hybridnorm.languages import Language, language_of
from hybridnorm.model import Labels, Model
from hybridnorm.model import folder as files
from hybridnorm.model.lexicon import RARE, STANDARD, UNKNOWN
from hybridnorm.model.rules import RuleSource, read_rules
from hybridnorm.paths import DATA, RULES
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training import dictionary, output
from hybridnorm.training.cache import cached, state_of
from hybridnorm.training.convention import conform, overruled
from hybridnorm.training.corpus_labels import labelled_lines
from hybridnorm.training.entities import entity_words
from hybridnorm.training.estimate import estimate
from hybridnorm.training.labelled import read_messages, shared_words
from hybridnorm.training.labels import LabelCounter
from hybridnorm.training.lexicon import build_lexicon
from hybridnorm.training.recipe import Recipe, read_recipe
from hybridnorm.training.trainer import Trainer, fit_ranker
from hybridnorm.training.word_lists import read_word_labels

LEAST_MESSAGES = 20

Report = Callable[[str], None]


class Run(NamedTuple):
    """What a model is trained from. `corpora` and `rules` are the language's own folders."""

    labelled: Sequence[Path]
    lang: str
    corpora: Path | None = None
    rules: Path | None = None
    # A Hunspell dictionary, in the place of the one that the language's record names.
    dictionary: str = ""
    # Whether to fit without some of the messages first, to say how well the model will do.
    estimates: bool = True


def train(run: Run, out: Path, cache: Path | None = None, report: Report = print) -> None:
    """Write a model to `out`, which stays as it was unless training succeeds."""
    out, recipe = out.resolve(), read_recipe(run.lang, bool(run.rules))
    output.old_files(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    # With several threads, sums come in another order and give other weights.
    with TemporaryDirectory(dir=out.parent, prefix=".training-") as name, threadpool_limits(1):
        scratch = Path(name)
        cache, final = cache or scratch, scratch / "model"
        settings = recipe if run.estimates else recipe | {"ranker": None}
        sources = (
            state_of(*run.labelled, run.corpora, run.rules),
            run._replace(labelled=()),
            settings,
        )
        gc.disable()  # it would walk millions of live examples again and again
        try:
            study = partial(_study, run, recipe, scratch / "draft", cache, report)
            studied = cached(cache, "lessons", sources, study)
        finally:
            gc.enable()
            gc.collect()  # closes the draft's files, which Windows would refuse to remove
        shutil.copytree(studied / "model", final)
        questions, score = joblib.load(studied / "questions")
        report("Fitting the ranker")
        files.write_arrays(final, "ranker", fit_ranker(questions, recipe))
        if run.rules and (out, run.rules.resolve()) == (DATA / run.lang, RULES / run.lang):
            (final / "rules.json.xz").unlink()  # a shipped model follows rules/
        files.write_manifest(final, run.lang, has_rules=bool(run.rules))
        output.install(final, out)
    open_engine(out, announce=False)
    report(f"Wrote {out}. {score}".strip())


def _study(run: Run, recipe: Recipe, draft: Path, cache: Path, report: Report, out: Path) -> None:
    """All but the ranker goes to out/model, and the ranker's questions go beside it."""
    labelled, lang, corpora, rules, *_ = run
    report("Counting words")
    _draft_lexicon(run, draft, cache, report)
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
    labels = counter.final(messages, overruled(read, messages))
    model = _with_labels(draft, lang, bool(rules), labels)
    trainer = Trainer(model, counter, by_file, corpora, rules, recipe)

    score = ""
    if run.estimates:
        report("Fitting without some of the messages, to estimate the score")
        score = estimate(trainer, counter, by_file, as_read)
    report("Fitting the prior and the gates")
    prior, gates, questions = trainer.study()
    joblib.dump((questions, score), out / "questions")

    report("Analysing words")
    final = shutil.copytree(draft, out / "model", ignore=shutil.ignore_patterns("compiled"))
    lexicon = files.read_json(draft, "lexicon")
    analyser = Analyser(model, model.labels, prior)
    lexicon["words"]["shortlist"] = _shortlists(lexicon["words"]["word"], analyser)
    files.write_json(final, "lexicon", lexicon)
    files.write_json(final, "labels", _without_settled(model.labels, lexicon["words"])._asdict())
    if rules:
        files.write_json(final, "entities", entity_words(corpora, model))
    files.write_arrays(final, "prior", prior)
    files.write_json(final, "gates", gates._asdict())


def _draft_lexicon(run: Run, draft: Path, cache: Path, report: Report) -> None:
    language = language_of(run.lang)
    named = dictionary.hunspell_files(run.dictionary, language) if run.dictionary else []
    if named:
        language = language._replace(dictionary=str(named[0].with_suffix("")))
    elif not dictionary.is_installed(language):
        report(f"The dictionary {language.dictionary} is not installed; using word frequencies")
        language = language._replace(dictionary="")
    source = read_rules(run.rules, run.lang) if run.rules else {}
    extra, labels = _extra_words(run.labelled, language, source), read_word_labels(run.rules)
    build = partial(build_lexicon, language, run.corpora, extra, labels, cache)
    sources = language, state_of(run.corpora, *named), extra, labels
    shutil.copytree(cached(cache, "lexicon", sources, build), draft)
    if run.rules:
        files.write_json(draft, "rules", source)


def _extra_words(labelled: Sequence[Path], language: Language, rules: RuleSource) -> dict[str, int]:
    """Spellings to add to the dictionary, or to strike from it."""
    extra = dict.fromkeys(rules.get("names", ()), RARE)
    if not (rules and language.dictionary):
        # The labellers' vocabulary is standard too. A rarer word would give its own label away.
        messages = (rows for path in labelled for rows in read_pairs(path, language.code).messages)
        normal = ((repr(rows), [fold(text) for _, text in rows]) for rows in messages)
        extra |= dict.fromkeys(sorted(filter(is_word, shared_words(normal, least=3))), RARE)
    elisions = [word + "'" for word in language.elisions]
    extra |= dict.fromkeys([*rules.get("words", ()), *elisions], STANDARD)
    return extra | dict.fromkeys(rules.get("informal", ()), UNKNOWN)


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
        for word in tqdm(words, "analysing", disable=None, leave=False)
    ]
