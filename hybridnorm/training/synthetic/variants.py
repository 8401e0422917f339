"""The texting forms of standard words, and how often each is used."""

from collections import Counter, defaultdict
from statistics import median

from hybridnorm.engine.analysis import Analyser
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.recipe import Recipe

# How often each token was given each label, in one file.
Pairs = Counter[tuple[str, str | None]]
# For each standard form, how often it is written in each other way.
Rates = dict[str, dict[str, float]]

_SHORT = 3


def variant_rates(model: Model, files: list[Pairs], noise: Recipe) -> Rates:
    variants: Rates = defaultdict(dict)
    lexicon, rules = model.lexicon, model.rules.direct
    for sms, rule in rules.items():
        for text in map(fold, rule.readings) if is_word(sms) else ():
            share = (lexicon.get(sms).noisy + 1) / (lexicon.get(text).noisy + 50)
            lacks_apostrophe = sms == text.replace("'", "")
            usual = min(0.3 * share, noise["most_texting"])
            variants[text][sms] = noise["no_apostrophe"] if lacks_apostrophe else usual
    # The median keeps one corpus's habits (hp for handphone) out of all other kinds of text.
    by_file = list(map(_rates, files))
    for key, label in {pair: None for rates in by_file for pair in rates}:
        rate = median(rates.get((key, label), 0) for rates in by_file)
        # A form that is labelled once would show the ranker a table that has every word it meets.
        is_attested = key in rules or sum(pairs[key, label] for pairs in files) > 1
        is_confusion = key not in rules and label in model.rules.confusions.get(key, ())
        if is_attested and not is_confusion and rate > variants[label].get(key, 0):
            variants[label][key] = rate
    return variants


def confusion_rates(model: Model, noise: Recipe) -> Rates:
    """People seldom type a word that they hardly know, so a rare one has a lower rate."""
    analyser, rates = Analyser(model, model.labels, {}), defaultdict(dict)  # type: ignore[var-annotated]
    for typed in model.rules.confusions:
        for meant in analyser.confusions(typed):
            share = 10 ** ((analyser.zipf(typed) - analyser.zipf(meant)) / 10)
            rates[meant][typed] = noise["confusion"] * min(share, 1) ** 0.5
    return rates


def _rates(pairs: Pairs) -> dict[tuple[str, str], float]:
    meant: Counter[str | None] = Counter()
    for (_, label), count in pairs.items():
        meant[label] += count
    return {
        (key, label): count / (meant[label] + 5)
        for (key, label), count in pairs.items()
        if label and label != key and is_word(key)
    }


def local_forms(model: Model, files: list[Pairs]) -> list[str]:
    """Short forms that one file of several changes, and that no rule does. Elsewhere they stay."""
    changers = Counter(key for pairs in files for key in {key for key, _ in _rates(pairs)})
    return sorted(
        key
        for key, count in changers.items()
        if count == 1 < len(files) and len(key) <= _SHORT and key.isalpha()
        if model.rules.get(key) is None and model.lexicon.get(key).standard != STANDARD
    )


def acronyms(model: Model) -> list[tuple[str, str]]:
    """The forms that usually stand for a whole phrase, each with its reading."""
    found = []
    for key, rule in model.rules.direct.items():
        # A short one that needs its context may as well be some other acronym.
        if rule.readings and key.isalpha() and (rule.use in ("safe", "usual") or len(key) > 3):
            reading = fold(rule.readings[0])
            if " " in reading and len(key) < len(reading) / 2.5:
                found.append((key, reading))
    return found
