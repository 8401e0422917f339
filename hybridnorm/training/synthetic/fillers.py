"""Names, addresses and codes for the slots of sentences. Many look like texting, on purpose."""

import pkgutil
import re
import string
import zlib
from importlib import import_module
from itertools import accumulate, islice
from random import Random

from faker import Faker
from faker.providers import person

from hybridnorm.model import Model
from hybridnorm.text.tokens import fold

SLOTS = (
    *("given", "surname", "name", "city", "address", "state", "postcode", "company"),
    *("code", "letter", "number", "identifier", "term", "username"),
)
_LATIN_NAME = re.compile(r"[A-ZÀ-Ž][a-zà-ž]+")
SHORT_NAME = 4
_CODES = ("?#", "?#", "#?", "??#", "?##", "??##", "???", "????#", "#??#", "??-###", "?#?#")


def names(kind: str, held_out: bool = False) -> list[str]:
    """Faker's "first" or "last" names of every country, in Latin letters.

    Training never sees a quarter of them, which are there to measure it.
    """
    found: set[str] = set()
    for locale in pkgutil.iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for attribute in dir(provider):
            value = getattr(provider, attribute)
            is_list = isinstance(value, tuple | list | dict)
            if is_list and attribute.startswith(kind) and "names" in attribute:
                found.update(name for name in value if isinstance(name, str))
    latin = sorted(filter(_LATIN_NAME.fullmatch, found))
    return [name for name in latin if (zlib.crc32(name.encode()) % 4 == 0) == held_out]


class Fillers:
    def __init__(self, model: Model, random: Random, held_out: bool = False) -> None:
        self._random, self._is_latin = random, not model.language.letters
        self._fakers = [Faker(locale) for locale in model.language.locales or ("en_US",)]
        for faker in self._fakers:
            faker.seed_instance(random.random())
        rules, vowels = model.rules.direct, set(model.language.vowels)
        self._rules = rules
        self._forms = [
            key for key in rules if rules[key].readings and key.isalnum() and len(key) < 5
        ]
        self._forms_with_digits = [f for f in self._forms if len(f) == 2 and not f.isalpha()]
        # Modern words that the corpora hardly know, such as the names of drugs.
        modern = (word for word in model.rules.words.values() if word.islower())
        self._terms = [word for word in modern if model.lexicon.get(word).zipf < 25]
        # The forms that people meet most often, and those that could be somebody's name.
        self._odds = list(
            accumulate(model.lexicon.get(key).noisy ** 0.5 + 1 for key in self._forms)
        )
        unsafe = [key for key in self._forms if key.isalpha() and rules[key].use != "safe"]
        sayable = [key.title() for key in unsafe if vowels & set(key[1:])]
        self._words = [word for word in islice(model.lexicon.targets, 6000) if word.isalpha()]
        self._names = {}
        for kind in ("first", "last"):
            every = names(kind, held_out)
            short = [name for name in every if len(name) <= SHORT_NAME]
            listed = [name for name in every if fold(name) in rules and rules[fold(name)].readings]
            self._names[kind] = [every, short, listed or short, sayable or short]

    def fill(self, slot: str) -> str:
        return getattr(self, f"_{slot}")()

    def _faker(self) -> Faker:
        # The first locale is the commonest.
        return self._random.choice([self._fakers[0], *self._fakers])

    def _drawn_name(self, kind: str) -> str:
        if not self._is_latin and self._random.random() < 0.8:
            return getattr(self._faker(), f"{kind}_name")()
        (group,) = self._random.choices(self._names[kind], (30, 35, 25, 10))
        return self._random.choice(group)

    def _form(self) -> str:
        return self._random.choices(self._forms, cum_weights=self._odds)[0] if self._forms else "x"

    def _given(self) -> str:
        return self._drawn_name("first")

    def _surname(self) -> str:
        return self._drawn_name("last")

    def _name(self) -> str:
        middle = self._random.choices(["", f"{self._letter().upper()}.", self._given()], (8, 1, 1))
        return " ".join(filter(None, [self._given(), *middle, self._surname()]))

    def _city(self) -> str:
        return self._faker().city()

    def _address(self) -> str:
        faker = self._faker()
        whole = self._random.random() < 0.5
        separator = self._random.choice((", ", " "))
        return (faker.address() if whole else faker.street_address()).replace("\n", separator)

    def _state(self) -> str:
        return (
            self._fakers[0].state_abbr() if hasattr(self._fakers[0], "state_abbr") else self._city()
        )

    def _postcode(self) -> str:
        return self._faker().postcode()

    def _company(self) -> str:
        return self._faker().company()

    def _code(self) -> str:
        kind = self._random.random()
        if kind < 0.2 and self._forms_with_digits:
            form = self._random.choice(self._forms_with_digits)
            return form if self._random.random() < 0.3 else form.upper()
        if kind < 0.5:
            return self._form().upper()
        return self._faker().bothify(self._random.choice(_CODES), string.ascii_uppercase)

    def _term(self) -> str:
        return self._random.choice(self._terms) if self._terms else self._identifier()

    def _letter(self) -> str:
        listed = [form for form in self._forms if len(form) == 1 and form.isalpha()]
        letter = self._random.choice([*string.ascii_lowercase, *listed, *listed])
        return letter.upper() if self._random.random() < 0.4 else letter

    def _number(self) -> str:
        listed = [form for form in self._forms if form.isdigit() and len(form) == 1]
        return self._random.choice([*map(str, range(1, 13)), *listed * 4])

    def _username(self) -> str:
        """Two words or texting forms run together, a name, or either with a number."""
        random = self._random
        pools = self._form, self._given, *[lambda: random.choice(self._words)] * 3
        parts = [random.choice(pools)() for _ in range(random.choice((1, 2, 2, 2, 3)))]
        number = str(random.randrange(100)) if len(parts) == 1 or random.random() < 0.15 else ""
        return "".join(filter(str.isalnum, "".join(parts).lower())) + number

    def _identifier(self) -> str:
        form = self._form()
        # Nobody names a variable idk.
        is_acronym = form in self._rules and " " in self._rules[form].readings[0] and len(form) > 2
        return form if form[0].isalpha() and not is_acronym else self._letter().lower()
