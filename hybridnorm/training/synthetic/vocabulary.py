"""Making up a user's vocabulary, to teach when a word near a term is its typo and when not."""

from collections.abc import Iterator
from random import Random

from hybridnorm.engine.candidates.splits import in_two
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.tokens import fold
from hybridnorm.training.bigrams import OWN_CLASS
from hybridnorm.training.examples import Sample
from hybridnorm.training.recipe import Recipe
from hybridnorm.training.synthetic.slips import retyped
from hybridnorm.training.synthetic.typos import Typos

# The ways in which a term is mistyped, each with its share.
_WAYS = {"slip": 45, "two slips": 8, "by ear": 12, "real word": 12, "apart": 15, "together": 8}
# How often a mistyped term has a capital, as a brand does.
_BRAND = 0.4
# The rank from which a word is rare.
_RARE = 3000


class MadeUpVocabulary:
    def __init__(self, model: Model, recipe: Recipe, random: Random) -> None:
        self._lexicon, self._rates, self._random = model.lexicon, recipe["vocabulary"], random
        self._typos, self._spaced = Typos(model, [], recipe["noise"], random), model.language.spaced
        rare = (
            x
            for x in model.lexicon.lexemes
            if x.zipf <= 32 and (x.zipf or x.foreign) and len(x.word) > 3
        )
        self._terms = [x.word for x in rare if x.word.isalpha() and x.standard != STANDARD]
        words = [word for word in model.lexicon.targets if word.isalpha() and len(word) > 2]
        self._common, self._rare = words[100:8000] or words, words[_RARE:] or words

    def copies(self, sample: Sample) -> Iterator[Sample]:
        """Now and then, the message with one question about a term."""
        _, keys, labels = sample.labelled
        for i, key in enumerate(keys) if self._terms and self._rare else ():
            if labels[i] != key or len(key) < 3 or not key.isalpha():
                continue
            kind = sample.marked.get(i) or self._kind(key)
            chance, rates = self._random.random(), self._rates.get(kind, (0, 0, 0))
            if chance < rates[0]:
                yield from self._mistyped(sample, i)
            elif chance < sum(rates[:2]):
                yield from self._kept(sample, i, i + 1, self._slip(key))
            elif chance < sum(rates) and i + 1 < len(keys):
                is_spaced = sample.labelled.message.gaps[i + 1] == " "
                if is_spaced and labels[i + 1] == keys[i + 1]:
                    yield from self._kept(sample, i, i + 2, key + keys[i + 1])

    def _kind(self, key: str) -> str:
        rank = self._lexicon.targets.get(key, _RARE)
        return "grammar_word" if rank < OWN_CLASS else "word" if rank < _RARE else "rare_word"

    def _kept(self, sample: Sample, first: int, stop: int, term: str) -> Iterator[Sample]:
        if term.isalpha() and not self._lexicon.get(term).standard:
            yield sample._replace(kind="made_up_term", term=(first, stop, term))

    def _mistyped(self, sample: Sample, i: int) -> Iterator[Sample]:
        typed, term = self._term_and_typo()
        if typed and term and typed != term:
            has_capital = self._random.random() < _BRAND
            labelled = retyped(
                sample.labelled.message, i, i + 1, typed.title() if has_capital else typed
            )
            stop = i + 1 + typed.count(" ")
            labelled.labels[i:stop] = [term, *[""] * (stop - i - 1)]
            yield Sample(labelled, sample.fold, "made_up_term", {}, (i, stop, term))

    def _term_and_typo(self) -> tuple[str, str]:
        """What is typed, and the term that is meant."""
        random = self._random
        (way,) = random.choices(list(_WAYS), list(_WAYS.values()))
        term, pair = random.choice(self._terms), random.choices(self._common, k=2)
        if way == "apart" and self._spaced:
            # Many a term is a compound: the two words of a real one also stand side by side.
            compounds = (
                in_two(random.choice(self._rare), self._lexicon.targets, {}) for _ in range(5)
            )
            pair = next((list(x[0]) for x in compounds if x and min(map(len, x[0])) > 2), pair)
            return " ".join(pair), "".join(pair)
        if way == "together" and self._spaced:
            return "".join(pair), " ".join(pair)
        if way == "real word":
            word = random.choice(self._rare)
            return word, self._slip(word)
        if way == "by ear":
            return self._unlisted(self._typos.respell(term)), term
        typo = self._slip(term)
        return self._slip(typo) if way == "two slips" and len(typo) > 6 else typo, term

    def _slip(self, word: str) -> str:
        return self._unlisted(fold(self._typos.mistype(word)))

    def _unlisted(self, word: str) -> str:
        return word if word.isalpha() and self._lexicon.get(word).standard != STANDARD else ""
