"""Drawing a vocabulary from a user's own text."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from hybridnorm.normalizer import Normalizer
from hybridnorm.vocabulary.choice import Chooser
from hybridnorm.vocabulary.uses import Uses


class Terms(NamedTuple):
    """Each list has its most frequent term first."""

    # Words that the normalizer would change, but that the text seems to mean.
    rescued: list[str]
    # Names, and words that are not in the dictionary.
    unusual: list[str]
    # Dictionary words that the text uses far more than general text does.
    ordinary: list[str]


def find_terms(
    normalizer: Normalizer,
    texts: Iterable[str],
    jobs: int = 1,
    progress: Callable[[float], object] | None = None,
) -> Terms:
    """The words and names that are particular to these texts, without texting forms and typos."""
    # A text counts once, or a page's footer and a column of labels would outweigh all else.
    distinct = list(dict.fromkeys(text.strip() for text in texts))
    by_language: dict[str, Uses] = {}
    results = normalizer.explain_all(distinct, jobs)
    for done, (text, result) in enumerate(zip(distinct, results, strict=True)):
        if result.lang:
            if result.lang not in by_language:
                by_language[result.lang] = Uses(normalizer.engine(result.lang).model)
            by_language[result.lang].add(text, result)
        if progress and done % 500 == 0:
            progress(done / len(distinct))

    terms, listed = Terms([], [], []), set()
    for uses in by_language.values():
        chooser = Chooser(uses)
        for key in sorted(uses.words, key=lambda key: (-uses.words[key].count, key)):
            if key in listed or not chooser.is_term(key):
                continue
            listed.add(key)
            term = chooser.spelling(key)
            if uses.words[key].is_changed:
                terms.rescued.append(term)
            elif term == key and chooser.is_ordinary(key):
                terms.ordinary.append(term)
            else:
                terms.unusual.append(term)
        terms.unusual.extend(name for name in uses.long_names() if name not in terms.unusual)
    return terms
