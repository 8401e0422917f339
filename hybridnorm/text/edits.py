"""What a normalizer returns: edits to the input, and the text they give."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein


class Suggestion(NamedTuple):
    text: str
    confidence: float


class Edit(NamedTuple):
    """Replace input[start:end]. Offsets count code points."""

    start: int
    end: int
    original: str
    replacement: str
    stage: str
    confidence: float
    alternatives: tuple[Suggestion, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "alternatives": [a._asdict() for a in self.alternatives]}


def apply(text: str, edits: Sequence[Edit]) -> str:
    """Make edits that are in order and do not overlap."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += (text[done : edit.start], edit.replacement)
        done = edit.end
    parts.append(text[done:])
    return "".join(parts)


def splice(
    tokens: Sequence[str], starts: Sequence[int], edits: Sequence[Edit], spaced: bool = True
) -> list[str]:
    """Make the edits in the tokens of another tokenizer, which start at these places in the text.

    An edit of several tokens goes to the first and leaves "" in the rest. In a script without
    spaces, where the cuts are a matter of taste, each token gets its own share of it.
    """
    ends = [start + len(token) for start, token in zip(starts, tokens, strict=True)]
    tokens = list(tokens)
    # From the right, so that offsets into a token stay valid while it changes.
    for edit in reversed(edits):
        first = max(bisect_right(starts, edit.start) - 1, 0)
        last = max(bisect_right(starts, edit.end - 1) - 1, first)
        head = tokens[first][: edit.start - starts[first]]
        tail = tokens[last][min(edit.end, ends[last]) - starts[last] :]
        if spaced:
            parts = [edit.replacement] + [""] * (last - first)
        else:
            parts = _share_out(edit, [start - edit.start for start in starts[first + 1 : last + 1]])
        parts[0] = head + parts[0]
        parts[-1 if parts[-1] else 0] += tail
        tokens[first : last + 1] = parts
    return tokens


def _share_out(edit: Edit, cuts: Sequence[int]) -> list[str]:
    """The replacement in pieces, cut where it best matches these cuts of the original."""
    blocks, places = Levenshtein.opcodes(edit.original, edit.replacement).as_list(), [0]
    for cut in cuts:
        ends = (min(k + cut - i, m) if cut < j else m for _, i, j, k, m in blocks if i < cut <= j)
        places.append(next(ends, places[-1]))
    return [edit.replacement[a:b] for a, b in pairwise([*places, len(edit.replacement)])]


TOPICS = ("self-harm", "drugs", "sex", "eating", "violence", "insult")


class Gloss(NamedTuple):
    """What the slang in input[start:end] means."""

    start: int
    end: int
    original: str
    meaning: str
    # One of TOPICS, or "" for everyday slang. It describes the term, not the writer.
    topic: str = ""


class Result(NamedTuple):
    text: str
    edits: list[Edit]
    # Words left alone in doubt: the replacement is the original, the guesses are alternatives.
    doubts: list[Edit]
    # The language that was used; None if "auto" found none of ours.
    lang: str | None = None
    glosses: Sequence[Gloss] = ()
    # Words that stayed as typed, that no dictionary has, and for which there is no guess.
    unknown: Sequence[str] = ()

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The span of the input that became text[start:end]. Part of an edit maps to all of it."""
        if not 0 <= start <= end <= len(self.text):
            raise ValueError(f"a span must satisfy 0 <= start <= end <= {len(self.text)}")
        first, last, shift = start, end, 0
        for edit in self.edits:
            opens = edit.start + shift
            closes = opens + len(edit.replacement)
            shift = closes - edit.end
            if start >= opens:
                first = edit.start if start < closes else start - shift
            if end > opens:
                last = edit.end if end <= closes else end - shift
        return first, first if start == end else max(first, last)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "edits": [edit.to_dict() for edit in self.edits],
            "doubts": [doubt.to_dict() for doubt in self.doubts],
            "lang": self.lang,
            "glosses": [gloss._asdict() for gloss in self.glosses],
        }
