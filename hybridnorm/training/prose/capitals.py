"""Counting how often each word has a capital inside a sentence, alone and beside its neighbours."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass
from itertools import chain
from math import log
from typing import Any

from hybridnorm.languages import Language
from hybridnorm.prose.casing import LIKELY, ORDINARY, Spelling, lacks_capital
from hybridnorm.prose.odds import odds_of
from hybridnorm.prose.shouting import is_plain_word
from hybridnorm.text.tokens import fold
from hybridnorm.training.prose.sentences import FEWEST_MESSAGES, Passage, Sentence

# A word that has a capital less often than this is never a name, whatever its neighbours.
_LEAST_SHARE = 0.02
# The most careful file is believed if a word has its capital in all of this many messages.
_ALWAYS = 15
# A file's vote on a word counts this many uses from all the files too. Otherwise two titles in the
# most careful file would make a name of an everyday word.
_POOLED_USES = 3
# A neighbour is stored if it moves the odds this far. Beyond _CLEAR, they need no confirming.
_LEAST_SHIFT, _CLEAR = 8, 30
# A neighbour says something of any word once it has been seen this often.
_COMMON = 200


@dataclass(slots=True)
class _Uses:
    """The messages that have a word, and those of them in which it has a capital."""

    total: float = 0
    capitals: float = 0

    def add(self, total: float, capitals: float) -> None:
        self.total += total
        self.capitals += capitals

    def shift(self, usual_share: float) -> int:
        """How far these uses lie from the usual odds. A few uses move them little."""
        return odds_of((self.capitals + 2 * usual_share) / (self.total + 2)) - odds_of(usual_share)


# For each word, its uses beside each neighbour.
_Side = dict[str, dict[str, _Uses]]


def count_capitals(sources: list[list[Passage]], language: Language) -> dict[str, Any]:
    tidy = [_tidy_passages(source, language) for source in sources]
    counts = [_count_tokens(source) for source in tidy]
    shares = _shares(counts, list(map(_trust, sources)))
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for token, messages in sum(counts, Counter()).items():
        forms[fold(token)][token] = messages

    plain, texts, odds, pooled = set(), {}, {}, {}
    for key, typed in sorted(forms.items()):
        if typed.total() < FEWEST_MESSAGES or not (key.islower() and is_plain_word(key)):
            continue
        plain.add(key)
        capitals = Counter({token: n for token, n in typed.items() if not token.islower()})
        if capitals.total() >= _LEAST_SHARE * typed.total():
            texts[key] = capitals.most_common(1)[0][0].replace("’", "'")
            odds[key] = odds_of(_smoothed(shares[key] * typed.total(), typed.total()))
            pooled[key] = _smoothed(capitals.total(), typed.total())

    passages = list(chain.from_iterable(tidy))
    lefts, rights = _count_neighbours(passages, texts)
    any_left = _shifts_for_any_word(passages, lefts, plain, language)
    cased = []
    for key, text in texts.items():
        left = _shifts(lefts[key], pooled[key], odds[key], any_left)
        right = _shifts(rights[key], pooled[key], odds[key], ())
        best_shift = max([0, *left.values(), *right.values()])
        if odds[key] >= ORDINARY or odds[key] + best_shift > LIKELY:
            cased.append(Spelling(text, odds[key], left, right))
            plain.remove(key)
    return {"plain": " ".join(sorted(plain)), "cased": cased, "left": any_left}


def _smoothed(capitals: float, total: float) -> float:
    return (capitals + 0.3) / (total + 1)


def _tidy_passages(source: list[Passage], language: Language) -> list[Passage]:
    """The different sentences whose writers use capitals, and not for a title or to shout."""
    seen: set[str] = set()

    def is_tidy(sentence: Sentence) -> bool:
        text, tokens = sentence.text, sentence.tokens
        if text in seen or not text[0].isupper():
            return False
        seen.add(text)
        is_quiet = 3 * sum(map(str.islower, tokens)) >= len(tokens)
        return is_quiet and not lacks_capital(text, language)

    return [list(filter(is_tidy, passage)) for passage in source]


def _trust(source: list[Passage]) -> float:
    """A file's say on capitals: the fewer of its sentences start without one, the more."""
    lazy = [sentence.text[0].islower() for passage in source for sentence in passage]
    return 1 / (0.01 + (sum(lazy) + 10) / (len(lazy) + 10))


