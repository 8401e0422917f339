"""Readings built from a stem and what is attached to it: a clitic, an elision, a doubling mark."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from hybridnorm.languages import Language
from hybridnorm.text.spelling import substituted


def strip_clitic(word: str, clitics: Sequence[str], known: Container[str]) -> str:
    """The known stem that a clitic follows in this word, or ""."""
    for clitic in clitics:
        if word.endswith(clitic) and len(stem := word[: -len(clitic)]) > 2 and stem in known:
            return stem
    return ""


def stems(word: str, prefixes: Sequence[str], suffixes: Sequence[str]) -> Iterator[str]:
    """What the word could be derived from, by a prefix, which may be "", and a suffix."""
    for prefix, _, replaced in (prefix.partition(":") for prefix in prefixes):
        if word.startswith(prefix):
            rest = replaced + word[len(prefix) :]
            # Letters that look like a prefix often stand before a short word by chance.
            shortest = 5 if prefix else 4
            found = map(rest.removesuffix, ("", *suffixes))
            yield from (stem for stem in found if len(stem) >= shortest)


def with_clitics(
    forms: Sequence[str], clitics: Sequence[str], known: Container[str], usual: Mapping[str, str]
) -> Iterator[str]:
    """A known or familiar stem with a clitic, which may be shortened too: rmhny, rumahnya."""
    for form in forms:
        for cut in range(max(len(form) - 4, 2), len(form)):
            stem, ending = form[:cut], form[cut:]
            stem = usual.get(stem, stem if stem in known or stem[-1] != stem[-2] else stem[:-1])
            for clitic in clitics:
                if stem in known and clitic in (ending, usual.get(ending), ending + clitic[-1]):
                    yield stem + clitic


def formal(word: str, language: Language) -> list[str]:
    """What the word would be with standard parts in the place of its informal ones."""
    forms = {word}
    for rules in (language.informal_prefixes, language.informal_stems, language.informal_suffixes):
        forms |= {substituted(form, (rule,)) for form in forms for rule in rules}
    return sorted(forms - {word})


def other_endings(word: str, groups: Sequence[Sequence[str]]) -> Iterator[str]:
    """The word with each other ending of its own ending's group: manger, mangé."""
    for group in groups:
        for ending in filter(word.endswith, group):
            stem = word.removesuffix(ending)
            yield from (stem + other for other in group if other != ending)


def elided(
    word: str, elisions: Sequence[str], known: Container[str], usual: Mapping[str, str]
) -> Iterator[str]:
    """The apostrophe put back: lenvie, l'envie."""
    for elision in elisions:
        if word.startswith(elision):
            rest = word[len(elision) :]
            if (rest := usual.get(rest, rest)) in known:
                yield f"{elision}'{rest}"


def doubled(word: str, marks: str, known: Container[str], usual: Mapping[str, str]) -> list[str]:
    """The stem written twice, with any suffix after it and any prefix only once: teman2."""
    match = re.fullmatch(rf"([^\W\d]{{2,}}?)[{marks}]([^\W\d]*)", word)
    if not match:
        return []
    stem, suffix = usual.get(match[1], match[1]), usual.get(match[2], match[2])
    roots = [stem[i:] for i in (2, 3, 4) if len(stem) - i > 2 and stem[i:] in known]
    return [f"{stem}-{root}{suffix}" for root in [stem, *roots]]
