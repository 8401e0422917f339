"""Making up a user's vocabulary, to teach where a word near a term is its typo and where a name."""

from random import Random

from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.tokens import fold
from hybridnorm.training.bigrams import OWN_CLASS
from hybridnorm.training.synthetic.lines import Line
from hybridnorm.training.synthetic.typos import Typos

# How often a mistyped term takes the place of a marked term and of any other word with a meaning
# of its own, and how often a person's name is one slip from a term.
_FOR_TERM, _FOR_WORD, _NEAR_PERSON = 0.2, 0.01, 0.25
# How often a mistyped term has a capital, as a brand does.
_BRAND = 0.5


class MadeUpVocabulary:
    def __init__(self, model: Model, typos: Typos, random: Random) -> None:
        self._lexicon, self._typos, self._random = model.lexicon, typos, random
        rare = model.lexicon.where("zipf BETWEEN 1 AND 32 AND length(word) BETWEEN 4 AND 12")
        self._terms = [x.word for x in rare if x.word.isalpha() and (x.standard or x.capitals > 50)]

    def near_term(self, line: Line, i: int) -> tuple[str, str, str] | None:
        """Now and then: what is typed in the place of token i, its label, and the term near it."""
        random, token, key = self._random, line.labelled.message.tokens[i], line.labelled.keys[i]
        chance = random.random()
        if i in line.people:
            is_near = chance < _NEAR_PERSON and len(key) > 3 and key.isalpha()
            return (token, key, term) if is_near and (term := self._slip(key)) else None
        if chance > (_FOR_TERM if i in line.terms else _FOR_WORD) or not self._terms:
            return None
        is_content = self._lexicon.get(key).id > OWN_CLASS and i not in line.entities
        if line.labelled.label(i, i + 1) != key or not (is_content or i in line.terms):
            return None
        term = random.choice(self._terms)
        typo = self._slip(term)
        has_capital = token[0].isupper() or random.random() < _BRAND
        return (typo.title() if has_capital else typo, term, term) if typo else None

    def _slip(self, word: str) -> str:
        typo = fold(self._typos.mistype(word))
        return typo if typo != word and self._lexicon.get(typo).standard != STANDARD else ""
