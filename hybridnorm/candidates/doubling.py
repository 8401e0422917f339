"""Reduplication written with a mark: teman2 for teman-teman."""

import re
from collections.abc import Container, Mapping


def doubled(word: str, marks: str, known: Container[str], usual: Mapping[str, str]) -> list[str]:
    """The stem written twice, with any suffix after it and any prefix only once."""
    match = re.fullmatch(rf"([^\W\d]{{2,}}?)[{marks}]([^\W\d]*)", word) if marks else None
    if not match:
        return []
    stem, suffix = usual.get(match[1], match[1]), match[2]
    suffix = usual.get(suffix, suffix)
    roots = [stem[i:] for i in (2, 3, 4) if len(stem) - i > 2 and stem[i:] in known]
    return [f"{stem}-{root}{suffix}" for root in [stem, *roots]]
