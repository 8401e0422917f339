"""Building the part of a model that needs no labels: the lexicon and the bigram tables."""

from collections import Counter
from functools import partial
from math import log
from pathlib import Path

import joblib

from hybridnorm.engine.candidates import neighbours
from hybridnorm.engine.candidates.affixes import strip_clitic
from hybridnorm.languages import Language
from hybridnorm.model.bigrams import NUMBER, SPECIAL
from hybridnorm.model.folder import write_arrays, write_json
from hybridnorm.model.lexicon import RARE, STANDARD, UNKNOWN, Lexeme
from hybridnorm.text import sound
from hybridnorm.text.segment import Segmenter
from hybridnorm.text.spelling import bare, substituted, trigrams, unstretched
from hybridnorm.text.tokens import Tokenizer, fold, is_word
from hybridnorm.training import dictionary, embeddings
from hybridnorm.training.bigrams import OWN_CLASS, count_bigrams, vocabulary_size
from hybridnorm.training.cache import cached, state_of
from hybridnorm.training.corpus import KINDS, Corpus, corpus_files, read_corpus
from hybridnorm.training.pronunciation import learn_accents, learn_sounds, read_pronunciations
from hybridnorm.training.word_lists import WordLabel, with_label

_MOST_TARGETS = 60_000
# Ten times the Zipf frequency below which a word is not proposed: a standard one, any other.
_LEAST_STANDARD, _LEAST_OTHER = 18, 33
# How much commoner, on that scale, an accented spelling must be to count as the only right one.
_MORE_USUAL = 5


def corpus_statistics(language: Language, corpora: Path | None, cache: Path) -> tuple[Corpus, dict]:
    """The slow part, tokens and embeddings, which `cache` keeps for the next run."""

    def count(folder: Path) -> None:
        segmenter = None
        if not language.spaced:
            segmenter = Segmenter(dictionary.segmenting_words(language), language)
        files = [corpus_files(corpora, kind) for kind in KINDS]
        corpus = read_corpus(files, Tokenizer(language, segmenter))
        joblib.dump((corpus, embeddings.embed(corpus)), folder / "statistics")

    return joblib.load(cached(cache, "corpus", (language, state_of(corpora)), count) / "statistics")


def build_lexicon(
    language: Language,
    corpora: Path | None,
    extra: dict[str, int],
    labels: dict[str, WordLabel],
    cache: Path,
    folder: Path,
) -> None:
    """`extra` adds spellings to the dictionary as STANDARD or RARE, or strikes them as UNKNOWN."""
    corpus, vectors = corpus_statistics(language, corpora, cache)
    lexemes = _lexemes(language, corpus, corpora, extra)
    targets = _targets(lexemes, language, extra)
    spoken = _pronunciations(corpora, targets)
    spelt = partial(substituted, substitutions=language.spoken_order)
    sounds = learn_sounds({spelt(word): phones for word, phones in spoken.items()})
    open_words = [word for word, lexeme in lexemes.items() if lexeme.standard != STANDARD]
    near = embeddings.find_neighbours(open_words, targets, vectors, corpora, language)
    # A word that only the Brown clusters know is worth its row only for the neighbours they give.
    lexemes = {w: x for w, x in lexemes.items() if any(x[1:]) or w in near}
    for word, found in near.items():
        lexeme = lexemes.get(word, Lexeme(word))
        lexemes[word] = lexeme._replace(neighbours=neighbours.pack(found))
    for word, label in labels.items():
        lexemes[word] = with_label(lexemes.get(word, Lexeme(word)), label)
    for word in targets if sounds else ():
        phones = spoken.get(word) or sound.pronounce(spelt(word), sounds)
        lexemes[word] = lexemes[word]._replace(sound=phones)
    rows = sorted(lexemes.values())
    place = {lexeme.word: i for i, lexeme in enumerate(rows)}
    columns = dict(zip(Lexeme._fields, zip(*rows, strict=True), strict=True))
    stored = {"words": columns, "targets": [place[word] for word in targets], "sounds": sounds}
    stored |= {"trigrams": _trigrams(lexemes, targets), "accents": learn_accents(targets)}
    write_json(folder, "lexicon", stored)
    if not language.spaced:
        write_json(folder, "segments", dictionary.segmenting_words(language))
    write_arrays(folder, "bigrams", count_bigrams(corpus, language.numerals, vectors))


def _trigrams(lexemes: dict[str, Lexeme], targets: list[str]) -> dict[str, list[int]]:
    """Tenths of the log probability of a letter after two others: in words, and in names."""
    names = [
        word
        for word, x in lexemes.items()
        if x.standard != STANDARD and (x.capitals >= 50 or x.cased or x.foreign > x.zipf)
    ]
    counts = [
        Counter(run for word in words for run in trigrams(word)) for words in (targets, names)
    ]
    table: dict[str, list[int]] = {
        run: [] for run, n in sorted(sum(counts, Counter()).items()) if n > 2
    }
    for count in counts:
        starts = Counter(run[:2] for run in count.elements())
        for run, odds in table.items():
            odds.append(round(10 * log((count[run] + 0.05) / (starts[run[:2]] + 5))))
    return table


