"""Reading the sentences that their writers closed with a mark."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

from hybridnorm.io.pairs import read_pairs
from hybridnorm.prose.features import context_key
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for

# No word or pair of words is stored unless this many different messages have it, and nothing
# longer is stored at all, so the statistics give no message away.
FEWEST_MESSAGES = 3
_MOST_SENTENCES = 100_000
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+(?![a-z\d])")


class Sentence(NamedTuple):
    text: str
    tokens: list[str]
    keys: list[str]
    opens_message: bool


# The closed sentences of one message.
Passage = list[Sentence]


def read_passages(
    tokenizer: Tokenizer, corpora: Path | None, files: Sequence[Path]
) -> list[list[Passage]]:
    """The passages of each labelled file and each corpus. A repeated message is read once."""
    sources = [_normal_lines(path, tokenizer.language.code) for path in files]
    for kind in KINDS:
        sources += (lines_for(path, "counting") for path in corpus_files(corpora, kind))
    seen: set[str] = set()
    key = cache(context_key)
    return [list(_passages(_unseen(lines, seen), tokenizer, key)) for lines in sources]


def _normal_lines(path: Path, lang: str) -> Iterator[str]:
    pairs = read_pairs(path, lang)
    for message in pairs.messages:
        line = " ".join(normal for _, normal in message if normal)
        yield re.sub(r" (?=[.,!?])", "", line) if pairs.by_token else line


def _unseen(lines: Iterable[str], seen: set[str]) -> Iterator[str]:
    for line in lines:
        key = " ".join(line.lower().split())
        if key not in seen:
            seen.add(key)
            yield line


def _passages(
    lines: Iterable[str], tokenizer: Tokenizer, key: Callable[[str], str]
) -> Iterator[Passage]:
    sentences = 0
    for line in lines:
        passage = []
        for n, text in enumerate(_SENTENCE_BREAK.split(line)):
            if len(text) > 1 and text[-1] in ".!?":
                tokens = list(map(intern, tokenizer(text).tokens))
                passage.append(Sentence(text, tokens, list(map(key, tokens)), n == 0))
        if passage:
            yield passage
        sentences += len(passage)
        if sentences >= _MOST_SENTENCES:
            return
