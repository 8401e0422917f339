"""Capitals, marks and damage in the prose style: python benchmarks/prose.py CORPORA

Each reference loses its capitals and some or all of its marks, and the prose style puts them back.
Add --show to list the damage and the wrong sentence breaks.
"""

import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.io.pairs import read_pairs
from hybridnorm.prose.sentences import STOPS
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for

# The dev files whose references have capitals and marks. The first holds message pairs.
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


def unmarked(line: str, prose: Normalizer) -> tuple[str, set[int], set[int]]:
    """A line in lower case without its marks, and where its inner stops and its commas stood."""
    message = prose.tokenizer(line.lower())
    text, space = "", ""
    stops, commas = set(), set()
    for gap, token in zip(message.gaps, message.tokens, strict=False):
        if token[0] in STOPS:
            stops.add(len(text))
            space = " "
        elif token in ",;:":
            commas.add(len(text))
            space = " "
        else:
            text += (space or gap) + token
            space = ""
    return text, stops - {0, len(text)}, commas - stops


def separate(lines: list[str], prose: Normalizer) -> Counter:
    """Counts of (wanted, given) for breaks between sentences. One in a comma's place is wrong."""
    breaks: Counter = Counter()
    # A reference without a closing mark often runs on itself, and so cannot judge.
    for line in (line for line in lines if line.rstrip('"”» ').endswith(tuple(STOPS))):
        text, wanted, commas = unmarked(line, prose)
        marks = {edit.start for edit in prose.explain(text).edits if not edit.original}
        # The closing mark has no word after it, though it may have an emoticon.
        given = {place for place in marks if text[place + 1 : place + 2].isalpha()}
        breaks.update((place in wanted, place in given) for place in wanted | given)
        breaks["commas"] += len(given & commas)
        if "--show" in sys.argv:
            for place in given - wanted:
                print(f"  {text[:place][-40:]} |{text[place:][:30]}")
    return breaks


def report_other_text(corpora: Path, lang: str) -> None:
    """Breaks in lines of the corpora that training sets aside, by their writers' own marks."""
    prose = Normalizer(lang, "prose")
    for path in (path for kind in KINDS for path in corpus_files(corpora / lang, kind)):
        lines = [line for line in islice(lines_for(path, "measuring"), 1500) if line[0].isupper()]
        print(f"{lang} {path.name}: breaks {break_scores(separate(lines, prose))}")


def break_scores(breaks: Counter) -> str:
    return f"{scores(breaks)}; {breaks[False, True]} wrong, {breaks['commas']} of them at a comma"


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
        all_breaks: Counter = Counter()
        for name in names:
            lines = references(folder / name)
            capitals, questions = restore(lines, prose)
            breaks = separate(lines, prose)
            all_breaks += breaks
            print(
                f"{lang} {name}: capitals {scores(capitals)}, questions {scores(questions)}, "
                f"breaks {scores(breaks)}"
            )
        if prose.tokenizer.language.break_threshold < 1:
            print(f"{lang} all dev files: breaks {break_scores(all_breaks)}")
            report_other_text(corpora, lang)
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
