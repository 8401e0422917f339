"""Each paper's method beside the engine: python benchmarks/papers.py CORPORA [PART...]

The methods are built from the engine's own dictionary, tables and candidate sources.
README.md, beside this file, describes them.
"""

import io
import random
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from functools import cache
from math import log, log1p
from pathlib import Path

import click
import numpy as np
from accuracy import (
    CORPORA,
    SUPPORT,
    TOPS,
    Wrong,
    is_plain,
    labelled,
    suggestions,
    table,
    tops,
    wrong_in,
    wrong_words,
)
from gensim.models import Word2Vec
from rapidfuzz.distance import OSA, JaroWinkler, Levenshtein
from sklearn.ensemble import RandomForestRegressor

from hybridnorm import Normalizer
from hybridnorm.engine import Engine
from hybridnorm.engine.analysis import as_typed
from hybridnorm.engine.candidates.search import symspell
from hybridnorm.engine.features import parts_of
from hybridnorm.engine.loading import load_engine
from hybridnorm.evaluation import evaluate
from hybridnorm.io.pairs import read_pairs
from hybridnorm.model import Model
from hybridnorm.model.bigrams import EDGE
from hybridnorm.model.rules import read_rules
from hybridnorm.paths import RULES
from hybridnorm.text.changes import Change
from hybridnorm.text.phrases import PhraseTable
from hybridnorm.text.spelling import DISTANCE, unstretched
from hybridnorm.text.tokens import Message, fold, is_word
from hybridnorm.training.labelled import read_messages
from hybridnorm.training.lexicon import corpus_statistics

README = Path(__file__).with_name("README.md")

# A word's readings with their scores, best first.
Guess = Callable[[str], list[tuple[float, str]]]


class PlainCascade(Engine):
    """The papers' common frame: tables, then the dictionary, then the best guess for the rest."""

    def __init__(self, lang: str, guess: Guess, least: float, tables: dict[str, str]) -> None:
        super().__init__(load_engine(lang).cascade)
        self._guess, self._least = guess, least
        self._table = PhraseTable.of(tables, self.model.language.spaced)

    def run(self, messages) -> list[list[Change]]:
        return [self._changes(message) for message in messages]

    def _changes(self, message: Message) -> list[Change]:
        changes, stop = [], 0
        for i, key in enumerate(message.keys):
            if i < stop:
                continue
            stop, text = i + 1, key
            if longest := next(self._table.matches(message.keys, message.gaps, i), None):
                stop, key, text = longest
            elif len(key) > 1 and is_unknown(key, self.model.language.code):
                text = next((t for score, t in self._guess(key) if score >= self._least), key)
            if fold(text) != key:
                changes.append(Change(i, stop, text, "suggestion", 1.0))
        return changes


class Method(Normalizer):
    """A plain cascade with our tokenizer and our edits, so that it is scored as the engine is."""

    def __init__(self, lang: str, guess: Guess, least: float, tables: dict[str, str]) -> None:
        super().__init__(lang)
        self._guess, self.least, self._tables = guess, least, tables
        self._engines[lang] = PlainCascade(lang, guess, least, tables)

    def readings(self, key: str) -> list[str]:
        listed = [fold(self._tables.get(key, key))]
        texts = dict.fromkeys(listed + [text for _, text in self._guess(key)])
        return [text for text in texts if text != key]


@cache
def is_unknown(key: str, lang: str) -> bool:
    """Names, rare words, numbers and codes all count as known, which favours the methods."""
    analyser = load_engine(lang).cascade.analyser()
    listed = analyser.lexicon.get(key).standard
    return is_plain(key, analyser.language) and not listed and analyser.is_open(key)


def direct_tables(lang: str) -> dict[str, str]:
    """One reading for each word and phrase: its safe or usual row, else its commonest label."""
    labels = load_engine(lang).model.labels.counts
    tables = {key: max(counts, key=counts.__getitem__) for key, counts in labels.items()}
    entries = read_rules(RULES / lang, lang)["entries"]
    tables |= {sms: sms for sms, _, use in entries if use in ("keep", "prose")}
    return tables | {sms: standard for sms, standard, use in entries if use in ("safe", "usual")}


