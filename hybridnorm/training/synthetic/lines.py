"""Lines of the corpora, labelled as correct wherever they can be trusted."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from hybridnorm.evaluation import read_spans
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.tokens import Message, is_word
from hybridnorm.training import dictionary
from hybridnorm.training.corpus import lines_for
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.word_lists import is_misspelling

_LONGEST = 400
# Ten times the Zipf frequency below which an unknown word in clean text may be a typo.
_WIDELY_USED = 25


class Line(NamedTuple):
    labelled: Labelled
    # The tokens that get no typos. A "term" is an entity in whose place any other could stand, a
    # "person" stays even if a user has a term that is much like it, and the rest are just "kept".
    marked: Mapping[int, str] = {}


def corpus_lines(path: Path, is_clean: bool, model: Model) -> Iterator[Line]:
    """Lines that were not counted. Noisy text is here for its names, and where it is well spelt."""
    for text in lines_for(path, "examples"):
        labelled = unchanged(model.tokenizer(text[:_LONGEST]))
        names = {i: "kept" for i in range(len(labelled.keys)) if _is_name(labelled, i, model)}
        if names or is_clean or is_well_spelt(labelled.message, model):
            yield _trusted(Line(labelled, names), is_clean, model)


def is_well_spelt(message: Message, model: Model) -> bool:
    """Whether it opens with a capital, and has only standard words and numbers."""
    if not (message.text[0].isupper() and model.rules.confusions):
        return False
    words = [key for key in message.keys if is_word(key) and not key.isdigit()]
    return len(words) > 3 and all(model.lexicon.get(key).standard == STANDARD for key in words)


def marked_files(corpora: Path | None) -> list[Path]:
    return sorted(corpora.glob("keep/*.train.jsonl*")) if corpora else []


def marked_lines(corpora: Path | None, model: Model) -> Iterator[Line]:
    """The lines of `keep/*.train.jsonl`, in which people marked the spans that must stay."""
    for path in marked_files(corpora):
        for text, spans in zip(*read_spans(path), strict=True):
            message = model.tokenizer(text)
            marked = {i for start, end in spans for i in message.touched(start, end)}
            # A few spans hold real typos, and a few hold ordinary words, which may get some.
            entities = {i for i in marked if not _is_misspelling(message.keys[i], model)}
            line = _trusted(Line(unchanged(message), dict.fromkeys(entities, "kept")), False, model)
            kinds = {}
            for i in sorted(entities):
                lexeme = model.lexicon.get(message.keys[i])
                if message.tokens[i].isalpha() and message.span(i, i + 1) in spans:
                    kinds[i] = "term"
                elif lexeme.standard != STANDARD or len(lexeme.word) <= 3:
                    kinds[i] = "kept"
            if marked:
                yield line._replace(marked=kinds)


def foreign_lines(model: Model, count: int, random: Random) -> Iterator[Line]:
    """Rows of the words of other languages, drawn by their frequency."""
    for zipf in dictionary.other_languages(model.language):
        words, weights = list(zipf), [10 ** (z / 10) for z in zipf.values()]
        drawn = iter(random.choices(words, weights, k=12 * count))
        for _ in range(count):
            text = " ".join(next(drawn) for _ in range(random.randint(4, 12)))
            labelled = unchanged(model.tokenizer(text))
            yield Line(labelled, dict.fromkeys(range(len(labelled.keys)), "kept"))


def _is_name(labelled: Labelled, i: int, model: Model) -> bool:
    """A word outside the dictionary, with a capital after a word that has none."""
    tokens, key = labelled.message.tokens, labelled.keys[i]
    has_capital = i > 0 and tokens[i].istitle() and tokens[i - 1].islower()
    if not has_capital or model.lexicon.get(key).standard == STANDARD:
        return False
    return not (_is_usually_changed(key, model) or _is_misspelling(key, model))


def _is_usually_changed(key: str, model: Model) -> bool:
    rule, counts = model.rules.direct.get(key), model.labels.counts.get(key, {})
    if rule and rule.use in ("safe", "usual"):
        return True
    return 2 * counts.get(key, 0) < sum(counts.values())


def _is_misspelling(key: str, model: Model) -> bool:
    rule = model.rules.direct.get(key)
    is_safe = rule is not None and rule.use == "safe" and len(key) > 3
    return is_safe or is_misspelling(model.lexicon.get(key))


def _trusted(line: Line, is_clean: bool, model: Model) -> Line:
    """Take the label off each word that may be a real slip."""
    message, keys, given = line.labelled
    for i, key in enumerate(keys):
        lexeme, rule = model.lexicon.get(key), model.rules.direct.get(key)
        is_odd = lexeme.standard != STANDARD
        if not is_clean:
            is_mixed = (
                len(model.labels.counts.get(key, ())) > 1 and key not in model.rules.confusions
            )
            doubtful = is_odd or is_mixed or bool(rule and rule.readings)
        elif is_odd and not model.language.loose_dictionary and len(key) > 1:
            is_rare = (
                not lexeme.standard and lexeme.zipf < _WIDELY_USED and message.tokens[i].islower()
            )
            is_variant = _is_usually_changed(key, model) or _is_misspelling(key, model)
            doubtful = is_rare or (is_variant and not message.tokens[i].isupper())
        else:
            doubtful = rule is not None and rule.use in ("safe", "usual") and is_odd
        if doubtful and i not in line.marked:
            given[i] = None
    return line
