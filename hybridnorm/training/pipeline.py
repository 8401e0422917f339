"""`hybridnorm train`, step by step."""

import shutil
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from tqdm import tqdm

from hybridnorm.candidates import rewrite
from hybridnorm.candidates.neighbours import LISTED
from hybridnorm.compiler import compile_lexicon
from hybridnorm.errors import UserError
from hybridnorm.languages import Language, language_of
from hybridnorm.loading import lexicon_stamp, open_model
from hybridnorm.paths import DATA, RULES
from hybridnorm.ranking.analysis import LEAST_PRIOR, Analyst
from hybridnorm.store import folder as store
from hybridnorm.store.lexicon import RARE, STANDARD
from hybridnorm.store.rules import Rules, compile_rules, load_rules, rule_files
from hybridnorm.text.tokens import Tokenizer, fold, is_word
from hybridnorm.training import examples
from hybridnorm.training.convention import conform
from hybridnorm.training.embeddings import listed_pairs
from hybridnorm.training.examples import FOLDS, Draft, Lesson
from hybridnorm.training.files import read_pairs
from hybridnorm.training.fit import fit
from hybridnorm.training.habits import count_labels, learned_phrases, variant_pairs
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.lexicon import build_lexicon, corpus_state
from hybridnorm.training.noise import Noise, practice_lines

# How much a noised line counts against a labelled message.
PRACTICE_WEIGHT = 0.15


def train(
    files: Sequence[Path],
    lang: str,
    out: Path,
    corpora: Path | None = None,
    rules_folder: Path | None = None,
    cache: Path | None = None,
    report: Callable[[str], None] = print,
) -> None:
    """Write a model to `out`, whole or not at all. `corpora` is the language's own folder."""
    language = language_of(lang)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out.parent, prefix=".training-") as scratch:
        folder = Path(scratch) / "model"
        compiled = folder / store.COMPILED
        compiled.mkdir(parents=True)
        rules = Rules()
        if rules_folder:
            compile_rules(rules_folder, compiled / "rules.sqlite", 0)
            rules = load_rules(compiled / "rules.sqlite")
        report("lexicon")
        _lexicon(folder, language, corpora, _extra_words(files, language, rules), cache or Path(scratch))
        draft = Draft(lang, folder, compiled, rules)
        report("labels")
        messages = [m for path in files for m in read_messages(path, draft.tokenizer)]
        if rules_folder:
            messages = [conform(message, draft) for message in messages]
        lessons = [Lesson(m, zlib.crc32(m.message.text.encode()) % FOLDS, 1.0) for m in messages]
        phrases = learned_phrases(messages, count_labels(messages, draft.lexicon))
        habits = examples.learn_habits(draft, messages, phrases)
        listed = [(v, w) for v, w, source in listed_pairs(corpora) if source == LISTED]
        ruled = [(sms, fold(text)) for sms, text in rules.fixed.items() if text and " " not in sms]
        pairs = sorted({*variant_pairs(habits.labels), *listed, *ruled})
        habits = habits._replace(rewrites=rewrite.learn(pairs))
        drafts = examples.fold_drafts(draft, lessons, phrases, pairs)
        report("noise")
        noise = Noise(draft, messages, habits.rewrites, listed)
        lines = practice_lines(corpora, draft, habits.labels)
        lessons += (Lesson(noise.apply(m), i % FOLDS, PRACTICE_WEIGHT) for i, m in enumerate(lines))
        report(f"prior {len(lessons)}")
        ex = examples.prior_examples(lessons, drafts)
        report(f"fit {len(ex.sizes)} {len(ex.rows)}")
        prior = fit(ex, hidden=48)
        for other in drafts:
            other.use_prior(prior, LEAST_PRIOR / 4)
        report("ranker")
        ex = examples.ranker_examples(lessons, drafts)
        report(f"fit {len(ex.sizes)} {len(ex.rows)}")
        ranker = fit(ex, hidden=96)
        report("shortlists")
        store.write_json(folder, "habits", habits._asdict())
        store.write_arrays(folder, "prior", prior)
        store.write_arrays(folder, "ranker", ranker)
        store.write_json(folder, "shortlists", _shortlists(folder, Analyst(draft.lexicon, language, rules, habits, prior)))
        if rules_folder and (out.resolve(), rules_folder.resolve()) != (DATA / lang, RULES / lang):
            (folder / "rules").mkdir()
            for path in rule_files(rules_folder):
                shutil.copyfile(path, folder / "rules" / path.name)
        store.write_manifest(folder, lang, rules=bool(rules_folder))
        report("compile")
        open_model(folder)
        if out.exists():
            out.rename(Path(scratch) / "old")
        folder.rename(out)


def _extra_words(files: Sequence[Path], language: Language, rules: Rules) -> dict[str, int]:
    extra = dict.fromkeys(rules.lists["names"], RARE) | dict.fromkeys(rules.lists["words"], STANDARD)
    extra |= dict.fromkeys((word + "'" for word in language.elisions), STANDARD)
    return extra


def _lexicon(folder: Path, language: Language, corpora: Path | None, extra: dict[str, int], cache: Path) -> None:
    built = cache / f"lexicon-{joblib.hash((language, corpus_state(corpora), extra))}"
    if not (built / store.MANIFEST).exists():
        built.mkdir(parents=True, exist_ok=True)
        build_lexicon(built, language, corpora, extra, joblib.Memory(cache, verbose=0))
        compile_lexicon(built, built / store.COMPILED, language, lexicon_stamp(store.checksums(built)))
        store.write_manifest(built, language.code, rules=False)
    shutil.copytree(built, folder, dirs_exist_ok=True)


def _shortlists(folder: Path, analyst: Analyst) -> list[str | None]:
    import os
    words = store.read_json(folder, "lexicon")["words"]["word"]
    if os.environ.get("QUICK"):
        return [None] * len(words)
    return ["\n".join(map(fold, analyst.analyse(word).readings[1:])) for word in tqdm(words, disable=None, leave=False)]
