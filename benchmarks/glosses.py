"""Recall, false glosses and cost of the slang glosses: python benchmarks/glosses.py CORPORA

Recall is measured on messages/slang.dev.tsv: model-written, with the slang in brackets.
Any gloss in plain text counts as false. --show lists the misses and the false glosses.
"""

import csv
import gzip
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.glosses import GLOSSES, SET, Glossary, read_glosses
from hybridnorm.languages import LANGUAGES
from hybridnorm.paths import RULES
from hybridnorm.text.tokens import Tokenizer, is_word
from hybridnorm.training.corpus import read_lines

MESSAGES = Path(__file__).parent / "messages" / "slang.dev.tsv"
SHOW = "--show" in sys.argv
# One line in so many of the clean corpora is read.
STEP = 50


def recall(lang: str, glossary: Glossary, tokenizer: Tokenizer) -> Iterator[str]:
    """A term of a topic counts only if its gloss has that topic."""
    found, wanted = Counter(), Counter()
    with MESSAGES.open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["lang"] == lang]
    for row in rows:
        marked, topic = row["message"], row["topic"]
        kind = "terms with their topic" if topic else "slang terms glossed"
        glosses = glossary.find(tokenizer(re.sub(r"[][]", "", marked)))
        for n, term in enumerate(re.finditer(r"\[.*?\]", marked)):
            start, end = term.start() - 2 * n, term.end() - 2 * n - 2
            topics = [gloss.topic for gloss in glosses if gloss.start < end and start < gloss.end]
            is_found = topic in topics if topic else bool(topics)
            wanted[kind] += 1
            found[kind] += is_found
            if SHOW and not is_found:
                print(f"  missed: {marked}")
    for kind, count in wanted.items():
        yield f"{found[kind]} of {count} {kind} ({found[kind] / count:.0%})"


def plain_texts(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("clean/*.txt.gz")):
        yield from islice(read_lines(path), STEP // 2, None, STEP)
    for path in folder.glob("labelled/edited.dev.txt"):
        yield from read_lines(path)
    for path in sorted(folder.glob("keep/*.dev.jsonl.gz")):
        if not path.name.startswith("tweets"):  # they are full of real slang
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                yield from (json.loads(line)["text"] for line in lines)


def false_glosses(lines: list[str], glossary: Glossary, tokenizer: Tokenizer) -> str:
    messages = list(map(tokenizer, lines))
    start = time.process_time()
    found = [(message.text, gloss) for message in messages for gloss in glossary.find(message)]
    seconds = time.process_time() - start
    if SHOW:
        for text, gloss in found:
            print(f"  {gloss.original}: {text[max(gloss.start - 30, 0) : gloss.end + 20]}")
    words = sum(is_word(token) for message in messages for token in message.tokens)
    topics = sum(bool(gloss.topic) for _, gloss in found)
    return (
        f"{len(found)} glosses, {topics} with a topic, in {words:,} words; "
        f"{1e6 * seconds / words:.1f} µs a word"
    )


def main(corpora: Path) -> None:
    for lang in LANGUAGES:
        path, tokenizer = RULES / lang / GLOSSES, Normalizer(lang).tokenizer
        start = time.process_time()
        glossary = Glossary(path, tokenizer)
        seconds = time.process_time() - start
        rows = [row for row in read_glosses(path) if not row.term.startswith(SET)]
        topics = sum(bool(row.topic) for row in rows)
        print(f"{lang}: {len(rows)} rows, {topics} with a topic, loaded in {1000 * seconds:.0f} ms")
        for line in recall(lang, glossary, tokenizer):
            print(f"{lang}: {line}")
        lines = list(plain_texts(corpora / lang))
        print(f"{lang}, plain text: {false_glosses(lines, glossary, tokenizer)}")
        # Some cues take lower case for a sign of chat, but plain messages are typed so too.
        lowered = [line.lower() for line in lines]
        print(f"{lang}, in lower case: {false_glosses(lowered, glossary, tokenizer)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
