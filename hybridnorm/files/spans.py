"""Editing a message that tags or links cut into parts.

The normalizer reads the message whole, for its context. An edit is made only if it lies within one
of the spans that may change, so none crosses a tag or touches a link.
"""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from hybridnorm.text.edits import Edit, apply

Span = tuple[int, int]


def spans_of(texts: Sequence[str]) -> list[Span]:
    """Where each text lies when all are joined."""
    spans, start = [], 0
    for text in texts:
        spans.append((start, start + len(text)))
        start += len(text)
    return spans


def allowed(edits: Sequence[Edit], spans: Sequence[Span]) -> list[Edit]:
    return [edit for edit in edits if _place(edit, spans) is not None]


def edited(text: str, edits: Sequence[Edit], spans: Sequence[Span]) -> list[str]:
    """The text of each span, with its edits made."""
    shares: list[list[Edit]] = [[] for _ in spans]
    for edit in edits:
        if (place := _place(edit, spans)) is not None:
            start, _ = spans[place]
            shares[place].append(edit._replace(start=edit.start - start, end=edit.end - start))
    return [apply(text[slice(*span)], share) for span, share in zip(spans, shares, strict=True)]


def _place(edit: Edit, spans: Sequence[Span]) -> int | None:
    """The index of the first span that holds the edit."""
    place = bisect_left(spans, edit.end, key=itemgetter(1))
    return place if place < len(spans) and spans[place][0] <= edit.start else None
