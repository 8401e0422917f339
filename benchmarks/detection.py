"""How well lang="auto" tells languages apart: python benchmarks/detection.py CORPORA

For each dev file, the share of messages that get the file's language, or none for a language that
is not shipped. --show lists the misses.
"""

import sys
import time
from pathlib import Path

from hybridnorm.detection import detect
from hybridnorm.languages import LANGUAGES, language_of
from hybridnorm.training.corpus import read_lines

FEWEST_WORDS = 4


def read_messages(path: Path, lang: str) -> list[tuple[str, int]]:
    """Each message as typed, and its number of words."""
    spaced = language_of(lang).spaced
    if path.suffix != ".norm":
        texts = [line.split("\t")[0] for line in read_lines(path)]
        # An unspaced word has about four characters.
        return [(text, count_words(text.split()) if spaced else len(text) // 4) for text in texts]
    messages = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        tokens = [row.split("\t")[0] for row in block.split("\n")]
        text = " ".join(tokens) if spaced else "".join(tokens).replace("_", " ")
        messages.append((text, count_words(tokens)))
    return messages


def count_words(tokens: list[str]) -> int:
    return sum(token[:1].isalpha() and not token.startswith("http") for token in tokens)


def share(hits: list[bool]) -> str:
    return f"{100 * sum(hits) / len(hits):.1f}% of {len(hits)}" if hits else "-"


def main(corpora: Path, show: bool) -> None:
    started = time.process_time()
    detect("")
    print(f"The table loads in {1000 * (time.process_time() - started):.0f} ms.\n")
    print("| File | Four words or more | One to three | µs a word |\n|---|---|---|---|")
    for path in sorted([*corpora.glob("*/labelled/*.dev.*"), *corpora.glob("*/bots/*.dev.*")]):
        lang = path.parts[-3]
        wanted = lang if lang in LANGUAGES else None
        messages = read_messages(path, lang)
        long = [text for text, size in messages if size >= FEWEST_WORDS]
        short = [text for text, size in messages if 0 < size < FEWEST_WORDS]
        started = time.process_time()
        found = {text: detect(text) for text, _ in messages}
        cost = 1e6 * (time.process_time() - started) / sum(size for _, size in messages)
        cells = [share([found[text] == wanted for text in texts]) for texts in (long, short)]
        print(f"| {lang}/{path.name} | {' | '.join(cells)} | {cost:.1f} |")
        if show:
            for text in long + short:
                if found[text] != wanted:
                    print(f"    {found[text]}: {text}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--show" in sys.argv)
