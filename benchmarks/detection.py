"""How well lang="auto" tells languages apart: python benchmarks/detection.py CORPORA

For each dev file: the share of messages that get the file's language, and the share that come out
as they do under that language. For a language that is not shipped, that means getting none, and
coming out unchanged. --show lists the messages that get another language.
"""

import sys
import time
from pathlib import Path

from hybridnorm import Normalizer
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


def same_outputs(texts: list[str], lang: str | None) -> list[bool]:
    expected = Normalizer(lang).pipe(texts) if lang else texts
    return [a == b for a, b in zip(Normalizer("auto").pipe(texts), expected, strict=True)]


def main(corpora: Path, show: bool) -> None:
    started = time.process_time()
    detect("")
    print(f"The table loads in {1000 * (time.process_time() - started):.0f} ms.\n")
    print("| File | Language, 4+ words | Output | Language, 1-3 words | Output | µs a word |")
    print("|---|---|---|---|---|---|")
    for path in sorted([*corpora.glob("*/labelled/*.dev.*"), *corpora.glob("*/bots/*.dev.*")]):
        lang = path.parts[-3]
        wanted = lang if lang in LANGUAGES else None
        messages = read_messages(path, lang)
        long = [text for text, size in messages if size >= FEWEST_WORDS]
        short = [text for text, size in messages if 0 < size < FEWEST_WORDS]
        started = time.process_time()
        found = {text: detect(text) for text, _ in messages}
        cost = 1e6 * (time.process_time() - started) / sum(size for _, size in messages)
        cells = []
        for texts in (long, short):
            cells.append(share([found[text] == wanted for text in texts]))
            cells.append(share(same_outputs(texts, wanted)))
        print(f"| {lang}/{path.name} | {' | '.join(cells)} | {cost:.1f} |")
        if show:
            for text in long + short:
                if found[text] != wanted:
                    print(f"    {found[text]}: {text}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--show" in sys.argv)