class Space:
    """Word vectors of unit length, and which of the words may be proposed."""

    def __init__(self, vectors: Mapping[str, np.ndarray], words: Iterable[str]) -> None:
        self._vectors, self._words = vectors, [word for word in words if word in vectors]
        self._matrix = np.stack([self._vectors[word] for word in self._words])
        self.nearest = cache(self._nearest)

    def cosine(self, a: str, b: str) -> float:
        known = a in self._vectors and b in self._vectors
        return float(self._vectors[a] @ self._vectors[b]) if known else 0.0

    def _nearest(self, key: str) -> list[tuple[float, str]]:
        if key not in self._vectors:
            return []
        cosines = self._matrix @ self._vectors[key]
        best = cosines.argpartition(-TOPS[-1])[-TOPS[-1] :]
        found = [(float(cosines[i]), self._words[i]) for i in best if self._words[i] != key]
        return sorted(found, reverse=True)


def corpus_space(lang: str, corpora: Path, kept: Path) -> Space:
    """The CBOW vectors that training computes from the noisy and the clean corpora together."""
    model = load_engine(lang).model
    (kept / lang).mkdir(parents=True, exist_ok=True)
    _, vectors = corpus_statistics(model.language, corpora / lang, kept / lang)
    return Space(vectors, model.lexicon.targets)


def score(normalizer: Normalizer, path: Path) -> float:
    return next(iter(evaluate(normalizer, path).scores.values()))


def compare(corpora: Path, lang: str, name: str, methods: Mapping[str, list[Method]]) -> None:
    """Of a method's settings, the one that does best on this very file is shown."""
    path, edited = labelled(corpora, lang, name), labelled(corpora, lang, "edited.dev.txt")
    wrong = [w for w in wrong_words(lang, path) if is_unknown(fold(w.word), lang)]
    rows = []
    for title, settings in methods.items():
        best = max(settings, key=lambda method: score(method, path))
        guesses = [best.readings(fold(w.word)) for w in wrong]
        top = tops(wrong, guesses)[:2]
        rows.append((title.format(best.least), score(best, path), score(best, edited), *top))
    engine, top = Normalizer(lang), tops(wrong, suggestions(lang, wrong))[:2]
    rows.append(("hybridnorm", score(engine, path), score(engine, edited), *top))
    header = f"`{path.stem}`", "Edits on `edited.dev`", f"Top 1 of {len(wrong)} words", "Top 3"
    table((f"Method ({lang})", *header), rows)


def cascade(corpora: Path, kept: Path) -> None:
    """Kaur and Mann: n-gram tables, direct mapping, dictionary, edit distance."""
    model = load_engine("en").model
    tables = direct_tables("en")

    def nearest(key: str) -> list[tuple[float, str]]:
        return [(1.0, word) for word in symspell(key, model.lexicon, DISTANCE)]

    systems = {
        "Plain cascade": Method("en", nearest, 0, tables),
        "The same without its edit distance step": Method("en", lambda _: [], 0, tables),
        "hybridnorm": Normalizer("en"),
    }
    names = ("sms.dev.tsv", "reddit.dev.norm", SUPPORT, "edited.dev.txt")
    paths = [labelled(corpora, "en", name) for name in names]
    rows = [(title, *(score(system, p) for p in paths)) for title, system in systems.items()]
    table(("Method (en)", *(f"`{p.stem}`" for p in paths[:-1]), "Edits on `edited.dev`"), rows)


