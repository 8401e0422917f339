"""How a word sounds, by letter-to-sound rules learned from a pronouncing dictionary."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product, repeat

from hybridnorm.text.spelling import runs, squeezed

# How many letters to the left and right decide a letter's sound, from least to most.
WINDOWS = ((0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3))


def windows(word: str) -> list[Sequence[str]]:
    """The surroundings of each letter, ever wider. Their lengths tell them apart."""
    padded = f"^^{word}$$$"
    return [runs(left + right + 1, len(word), 2 - left)(padded) for left, right in WINDOWS]


def transcribe(word: str, rules: Mapping[str, str]) -> list[str]:
    """What each letter stands for, by the widest window that has a rule; "" if none has."""
    parts: Iterable[str] = repeat("")
    for level in windows(word):
        parts = map(rules.get, level, parts)  # type: ignore[arg-type]
    return list(parts)


def pronounce(word: str, sounds: Mapping[str, str]) -> str:
    """One character a phone."""
    return squeezed("".join(transcribe(word, sounds)))


def read_aloud(word: str, digits: Sequence[str]) -> list[str]:
    """The word with its digits spelt as they sound: l8r gives later."""
    if not digits or word.isalpha():
        return [word]
    options = [digits[int(c)].split("|") if c in "0123456789" else [c] for c in word]
    return ["".join(parts) for parts in islice(product(*options), 2)]


def keys(phones: str, near: bool = False) -> list[str]:
    """Index keys of a pronunciation. With `near`, those one phone away share a key with it."""
    if not phones:
        return []
    # Vowels are capitals, and are what people spell least faithfully.
    consonants = "".join([phone for phone in phones[1:] if not phone.isupper()])
    found = ["sound:" + phones, f"consonants:{phones[0]}{consonants}"]
    if near and len(phones) > 3:
        found += (f"near:{phones[:i]}{phones[i + 1 :]}" for i in range(len(phones) + 1))
    return found
