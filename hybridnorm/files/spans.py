"""Editing a message that tags or links cut into parts.

The normalizer reads the message whole, for its context. An edit is made only if it lies within one
of the spans that may change, so none crosses a tag or touches a link.
"""

from collections import deque
from collections.abc import Sequence

from hybridnorm.text.edits import Result, apply

Span = tuple[int, int]


def spans_of(texts: Sequence[str]) -> list[Span]:
    """Where each text lies when all are joined."""
    spans, start = [], 0
    for text in texts:
        spans.append((start, start + len(text)))
        start += len(text)
    return spans


def confine(result: Result, text: str, spans: Sequence[Span]) -> tuple[Result, list[str]]:
    """The result for `text` without what lies outside the spans, and each span's new text."""
    if not spans:
        return result, [result.text]
    edits, parts = [], []
    waiting = deque(result.edits)
    for start, end in spans:
        own = []
        while waiting and waiting[0].end <= end:
            if (edit := waiting.popleft()).start >= start:
                edits.append(edit)
                own.append(edit._replace(start=edit.start - start, end=edit.end - start))
        parts.append(apply(text[start:end], own))
    free = " ".join(text[start:end] for start, end in spans)
    doubts = [doubt for doubt in result.doubts if doubt.original in free]
    unknown = [word for word in result.unknown if word in free]
    confined = result._replace(text=apply(text, edits), edits=edits, doubts=doubts, unknown=unknown)
    return confined, parts