def forest(corpora: Path, kept: Path) -> None:
    """Van der Goot: a spell checker's and the embeddings' candidates, in a random forest."""
    engine, space = load_engine("en"), corpus_space("en", corpora, kept)
    model, analyser = engine.model, engine.cascade.analyser()

    @cache
    def candidates(key: str) -> tuple[list[str], list[tuple]]:
        # Our spelling and sound sources stand in for Aspell, and three distances for its score.
        proposed = analyser.sources(key) if is_word(key) else {}
        spelt = proposed.get("spelling", []) + proposed.get("sound", [])
        # Our neighbour lists make up for vectors from far less text than the paper's.
        listed, near = proposed.get("neighbours", []), [text for _, text in space.nearest(key)]
        texts = [t for t in dict.fromkeys(spelt + listed + near) if t != key and " " not in t]
        word, short = analyser.lexeme(key), unstretched(key)[0]
        return texts, [
            (
                spelt.index(x.word) if x.word in spelt else 99,
                OSA.distance(short, x.word),
                JaroWinkler.similarity(short, x.word),
                Levenshtein.distance(word.sound, x.sound),
                word.standard,
                x.standard,
                space.cosine(key, x.word),
                near.index(x.word) if x.word in near else 99,
                x.word in listed,
                log1p(x.clean),
                log1p(x.noisy),
            )
            for x in map(analyser.lexeme, texts)
        ]

    def describe(word: Wrong) -> tuple[list[str], np.ndarray]:
        texts, rows = candidates(fold(word.word))
        ids = [model.lexicon.get(text).id for text in texts]
        left, right = (
            as_typed(fold(side[0]), model).first if side else EDGE
            for side in (word.before.split()[-1:], word.after.split()[:1])
        )
        pairs = np.array([(left, each, each, right) for each in ids], int).reshape(-1, 2)
        counts = model.bigrams.associate(pairs)[:, :4]
        return texts, np.hstack([np.reshape(rows, (-1, 11)), counts.reshape(-1, 8)])

    test = wrong_words("en", labelled(corpora, "en", "lexnorm12.test.norm"))
    asked = list(map(describe, test))
    paths = [labelled(corpora, "en", f"{name}.train.norm") for name in ("tweets", "owoputi")]
    messages = [message for path in paths for message in read_pairs(path).messages]
    random.Random(0).shuffle(messages)
    rows = []
    for size in (500, 1000, len(messages)):
        features, right = [], []
        for word in wrong_in(messages[:size], "en"):
            texts, block = describe(word)
            if word.answer in texts:
                features.append(block)
                right += [text == word.answer for text in texts]
        trees = RandomForestRegressor(100, random_state=0).fit(np.vstack(features), right)
        predicted = iter(trees.predict(np.vstack([block for _, block in asked])))
        ranked = [sorted(texts, key=lambda _: -next(predicted)) for texts, _ in asked]
        rows.append((f"Random forest, {size:,} messages", *tops(test, ranked)))
    rows.append(("hybridnorm", *tops(test, suggestions("en", test))))
    table(("Method (en, `lexnorm12.test`)", *(f"Top {n}" for n in TOPS)), rows)


