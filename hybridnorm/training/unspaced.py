"""Carrying labels over to our own tokens, in a script whose labellers cut words differently."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from hybridnorm.text.tokens import Message

Row = tuple[str, str]


def regrouped(rows: Sequence[Row], message: Message) -> list[Row]:
    """The rows, joined wherever one ends inside a token of the message that they make."""
    inside = {
        place
        for start, end in (message.span(i, i + 1) for i in range(len(message.tokens)))
        for place in range(start + 1, end)
    }
    groups: list[Row] = []
    place = 0
    for raw, normal in rows:
        before = groups.pop() if place in inside else ("", "")
        groups.append((before[0] + raw, before[1] + normal))
        place += len(raw)
    return groups


def labels_by_letters(keys: list[str], gaps: list[str], normal: Message) -> list[str | None]:
    """A label for each key, given the gap before each and the normal form of them all.

    Keys merge where the cut between them falls inside a normal word.
    """
    text = "".join(normal.keys)
    ends = [0, *accumulate(map(len, normal.keys))]
    spaced = {end for end, gap in zip(ends[1:-1], normal.gaps[1:], strict=False) if gap}
    blocks = Levenshtein.opcodes("".join(keys), text).as_list()
    # For each cut that both sides have: how many keys stand before it, and its place in the text.
    cuts = {0: 0}
    for n, place in enumerate(accumulate(map(len, keys[:-1])), 1):
        if shared := _counterparts(place, blocks).intersection(ends):
            cuts[n] = min(shared)
    cuts[len(keys)] = len(text)

    labels: list[str | None] = []
    for (first, start), (stop, end) in pairwise(cuts.items()):
        label = text[start:end]
        if label == "".join(keys[first:stop]):
            labels += keys[first:stop]
        elif not label or any(gaps[first + 1 : stop]):
            labels += [None] * (stop - first)
        else:
            labels += [label] + [""] * (stop - first - 1)
        if start in spaced and not gaps[first] and labels[first] and len(label) == 1:
            labels[first] = " " + label  # a mark that was set off from its word
    return labels


def _counterparts(place: int, blocks: list[tuple[str, int, int, int, int]]) -> set[int]:
    """Where a place in the typed text may be in the normal one."""
    places = set()
    for _, i, j, k, m in blocks:
        if i <= place <= j:
            places |= {k + place - i} if j - i == m - k else {k, m}
    return places
