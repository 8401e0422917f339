"""How much a second pass changes, and how time and memory grow with the length of a message.

python benchmarks/stability.py passes MESSAGES [--lang L]
python benchmarks/stability.py growth MESSAGES [--lang L]

MESSAGES has a message a line, up to the first tab. `growth` fails if ten times the text costs more
than twenty times as much.
"""

import argparse
import sys
import time
import tracemalloc
from collections import Counter
from pathlib import Path

from hybridnorm import Normalizer
from hybridnorm.normalizer import STYLES

SIZES = (10_000, 100_000)
# Each is repeated to fill a message: one long token, or an opening that never closes.
UNITS = [
    *("o", "ab", "7", "a.", "a-", "a'", "a@", "`", "` ", "<", "<a ", "{{", "[a=", "&a", ":a", "("),
    *("\u0301", "\u0301\u0323", "ก", "กา", "😀", " ", "\n", "u ", "U ", "'u ", "u. ", "lol :) "),
]


def passes(normalizer, messages):
    firsts = list(normalizer.explain_all(messages))
    seconds = list(normalizer.explain_all(result.text for result in firsts))
    for name, results in (("first", firsts), ("second", seconds)):
        edits, changed = sum(len(r.edits) for r in results), sum(bool(r.edits) for r in results)
        print(f"  {name} pass: {edits:,} edits, in {changed:,} of {len(messages):,} messages")
    again = Counter(f"{e.original!r} to {e.replacement!r}" for r in seconds for e in r.edits)
    print("  commonest in the second:", ", ".join(edit for edit, _ in again.most_common(8)))
    return True


def cost(normalizer, text):
    """Seconds of processor time, and the peak of memory in MB."""
    start = time.process_time()
    normalizer.normalize(text)
    seconds = time.process_time() - start
    tracemalloc.start()
    normalizer.normalize(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def growth(normalizer, messages):
    linear = True
    for unit in ["\n".join(messages)[: SIZES[0]], *UNITS]:
        short, long = ((unit * (size // len(unit) + 1))[:size] for size in SIZES)
        normalizer.normalize(short)  # fills the caches
        (time1, memory1), (time2, memory2) = cost(normalizer, short), cost(normalizer, long)
        # Below 0.1 s and 1 MB, a ratio is noise.
        steep = time2 > max(20 * time1, 0.1) or memory2 > max(20 * memory1, 1)
        linear &= not steep
        costs = f"{time1:.3f} to {time2:.3f} s   {memory1:5.1f} to {memory2:5.1f} MB"
        verdict = "   not linear" if steep else ""
        print(f"  {unit[:8]!a:16} {costs}{verdict}")
    return linear


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=["passes", "growth"])
    parser.add_argument("messages", type=Path)
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    lines = [line.split("\t")[0] for line in options.messages.read_text("utf-8").splitlines()]
    measure, passed = passes if options.measure == "passes" else growth, True
    for style in STYLES:
        print(style)
        passed &= measure(Normalizer(options.lang, style), lines)
    sys.exit(not passed)
