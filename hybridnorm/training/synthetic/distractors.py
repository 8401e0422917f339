"""Correct words that look like slips, to put into retyped lines as words to keep."""

from random import Random

import numpy as np
from rapidfuzz.distance import Indel

from hybridnorm.engine.candidates.neighbours import CLUSTER, unpack
from hybridnorm.model import Model
from hybridnorm.model.bigrams import NUMBER
from hybridnorm.model.lexicon import STANDARD, Lexeme
from hybridnorm.text.spelling import bare, keys, unstretched
from hybridnorm.training import dictionary
from hybridnorm.training.bigrams import OWN_CLASS
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.recipe import Recipe
from hybridnorm.training.synthetic.fillers import SHORT_NAME, names

# Ten times the least Zipf frequency of a term in wide use.
_JARGON_ZIPF = 25


class Distractors:
    def __init__(
        self, model: Model, changed: set[str], local: list[str], rates: Recipe, random: Random
    ) -> None:
        """`changed` holds the words that labellers changed, and `local` those that few did."""
        self._model, self._rates, self._random = model, rates, random
        ruled = [key for key, rule in model.rules.direct.items() if rule.readings]
        self._digits = [key for key in ruled if key.isdigit()]
        words = np.arange(len(model.bigrams.class_of))
        after_number = model.bigrams.associate(np.stack([np.full_like(words, NUMBER), words], 1))
        self._countable = ((after_number[:, 4:].mean(1) > 0.4) & (words > OWN_CLASS)).tolist()
        frequent = (x for x in model.lexicon.lexemes if x.zipf >= _JARGON_ZIPF)
        self._jargon = [x.word for x in frequent if x.word not in changed and _is_jargon(x, model)]
        unlisted = dictionary.obscure_words(model.language)
        self._unseen = [
            w
            for w in random.sample(unlisted, len(unlisted) // 10)
            if not any(model.lexicon.get(w)[1:])
        ]
        self._local = local
        self._given = {name.lower() for name in names("first")}
        self._short_names = [x for x in names("first") + names("last") if len(x) <= SHORT_NAME]
        rare = (
            x
            for x in model.lexicon.lexemes
            if x.clean > 1 and x.zipf < 45 and not model.language.spaced
        )
        self._syllables = [x.word for x in rare if 1 < len(x.word) < 5 and not x.word.isascii()]
        self._short_forms = [key for key in ruled if len(key) < 5]
        self._forms = [key for key in ruled if key.isalpha() and len(key) < 4]
        self._letters = [key for key in ruled if len(key) == 1 and key.islower()]

    def number_before(self, clean: Labelled, i: int) -> str:
        """Now and then, a number to put before a word that can be counted."""
        if not (self._digits and i and clean.keys[i - 1].isalpha() and clean.message.gaps[i]):
            return ""
        before, word = map(self._model.lexicon.get, clean.keys[i - 1 : i + 1])
        if (
            before.id != NUMBER
            and self._countable[word.id]
            and self._random.random() < self._rates["count"]
        ):
            return self._random.choice(self._digits)
        return ""

    def cut_name(self) -> list[str]:
        """Without spaces, a foreign name is cut into syllables, some of which look like slips."""
        random = self._random
        if not self._syllables or random.random() > self._rates["cut_name"]:
            return []
        pools = random.choices((self._syllables, self._short_forms), (3, 1), k=random.randint(2, 3))
        return [random.choice(pool) for pool in pools if pool]

    def name_for(self, clean: Labelled, i: int) -> str:
        """Now and then, a short name in the place of another name, or of a pronoun for one."""
        tokens, key = clean.message.tokens, clean.keys[i]
        is_name = i > 0 and tokens[i].istitle() and tokens[i - 1].islower() and key.isalpha()
        is_person = key in self._model.language.pronouns or (is_name and key in self._given)
        if is_person and self._random.random() < self._rates["short_name"]:
            return self._random.choice(self._short_names)
        return ""

    def term_like(self, token: str, keeps_capitals: bool) -> str:
        """Often, another term to stand where people marked one, since few of theirs look wrong."""
        # Only its capital tells 7Eleven from 7days.
        if (
            keeps_capitals
            and token[0].isupper()
            and self._random.random() < self._rates["numbered_name"]
        ):
            return f"{self._random.randint(1, 12)}{token}"
        pools = self._jargon, self._unseen, self._local, self._forms, ()
        (pool,) = self._random.choices(pools, (20, 8, 4, 12, 56))
        term = self._random.choice(pool) if pool else ""
        return term.upper() if token.isupper() else term.title() if token.istitle() else term

    def instead_of(self, clean: Labelled, i: int) -> str:
        """Now and then, a number, a letter or a term that is correct and looks like a slip."""
        key, token, random = clean.keys[i], clean.message.tokens[i], self._random
        if key in self._model.language.numerals or (key.isdigit() and len(key) < 3):
            return random.choice(self._digits) if self._digits and random.random() < 0.6 else ""
        if token[0].isupper() and bare(token[0]) != token[0] and random.random() < 0.5:
            return (
                bare(token[0]) + token[1:]
            )  # careful writers, too, leave the accent off a capital
        is_content = i > 0 and self._model.lexicon.get(key).id > OWN_CLASS and key.isalpha()
        pools = {"jargon": self._jargon, "unseen": self._unseen, "local": self._local}
        for name, pool in pools.items() if is_content else ():
            if pool and random.random() < self._rates[name]:
                return random.choice(pool)
        is_name = i > 0 and token.istitle() and clean.message.tokens[i - 1].islower()
        if is_name and len(key) > 1 and "'" not in key and self._letters and random.random() < 0.01:
            return random.choice(self._letters).upper()
        return ""


def _is_jargon(lexeme: Lexeme, model: Model) -> bool:
    """A word in wide use that the dictionary lacks, and that nothing marks as a variant: crm."""
    word, rules = lexeme.word, model.rules
    if lexeme.standard == STANDARD or word in rules.direct:
        return False
    if model.language.loose_dictionary or len(word) < 2 or unstretched(word) != [word]:
        return False
    for text, (similarity, sources) in unpack(lexeme.neighbours).items():
        vouched = sources > CLUSTER or (sources and similarity) or similarity > 65
        if vouched and Indel.normalized_similarity(word, text) > 0.7:
            return False
    twins = model.lexicon.similar.find(keys(word, model.language.vowels)[:1])
    return word.isalpha() and not set(twins) - {word}
