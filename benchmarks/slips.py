"""Real-word slips: how many are mended, and how often such a word is changed in correct text.

python benchmarks/slips.py CORPORA [--list] [--model FOLDER]

Each slip is put into a well-spelt line that training never reads, one at a time.
"""

from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean

import click

from hybridnorm import Normalizer
from hybridnorm.engine.loading import load_engine
from hybridnorm.text.tokens import fold
from hybridnorm.training.corpus import lines_for, read_lines
from hybridnorm.training.synthetic.lines import is_well_spelt

CHATS = ("clean/assistant", "clean/conversation", "noisy/chat", "noisy/sms", "noisy/reddit")
# How many slips of one set are tried, and the fewest for which it counts in the mean.
MOST, LEAST = 40, 4


def well_spelt(corpora, model):
    paths = (corpora / "en" / f"{name}.txt.gz" for name in CHATS)
    lines = (line for path in paths for line in lines_for(path, "measuring"))
    return [line for line in lines if is_well_spelt(model.tokenizer(line), model)]


def slips(lines, analyser):
    """For each set of words: (the line with a slip, the slip's start, the word that was meant)."""
    model, random = analyser.model, Random(0)
    typed_for = defaultdict(list)
    for typed in model.rules.confusions:
        for meant in analyser.confusions(typed):
            typed_for[meant].append(typed)
    found = defaultdict(list)
    for line in lines:
        message = model.tokenizer(line)
        for i, meant in enumerate(message.keys):
            if meant in typed_for:
                start, end = message.span(i, i + 1)
                typed = random.choice(typed_for[meant])
                typed = typed.capitalize() if line[start].isupper() else typed
                words = ", ".join(sorted([meant, *model.rules.confusions[meant]]))
                found[words].append((line[:start] + typed + line[end:], start, meant))
    return {words: random.sample(each, min(MOST, len(each))) for words, each in found.items()}


def mended(normalizer, cases):
    """The percentage of the slips that get the word that was meant."""
    results = normalizer.explain_all([text for text, _, _ in cases])
    return 100 * mean(
        any(e.start == start and fold(e.replacement) == meant for e in r.edits)
        for r, (_, start, meant) in zip(results, cases, strict=True)
    )


def changed(normalizer, lines, confusions, listing):
    """Edits of one word of a set into another, per 10,000 words. Some of them are right.

    A missing apostrophe (its, cant) is left out: it is a real slip in nearly every such line.
    """
    count = 0
    for line, result in zip(lines, normalizer.explain_all(lines), strict=True):
        for edit in result.edits:
            typed, meant = fold(edit.original), fold(edit.replacement)
            if meant in confusions.get(typed, ()) and meant.replace("'", "") != typed:
                count += 1
                if listing:
                    before, after = line[: edit.start][-35:], line[edit.end :][:35]
                    change = f"[{edit.original} > {edit.replacement}]"
                    print(f"- {edit.confidence}: {before}{change}{after}")
    return 1e4 * count / sum(len(line.split()) for line in lines)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--list", "listing", is_flag=True, help="Print each set's score, and each change.")
@click.option("--model", "folder", help="A folder to use in place of the shipped model.")
def main(corpora, listing, folder):
    normalizer, analyser = Normalizer(model=folder), load_engine("en", folder).cascade.analyser()
    lines, confusions = well_spelt(corpora, analyser.model), analyser.rules.confusions
    cases = {words: each for words, each in slips(lines, analyser).items() if len(each) >= LEAST}
    scores = {words: mended(normalizer, each) for words, each in sorted(cases.items())}
    if listing:
        print("; ".join(f"{words}: {score:.0f}" for words, score in scores.items()))
    edited = list(read_lines(corpora / "en" / "labelled" / "edited.dev.txt"))
    chat, prose = (changed(normalizer, each, confusions, listing) for each in (lines, edited))
    print(
        f"{mean(scores.values()):.1f}% mended over {len(scores)} sets, "
        f"{sum(map(len, cases.values())):,} slips; changed per 10,000 words: {chat:.1f} in "
        f"{len(lines):,} well-spelt messages, {prose:.1f} in edited prose"
    )


if __name__ == "__main__":
    main()