def _count_tokens(source: list[Passage]) -> Counter[str]:
    """The messages that have each token inside a sentence. A message counts once for a word."""
    tokens: list[str] = []
    for passage in source:
        by_key = {
            key: token
            for sentence in passage
            for left, key, token in zip(
                sentence.keys, sentence.keys[1:], sentence.tokens[1:], strict=False
            )
            # After a quote, a colon or a bracket, a capital may start a sentence.
            if left
        }
        tokens += by_key.values()
    return Counter(tokens)


def _shares(counts: list[Counter[str]], trusts: list[float]) -> dict[str, float]:
    """How often each word has a capital, with no one file's habit (Economy class) outvoting all."""
    pooled = _by_word(sum(counts, Counter()))
    votes: dict[str, _Uses] = defaultdict(_Uses)
    always = set()
    for tokens, trust in zip(counts, trusts, strict=True):
        for key, uses in _by_word(tokens).items():
            usual = pooled[key].capitals / pooled[key].total
            share = (uses.capitals + _POOLED_USES * usual) / (uses.total + _POOLED_USES)
            weight = trust * log(1 + uses.total)
            votes[key].add(weight, weight * share)
            if uses.capitals == uses.total >= _ALWAYS and trust == max(trusts):
                always.add(key)
    shares = {key: vote.capitals / vote.total for key, vote in votes.items()}
    # Where the most careful file never leaves out the capital (Monday), the others were lazy.
    return shares | {key: max(shares[key], 0.98) for key in always if shares[key] > 0.5}


def _by_word(tokens: Counter[str]) -> dict[str, _Uses]:
    words: dict[str, _Uses] = defaultdict(_Uses)
    for token, messages in tokens.items():
        words[fold(token)].add(messages, 0 if token.islower() else messages)
    return words


def _count_neighbours(passages: list[Passage], words: Container[str]) -> tuple[_Side, _Side]:
    """The uses of words after and before each neighbour. A message counts once for a pair."""
    after: list[tuple[tuple[str, str], bool]] = []
    before: list[tuple[tuple[str, str], bool]] = []
    for passage in passages:
        lefts, rights = {}, {}
        for _, tokens, keys, _ in passage:
            for i in range(1, len(keys) - 1):
                if keys[i] in words and keys[i - 1]:
                    has_capital = not tokens[i].islower()
                    lefts[keys[i], keys[i - 1]] = rights[keys[i], keys[i + 1]] = has_capital
        after += lefts.items()
        before += rights.items()
    return _side(after), _side(before)


def _side(pairs: list[tuple[tuple[str, str], bool]]) -> _Side:
    side: _Side = defaultdict(lambda: defaultdict(_Uses))
    for ((key, neighbour), has_capital), messages in Counter(pairs).items():
        side[key][neighbour].add(messages, messages if has_capital else 0)
    return side


def _shifts(
    neighbours: dict[str, _Uses], share: float, odds: int, overruled: Container[str]
) -> dict[str, int]:
    """How far each neighbour moves a word's odds, if that is far or it is one of `overruled`."""
    shifts = {}
    for neighbour, uses in neighbours.items():
        if uses.total >= FEWEST_MESSAGES:
            shift = uses.shift(share)
            only_confirms = abs(odds) > _CLEAR and shift * odds > 0
            if (abs(shift) >= _LEAST_SHIFT and not only_confirms) or neighbour in overruled:
                shifts[neighbour] = shift
    return dict(sorted(shifts.items()))


def _shifts_for_any_word(
    passages: list[Passage], lefts: _Side, known: Container[str], language: Language
) -> dict[str, int]:
    """The words that are seldom followed by a name, and so speak against one: will march."""
    names_after: Counter[str] = Counter()
    for key in lefts.keys() - set(map(fold, language.capital_words)):
        for neighbour, uses in lefts[key].items():
            names_after[neighbour] += int(uses.capitals)
    # The last word of a sentence is followed only by its mark.
    totals = Counter(chain.from_iterable(s.keys[:-2] for passage in passages for s in passage))
    share = _smoothed(names_after.total(), totals.total())
    shifts = {
        key: _Uses(total, names_after[key]).shift(share)
        for key, total in sorted(totals.items())
        if total >= _COMMON and key in known
    }
    return {key: shift for key, shift in shifts.items() if shift <= -2 * _LEAST_SHIFT}
