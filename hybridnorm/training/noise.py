"""Retyping practice lines as people would: some correctly, some with typos or texting forms."""

from collections import Counter, defaultdict
from random import Random

from hybridnorm.candidates.gather import homophones
from hybridnorm.candidates.rewrite import Rewrites
from hybridnorm.candidates.spelling import bare
from hybridnorm.model import Model
from hybridnorm.store.lexicon import STANDARD
from hybridnorm.text.tokens import Message, fold, is_word, join
from hybridnorm.training.labelled import Labelled, unchanged
from hybridnorm.training.lookalikes import LookAlikes
from hybridnorm.training.slips import Slips

# Kinds of writer: (share of messages, rate of texting forms against the labelled files', typo rate)
_WRITERS = ((0.35, 0, 0), (0.25, 0.2, 0.07), (0.25, 1, 0.02), (0.15, 3, 0.04))
_NO_APOSTROPHE = 0.4
_CARELESS, _SHOUTING = 0.55, 0.02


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
        changed = {key for key, label in pairs if label != key}
        self._alike = LookAlikes(model, changed, self._random)
        self._slips = Slips(rewrites, model.language.vowels, self._random)
        self._misspellings: dict[str, list[str]] = defaultdict(list)
        for variant, word in listed:
            self._misspellings[word].append(variant)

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
                if label and (twin := self._alike.instead_of(clean, i)):
                    words, label = [twin], fold(twin)
            else:
                typed = typed.capitalize() if token[0].isupper() else typed
                words, label = typed.split(" "), clean.label(i, stop)
            if typos and (digit := self._alike.number_before(clean, i)):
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
            typed = self._slips.respell(key)
        else:
            typed = self._slips.mistype(key)
        parts = typed.split(" ")
        # A slip that lands on a standard word is not ours to change.
        is_standard = all(model.lexicon.get(part).standard == STANDARD for part in parts)
        is_standard |= self._alike.is_jargon(typed)
        return (None, i + 1) if is_standard or not all(map(is_word, parts)) else (typed, stop)
