"""Learning what a letter stands for from those around it: its sound, or its accent."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from pathlib import Path

from hybridnorm.text.sound import WINDOWS, windows
from hybridnorm.text.spelling import bare, squeezed
from hybridnorm.training.corpus import read_lines

# The vowels of the notations we read: ARPAbet by first letter, Lexique's, and IPA.
# ARPAbet's Y counts among them, since people spell it with vowels.
_VOWELS = "AEIOUYaeiouy@§°1259ɛɔɤɯə"
_CONSONANT_SIGNS = "bcdfghjklmnpqrstvwxzaeiouyαβγδεζηθικλμνξπρστυφχψω"
_VOWEL_SIGNS = "AEIOUYÀÁÂÄÈÉÊËÌÍÎÏÒÓÔÖÙÚÛÜBCDFGHJKLMNPQRSTVWXZ"
_SAMPLE = 30_000


def _entries(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Words and their phones, without the stress, tone and length that texting ignores."""
    for line in read_lines(path):
        word, spoken = line.split("\t")[:2] if "\t" in line else line.partition(" ")[::2]
        if path.name.startswith("lexique"):
            yield word, list(spoken)
        elif "(" not in word:
            signs = [
                c
                for c in spoken.partition("#")[0]
                if c in " ʰ" or unicodedata.category(c) in ("Lu", "Ll", "Lo")
            ]
            yield word.lower(), "".join(signs).split()


def read_pronunciations(path: Path) -> dict[str, str]:
    """Each word's phones, one character apiece; vowels are capitals."""
    signs: dict[str, str] = {}
    unused = {True: iter(_VOWEL_SIGNS), False: iter(_CONSONANT_SIGNS)}
    found: dict[str, str] = {}
    for word, phones in _entries(path):
        for phone in phones:
            if phone not in signs:
                signs[phone] = next(unused[phone[0] in _VOWELS], "?")
        found.setdefault(word, squeezed("".join(map(signs.__getitem__, phones))))
    return found


def learn_sounds(pronunciations: dict[str, str]) -> dict[str, str]:
    """Rules for `text.sound.pronounce`, from words given commonest first."""
    entries = list(pronunciations.items())[:_SAMPLE]
    # Start from which letters and phones stand at about the same place; then align and recount.
    counts = Counter(
        (letter, phones[i * len(phones) // len(word) :][:1])
        for word, phones in entries
        for i, letter in enumerate(word)
    )
    for letter in {letter for letter, _ in counts}:
        counts[letter, ""] = sum(n for (other, _), n in counts.items() if other == letter) // 20
    for sample in (entries[:5000], entries[:5000], entries[:5000], entries):
        totals: Counter[str] = Counter()
        for (letter, _), n in counts.items():
            totals[letter] += n
        costs = {pair: log(totals[pair[0]] / n) for pair, n in counts.items() if n}
        aligned = [
            (word, parts) for word, phones in sample if (parts := _align(word, phones, costs))
        ]
        counts = Counter(pair for word, parts in aligned for pair in zip(word, parts, strict=True))
    return _window_rules([case for word, parts in aligned for case in _cases(word, parts)])


def learn_accents(words: list[str]) -> dict[str, str]:
    """Rules for `text.sound.transcribe` that put the accents back on a plainly typed word."""
    spelt = [
        (bare(word), word) for word in words if word.isalpha() and len(bare(word)) == len(word)
    ]
    pairs = Counter(pair for plain, word in spelt for pair in zip(plain, word, strict=True))
    # Loanwords bring a few accents to any language.
    varying = {a for (a, b), count in pairs.items() if a != b and count > len(words) / 200}
    cases = [case for plain, word in spelt for case in _cases(plain, word)] if varying else []
    return _window_rules([case for case in cases if case[0][0] in varying])


def _cases(word: str, parts: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """For each letter: its windows, and what it stands for."""
    return zip(zip(*windows(word), strict=True), parts, strict=True)


def _window_rules(cases: list[tuple[tuple[str, ...], str]]) -> dict[str, str]:
    guesses = [""] * len(cases)
    rules: dict[str, str] = {}
    # A wider window earns a rule only where the narrower ones go wrong.
    for level in range(len(WINDOWS)):
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        right: Counter[str] = Counter()
        for (contexts, part), guess in zip(cases, guesses, strict=True):
            seen[contexts[level]][part] += 1
            right[contexts[level]] += part == guess
        for window, parts_seen in seen.items():
            part, n = parts_seen.most_common(1)[0]
            if n > right[window] + 1:
                rules[window] = part
        guesses = [rules.get(c[level], g) for (c, _), g in zip(cases, guesses, strict=True)]
    return rules


def _align(word: str, phones: str, costs: dict[tuple[str, str], float]) -> tuple[str, ...]:
    """The cheapest way to give each letter none, one or two of the phones."""
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
    for letter in word:
        previous, best = best, {}
        for used, (cost, parts) in previous.items():
            for stop in range(used, min(used + 2, len(phones)) + 1):
                part = phones[used:stop]
                total = cost + costs.get((letter, part), 8 + 2 * len(part))
                if stop not in best or total < best[stop][0]:
                    best[stop] = (total, (*parts, part))
    return best.get(len(phones), (0, ()))[1]
