"""Folding edits of an edited text into the edits of the input that gave it."""

from collections.abc import Callable, Iterable

from hybridnorm.text.edits import Edit

# Takes an edit, a later one inside it, and where in the first's replacement the later one starts.
Amend = Callable[[Edit, Edit, int], Edit]


def merge(text: str, edits: list[Edit], later: Iterable[Edit], amend: Amend) -> list[Edit]:
    """One row of edits of `text`, from its edits and the later ones of the text that they give."""
    merged: list[Edit] = []
    amended = list(edits)
    # How many edits lie wholly before the later one, and how far they have moved the text.
    passed = shift = 0
    for new in later:
        while passed < len(edits) and _end_in_result(edits[passed], shift) <= new.start:
            merged.append(amended[passed])
            shift = _end_in_result(edits[passed], shift) - edits[passed].end
            passed += 1
        if passed == len(edits) or new.end <= edits[passed].start + shift:
            start, end = new.start - shift, new.end - shift
            merged.append(new._replace(start=start, end=end, original=text[start:end]))
            continue
        end = _end_in_result(edits[passed], shift)
        if new.end <= end:
            edit = _widened(amended[passed], text, new.start - shift)
            # Counted from the end, which earlier changes inside this edit have not moved.
            result = amend(edit, new, len(edit.replacement) - (end - new.start))
            if result != edit:
                amended[passed] = result
    return merged + amended[passed:]


def _end_in_result(edit: Edit, shift: int) -> int:
    return edit.start + shift + len(edit.replacement)


def _widened(edit: Edit, text: str, start: int) -> Edit:
    """An edit that reaches back to `start`, as it must to take a comma before its space."""
    lead = text[start : edit.start]
    return edit._replace(
        start=edit.start - len(lead),
        original=lead + edit.original,
        replacement=lead + edit.replacement,
        alternatives=tuple(guess._replace(text=lead + guess.text) for guess in edit.alternatives),
    )
