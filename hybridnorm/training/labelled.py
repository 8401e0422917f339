"""Labelled messages in one form, whatever file they came from: a label for each of our tokens."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from hybridnorm.io.pairs import read_pairs
from hybridnorm.text.tokens import Message, Tokenizer, fold, is_word, join, phrase_key
from hybridnorm.training.align import Aligner
from hybridnorm.training.unspaced import Row, labels_by_letters, regrouped


class Labelled(NamedTuple):
    message: Message
    keys: list[str]
    # The folded normal form of each token: "" if it merges into the one before, None if unknown.
    # One that starts with a space is set off from the token before.
    labels: list[str | None]

    def label(self, first: int, stop: int) -> str | None:
        """The normal form of a run of tokens; None if unknown, or if a merge crosses its edge."""
        if self.labels[stop : stop + 1] == [""] and self.keys[stop] == "'":
            stop += 1  # an edit of the word takes the apostrophe with it: puo'
        labels = self.labels[first:stop]
        if None in labels or "" in (self.labels[first], *self.labels[stop : stop + 1]):
            return None
        if labels[0].startswith(" "):  # type: ignore[union-attr]
            return None
        return self.joined(first, labels)  # type: ignore[arg-type]

    def key(self, first: int, stop: int) -> str:
        return self.joined(first, self.keys[first:stop])

    def joined(self, first: int, parts: list[str]) -> str:
        """Parts that stand for the tokens from `first` on, spaced as those are."""
        text = parts[0]
        for gap, part in zip(self.message.gaps[first + 1 :], parts[1:], strict=False):
            text += " " + part if gap and part and text[-1:] != "'" else part
        return text


def unchanged(message: Message) -> Labelled:
    return Labelled(message, message.keys, list(message.keys))


def shared_words(messages: Iterable[tuple[str, Iterable[str | None]]], least: int = 2) -> set[str]:
    """The words that several different messages hold. Each message is its text and its parts."""
    distinct = dict(messages).values()
    words = ({word for part in parts if part for word in part.split()} for parts in distinct)
    return {word for word, count in Counter(chain.from_iterable(words)).items() if count >= least}


def _takes_its_mark(raw: str, label: str) -> bool:
    """Whether it ends in a stop or an apostrophe that its label has no use for: prof., puo'."""
    return raw[-1] in ".'" and raw[-1] not in label


def read_messages(path: Path, tokenizer: Tokenizer) -> list[Labelled]:
    pairs = read_pairs(path, tokenizer.language.code)
    language, messages = tokenizer.language, []
    # Stretches still to be aligned: the message, which of its tokens, and the normal words.
    stretches: list[tuple[Labelled, list[int], list[str]]] = []

    for message, rows, starts in _views(pairs.messages, pairs.by_token, tokenizer):
        labelled = unchanged(message)
        messages.append(labelled)
        owned: list[list[int]] = [[] for _ in rows]
        for i in range(len(message.tokens)):
            owned[bisect_right(starts, message.span(i, i + 1)[0]) - 1].append(i)
        for (raw, normal), indices in zip(rows, owned, strict=True):
            if fold(raw) == fold(normal) or not indices:
                continue
            label, run = (
                join(phrase_key(normal).split(" "), language),
                slice(indices[0], indices[-1] + 1),
            )
            if pairs.by_token and (len(indices) == 1 or not normal):
                for i in indices:
                    labelled.labels[i] = label if is_word(labelled.keys[i]) else None
            elif pairs.by_token and len(indices) == 2 and _takes_its_mark(fold(raw), label):
                labelled.labels[run] = label, ""
            elif not language.spaced:
                labelled.labels[run] = labels_by_letters(
                    labelled.keys[run], message.gaps[run], tokenizer(normal)
                )
            else:
                words = [fold(token) for token in tokenizer(normal).tokens if is_word(token)]
                stretches.append(
                    (labelled, [i for i in indices if is_word(labelled.keys[i])], words)
                )

    aligner = Aligner([([m.keys[i] for i in indices], words) for m, indices, words in stretches])
    for labelled, indices, words in stretches:
        links = aligner.align([labelled.keys[i] for i in indices], words)
        if pairs.by_token and len(indices) == 1 and words:
            links = [(0, 1, 0, len(words))]
        for i in indices:
            labelled.labels[i] = None
        linked = {k for _, _, k, _ in links} | {len(words)}
        for i, j, k, m in links:
            # An elision cannot stand without its word: c is c'est.
            m += words[m - 1].endswith("'") and bool(language.elisions) and m not in linked
            if indices[j - 1] - indices[i] == j - i - 1:
                label = join(words[k:m], tokenizer.language)
                labelled.labels[indices[i] : indices[j - 1] + 1] = [label] + [""] * (j - i - 1)
    return messages


def _views(
    messages: Sequence[Sequence[Row]], by_token: bool, tokenizer: Tokenizer
) -> Iterator[tuple[Message, Sequence[Row], list[int]]]:
    """Each message as tokens, with its rows and the place where each starts in it."""
    for rows in messages:
        if by_token:
            message, starts = tokenizer.presplit([raw for raw, _ in rows])
        else:
            message, starts = tokenizer(rows[0][0]), [0]
        yield message, rows, starts
    if by_token and not tokenizer.language.spaced:
        # In use our segmenter cuts the text, and it cuts differently from the labellers.
        for rows in messages:
            rows = [(" ", " ") if raw == "_" else (raw, normal) for raw, normal in rows]
            message = tokenizer("".join(raw for raw, _ in rows))
            rows = regrouped(rows, message)
            yield message, rows, [0, *accumulate(len(raw) for raw, _ in rows[:-1])]
