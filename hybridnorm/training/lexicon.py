"""Building the part of a model that needs no labels: the lexicon and the n-gram tables."""

from functools import partial
from pathlib import Path

from joblib import Memory

from hybridnorm.candidates import neighbours, sound
from hybridnorm.candidates.affixes import strip_clitic
from hybridnorm.candidates.spelling import unstretched
from hybridnorm.languages import Language, language_of
from hybridnorm.ranking.ngrams import NUMBER, SPECIAL
from hybridnorm.store.folder import write_arrays, write_json
from hybridnorm.store.lexicon import RARE, STANDARD, UNKNOWN, Lexeme
from hybridnorm.text.tokens import Tokenizer, fold, is_word
from hybridnorm.training import dictionary, embeddings
from hybridnorm.training.corpus import KINDS, Corpus, corpus_files, read_corpus
from hybridnorm.training.ngrams import OWN_CLASS, count_ngrams, vocabulary_size
from hybridnorm.training.pronunciation import learn_sounds, read_pronunciations

_MOST_TARGETS = 60_000
# Ten times the Zipf frequency below which a word is not proposed: a standard one, any other.
_LEAST_STANDARD, _LEAST_OTHER = 18, 33


def corpus_state(corpora: Path | None) -> list[tuple[str, int]]:
    """What tells one set of corpora from another, for the caches."""
    paths = (
        [p for kind in (*KINDS, "words") for p in sorted(corpora.glob(f"{kind}/*"))]
        if corpora
        else []
    )
    return [(f"{path.parent.name}/{path.name}", path.stat().st_size) for path in paths]


def corpus_statistics(lang: str, corpora: Path | None, state: object) -> tuple[Corpus, dict]:
    """The slow part: tokens and embeddings. `state` is there for the cache's key."""
    language = language_of(lang)
    tokenizer = Tokenizer(language)
    if not language.spaced:
        from hybridnorm.text.segment import Segmenter

        tokenizer = Tokenizer(language, Segmenter(dictionary.segmenting_words(language), language))
    corpus = read_corpus([corpus_files(corpora, kind) for kind in KINDS], tokenizer)
    return corpus, embeddings.embed(corpus)


def build_lexicon(
    folder: Path, language: Language, corpora: Path | None, extra: dict[str, int], memory: Memory
) -> None:
    """`extra` adds spellings to the dictionary as STANDARD or RARE, or strikes them as UNKNOWN."""
    statistics = memory.cache(corpus_statistics, ignore=["corpora"])
    corpus, vectors = statistics(language.code, corpora, corpus_state(corpora))
    lexemes = _lexemes(language, corpus, corpora, extra)
    targets = _targets(lexemes, language, extra)
    spoken = _pronunciations(corpora, targets)
    spelt = partial(sound.reordered, substitutions=language.spoken_order)
    sounds = learn_sounds({spelt(word): phones for word, phones in spoken.items()})
    open_words = [word for word, lexeme in lexemes.items() if lexeme.standard != STANDARD]
    near = embeddings.find_neighbours(open_words, targets, vectors, corpora)
    for word, found in near.items():
        lexeme = lexemes.get(word, Lexeme(word))
        lexemes[word] = lexeme._replace(neighbours=neighbours.pack(found))
    for word in targets if sounds else ():
        phones = spoken.get(word) or sound.pronounce(spelt(word), sounds)
        lexemes[word] = lexemes[word]._replace(sound=phones)
    rows = sorted(lexemes.values())
    place = {lexeme.word: i for i, lexeme in enumerate(rows)}
    columns = dict(zip(Lexeme._fields, zip(*rows, strict=True), strict=True))
    stored = {"words": columns, "targets": [place[word] for word in targets], "sounds": sounds}
    write_json(folder, "lexicon", stored)
    write_arrays(folder, "ngrams", count_ngrams(corpus, language.numerals))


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
    # A word seen only once stays out: it could give a message away.
    seen = {form for form, i in index.items() if sum(counts[i]) > 1}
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

    def is_target(lexeme: Lexeme) -> bool:
        if not language.dictionary:
            return lexeme.word in extra or (lexeme.zipf > 0 and lexeme.word.isalpha())
        if lexeme.standard == STANDARD:
            return lexeme.zipf >= _LEAST_STANDARD or lexeme.id > 0
        common = lexeme.zipf >= _LEAST_OTHER or lexeme.clean > 10 or lexeme.word in extra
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
