"""Capitals, question marks and damage in the prose style: python benchmarks/prose.py CORPORA

Each reference loses its capitals and its closing mark, and the prose style puts them back.
Add --show to list the damage.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.training.files import read_pairs

# The dev files whose references have capitals.
CASED = {
    "en": ("sms.dev.tsv", "reddit.dev.norm", "edited.dev.txt"),
    "fr": ("sms.dev.tsv", "edited.dev.txt"),
    "id": ("support.dev.tsv", "edited.dev.txt"),
}


def references(path: Path) -> list[str]:
    if path.suffix == ".txt":
        return path.read_text(encoding="utf-8").splitlines()
    return [" ".join(normal for _, normal in rows if normal) for rows in read_pairs(path).messages]


def restore(lines: list[str], prose: Normalizer) -> tuple[Counter, Counter]:
    """Counts of (wanted, given), for capitals inside a sentence and for question marks."""
    capitals: Counter = Counter()
    questions: Counter = Counter()
    for line in lines:
        bare = line.rstrip(".!? ").lower()
        result = prose.explain(bare)
        given = {edit.start: edit.replacement for edit in result.edits}
        message = prose.tokenizer(line)
        for i, token in enumerate(message.tokens):
            text = given.get(message.span(i, i + 1)[0], token.lower())
            # Leave out I, which is easy and would swamp the rest, and words that were replaced.
            counts = token.isalpha() and len(token) > 1 and text.lower() == token.lower()
            if counts and not line.islower() and not message.starts_sentence(i):
                capitals[not token.islower(), not text.islower()] += 1
        if line.endswith(tuple(".!?")):
            questions[line.endswith("?"), result.text.endswith("?")] += 1
    return capitals, questions


def scores(counts: Counter) -> str:
    hits = counts[True, True]
    wanted, given = hits + counts[True, False], hits + counts[False, True]
    if wanted < 20:
        return "too few"
    return f"{100 * hits / max(given, 1):.0f} / {100 * hits / wanted:.0f} of {wanted}"


def damage(lines: list[str], prose: Normalizer) -> float:
    """Edits per 10,000 words that the prose style adds to the minimal style's."""
    added = 0
    for line in lines:
        for edit in prose.explain(line).edits:
            added += edit.stage == "prose"
            if edit.stage == "prose" and "--show" in sys.argv:
                print(f"  {line[max(edit.start - 30, 0) : edit.end + 20]!r}: {edit.replacement}")
    return 10_000 * added / sum(len(line.split()) for line in lines)


def speed(lines: list[str], normalizer: Normalizer) -> float:
    """Words a second of processor time, with warm caches."""
    list(normalizer.pipe(lines))
    start = time.process_time()
    list(normalizer.pipe(lines))
    return sum(len(line.split()) for line in lines) / (time.process_time() - start)


def main(corpora: Path) -> None:
    print("Precision / recall, in percent")
    for lang, names in CASED.items():
        minimal, prose = Normalizer(lang), Normalizer(lang, "prose")
        folder = corpora / lang / "labelled"
        for name in names:
            capitals, questions = restore(references(folder / name), prose)
            print(f"{lang} {name}: capitals {scores(capitals)}, questions {scores(questions)}")
        edited = references(folder / "edited.dev.txt")
        print(f"{lang} damage: {damage(edited, prose):.1f} edits per 10,000 words")
        raw = [raw for ((raw, _),) in read_pairs(folder / names[0]).messages]
        once = list(prose.pipe(raw))
        unstable = sum(text != prose.normalize(text) for text in once)
        print(f"{lang} second pass: changes {unstable} of {len(raw)} messages")
        print(
            f"{lang} words a second: {speed(raw, prose):,.0f}, minimal {speed(raw, minimal):,.0f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
