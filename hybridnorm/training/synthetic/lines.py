"""Lines of the corpora, labelled as correct wherever they can be trusted."""

from collections.abc import Container, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from hybridnorm.evaluation import read_spans
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.training import dictionary
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.labels import Counts
from hybridnorm.training.word_lists import is_misspelling

_LONGEST = 400
# Ten times the Zipf frequency below which an unknown word in clean text may be a typo.
_WIDELY_USED = 25
_FOREIGN_LINES = 400


class Line(NamedTuple):
    labelled: Labelled
    # The tokens that are a name, a code or the like, and that get no typos.
    entities: Container[int] = ()
    # The words that people marked as an entity, in whose place any other term could stand.
    terms: Container[int] = ()
    # The names of people, which stay even if a user's vocabulary has a term that is much like one.
    people: Container[int] = ()


def corpus_lines(corpora: Path | None, model: Model, labels: Counts) -> Iterator[Line]:
    """Lines that were not counted. Noisy text is here only for its names."""
    for kind in KINDS:
        for path in corpus_files(corpora, kind):
            for text in lines_for(path, "examples"):
                labelled = unchanged(model.tokenizer(text[:_LONGEST]))
                names = [
                    i for i in range(len(labelled.keys)) if _is_name(labelled, i, model, labels)
                ]
                if names or kind == "clean":
                    yield _trusted(Line(labelled, names), kind == "clean", model, labels)


def marked_files(corpora: Path | None) -> list[Path]:
    return sorted(corpora.glob("keep/*.train.jsonl*")) if corpora else []


def marked_lines(corpora: Path | None, model: Model, labels: Counts) -> Iterator[Line]:
    """The lines of `keep/*.train.jsonl`, in which people marked the spans that must stay."""
    for path in marked_files(corpora):
        for text, spans in zip(*read_spans(path), strict=True):
            message = model.tokenizer(text)
            marked = {i for start, end in spans for i in message.touched(start, end)}
            # A few spans hold real typos, and a few hold ordinary words, which may get some.
            entities = {i for i in marked if not _is_misspelling(message.keys[i], model)}
            line = _trusted(Line(unchanged(message), entities), False, model, labels)
            lexemes = map(model.lexicon.get, message.keys)
            ordinary = {
                i for i, x in enumerate(lexemes) if x.standard == STANDARD and len(x.word) > 3
            }
            terms = {
                i
                for i in entities
                if message.tokens[i].isalpha() and message.span(i, i + 1) in spans
            }
            if marked:
                yield line._replace(entities=entities - ordinary, terms=terms)


def foreign_lines(model: Model, random: Random) -> Iterator[Line]:
    """Rows of the words of other languages, drawn by their frequency."""
    for zipf in dictionary.other_languages(model.language):
        words, weights = list(zipf), [10 ** (z / 10) for z in zipf.values()]
        drawn = iter(random.choices(words, weights, k=12 * _FOREIGN_LINES))
        for _ in range(_FOREIGN_LINES):
            text = " ".join(next(drawn) for _ in range(random.randint(4, 12)))
            labelled = unchanged(model.tokenizer(text))
            yield Line(labelled, range(len(labelled.keys)))


def _is_name(labelled: Labelled, i: int, model: Model, labels: Counts) -> bool:
    """A word outside the dictionary, with a capital after a word that has none."""
    tokens, key = labelled.message.tokens, labelled.keys[i]
    has_capital = i > 0 and tokens[i].istitle() and tokens[i - 1].islower()
    if not has_capital or model.lexicon.get(key).standard == STANDARD:
        return False
    return not (_is_usually_changed(key, model, labels) or _is_misspelling(key, model))


def _is_usually_changed(key: str, model: Model, labels: Counts) -> bool:
    rule, counts = model.rules.direct.get(key), labels.get(key, {})
    if rule and rule.use in ("safe", "usual"):
        return True
    return 2 * counts.get(key, 0) < sum(counts.values())


def _is_misspelling(key: str, model: Model) -> bool:
    rule = model.rules.direct.get(key)
    is_safe = rule is not None and rule.use == "safe" and len(key) > 3
    return is_safe or is_misspelling(model.lexicon.get(key))


def _trusted(line: Line, is_clean: bool, model: Model, labels: Counts) -> Line:
    """Take the label off each word that may be a real slip."""
    message, keys, given = line.labelled
    for i, key in enumerate(keys):
        lexeme, rule = model.lexicon.get(key), model.rules.direct.get(key)
        is_odd = lexeme.standard != STANDARD
        if not is_clean:
            doubtful = is_odd or len(labels.get(key, ())) > 1 or bool(rule and rule.readings)
        elif is_odd and model.language.spaced and len(key) > 1:
            is_rare = (
                not lexeme.standard and lexeme.zipf < _WIDELY_USED and message.tokens[i].islower()
            )
            is_variant = _is_usually_changed(key, model, labels) or _is_misspelling(key, model)
            doubtful = is_rare or (is_variant and not message.tokens[i].isupper())
        else:
            doubtful = rule is not None and rule.use in ("safe", "usual") and is_odd
        if doubtful and i not in line.entities:
            given[i] = None
    return line
