"""Drawing a vocabulary from a user's own text."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hybridnorm.normalizer import Normalizer
from hybridnorm.text.edits import Result
from hybridnorm.text.tokens import fold
from hybridnorm.vocabulary.choice import Chooser
from hybridnorm.vocabulary.names import long_names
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
    by_language: dict[str, list[tuple[str, Result]]] = defaultdict(list)
    results = normalizer.explain_all(distinct, jobs)
    for done, (text, result) in enumerate(zip(distinct, results, strict=True)):
        if result.lang:
            by_language[result.lang].append((text, result))
        if progress and done % 500 == 0:
            progress(done / len(distinct))

    terms = Terms([], [], [])
    listed: set[str] = set()

    def add(section: list[str], term: str) -> None:
        if fold(term) not in listed:
            listed.add(fold(term))
            section.append(term)

    for lang, explained in by_language.items():
        model = normalizer.engine(lang).model
        uses = Uses(model.language)
        for text, result in explained:
            uses.add(model.tokenizer(text), result)
        chooser = Chooser(uses, model, normalizer.suggest)
        for key in sorted(uses.words, key=lambda key: (-uses.words[key].count, key)):
            if not chooser.is_term(key):
                continue
            term = chooser.spelling(key)
            if uses.words[key].is_changed:
                add(terms.rescued, term)
            elif term == key and chooser.is_ordinary(key):
                add(terms.ordinary, term)
            else:
                add(terms.unusual, term)
        messages = [model.tokenizer(text) for text, _ in explained]
        for name in long_names(messages, chooser.is_function_word):
            add(terms.unusual, name)
    return terms
