"""Recall, false glosses and cost of the slang glosses: python benchmarks/glosses.py CORPORA

Recall is measured on messages/slang.test.tsv, model-written messages with their slang in brackets.
Any gloss in edited prose or in requests to an assistant counts as false; --show lists them.
"""

import re
import sys
import time
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.glosses import GLOSSES, SET, Glossary, read_glosses
from hybridnorm.languages import LANGUAGES
from hybridnorm.paths import RULES
from hybridnorm.text.tokens import Tokenizer
from hybridnorm.training.corpus import read_lines

SLANG = Path(__file__).parent / "messages" / "slang.test.tsv"
MOST_LINES = 100_000


def recall(lang: str, glossary: Glossary, tokenizer: Tokenizer) -> str:
    found = wanted = 0
    for row in SLANG.read_text(encoding="utf-8").splitlines():
        row_lang, marked = row.split("\t")
        if row_lang != lang:
            continue
        glosses = glossary.find(tokenizer(re.sub(r"[][]", "", marked)))
        for n, term in enumerate(re.finditer(r"\[.*?\]", marked)):
            start, end = term.start() - 2 * n, term.end() - 2 * n - 2
            wanted += 1
            found += any(gloss.start < end and start < gloss.end for gloss in glosses)
    return f"{found} of {wanted} terms glossed"


def false_glosses(lines: Iterable[str], glossary: Glossary, tokenizer: Tokenizer) -> str:
    messages = [tokenizer(line) for line in islice(lines, MOST_LINES)]
    start = time.process_time()
    found = [(message.text, gloss) for message in messages for gloss in glossary.find(message)]
    seconds = time.process_time() - start
    if "--show" in sys.argv:
        for text, gloss in found:
            print(f"  {gloss.original}: {text[max(gloss.start - 30, 0) : gloss.end + 20]}")
    tokens = sum(len(message.tokens) for message in messages)
    return f"{len(found)} glosses in {tokens:,} tokens, {1e6 * seconds / tokens:.2f} µs a token"


def main(corpora: Path) -> None:
    for lang in LANGUAGES:
        path, tokenizer = RULES / lang / GLOSSES, Normalizer(lang).tokenizer
        start = time.process_time()
        glossary = Glossary(path, tokenizer)
        seconds = time.process_time() - start
        terms = sum(not row.term.startswith(SET) for row in read_glosses(path))
        print(f"{lang}: {terms} terms, loaded in {1000 * seconds:.1f} ms")
        print(f"{lang}: {recall(lang, glossary, tokenizer)}")
        for name in ("labelled/edited.dev.txt", "clean/assistant.txt.gz"):
            if (corpora / lang / name).exists():
                lines = read_lines(corpora / lang / name)
                print(f"{lang} {name}: {false_glosses(lines, glossary, tokenizer)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
