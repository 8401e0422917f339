"""Bringing labels from files with different habits to the convention of rules/."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from rapidfuzz.distance import LCSseq

from hybridnorm.engine.analysis import Analyser
from hybridnorm.engine.candidates.search import homophones
from hybridnorm.engine.features import parts_of
from hybridnorm.engine.promises import keeps_characters, swaps_particle
from hybridnorm.model import Model
from hybridnorm.model.lexicon import STANDARD
from hybridnorm.text.spelling import bare, squeezed, unstretched
from hybridnorm.text.tokens import fold, is_word
from hybridnorm.training.labelled import Labelled
from hybridnorm.training.word_lists import is_misspelling


def conform(files: Sequence[Sequence[Labelled]], model: Model) -> list[list[Labelled]]:
    """The messages of each file, with the labels that the minimal style would give."""
    analyser = Analyser(model, model.labels, {})
    conformed = [[_conform(message, analyser) for message in messages] for messages in files]
    if model.language.loose_dictionary:
        _follow_most_thorough(conformed, model)
    return conformed


def _follow_most_thorough(files: list[list[Labelled]], model: Model) -> None:
    """Where only labels tell what is standard, the file that mends most has the last word.

    The others overlook too much, and mixing their counts with its own would blur them.
    """
    leader = max(files, key=_share_changed)
    seen = {pair for _, keys, labels in leader for pair in zip(keys, labels, strict=True)}
    mended = {key for key, label in seen if label not in (key, None)}
    # Leaving out the space before the repeat mark is a style, and no oversight.
    mended.discard(model.language.repeat_mark)
    kept = {key for key, label in seen if label == key}
    for _, keys, labels in chain.from_iterable(file for file in files if file is not leader):
        for i, (key, label) in enumerate(zip(keys, labels, strict=True)):
            rule = model.rules.direct.get(key)
            readings = [fold(text) for text in rule.readings] if rule else []
            if label == key:
                is_doubtful = key in mended or bool(readings)
            elif key in kept:
                is_doubtful = True
            else:
                is_doubtful = model.lexicon.get(key).standard == STANDARD and label not in readings
            if is_doubtful:
                labels[i] = None


def _share_changed(messages: list[Labelled]) -> float:
    pairs = [pair for _, keys, labels in messages for pair in zip(keys, labels, strict=True)]
    return sum(label not in (key, None) for key, label in pairs) / (len(pairs) or 1)


def _conform(message: Labelled, analyser: Analyser) -> Labelled:
    model = analyser.model
    labels = list(message.labels)
    for i, (key, label) in enumerate(zip(message.keys, message.labels, strict=True)):
        if label == "" or message.labels[i + 1 : i + 2] == [""]:
            if not _is_true_merge(message, i, model):
                labels[i] = None
        elif is_word(key) and key != model.language.repeat_mark:
            labels[i] = _conformed(key, label, analyser)
    return message._replace(labels=labels)


def overruled(before: Sequence[Labelled], after: Sequence[Labelled]) -> dict[str, str]:
    """The commonest change that labellers made to each word, where our convention undid it."""
    changes: dict[str, Counter[str]] = defaultdict(Counter)
    accepted = set()
    for old, new in zip(before, after, strict=True):
        for key, theirs, ours in zip(old.keys, old.labels, new.labels, strict=True):
            if theirs and theirs != key:
                changes[key][theirs] += 1
            accepted.add((key, ours))
    usual = ((key, labels.most_common(1)[0][0]) for key, labels in sorted(changes.items()))
    return dict(pair for pair in usual if pair not in accepted)


def _is_true_merge(message: Labelled, index: int, model: Model) -> bool:
    """Joining two standard words (home town) is style, unless a rule says otherwise."""
    first = index - (message.labels[index] == "")
    keys, label = message.keys[first : first + 2], message.labels[first]
    if first < 0 or not label or "" in message.labels[first + 2 : first + 3]:
        return False
    if model.language.loose_dictionary or model.rules.get(message.key(first, first + 2)):
        return True
    return label in model.lexicon.targets and any(
        model.lexicon.get(key).standard != STANDARD for key in keys
    )


def _is_stretched(key: str, model: Model) -> bool:
    return not key.isascii() and unstretched(key) != [key] and not model.lexicon.get(key).standard


def _conformed(key: str, label: str | None, analyser: Analyser) -> str | None:
    model, language, rule = analyser.model, analyser.language, analyser.rules.get(key)
    ruled = [fold(text) for text in rule.readings] if rule else []
    if rule and rule.use in ("safe", "keep"):
        return ruled[0] if ruled else key
    # Some files leave every acronym as it is, and all overlook words that rules/ usually changes.
    is_acronym = len(key) > 2 and ruled and all(" " in text for text in ruled)
    if label == key and (is_acronym or (rule and rule.use == "usual")):
        return None
    if label == key and is_misspelling(model.lexicon.get(key)):
        return None
    if label == key and not language.spaced and _is_stretched(key, model):
        return None
    if label is None or label == key:
        return label
    if swaps_particle(key, label, model) and label not in ruled:
        return key if key in language.particles else None
    # A labeller who mends grammar adds words: wan -> want to.
    for text in sorted(ruled, key=len, reverse=True):
        if f" {text} " in f" {label} ":
            return text
    if label in analyser.confusions(key):
        return label
    if rule and rule.use == "usual":
        return None  # an older reading, which the rule has left out
    if language.loose_dictionary:
        is_text = all(map(is_word, label.split(" "))) and "'" not in label
        return label if is_text and not key.isdigit() else None
    if not analyser.is_open(key):
        slip = language.homophones and label in homophones(analyser.pronounced(key), model.lexicon)
        return label if slip else None if ruled else key
    parts = parts_of(label, model)
    if not all(part.standard for part in parts) or not keeps_characters(key, label, language):
        return None
    # What shares few letters with the word is a synonym or a rewrite.
    typed, initials = squeezed(bare(key)), bare("".join(part.word[0] for part in parts))
    if (
        len(parts) > 1
        and " " in label
        and LCSseq.similarity(typed, initials) < len(initials) - language.homophones
    ):
        return None
    return label if LCSseq.similarity(typed, bare(label)) * 2.5 >= len(typed) else None
