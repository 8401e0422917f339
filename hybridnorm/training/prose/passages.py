"""Reading well-punctuated text, and taking its marks out again to make examples."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from hybridnorm.io.pairs import read_pairs
from hybridnorm.prose import tagger
from hybridnorm.prose.tagger import COMMA, NO_MARK, PICTURE, QUESTION, STOP, KnownWord, tagger_key
from hybridnorm.text.tokens import Tokenizer, is_word

# The sources that are no corpus file: the references of labelled files, and recipes/prose.*.txt.
LABELLED, WRITTEN = "labelled", "written"
# The label that torch's losses pass over.
UNKNOWN = -100
# A word in fewer passages could be a password or a surname, and is not stored.
_FEWEST_PASSAGES = 3
# The shares of capitals that part one grade from the next.
_GRADE_SHARES = (0.02, 0.15, 0.4, 0.7, 0.9)
_MARKS = dict.fromkeys(",;:", COMMA) | dict.fromkeys(".!…", STOP) | {"?": QUESTION}
_LONGEST_ABBREVIATION = 4
_LEADING_HANDLES = re.compile(r"^(?:@\w+ )+")


class TaggedWord(NamedTuple):
    key: str
    # As it was typed, or "" where its case tells nothing, as at a sentence's start.
    typed: str = ""
    # The key of the mark that was typed after it, and what that mark stands for.
    after: str = ""
    mark: int = NO_MARK


# A few whole sentences in a row.
Passage = list[TaggedWord]
# Millions of words are alike, and then share one object.
_word, _key = cache(TaggedWord), cache(tagger_key)


def references(path: Path) -> Iterator[str]:
    """The standard side of a labelled file."""
    for message in read_pairs(path).messages:
        yield " ".join(normal for _, normal in message if normal)


def read_passages(
    lines: Iterable[str], tokenizer: Tokenizer, source: str, settings: dict[str, Any]
) -> Iterator[Passage]:
    """The lines that were typed with care, with the long ones cut between sentences."""
    lazy_words = {word.lower() for word in tokenizer.language.capital_words}
    needs_capital = settings["needs_capital"] and source != LABELLED
    for line in dict.fromkeys(_LEADING_HANDLES.sub("", line) for line in lines):
        if not line.endswith(tuple(tagger.STOPS)) or (needs_capital and not line[0].isupper()):
            continue
        tokens = tokenizer(line).tokens
        is_title = 3 * sum(map(str.istitle, tokens[1:])) > len(tokens) or line.isupper()
        is_lazy = needs_capital and not lazy_words.isdisjoint(tokens)
        if is_lazy or (source != WRITTEN and PICTURE in map(_key, tokens)):
            continue
        has_case = line[0].isupper() and not (is_title or source in settings["without_case"])
        yield from _cut(_words(tokens, has_case), settings)


def _words(tokens: list[str], has_case: bool) -> list[TaggedWord]:
    words: list[TaggedWord] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        key = _key(token)
        if key not in _MARKS:
            is_inside = words and words[-1].after in ("", ",") and words[-1].key[0].isalnum()
            words.append(_word(key, token if has_case and is_inside and key.islower() else ""))
        elif words:
            last = words[-1]
            is_short = len(last.key) <= _LONGEST_ABBREVIATION
            goes_on = following.islower() or following[:1].isdigit() or following == ","
            is_abbreviation = key == "." and has_case and is_short and goes_on
            mark = NO_MARK if is_abbreviation else max(_MARKS[key], last.mark)
            words[-1] = _word(last.key, last.typed, key, mark)
    return words


def _cut(words: list[TaggedWord], settings: dict[str, Any]) -> Iterator[Passage]:
    """A very long sentence is left out, since it is often several that run together."""
    passage: Passage = []
    start = 0
    for stop in (i for i, word in enumerate(words, 1) if word.mark >= STOP):
        is_usable = stop - start <= settings["longest_sentence"]
        if is_usable:
            passage += words[start:stop]
        if passage and (
            not is_usable or stop == len(words) or len(passage) >= settings["passage_words"]
        ):
            yield passage
            passage = []
        start = stop


def count_vocabulary(sources: Iterable[list[Passage]], rows: int) -> dict[str, KnownWord]:
    """The entry of each word, commonest first. Only the first `rows` have an embedding."""
    counts: Counter[str] = Counter()
    typings: Counter[str] = Counter()
    for passages in sources:
        for passage in passages:
            counts.update(dict.fromkeys(word.key for word in passage).keys())
            typings.update(dict.fromkeys(word.typed for word in passage).keys())
    capitals: dict[str, Counter[str]] = defaultdict(Counter)
    for typed, count in typings.items():
        if typed and not typed.islower():
            capitals[_key(typed)][typed.replace("’", "'")] += count
    vocabulary = {"": KnownWord("")}
    for key, count in counts.most_common():
        if count >= _FEWEST_PASSAGES and (is_word(key) or len(key) <= _LONGEST_ABBREVIATION):
            spelling = max(capitals[key], key=capitals[key].__getitem__, default=key)
            share = capitals[key].total() / (capitals[key].total() + typings[key] + 0.3)
            grade = tagger.NEVER + bisect(_GRADE_SHARES, share)
            row = len(vocabulary) if len(vocabulary) < rows else 0
            vocabulary[key] = KnownWord(spelling if spelling.lower() == key else key, grade, row)
    return vocabulary | {key: vocabulary.get(key, KnownWord(key)) for key in (*_MARKS, PICTURE)}


def examples(passages: list[Passage], settings: dict[str, Any], rng: Random) -> Iterator[Passage]:
    """Passages as people type them: some run together, with emoji, and with few marks or none."""
    joined: Passage = []
    for passage in passages:
        joined += passage
        if len(joined) >= settings["passage_words"] or rng.random() > settings["joined"]:
            if rng.random() < settings["with_emoji"]:
                _add_emoji(joined, rng.random() < settings["emoji_as_word"], rng)
            yield list(_retyped(joined, rng.choice(settings["marks_kept"]), rng))
            joined = []


def _add_emoji(words: Passage, as_word: bool, rng: Random) -> None:
    """Writers who use emoji seldom use marks too, so the examples are made and not found."""
    last = rng.choice([i for i, word in enumerate(words) if word.mark >= STOP])
    if as_word:
        place = rng.choice([last, last, rng.randrange(len(words))])
        words[place] = words[place]._replace(key=PICTURE, typed="")
    else:
        words.insert(last + 1, TaggedWord(PICTURE))


def _retyped(words: Passage, kept: float, rng: Random) -> Iterator[TaggedWord]:
    """A mark that is kept becomes a token, and is then not missing after its word."""
    for word in words:
        if word.after and rng.random() < kept:
            yield _word(word.key, word.typed)
            yield _word(word.after, mark=word.mark)
        else:
            yield word
