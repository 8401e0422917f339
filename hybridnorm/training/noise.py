"""Practice messages made from clean text: some left correct, some given typos or texting forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from rapidfuzz.distance import Indel

from hybridnorm.candidates.gather import homophones
from hybridnorm.candidates.neighbours import CLUSTER, unpack
from hybridnorm.candidates.rewrite import Rewrites, pieces
from hybridnorm.candidates.spelling import bare, keys, skeleton, unstretched
from hybridnorm.model import Model
from hybridnorm.ranking.features import adjacent_keys
from hybridnorm.ranking.ngrams import NUMBER
from hybridnorm.store.lexicon import STANDARD, Lexeme
from hybridnorm.text.tokens import Message, fold, is_word, join
from hybridnorm.training.corpus import KINDS, corpus_files, lines_for
from hybridnorm.training.habits import Labels
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.ngrams import OWN_CLASS

# Kinds of writer: (share of messages, rate of texting forms against the labelled files', typo rate)
_WRITERS = ((0.35, 0, 0), (0.25, 0.2, 0.07), (0.25, 1, 0.02), (0.15, 3, 0.04))
_NO_APOSTROPHE = 0.4
# How often a word gives way to a term, and ten times the least Zipf frequency of one.
_JARGON, _JARGON_ZIPF = 0.04, 25
_CARELESS, _SHOUTING, _COUNTED = 0.55, 0.02, 0.2


def practice_lines(corpora: Path | None, model: Model, labels: Labels) -> Iterator[Labelled]:
    """Held-out lines, labelled as correct except where a word may be a real slip."""
    for kind in KINDS:
        for path in corpus_files(corpora, kind):
            for line in lines_for(path, "practice"):
                message = unchanged(model.tokenizer(line[:400]))
                tokens = message.message.tokens
                names = 0
                for i, key in enumerate(message.keys):
                    lexeme, counts = model.lexicon.get(key), labels.get(key, {})
                    is_name = tokens[i].istitle() and i > 0 and tokens[i - 1].islower()
                    usually_changed = 2 * counts.get(key, 0) < sum(counts.values())
                    if is_name and not usually_changed:
                        names += lexeme.standard != STANDARD
                    elif kind == "noisy":
                        # Noisy text is here for its names. Only its plainest words are trusted.
                        if (
                            lexeme.standard != STANDARD
                            or len(counts) > 1
                            or key in model.rules.context
                        ):
                            message.labels[i] = None
                    elif model.rules.fixed.get(key) or (
                        tokens[i].islower()
                        and model.language.spaced
                        and len(key) > 1
                        and lexeme.standard != STANDARD
                        and (usually_changed or (not lexeme.standard and lexeme.zipf < 25))
                    ):
                        message.labels[i] = None
                if kind == "clean" or names:
                    yield message


def _is_jargon(lexeme: Lexeme, model: Model) -> bool:
    """A word in wide use that the dictionary lacks, and that nothing marks as a variant: crm."""
    word, rules = lexeme.word, model.rules
    if lexeme.standard == STANDARD or word in rules.fixed or word in rules.context:
        return False
    if model.language.loose_dictionary or len(word) < 2 or unstretched(word) != [word]:
        return False
    for text, (similarity, sources) in unpack(lexeme.neighbours).items():
        vouched = sources > CLUSTER or (sources and similarity) or similarity > 65
        if vouched and Indel.normalized_similarity(word, text) > 0.7:
            return False
    twins = model.lexicon.indexed(keys(word, model.language.vowels)[:1])
    return word.isalpha() and not set(twins) - {word}


class Noise:
    def __init__(
        self,
        model: Model,
        messages: list[Labelled],
        rewrites: Rewrites,
        listed: list[tuple[str, str]],
    ):
        self._model, self._random = model, Random(0)
        lexicon = model.lexicon
        # standard form -> variant -> how often it is written so
        self._variants: dict[str, dict[str, float]] = defaultdict(dict)
        pairs = Counter((k, m.label(i, i + 1)) for m in messages for i, k in enumerate(m.keys))
        meant = Counter(label for m in messages for label in m.labels)
        for sms, texts in model.rules.context.items():
            for text in map(fold, texts):
                share = (lexicon.get(sms).noisy + 1) / (lexicon.get(text).noisy + 50)
                self._variants[text][sms] = min(0.3 * share, 0.02 if is_word(sms) else 0.1)
                if sms == text.replace("'", ""):
                    self._variants[text][sms] = _NO_APOSTROPHE
        for (key, label), count in pairs.items():
            # A rarer variant would show the ranker a table that has every word it meets.
            if label and label != key and (count > 1 or key in model.rules.context):
                rate = count / (meant[label] + 5)
                self._variants[label][key] = max(rate, self._variants[label].get(key, 0))
        self._digits = [key for key in model.rules.context if key.isdigit()]
        words = np.arange(len(model.ngrams.classes))
        after_number = model.ngrams.associate(np.full_like(words, NUMBER), words)
        self._countable = ((after_number[:, 4:].mean(1) > 0.4) & (words > OWN_CLASS)).tolist()
        changed = {key for key, label in pairs if label != key}
        self._jargon = [x.word for x in lexicon.frequent(_JARGON_ZIPF) if _is_jargon(x, model)]
        self._jargon = [word for word in self._jargon if word not in changed]
        self._is_jargon = frozenset(self._jargon).__contains__
        self._letters = [key for key in model.rules.context if len(key) == 1 and key.islower()]
        self._misspellings: dict[str, list[str]] = defaultdict(list)
        for variant, word in listed:
            self._misspellings[word].append(variant)
        self._undo: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for old, news in rewrites.items():
            for new, (_, backward) in news.items():
                self._undo[new].append((old, 2.7**backward))

    def apply(self, clean: Labelled) -> Labelled:
        random, language = self._random, self._model.language
        _, texting, typos = random.choices(_WRITERS, [writer[0] for writer in _WRITERS])[0]
        careless = random.random() < _CARELESS
        shouting = random.random() < _SHOUTING
        labels: list[str | None] = []
        pieces, i = [""], 0
        while i < len(clean.keys):
            typed, stop = self._write(clean, i, texting, typos)
            token = clean.message.tokens[i]
            if careless and token in ".,?!" and random.random() < 0.7:
                pieces[-1] = pieces[-1] or clean.message.gaps[stop]
                i = stop
                continue
            if typed is None:
                words, label = [token], clean.labels[i]
                if label and (twin := self._look_alike(clean, i)):
                    words, label = [twin], fold(twin)
            else:
                typed = typed.capitalize() if token[0].isupper() else typed
                words, label = typed.split(" "), clean.label(i, stop)
            if typos and self._can_be_counted(clean, i) and random.random() < _COUNTED:
                digit = random.choice(self._digits)
                pieces += (digit, " ")
                labels.append(digit)
            for word in words:
                pieces += (word.upper() if shouting else word.lower() if careless else word, " ")
            labels += [label] + [""] * (len(words) - 1)
            # An elision written without its apostrophe needs a space instead.
            opened = typed and token[-1] in "'’" and stop == i + 1 and typed[-1] != "'"
            pieces[-1] = " " if opened and language.elisions else clean.message.gaps[stop]
            i = stop
        message = Message("".join(pieces), pieces)
        return unchanged(message)._replace(labels=labels)

    def _can_be_counted(self, clean: Labelled, i: int) -> bool:
        """Whether a number could stand before this word, in a line that has none there."""
        if not (self._digits and i and clean.keys[i - 1].isalpha() and clean.message.gaps[i]):
            return False
        before, word = map(self._model.lexicon.get, clean.keys[i - 1 : i + 1])
        return before.id != NUMBER and self._countable[word.id]

    def _look_alike(self, clean: Labelled, i: int) -> str:
        """Now and then, a number, a letter or a term that is correct and looks like a slip."""
        key, token, random = clean.keys[i], clean.message.tokens[i], self._random
        if key in self._model.language.numerals or (key.isdigit() and len(key) < 3):
            return random.choice(self._digits) if self._digits and random.random() < 0.6 else ""
        is_content = i > 0 and self._model.lexicon.get(key).id > OWN_CLASS and key.isalpha()
        if is_content and self._jargon and random.random() < _JARGON:
            return random.choice(self._jargon)
        is_name = i > 0 and token.istitle() and clean.message.tokens[i - 1].islower()
        if is_name and len(key) > 1 and "'" not in key and self._letters and random.random() < 0.01:
            return random.choice(self._letters).upper()
        return ""

    def _write(
        self, clean: Labelled, i: int, texting: float, typos: float
    ) -> tuple[str | None, int]:
        """How the writer types the tokens from i on (None: correctly), and where they stop."""
        random, key, model = self._random, clean.keys[i], self._model
        if not typos or clean.labels[i] is None or not is_word(key):
            return None, i + 1
        for stop in range(min(i + 3, len(clean.keys)), i, -1):
            for variant, rate in self._variants.get(clean.label(i, stop) or "", {}).items():
                if random.random() < texting * rate and all(map(is_word, variant.split(" "))):
                    return variant, stop
        lexeme = model.lexicon.get(key)
        if key not in model.lexicon.targets or (lexeme.capitals > 50 and lexeme.zipf < 42):
            return None, i + 1
        if key[-1] == "'" and clean.label(i, i + 2) and random.random() < 0.05 * texting:
            return bare("".join(clean.keys[i : i + 2])), min(i + 2, len(clean.keys))
        if model.language.homophones:
            chance = random.random()
            if chance < 0.1 * texting and bare(key) != key:
                return bare(key), i + 1
            if chance > 1 - 0.05 * texting and len(key) > 3:
                # Another form of the same word: -é for -er.
                twins = [w for w in homophones(lexeme, model.lexicon) if w[:3] == key[:3]] or [key]
                # One that only adds or drops an ending is mostly grammar, which we keep.
                odds = [0.1 if w.startswith(key) or key.startswith(w) else 1 for w in twins]
                return random.choices([*twins, key], [*odds, 0.5])[0], i + 1
        if random.random() > typos * min(len(key) - 1, 8) / 5:
            return None, i + 1
        stop, chance = i + 1, random.random()
        if (
            chance < 0.03
            and all(word.isalpha() for word in clean.keys[i : i + 2])
            and clean.label(i, i + 2)
        ):
            typed, stop = "".join(clean.keys[i : i + 2]), min(i + 2, len(clean.keys))
        elif chance < 0.05 and len(key) > 4 and key.isalpha() and model.language.spaced:
            cut = random.randrange(1, len(key))
            typed = join([key[:cut], key[cut:]], model.language)
        elif chance < 0.2 and key in self._misspellings:
            typed = random.choice(self._misspellings[key])
        elif chance < 0.3 + 0.2 * min(texting, 2):
            typed = self._respell(key)
        else:
            typed = self._mistype(key)
        parts = typed.split(" ")
        # A slip that lands on a standard word is not ours to change.
        is_standard = all(model.lexicon.get(part).standard == STANDARD for part in parts)
        is_standard |= self._is_jargon(typed)
        return (None, i + 1) if is_standard or not all(map(is_word, parts)) else (typed, stop)

    def _mistype(self, word: str) -> str:
        random = self._random
        i = random.randrange(len(word)) or random.randrange(len(word))
        near = random.choice(adjacent_keys(word[i]) or [word[i]])
        head, letter, tail = word[:i], word[i], word[i + 1 :]
        slips = (
            (5, head + tail),
            (3, head + tail[:1] + letter + tail[1:]),
            (3, head + near + tail),
            (1, head + letter + near + tail),
            (1, head + letter * 2 + tail),
            (1, head + letter * random.randint(3, 6) + tail),
            (1, word + word[-1] * random.randint(1, 4)),
            (1, re.sub(r"(.)\1", r"\1", word, count=1)),
        )
        return random.choices([slip for _, slip in slips], [weight for weight, _ in slips])[0]

    def _respell(self, word: str) -> str:
        """One or two of the learned rewrites, backwards; now and then, no vowels."""
        random = self._random
        if random.random() < 0.08:
            return skeleton(word, self._model.language.vowels)
        for _ in range(random.choice((1, 1, 2))):
            padded = f"^{word}$"
            options = {
                padded[:start] + old + padded[start + len(new) :]: rate
                for start, new in pieces(word)
                for old, rate in self._undo.get(new, ())
            }
            if options:
                word = random.choices(list(options), list(options.values()))[0].strip("^$")
        return word.replace(" ", "")
