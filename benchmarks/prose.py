"""Marks, capitals and damage in the prose style: python benchmarks/prose.py CORPORA [LANG]...

Each reference loses its capitals and marks, and the prose style puts them back.
Add --show to list the damage.
"""

import re
import sys
import time
from collections import Counter, defaultdict
from itertools import cycle, islice
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.io.pairs import read_pairs
from hybridnorm.training.corpus import lines_for

# The dev files whose references have marks, and the corpora whose writers' own marks serve.
FILES = {
    "en": ("sms.dev.tsv", "reddit.dev.norm", "edited.dev.txt", "conversation", "reddit"),
    "fr": ("sms.dev.tsv", "edited.dev.txt", "sms"),
    "id": ("support.dev.tsv", "edited.dev.txt", "tweets"),
}
STOPS, PAUSES = tuple(".!?…"), tuple(",;:")
MEASURES = ("marks inside", "breaks", "questions", "capitals")


def references(folder: Path, name: str) -> list[str]:
    if "." not in name:
        lines = lines_for(next(folder.glob(f"*/{name}.txt.gz")), "measuring")
        return list(islice((line for line in lines if line[0].isupper()), 700))
    path = folder / "labelled" / name
    if path.suffix == ".txt":
        return path.read_text(encoding="utf-8").splitlines()
    lines = (" ".join(normal for _, normal in rows if normal) for rows in read_pairs(path).messages)
    # A token file cuts "she's" in three.
    return [re.sub(r"(?<=\w) ' (?=\w{1,2}\b)", "'", line) for line in lines]


def compare(line: str, prose: Normalizer, counts: dict[str, Counter]) -> None:
    """Count (wanted, given) for each measure."""
    message = prose.tokenizer(line)
    text, space, wanted, has_capital = "", "", {}, {}
    for i, (gap, token) in enumerate(zip(message.gaps, message.tokens, strict=False)):
        if token[0] in STOPS or token in PAUSES:
            wanted[len(text)], space = wanted.get(len(text), "") + token, " "
            continue
        text += space or gap
        # I is easy, and would swamp the rest.
        if token.isalpha() and len(token) > 1 and not message.starts_sentence(i):
            has_capital[len(text)] = not token.islower()
        text, space = text + token.lower(), ""
    edits = prose.explain(text).edits
    given = {edit.start: edit.replacement.strip() for edit in edits if not edit.original}
    recased = {e.start: e for e in edits if e.original and e.replacement.lower() == e.original}
    for start, is_capital in has_capital.items():
        # The capital after a wrong break is counted as that break.
        if not line.islower() and given.get(start - 1) not in STOPS:
            counts["capitals"][is_capital, start in recased] += 1
    # A reference without a closing mark often runs on itself, and so cannot judge marks.
    if line.rstrip('"”» ').endswith(STOPS):
        counts["questions"][line.endswith("?"), given.get(len(text)) == "?"] += 1
        for place in (wanted.keys() | given.keys()) - {0}:
            if any(map(str.isalnum, text[place:])):
                marks = wanted.get(place, ""), given.get(place, "")
                counts["marks inside"][tuple(map(bool, marks))] += 1
                counts["breaks"][tuple(mark.endswith(STOPS) for mark in marks)] += 1


def scores(counts: Counter) -> str:
    hits = counts[True, True]
    wanted, given = hits + counts[True, False], hits + counts[False, True]
    if wanted < 20:
        return f"too few ({given - hits} wrong)"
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


def chat_time(messages: list[str], prose: Normalizer) -> float:
    """The median processor time, in milliseconds, of ten chats of 2,000 characters."""
    lines = (f"{name}: {text}" for name, text in zip(cycle(["Ann", "Bob"]), messages, strict=False))
    chat, times = "\n".join(lines), []
    for at in range(0, 20_000, 2000):
        start = time.process_time()
        prose.normalize(chat[at : at + 2000])
        times.append(1000 * (time.process_time() - start))
    return sorted(times)[5]


def main(corpora: Path, langs: list[str]) -> None:
    print("Precision / recall, in percent")
    for lang in langs:
        prose, folder = Normalizer(lang, "prose"), corpora / lang
        for name in FILES[lang]:
            counts: dict[str, Counter] = defaultdict(Counter)
            for line in references(folder, name):
                compare(line, prose, counts)
            print(f"{lang} {name}:", ", ".join(f"{m} {scores(counts[m])}" for m in MEASURES))
        edited = references(folder, "edited.dev.txt")
        print(f"{lang} damage: {damage(edited, prose):.1f} edits per 10,000 words")
        raw = [raw for ((raw, _),) in read_pairs(folder / "labelled" / FILES[lang][0]).messages]
        print(f"{lang} chat of 2,000 characters: {chat_time(raw, prose):.0f} ms")
        unstable = sum(text != prose.normalize(text) for text in list(prose.pipe(raw)))
        print(f"{lang} second pass: changes {unstable} of {len(raw)} messages")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [lang for lang in FILES if lang in sys.argv] or list(FILES))