def _lexemes(
    language: Language, corpus: Corpus, corpora: Path | None, extra: dict[str, int]
) -> dict[str, Lexeme]:
    zipf, foreign = (
        dictionary.frequencies(language, corpora),
        dictionary.foreign_frequencies(language),
    )
    index = {form: i for i, form in enumerate(corpus.forms) if i >= len(SPECIAL)}
    counts, size = corpus.counts.tolist(), vocabulary_size(corpus)
    ids = {form: i for form, i in index.items() if i < size}
    if not ids:
        ids = dict(zip(zipf, range(len(SPECIAL), OWN_CLASS), strict=False))
    ids |= dict.fromkeys(language.numerals, NUMBER)
    # A word that only one message holds stays out: it could give that message away.
    seen = {form for form, i in index.items() if corpus.shared[i]}
    seen |= {*zipf, *foreign, *filter(is_word, embeddings.brown_clusters(corpora))}
    seen = {word for word in seen if word == fold(word) and sum(map(str.isdigit, word)) < 3}
    # An elision is a token of its own, whatever the frequency lists make of it.
    elisions = tuple(word + "'" for word in language.elisions)
    seen = {word for word in seen if not word.startswith(elisions)}
    spellings = dictionary.standard_words(language, seen)
    spellings |= {w: level and max(level, spellings.get(w, level)) for w, level in extra.items()}
    levels: dict[str, int] = {}
    cased: dict[str, str] = {}
    for spelling, level in spellings.items():
        key = fold(spelling)
        # Possessives are as standard as their stems; only the frequent ones need a row.
        if key in ids or not key.endswith("'s"):
            levels[key] = max(level, levels.get(key, UNKNOWN))
            if key not in spellings:
                cased[key] = spelling
    lexemes = {}
    for word in sorted(seen | set(levels)):
        i = index.get(word)
        clean, noisy = counts[i] if i else (0, 0)
        capitals = corpus.capitalised[i] / (corpus.inside[i] + 1) if i else 0
        level = levels.get(word, UNKNOWN)
        if level < STANDARD and (stem := strip_clitic(word, language.clitics, levels)):
            # Only RARE: typos, too, can look like a word and a clitic.
            level = RARE if levels[stem] else level
        elif not level and language.loose_dictionary and clean > 2 and 20 * clean > noisy:
            level = RARE
        elif not level and "-" in word and clean + noisy > 3:
            level = RARE if all(levels.get(part) == STANDARD for part in word.split("-")) else level
        lexemes[word] = Lexeme(
            word,
            ids.get(word, 0),
            level,
            clean,
            noisy,
            zipf.get(word, 0),
            foreign.get(word, 0),
            round(10 * capitals) * 10,
            cased.get(word, "") if capitals > 0.3 or not i else "",
        )
    return lexemes


def _targets(lexemes: dict[str, Lexeme], language: Language, extra: dict[str, int]) -> list[str]:
    """The words that may be proposed, commonest first."""
    # The words that rules/ adds, products among them. A rare name is added only to be kept.
    added = {fold(word) for word, level in extra.items() if level == STANDARD or word.islower()}
    # In a language that has no frequency list, every standard word will do.
    least = _LEAST_STANDARD if any(lexeme.zipf for lexeme in lexemes.values()) else 0
    # Frequency lists also hold words as they are typed without their accents: todavia.
    commonest_last = sorted(lexemes.values(), key=lambda x: x.zipf)
    accented = {bare(x.word): x.zipf for x in commonest_last if not x.word.isascii()}

    def is_target(lexeme: Lexeme) -> bool:
        if not language.dictionary:
            is_spelt = lexeme.word.replace("'", "").isalpha()
            is_spelt &= accented.get(bare(lexeme.word), 0) < lexeme.zipf + _MORE_USUAL
            return lexeme.word in extra or (lexeme.zipf > 0 and is_spelt)
        if lexeme.standard == STANDARD:
            return lexeme.zipf >= least or lexeme.id > 0 or lexeme.word in added
        common = lexeme.zipf >= _LEAST_OTHER or lexeme.clean > 10 or lexeme.word in added
        common |= language.loose_dictionary and lexeme.id > 0
        return lexeme.standard == RARE and common and len(lexeme.word) > 2

    chosen = [x for x in lexemes.values() if is_target(x) and unstretched(x.word)[0] == x.word]
    chosen.sort(key=lambda x: (-max(x.zipf, 35 * (x.word in extra)), -x.clean - x.noisy))
    return [lexeme.word for lexeme in chosen[:_MOST_TARGETS]]


def _pronunciations(corpora: Path | None, targets: list[str]) -> dict[str, str]:
    for pattern in ("words/pronunciations.*", "words/lexique.*") if corpora else ():
        for path in corpora.glob(pattern):  # type: ignore[union-attr]
            known = read_pronunciations(path)
            return {word: known[word] for word in targets if known.get(word)}
    return {}