def weighted(corpora: Path, kept: Path) -> None:
    """Kusumawardani et al.: the ten nearest words, by rank, Levenshtein and Jaro-Winkler."""
    space, tables = corpus_space("id", corpora, kept), direct_tables("id")

    def guess(key: str) -> list[tuple[float, str]]:
        scored = []
        for i, (_, text) in enumerate(space.nearest(key)[:10]):
            spelling = (
                Levenshtein.normalized_similarity(key, text),
                JaroWinkler.similarity(key, text),
            )
            scored.append((0.5 * (1 - i / 10) + 0.25 * sum(spelling), text))
        return sorted(scored, reverse=True)

    tried = (0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
    methods = {
        "Weighted score alone, threshold {}": [Method("id", guess, 0.7, {})],
        "After our tables, threshold {}": [Method("id", guess, 0.7, tables)],
        "After our tables, best threshold ({})": [Method("id", guess, t, tables) for t in tried],
    }
    compare(corpora, "id", "social.dev.norm", methods)


def ipa(corpora: Path, kept: Path) -> None:
    """Poolsukkho and Kongkachandra: the dictionary word that sounds exactly the same."""
    model = load_engine("th").model
    lexicon = model.lexicon
    # The paper converts both sides by rule; a word's listed pronunciation may match too.
    spoken: dict[str, list[str]] = {}
    for word in lexicon.targets:
        for phones in {lexicon.pronounce(word), lexicon.get(word).sound} - {""}:
            spoken.setdefault(phones, []).append(word)

    def guess(key: str) -> list[tuple[float, str]]:
        forms = unstretched(key)
        found = {word: 0 for form in forms for word in spoken.get(lexicon.pronounce(form), ())}
        # The paper does not say how to choose among homophones: the closest, then the commonest.
        ranked = sorted(found, key=lambda word: min(OSA.distance(word, form) for form in forms))
        return [(1.0, word) for word in ranked]

    methods = {
        "Exact IPA match": [Method("th", guess, 0, {})],
        "After our tables": [Method("th", guess, 0, direct_tables("th"))],
    }
    compare(corpora, "th", "social.dev.norm", methods)


def bilingual_space(corpora: Path, model: Model) -> Space:
    """As in multivec, a raw word and its aligned normal form predict both texts around them."""
    lines = [
        [text for i, key in enumerate(m.keys) for text in (f"raw:{key}", m.label(i, i + 1)) if text]
        for path in sorted(labelled(corpora, "fr", "").glob("*.train.*"))
        for m in read_messages(path, model.tokenizer)
    ]
    # With a thirtieth of the paper's messages, rarer words must count and passes be more.
    trained = Word2Vec(lines, sg=1, window=10, min_count=1, epochs=20, workers=1).wv
    vectors = dict(zip(trained.index_to_key, trained.get_normed_vectors(), strict=True))
    return Space(vectors, (word for word in vectors if not word.startswith("raw:")))


def french(corpora: Path, kept: Path) -> None:
    """Ghoshal and Rao: character translation, and embeddings of both texts in one space."""
    model, space = load_engine("fr").model, corpus_space("fr", corpora, kept)
    analyser, bilingual = load_engine("fr").cascade.analyser(), bilingual_space(corpora, model)
    known = {*model.lexicon.targets, *model.labels.normal_forms}

    @cache
    def translate(key: str) -> list[tuple[float, str]]:
        # A noisy channel, with word frequencies where Moses has a character language model.
        rewriter, scored = analyser.rewriter(key), []
        short = unstretched(key)[0]
        for text in {*rewriter.propose(short, known), *known.intersection([short])} - {key}:
            zipf = min(part.zipf for part in parts_of(text, model)) / 10
            scored.append((rewriter.score(short, text)[1] + zipf * log(10), text))
        return sorted(scored, reverse=True)

    def across(key: str) -> list[tuple[float, str]]:
        return bilingual.nearest(f"raw:{key}")

    cosines = [tenths / 10 for tenths in range(3, 10)]
    methods = {
        "Character translation alone": [Method("fr", translate, t, {}) for t in range(-4, 12, 2)],
        "Bilingual embeddings alone": [Method("fr", across, t, {}) for t in cosines],
        "Our corpus embeddings alone": [Method("fr", space.nearest, t, {}) for t in cosines],
    }
    compare(corpora, "fr", "sms.dev.tsv", methods)


PARTS = {part.__name__: part for part in (cascade, forest, weighted, ipa, french)}


def write_table(part: str, markdown: str) -> None:
    """Replace what the README has between this part's two comments."""
    opening, closing = f"<!-- {part} -->\n", f"<!-- /{part} -->\n"
    before, rest = README.read_text("utf-8").split(opening)
    _, after = rest.split(closing)
    README.write_text(f"{before}{opening}\n{markdown}{closing}{after}", "utf-8")


@click.command(help=__doc__)
@CORPORA
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--cache",
    "kept",
    type=Path,
    default="papers.cache",
    show_default=True,
    help="Keeps the word vectors, in a folder for each language.",
)
@click.option("--write", is_flag=True, help="Also put the tables into benchmarks/README.md.")
def main(corpora: Path, parts: tuple[str, ...], kept: Path, write: bool) -> None:
    for part in parts or PARTS:
        with redirect_stdout(io.StringIO()) as printed:
            PARTS[part](corpora.resolve(), kept)
        print(f"## {part}\n\n{printed.getvalue()}", end="", flush=True)
        if write:
            write_table(part, printed.getvalue())


if __name__ == "__main__":
    main()
