"""Made-up slips in labelled messages, since a small file has too few real ones of each kind."""

import re
from collections.abc import Iterator, Sequence
from operator import ne
from random import Random

from hybridnorm.engine.candidates.rewrite import Rewriter
from hybridnorm.model import Model
from hybridnorm.text.spelling import bare
from hybridnorm.text.tokens import Message, is_word
from hybridnorm.training.examples import Sample
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.recipe import Recipe
from hybridnorm.training.synthetic.typos import Typos

# Long words are the ones that people get wrong, up to this length.
_LONG = 8
# How much rarer than its word a slip must be, in tenths of the Zipf scale; else it is a word too.
_RARER = 10


def with_slips(
    samples: Sequence[Sample], model: Model, recipe: Recipe, random: Random
) -> Iterator[Sample]:
    """Copies of messages, in each of which one slip is made and nothing else is labelled."""
    real = sum(sum(map(ne, sample.labelled.keys, sample.labelled.labels)) for sample in samples)
    if (wanted := recipe["text"]["slips"] - real) <= 0:
        return
    typos, lexicon = Typos(model, [], recipe["noise"], random), model.lexicon
    separator = Rewriter(model.labels.rewrites).separator
    places = [
        (sample, i)
        for sample in samples
        for i in range(len(sample.labelled.keys))
        if _is_plain(sample.labelled, i, model)
    ]
    odds = [min(len(sample.labelled.keys[i]), _LONG) ** 2 for sample, i in places]
    for sample, i in random.choices(places, odds, k=wanted) if places else ():
        message, keys, _ = sample.labelled
        first, word = i, keys[i]
        if i and _is_plain(sample.labelled, i - 1, model) and random.random() < 0.2:
            first, typed = i - 1, keys[i - 1] + word
        elif bare(word) != word and random.random() < 0.5:
            typed = bare(word)
        else:
            typed = typos.mistype(word) if random.random() < 0.5 else typos.respell(word)
        is_rare = lexicon.get(typed).zipf <= lexicon.get(word).zipf - _RARER
        if is_word(typed) and is_rare and typed not in model.labels.counts:
            labelled = retyped(message, first, i + 1, typed)
            labelled.labels[first] = separator.join(keys[first : i + 1])
            yield Sample(labelled, sample.fold, "slip")


def _is_plain(labelled: Labelled, i: int, model: Model) -> bool:
    """Whether it is a known word that the labellers kept."""
    key = labelled.keys[i]
    return key.isalpha() and key in model.lexicon.targets and labelled.label(i, i + 1) == key


def retyped(message: Message, first: int, stop: int, typed: str) -> Labelled:
    """The message with some words typed for tokens[first:stop], and with no labels."""
    token = message.tokens[first]
    if token[0].isupper():
        typed = typed.upper() if token[1:].isupper() else typed.capitalize()
    pieces = [
        *message.pieces[: 2 * first + 1],
        *re.split("( )", typed),
        *message.pieces[2 * stop :],
    ]
    labelled = unchanged(Message("".join(pieces), pieces))
    return labelled._replace(labels=[None] * len(labelled.keys))
